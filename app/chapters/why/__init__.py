"""Why shrink: the same inputs, the noise drawn again and again, and what each fit makes of it."""

from ...framework.page import Page
from .class_samples import class_samples
from .contest import contest
from .samples import samples
from .settings import WhySettings

page = Page(__name__, "Why shrink", WhySettings, [samples, contest], [class_samples])
