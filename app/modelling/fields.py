"""The options of a fit as the param fields of a page, and back."""

from collections.abc import Mapping
from typing import Any

import param

from .options import DECLARED, EVEN_MIX, MAX_LAMBDAS, MAX_SPLITS, PENALTIES, Option, Options

_SAME_NAME = [
    name for name in DECLARED if name not in ("l1_ratio", "lambdas", "n_jobs")
]  # a server's fit has one thread
# What only a page needs: an upper end for every number, and the steps of its sliders.
_ON_PAGE: dict[str, dict[str, Any]] = {
    "folds": {"bounds": (0, MAX_SPLITS)},
    "seed": {"bounds": (0, 999_999)},
    "df_max": {"bounds": (0, 5_000)},
    "test_share": {"softbounds": (0.1, 0.5), "step": 0.05},
}


def param_fields() -> dict[str, param.Parameter]:
    """New fields, by their names in links. α is `l1`, and counts only where the page's `penalty` is "enet"."""
    return {
        "l1": _field(DECLARED["l1_ratio"], default=EVEN_MIX, step=0.01),
        "auto_l1": param.Boolean(
            False, label="Suit α to the response", doc="In place of l1: an even mix, whatever the response’s units."
        ),
        "lambdas": _field(DECLARED["lambdas"]),
        **{name: _field(DECLARED[name], **_ON_PAGE.get(name, {})) for name in _SAME_NAME},
    }


def options_from(settings: Mapping[str, Any], lambdas: tuple[float, ...] | None = None) -> Options:
    """The options that `penalty` and those fields stand for. The page reads the text of `lambdas` itself."""
    share = PENALTIES[settings["penalty"]]
    if share is None and not settings["auto_l1"]:
        share = settings["l1"]
    return Options(l1_ratio=share, lambdas=lambdas, **{name: settings[name] for name in _SAME_NAME})


def _field(option: Option, **changes: Any) -> param.Parameter:
    about: dict[str, Any] = {"default": option.default, "label": option.label}
    if option.kind is bool:
        return param.Boolean(**about)
    about["doc"] = option.help
    if option.kind is str:
        return param.Selector(objects=dict(option.choices), **about)
    if option.kind is tuple:
        return param.String(regex=rf"(?s)^.{{0,{25 * MAX_LAMBDAS}}}$", **about)
    about |= {"bounds": option.bounds} | changes
    return param.Integer(**about) if option.kind is int else param.Number(**about)
