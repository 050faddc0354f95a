"""One fit, written in every notation."""

from shrinkage_core import NOTATIONS, from_notation, to_notation

from ...picture import Picture


def _exact(value: float) -> str:
    """Digits enough to type into a program, and get the same fit."""
    return f"{value:.7g}".replace("inf", "∞")


def notations(notation: str, given_lam: float, given_mix: float, rows: int, y_sd: float) -> Picture:
    lam, share = from_notation(notation, given_lam, given_mix, rows=rows, y_scale=y_sd)
    picture = Picture().text(our_lam=_exact(lam), our_share=_exact(share))
    picture.case(family="lasso" if share == 1 else "ridge" if share == 0 else "enet")
    for key in NOTATIONS:
        written = to_notation(key, lam, share, rows=rows, y_scale=y_sd)
        picture.case(**{f"writes_{key}": "yes" if written else "no"})
        if written:
            picture.text(**{f"{key}_lambda": _exact(written[0]), f"{key}_mix": _exact(written[1])})
    return picture
