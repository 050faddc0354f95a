"""The quiz's own page, and with it all the pages that a question can link to."""

import param

from ..chapters import CHAPTERS
from ..framework.page import Page
from ..framework.settings import Settings


class QuizSettings(Settings):
    question = param.String(None, regex=r"^[A-Za-z0-9_-]{1,60}$", doc="The id of the question to show.")
    set = param.String(None, regex=r"^[A-Za-z0-9_-]{1,60}$", doc="The name of the course’s set of questions to show.")


page = Page(__name__.rpartition(".")[0], "Quiz", QuizSettings)
PAGES = CHAPTERS | {page.name: page}
