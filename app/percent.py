"""Shares in words."""


def percent(share: float) -> str:
    """0% and 100% mean none and all, and never come from rounding."""
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
