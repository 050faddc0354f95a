"""Why shrink: the same inputs, the noise drawn again and again, and what each fit makes of it."""

from ...figures import sampling, trade_off
from ...page import Page
from .contest import contest
from .samples import samples
from .view import WhyView

page = Page(
    name="why",
    path="why",
    title="Why shrink",
    view=WhyView,
    figures={
        "clouds": sampling.clouds,
        "trade-off": trade_off.trade_off,
        "spreads": sampling.spreads,
        "contest": trade_off.contest,
    },
)
for part in (samples, contest):
    page.part(part)
