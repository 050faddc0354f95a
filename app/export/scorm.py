"""An export as a SCORM 1.2 package, which a course site such as Moodle or Canvas runs and takes the marks from."""

from base64 import urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..course import PAGES, Course
from ..figures.colours import COLOURS
from ..framework.errors import UserError
from ..framework.rendering import script_json
from ..framework.resources import ASSETS
from ..framework.static_files import static_files
from ..quiz.kinds import Choice, Question
from .addresses import file_of

LAUNCHER = "scorm.html"
MOST_QUESTIONS = 600  # each result takes 6 of the 4,096 characters that a course site keeps for a learner
_COMMENT = b"shrinkage-lab SCORM package, format 1"


def _described(question: Question) -> dict[str, Any]:
    """For the launcher. The key stands for the id in the suspend data, so that questions can be added or reordered."""
    key = urlsafe_b64encode(sha256(question.id.encode()).digest()).decode()[:6]
    described: dict[str, Any] = {"id": question.id, "key": key, "kind": question.kind}
    if isinstance(question, Choice):
        described["options"] = [option.key for option in question.options]
        described["right"] = [option.right for option in question.options].index(True)
    return described


def _is_package(file: Path) -> bool:
    with suppress(OSError, BadZipFile), ZipFile(file) as archive:
        return archive.comment == _COMMENT
    return False


class Package:
    """The zip for a course, or for one of its sets. Making one checks it, so that a refusal comes before the work."""

    def __init__(self, name: Path, course: Course, set_name: str | None = None) -> None:
        self.file = name if name.suffix.lower() == ".zip" else Path(f"{name.resolve()}.zip")
        if self.file.exists() and not _is_package(self.file):
            raise UserError(f"{self.file} is not an earlier package, so it was left alone. Choose another name")
        sets = course.bank.sets
        if set_name is None:
            self.title = course.title
            self.pages = [file_of(page) for page in (course.home, *course.menu.values())]
        elif (set_name := set_name.lower()) in sets:
            self.title = sets[set_name].title
            self.pages = [f"{file_of(PAGES['quiz'], set_name)}?embed=questions"]
        else:
            known = f"Its sets are: {', '.join(sets)}" if sets else "Sets are named in a course folder (--course)"
            raise UserError(f"this course has no set called “{set_name}”. {known}")
        self.questions = [it for section in course.bank.sections("quiz", set_name) for it in section.questions]
        if len(self.questions) > MOST_QUESTIONS:
            raise UserError(
                f"a course site has room for the results of {MOST_QUESTIONS} questions, and this package would have "
                f"{len(self.questions):,}. Split them into sets, and export each with --set"
            )

    def files(self, site: Mapping[str, bytes]) -> dict[str, bytes]:
        """The site's, with the launcher and the manifest."""
        loader = FileSystemLoader(ASSETS / "export" / "scorm")
        templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
        launcher = templates.get_template("launch.html").render(
            title=self.title,
            start=self.pages[0],
            count=len(self.questions),
            package=Markup(script_json({"pages": self.pages, "questions": list(map(_described, self.questions))})),
            static=static_files(),
            colours=COLOURS,
        )
        files = {LAUNCHER: launcher.encode(), **site}
        manifest = templates.get_template("imsmanifest.xml").render(title=self.title, launcher=LAUNCHER, paths=files)
        return {"imsmanifest.xml": manifest.encode(), **files}

    def write(self, site: Mapping[str, bytes]) -> None:
        """An earlier package stays until the new one is whole."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.file.parent) as folder:
            with ZipFile(draft := Path(folder, "package.zip"), "w", ZIP_DEFLATED) as archive:
                archive.comment = _COMMENT
                for path, content in self.files(site).items():
                    archive.writestr(path, content)
            draft.replace(self.file)
