"""One fit, written in every notation."""

from shrinkage_core import NOTATIONS, from_notation, to_notation

from ...framework.operations import output
from ...framework.update import Update


def _exact(value: float) -> str:
    """Digits enough to type into a program, and get the same fit."""
    return f"{value:.7g}".replace("inf", "∞")


@output()
def notations(notation: str, given_lam: float, given_mix: float, rows: int, y_sd: float) -> Update:
    lam, share = from_notation(notation, given_lam, given_mix, rows=rows, y_scale=y_sd)
    update = Update().fill(our_lam=_exact(lam), our_share=_exact(share))
    update.case(family="lasso" if share == 1 else "ridge" if share == 0 else "enet")
    # s = 1 is the default, and almost never true of a visitor's y.
    update.case(y_scale="unused" if share == 1 else "unset" if y_sd == 1 else "given")
    for key, other in NOTATIONS.items():
        written = to_notation(key, lam, share, rows=rows, y_scale=y_sd)
        update.case(**{f"writes_{key}": "yes" if written else "no"})
        if written:
            update.fill(**{f"{key}_lambda": _exact(written[0])})
            if other.mix_name:
                update.fill(**{f"{key}_mix": _exact(written[1])})
    return update
