"""A lecturer's prose for a chapter, in the Markdown of app/framework/article.py."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from ..authoring.faults import Fault, Report, unknown
from ..authoring.files import read_text
from ..authoring.markdown import MATH, slips
from ..framework.article import DIRECTIVE
from ..framework.errors import UserError
from ..framework.notation import FORMULAS
from ..framework.page import Page
from ..quiz import PAGES
from ..quiz.links import check_link, links, page_at
from .schema import page_name

KEYWORDS = ("beside", "step", "end", "notation")
FENCED = re.compile(r"(?ms)^(```|~~~).*?^\1")
BLOCK = re.compile(r"(?m)^\$\$(?s:.*?)\$\$ *$|^(?!:::).*\S.*(?:\n(?!:::).*\S.*)*")
INSIDE_LINK = re.compile(r"(?<=\]\()(?:\.?/(?!/)([\w-]*)|([\w-]+))/?(?=[?#)])(\??)")


@cache
def built_in_text(page: Page) -> str:
    return (page.assets / "text.md").read_text(encoding="utf-8")


def stages_in(text: str) -> list[str]:
    directives = [line.split() for line in DIRECTIVE.findall(text)]
    placed = [words for words in directives if words[0] not in ("step", "notation")]
    return [word for words in placed for word in words if word not in KEYWORDS]


def _layers(page: Page) -> list[str]:
    template = (page.assets / "stages.html").read_text(encoding="utf-8")
    stepped = re.findall(r" \+(\S+)", " ".join(DIRECTIVE.findall(built_in_text(page))))
    return list(dict.fromkeys([*stepped, *re.findall(r'data-layer="([\w-]+)"', template)]))


def _directive(line: str, page: Page, placed: list[str]) -> str:
    """As `article` reads it. `placed` gains its stages."""
    first, *rest = words = line.lower().split() or ["end"]
    if first == "notation":
        if rest and " ".join(rest) not in FORMULAS:
            raise unknown("a group of formulas", " ".join(rest), FORMULAS)
    elif first == "step":
        for word in rest:
            if word.startswith("+") and word[1:] not in _layers(page):
                raise unknown("a layer of this chapter", word[1:], _layers(page))
            if not word.startswith("+") and word not in page.figures:
                raise unknown("a figure of this chapter", word, page.figures)
    else:
        if words == ["beside"]:
            raise UserError("say which stage is to stand beside the text: ::: beside STAGE")
        stages, words = stages_in(built_in_text(page)), [word.replace("-", "_") for word in words]
        for word in words[first in KEYWORDS :]:
            if word not in stages:
                raise unknown("a stage of this chapter", word, stages)
            if word in placed:
                raise UserError(f"the stage “{word}” is already placed above. Each can show once.")
            placed.append(word)
    return "::: " + " ".join(words)


def _relative_links(text: str, page: Page) -> str:
    """So that they work under any prefix, and those to the page itself move its figures with no reload."""

    def relative(link: re.Match[str]) -> str:
        if (target := page_at(link[1] or link[2] or "")) is None:
            return link[0]
        return "?" if target is page else f"./{target.path}{link[3]}"

    return INSIDE_LINK.sub(relative, text)


def _block_faults(block: str, page: Page) -> Iterator[tuple[str, bool]]:
    """Each message, and whether it is only a slip."""
    if block.startswith("$$") and block.rstrip().endswith("$$"):
        block = f"${' '.join(block.strip().strip('$').split())}$"
    report = Report("", [])
    with report:
        for slip in slips(block):
            yield slip, True
    with report:
        for link in links(MATH.sub("", block)):
            with report:
                check_link(link._replace(path=link.path.removeprefix(".")), report, page)
    yield from ((unquote(fault.message), False) for fault in report.faults)


def _read(path: Path, page: Page, report: Report) -> str:
    lines, placed = read_text(path).split("\n"), list[str]()
    for index, line in enumerate(lines):
        if found := re.fullmatch(r"\s*:{2,}(.*)", line):
            with report.at_line(index + 1):
                lines[index] = _directive(found[1], page, placed)
    text = _relative_links("\n".join(lines), page)
    for block in BLOCK.finditer(prose := FENCED.sub(lambda code: "\n" * code[0].count("\n"), text)):
        first = prose.count("\n", 0, block.start()) + 1
        for fault in _block_faults(block[0], page):
            own = (at for at, line in enumerate(block[0].split("\n")) if fault in _block_faults(line, page))
            report.faults.append(Fault(str(path), first + next(own, 0), *fault))
    has_title = re.search(r"(?m)^(# |=+ *$)", prose)
    return text if has_title else f"# {page.title}\n\n{text}"


def read_texts(paths: Iterable[Path], faults: list[Fault]) -> dict[str, str]:
    texts = {}
    for path in paths:
        with Report(str(path), faults) as report:
            name = page_name(path.stem)
            texts[name] = _read(path, PAGES[name], report)
    return texts
