"""Check and write the `--svg` file."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pysolve.declarations.steps import steps_of
from pysolve.errors import InputError
from pysolve.ground.declared_rules import unseen_by
from pysolve.ground.program import Program
from pysolve.inputs.jobs import Job
from pysolve.operations.running import Render

_OTHER_FORMATS = r"\.(png|jpe?g|gif|bmp|webp|tiff?|pdf|e?ps|svgz|dot|tex|json|csv|docx)"


def refuse_overwriting(path: str) -> None:
    """Raise `InputError` unless the path can take a picture without replacing any other kind of file.

    This runs before any work, so that `--svg board.lp` loses nothing.
    """
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or os.curdir):
        raise InputError("cannot write a picture here", path, hint="name a file in a folder that exists")
    if re.fullmatch(_OTHER_FORMATS, ending := os.path.splitext(path)[1].lower()):
        hint = "`pysolve book` writes a PDF" if ending == ".pdf" else "end its name in .svg"
        raise InputError(f"--svg writes SVG, and this name ends in {ending}", path, hint=hint)
    if os.path.isfile(path):
        with open(path, "rb") as file:
            if (start := file.read(1000)) and not (start.lstrip().startswith(b"<") and b"<svg" in start):
                raise InputError("this file exists and is no SVG picture", path, hint="name another for --svg")


def render_or_refuse_undrawable(path: str, render: Render | None, job: Job, updates: Iterator[Any]) -> Iterator[object]:
    """Render the updates. Raises `InputError` before the work begins if the encoding draws nothing."""
    if not job.load().program.declarations.draw:
        raise InputError("there is nothing to draw", path, hint=_why_no_picture(job.load().program))
    yield from render(job, updates) if render else updates


def save_sheet(path: str, pictures: Sequence[tuple[str, str | None]]) -> None:
    """Write the pictures that there are on one page, each with its caption."""
    from pysolve.drawing.sheet import sheet

    drawn = [(caption, svg) for caption, svg in pictures if svg]
    save_picture(path, sheet(os.path.splitext(os.path.basename(path))[0], drawn) if drawn else None)


def save_picture(path: str, svg: str | None, program: Program | None = None) -> None:
    """Write the picture. If there is none, raise `InputError`, with a hint that `program` may make more exact."""
    if svg is None:
        raise InputError("there is nothing to draw", path, hint=_why_no_picture(program))
    from pysolve.output.saving import save  # It imports tempfile, which most runs do not need.

    save(path, svg.encode())


def _why_no_picture(program: Program | None) -> str:
    if program is None:
        return "no `%@ draw` rule gives a shape, or the board is too large"
    if not program.declarations.draw:
        return "the encoding has no `%@ draw` rules"
    steps = {step.signature for step in steps_of(program.declarations)}
    unseen = unseen_by(program, program.declarations.draw)
    if unseen and unseen not in steps:
        return f"a `%@ draw` rule reads {unseen}, which is not shown"
    return "its `%@ draw` rules give no shape for what was found, or the board is too large"
