"""Gather each board's entry for a booklet, and typeset the booklet."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pysolve.declarations.reading import rule_name
from pysolve.drawing import svg_of
from pysolve.drawing.book import Entry, pdf_of
from pysolve.errors import Declined, InputError
from pysolve.events import Found, Remark
from pysolve.ground.program import Program
from pysolve.inputs.jobs import Job
from pysolve.reasoning.grade import grade
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import supervised
from pysolve.solving.query import Query
from pysolve.solving.run import answer

_LONGEST = 3600
"""The seconds that typesetting may take."""


class EntryRequest(NamedTuple):
    """Asks for a board's pictures, its grade and its rules."""

    def run(self, job: Job, limits: Limits) -> Iterator[Entry | Remark]:
        """Yield the entry, after a warning if the board has several solutions. One with none is refused."""
        instance = job.load()
        if (bare := instance.svg()) is None:
            raise InputError("there is nothing to draw", instance.file, hint="its encoding needs `%@ draw` rules")
        events = answer(instance, Query("list", 2, memory_limit=limits.memory, cores=limits.cores))
        solutions = [event.solution for event in events if isinstance(event, Found)]
        if not solutions:
            raise InputError("this board has no solution", instance.file, hint="`pysolve explain` says why")
        its_grade = None
        if len(solutions) > 1:
            yield Remark(f"{instance.file}: this board has several solutions, so it gets no grade", warning=True)
        else:
            with suppress(Declined):
                its_grade = grade(instance).grade
        solved = svg_of(instance.program, instance.title, solutions[:1])
        yield Entry(instance.title, its_grade, rules_in_words(instance.program), bare, solved)


def rules_in_words(program: Program) -> str:
    """Describe a puzzle's rules in words: its `%@ about` line if it has one, otherwise its `%@ rule` sentences."""
    if program.declarations.about:
        return program.declarations.about
    demands = (name.demand for name in map(rule_name, program.statements) if name and name.demand)
    sentences = (re.sub(r"\{(\w+)\}", r"\1", each.replace("{s}", "(s)")) for each in dict.fromkeys(demands))
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences)


def typeset(entries: Sequence[Entry], title: str, per_page: int, limits: Limits, *, solutions: bool) -> bytes:
    """Make the PDF in a worker, since Typst leaves threads behind, and a process with threads cannot fork."""
    (pdf,) = supervised(partial(_typeset, entries, title, per_page, solutions), limits.with_default(_LONGEST))
    return bytes(pdf)


def _typeset(entries: Sequence[Entry], title: str, per_page: int, solutions: bool) -> Iterator[bytes]:
    yield pdf_of(entries, title, per_page, solutions=solutions)
