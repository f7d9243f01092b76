"""The answers for the view Rules."""

from collections.abc import Iterator
from contextlib import suppress

from pysolve.comparing.engines import SECONDS, Comparison
from pysolve.debugging.lint import Findings
from pysolve.debugging.why import Why
from pysolve.declarations.reading import rule_name
from pysolve.drawing import svg_of
from pysolve.drawing.places import places_of
from pysolve.errors import InputError
from pysolve.events import Found, Improved
from pysolve.inputs.jobs import Job
from pysolve.inputs.solutions import GivenSolutions
from pysolve.instance import Instance
from pysolve.operations.book import rules_in_words
from pysolve.operations.compare import CompareRequest
from pysolve.operations.debug import LintRequest, WhyRequest
from pysolve.operations.solve import SolveRequest
from pysolve.output.comparisons import engine_rows, verdict_text
from pysolve.output.records import Record
from pysolve.output.results import verdict
from pysolve.output.tables import Table
from pysolve.output.words import cost_text, values_text
from pysolve.puzzles.registry import path_of
from pysolve.result import Progress, Tally
from pysolve.runtime.limits import Limits
from pysolve.solving.query import Query, asked_for, question_of
from pysolve.syntax.atoms import in_order, signature, split, unquote
from pysolve.syntax.text import read_text
from pysolve.web.answers import setting
from pysolve.web.answers.records import explanations, of_account, of_places
from pysolve.web.fields import Fields

_MOST_LISTED = 10
"""The most solutions in a first answer. The page asks for more as they are stepped through."""
_MOST_ROWS = 200


def describe(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Describe the instance for the page: its title, its named rules, any implied texts, and its board."""
    instance = job.load()
    program = instance.program
    switches: dict[str, list[Record]] = {}
    for statement in program.everything:
        if named := rule_name(statement):
            switches.setdefault(named.name, []).append({"file": statement.file, "line": statement.line})
    inputs = program.declarations.inputs
    yield {
        "kind": "description",
        "title": instance.title,
        "about": rules_in_words(program),
        "switches": switches,
        "borrowed": _borrowed_rules(job, instance),
        "needs_board": bool(inputs) and not instance.facts and not program.encoding,
        "board": setting.board_of(instance),
    }


def _borrowed_rules(job: Job, instance: Instance) -> Record | None:
    """Return the encoding of the instance's known puzzle, if it is in use and is not among the job's files."""
    path = path_of(instance.puzzle) if instance.puzzle else None
    is_used = any(statement.file == path for statement in instance.program.encoding)
    if path and is_used and all(file.name != path for file in job.files):
        return {"name": path, "text": read_text(path)}
    return None


def lint(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """List the likely slips."""
    for update in LintRequest().run(job, limits):
        if isinstance(update, Findings):
            findings = [{"file": it.file, "line": it.line, "words": f"{it.kind}: {it.message}"} for it in update]
            yield {"kind": "findings", "findings": findings}


def solve(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Answer the puzzle's question, or list `n` solutions. If there is no solution, explain why."""
    if n := fields.optional("n", int):
        query = Query("list", n)
    elif 0 < question_of(job.load()).solutions <= _MOST_LISTED:
        query = Query()
    else:
        query = Query(n=_MOST_LISTED)
    for record in _search_records(job, limits, query):
        yield record
        if record["kind"] == "result" and record["status"] == "unsatisfiable":
            yield from explanations(job, limits)


def count(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Count the solutions."""
    return (record for record in _search_records(job, limits, Query("count")) if record["kind"] == "result")


def sample(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Draw one solution at random."""
    return _search_records(job, limits, Query("sample", 1, seed=fields.one("seed", int)))


def _search_records(job: Job, limits: Limits, query: Query) -> Iterator[Record]:
    request, tally = SolveRequest(query), Tally(job.load(), keep=0)
    for update in request.run(job, limits):
        tally.add(update)
        match update:
            case Progress(seconds, cost, bound):
                known = [f"{name} {cost_text(its)}" for name, its in (("Best cost", cost), ("Bound", bound)) if its]
                yield {"kind": "progress", "seconds": seconds, "cost": cost, "bound": bound, "words": ". ".join(known)}
            case Improved():
                yield {"kind": "best", "atoms": in_order(tally.with_settled(update.solution))}
            case Found(solution):
                yield {"kind": "solution", "atoms": in_order(solution), "values": values_text(solution)}
    result = request.result(tally)
    yield {
        "kind": "result",
        "status": result.status,
        "words": f"{verdict(result, query, tally.found)}.",
        "engine": result.engine,
        "is_complete": result.complete,
        "is_counted": asked_for(result.instance, query) == "count",
        "warnings": [text for text in result.warnings if text != result.instance.set_aside],
    }


def draw(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Draw a solution, and make a table for each of its predicates."""
    instance, atoms = job.load(), fields.strings("atoms")
    solution = frozenset(move.atom for move in GivenSolutions(atoms).moves_for("")[0])
    groups: dict[str, list[str]] = {}
    for atom in in_order(solution):
        groups.setdefault(signature(atom) if all(split(atom)) else "", []).append(atom)
    yield {
        "kind": "drawing",
        "svg": svg_of(instance.program, instance.title, [solution]),
        "places": of_places(places_of(instance.program, solution)),
        "tables": [_table(instance, predicate, its) for predicate, its in groups.items()],
    }


def _table(instance: Instance, predicate: str, atoms: list[str]) -> Record:
    """Make a predicate's table. Atoms without arguments, and shown terms that are no atoms, share one."""
    header: list[str] = []
    with suppress(InputError):
        header = Table(instance.program, predicate).header
    rows = [
        {"atom": atom, "cells": list(map(unquote, split(atom)[1])) if predicate else [atom]}
        for atom in atoms[:_MOST_ROWS]
    ]
    return {"caption": predicate or "atoms", "header": header, "rows": rows, "more": len(atoms) - len(rows)}


def why(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Say why an atom is true or false in the solution on the page, or in any if the page has none."""
    given = GivenSolutions(fields.strings("atoms")) if fields.has("atoms") else None
    for found in WhyRequest(fields.one("atom", str), given, whole=False).run(job, limits):
        if isinstance(found, Why):
            yield {"kind": "why", **of_account(found.account)}


def compare(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Hold the engines and the DP to each other. Each engine must end well before the request's own limit."""
    within = limits._replace(seconds=min(SECONDS, (limits.seconds or SECONDS) / 3))
    for found in CompareRequest().run(job, within):
        if isinstance(found, Comparison):
            rows, witness = engine_rows(found.rows), found.witness
            svg = witness and svg_of(found.instance.program, found.instance.title, [witness.solution])
            only = witness and f"{witness.has} has this solution, and {witness.lacks} does not:"
            yield {
                "kind": "comparison",
                "rows": rows,
                "words": verdict_text(found),
                "differs": bool(found.differences),
                "witness": witness and {"words": only, "svg": svg, "atoms": in_order(witness.solution)},
            }
