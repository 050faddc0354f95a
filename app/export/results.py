"""What is computed at export, so that a page's own links, scenes and questions never wait for Python."""

from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from ..course import PAGES, Course
from ..framework.errors import UserError
from ..framework.page import Page
from ..framework.prose import phrase
from ..framework.session import Session
from ..framework.wire import to_json
from ..quiz.kinds import Number, Task
from .addresses import links_in
from .files import Files
from .link_forms import link_forms

DRAWS = 12  # of each number question
SMALL = 2_000  # bytes. A larger result has a file of its own, unless the page opens with it.


def linked_views(course: Course, html: Iterable[tuple[Page, str]]) -> dict[Page, list[str]]:
    """The queries that the pages' HTML, the questions and the scenes link to. The first is the default view's."""
    links = [link for page, text in html for link in links_in(text, page)]
    for scene in course.scenes:
        page = PAGES[scene.page]
        links += [(page, scene.asking), (page, scene.revealing), *links_in(phrase(scene.question + scene.answer), page)]
    for question in course.bank.questions.values():
        texts = [text for _, text in question.texts()]
        texts += [f"[a solution]({question.solution_link})"] if isinstance(question, Task) else []
        links += [link for text in texts for link in links_in(phrase(text), PAGES["quiz"])]
    return {
        page: list(dict.fromkeys(["", *(query for to, query in links if to is page and "%7B%7B" not in query)]))
        for page in PAGES.values()
    }


def _outputs(files: Files, page: Page, queries: Iterable[str]) -> Iterator[dict[str, Any]]:
    done, session = set(), Session()
    for query in queries:
        settings = page.settings.from_link(query)[0]
        for name, output in page.outputs.items():
            values = {field: value for field, value in settings.to_browser().items() if field in output.fields}
            if (key := (name, to_json(values))) in done:
                continue
            done.add(key)
            try:
                result = to_json(output.run(output.values_in(settings), session))
            except UserError:  # Python in the browser will say why
                continue
            is_inline = len(result) < SMALL or not (query or output.slow)
            where = {"result": orjson.Fragment(result)} if is_inline else {"file": files.add_packed("json", result)}
            yield {"name": name, "values": values} | where


def _poses(course: Course, page: Page) -> Iterator[dict[str, Any]]:
    """Of several results for the same request, the browser takes one at random."""

    def entry(question_id: str, last: dict[str, float], afresh: bool, result: dict[str, Any]) -> dict[str, Any]:
        values = {"question": question_id, "shown_on": page.name, "last": last, "afresh": afresh}
        return {"name": "pose", "values": values, "result": result}

    for question in course.bank.questions.values():
        if page.name not in ("quiz", question.chapter):
            continue
        if isinstance(question, Task):
            yield entry(question.id, {}, False, question.pose({}, False, page.name))
        elif isinstance(question, Number):
            for given in question.draws[:: -(-len(question.draws) // DRAWS)]:
                posed = question.pose(given, False, page.name)
                yield from (entry(question.id, {}, True, posed), entry(question.id, given, False, posed))


def add_results(files: Files, course: Course, page: Page, queries: list[str]) -> str:
    """Returns the path of the page's index of them. assets/export/types.d.ts gives its form."""
    read = {query: page.settings.from_link(query) for query in queries}
    links = {query: settings.to_browser() for query, (settings, notes) in read.items() if not notes}
    results = [*_outputs(files, page, queries), *_poses(course, page)]
    index = {"links": links, "forms": link_forms(page.settings), "results": results}
    return files.add_packed(f"{page.name}.json", to_json(index))
