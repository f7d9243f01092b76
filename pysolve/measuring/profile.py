"""Find which source rule makes the ground program large, or grounding slow."""

import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

import clingo

from pysolve.debugging.assignments import assignments
from pysolve.debugging.source import SourceIndex
from pysolve.errors import InputError
from pysolve.events import Remark
from pysolve.ground.grounder import BASE, Grounder
from pysolve.instance import Instance
from pysolve.measuring.attribution import COST_ATOM, UNKNOWN, Recorder, Tracer, marked
from pysolve.syntax.predicates import defined, is_fact
from pysolve.syntax.statements import Statement, one_by_one

_POLL = 0.05
_DECLARING = ("#const", "#defined", "#theory", "#program")


class RuleSize(NamedTuple):
    """The ground size and grounding time of one source rule, or of all the facts of one predicate."""

    file: str
    line: int | None
    text: str
    ground: int
    """The number of ground rules that it makes."""
    seconds: float


class Profile(NamedTuple):
    """What `profile` finds. Its times include the counting of rules, which takes longer than grounding does."""

    rules: tuple[RuleSize, ...]
    """The source rules, the largest first."""
    predicates: Mapping[str, int]
    """The number of atoms of each predicate, the largest first. Empty if a limit ended grounding."""
    seconds: float
    at_work: RuleSize | None = None
    """The rule that was being grounded, if a limit ended grounding."""

    @property
    def total(self) -> int:
        return sum(rule.ground for rule in self.rules)

    @property
    def atoms(self) -> int:
        return sum(self.predicates.values())


def profiles(instance: Instance) -> Iterator[Profile | Remark]:
    """Ground the instance, and yield its profile.

    Partial profiles are yielded while grounding goes on, so that there is a result if a limit ends it.
    """
    program = instance.program
    program.refuse_steps()
    program.refuse_theory()
    if program.ground:
        raise InputError("this file is ground already, so it has no source rules to profile", instance.file)
    program = program._replace(encoding=(), rules=tuple(one_by_one(program.statements)))
    sources = _Sources(instance._replace(program=program))
    yield from (Remark(str(each), warning=True) for each in assignments(SourceIndex(instance)))
    statements = [marked(statement, sources.number_of(statement)) for statement in program.statements]
    grounder = Grounder(statements, program.ground_facts(), program.constants, program.warn, program.functions)
    recorder = Recorder()
    grounder.control.register_observer(recorder, replace=True)
    started = time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        grounding = thread.submit(grounder.ground_parts, [BASE], recorder)
        while wait([grounding], _POLL).not_done:
            yield from (Remark(each, warning=True) for each in grounder.warnings())
            recorder.clock()
            rows = sources.sizes(dict(recorder.counts), dict(recorder.seconds))
            yield Profile(_largest_first(rows), {}, time.perf_counter() - started, rows[recorder.current])
        grounding.result()
    yield from (Remark(each, warning=True) for each in grounder.warnings())
    recorder.clock()
    seconds = time.perf_counter() - started
    predicates, definers = _atoms(grounder.control, sources)
    codes = {sources.number_of(each): each.code for each in program.statements if not is_fact(each)}
    counts = Tracer(recorder, definers, codes).counts()
    yield Profile(_largest_first(sources.sizes(counts, recorder.seconds)), predicates, seconds)


class _Sources:
    """The rows of the profile, by number. The plain facts of a predicate share one row."""

    def __init__(self, instance: Instance) -> None:
        self._rows: dict[int, tuple[str, int | None, str]] = {UNKNOWN: (instance.file, None, "facts")}
        self._numbers: dict[object, int] = {}
        self.definers: dict[str, list[int]] = {}
        """For each predicate, the rows that define it: that of its facts, and then those of its rules."""
        for name, rows in instance.facts.items():
            for signature in sorted({f"{name}/{len(args)}" for args in rows}):
                self._add(signature, (instance.file, None, f"facts of {signature}"), {signature})
        for statement in sorted(instance.program.statements, key=lambda each: not is_fact(each)):
            if not statement.code.startswith(_DECLARING):
                key = self._key(statement)
                text = f"facts of {key}" if isinstance(key, str) else " ".join(statement.text.split())
                self._add(key, (statement.file, statement.line, text), defined([statement]))

    def _key(self, statement: Statement) -> object:
        return min(defined([statement]), default="") if is_fact(statement) and ".." not in statement.code else statement

    def _add(self, key: object, row: tuple[str, int | None, str], predicates: set[str]) -> None:
        if key not in self._numbers:
            self._numbers[key] = number = len(self._numbers)
            self._rows[number] = row
            for signature in predicates:
                self.definers.setdefault(signature, []).append(number)

    def number_of(self, statement: Statement) -> int:
        return self._numbers.get(self._key(statement), UNKNOWN)

    def sizes(self, counts: Mapping[int, int], seconds: Mapping[int, float]) -> dict[int, RuleSize]:
        return {at: RuleSize(*row, counts.get(at, 0), seconds.get(at, 0.0)) for at, row in self._rows.items()}


def _largest_first(rows: Mapping[int, RuleSize]) -> tuple[RuleSize, ...]:
    """Sort the rows by their number of ground rules, and leave out directives that make none."""
    kept = (row for at, row in rows.items() if row.ground or (at != UNKNOWN and not row.text.startswith("#show")))
    return tuple(sorted(kept, key=lambda row: -row.ground))


def _atoms(control: clingo.Control, sources: _Sources) -> tuple[dict[str, int], dict[int, Sequence[int]]]:
    counts: dict[str, int] = {}
    definers: dict[int, Sequence[int]] = {}
    for name, arity, positive in control.symbolic_atoms.signatures:
        literals = [atom.literal for atom in control.symbolic_atoms.by_signature(name, arity, positive)]
        definers |= dict.fromkeys(literals, sources.definers.get(f"{name}/{arity}", ()))
        if literals and name != COST_ATOM:
            counts[f"{'' if positive else '-'}{name}/{arity}"] = len(literals)
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))), definers
