"""From a line to a penalty: four steps for a student who has fitted a line and no more."""

from ...framework.page import Page
from .kink import kink
from .line import HOURS, line
from .plane import plane
from .polynomial import curve
from .settings import StartSettings

page = Page(__name__, "Start here", StartSettings, [line, plane, curve, kink], facts=lambda: {"hours": HOURS.tolist()})
