"""A chapter's Markdown, with its stages placed. These lines lay it out:

::: STAGE            the stage at full width, in the flow of the text
::: beside STAGE …   these stay in view beside the text that follows, or above it on a phone
::: step …           within that text: while the reader is here, bring a FIGURE to the front, and add each +LAYER
::: end              back to plain text

A layer is a source, as `figure/source`, or the elements marked data-layer. It is hidden until its step is reached.
"""

import re
from collections.abc import Callable

from markupsafe import Markup

from .prose import prose

DIRECTIVE = re.compile(r"^::: *(\S.*?) *$", re.MULTILINE)

_TEXT = Markup('<div class="prose">{}</div>')
_STEP = Markup('<div class="step" data-front="{}" data-adds="{}">{}</div>')
_STAGES = Markup('<div class="pin"><div class="panel">{}</div></div>')
_BESIDE = Markup('<div class="beside">{}{}</div>')


def _step(words: list[str], text: str) -> Markup:
    figure = next((word for word in words if not word.startswith("+")), "")
    return _STEP.format(figure, " ".join(word[1:] for word in words if word.startswith("+")), prose(text))


def article(markdown: str, stage: Callable[[str], Markup]) -> Markup:
    """`stage` gives the HTML of the stage with a name."""
    opening, *rest = DIRECTIVE.split(markdown)
    sections: list[tuple[list[str], str, list[Markup]]] = [(["end"], opening, [])]
    for directive, text in zip(rest[::2], rest[1::2], strict=True):
        if (words := directive.split())[0] == "step":
            sections[-1][2].append(_step(words[1:], text))
        else:
            sections.append((words, text, []))

    pieces: list[str] = []
    for words, text, steps in sections:
        names = words[1:] if words[0] in ("beside", "end") else words
        stages = _STAGES.format(Markup("\n").join(map(stage, names))) if names else ""
        if words[0] == "beside":
            pieces.append(
                _BESIDE.format(stages, _TEXT.format(Markup("").join([_step([], text) if text.strip() else "", *steps])))
            )
        else:
            pieces += [stages, _TEXT.format(prose(text) + Markup("").join(steps)) if text.strip() or steps else ""]
    return Markup("\n").join(filter(None, pieces))
