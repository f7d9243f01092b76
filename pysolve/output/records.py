"""Every shape of JSON that pysolve prints. Its keys are a promise: docs/commands.md lists them."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from pysolve.events import Charge
from pysolve.output.results import total_weight
from pysolve.result import Result, is_unique
from pysolve.solving.query import Query, question_of
from pysolve.syntax.atoms import Atoms, decimal, in_order
from pysolve.syntax.values import ValuedSolution

if TYPE_CHECKING:
    from pysolve.comparing.engines import Comparison
    from pysolve.comparing.findings import Finding
    from pysolve.comparing.marking import Mark
    from pysolve.debugging.explain import Explanation
    from pysolve.debugging.groups import Group
    from pysolve.debugging.lint import Findings
    from pysolve.debugging.why import Why
    from pysolve.equivalence.check import Witness
    from pysolve.generating.generate import Generated
    from pysolve.instance import Instance
    from pysolve.measuring.profile import Profile, RuleSize
    from pysolve.measuring.runs import Run
    from pysolve.reasoning.chains import Link
    from pysolve.reasoning.check import Verdict
    from pysolve.reasoning.grade import Grade
    from pysolve.reasoning.hint import Hint
    from pysolve.reasoning.reasons import Reason

Record = dict[str, Any]

_HELD_ATOMS = 100_000


def dumps(value: object) -> str:
    import json  # Text output should not wait for it.

    return json.dumps(value)


def heading(file: str, files: Sequence[str], puzzle: str | None) -> Record:
    """Return the keys that every row starts with."""
    if len(files) > 1:
        return {"file": file, "files": list(files), "puzzle": puzzle}
    return {"file": file, "puzzle": puzzle}


def of_failure(status: str, engine: str | None = None, error: str | None = None) -> Record:
    """Make the record of any command that ends with no result."""
    record: Record = {
        "engine": engine,
        "status": status,
        "answer": None,
        "cost": [],
        "solutions": [],
        "complete": False,
    }
    return record | {"error": error} if error else record


def of_result(result: Result, query: Query, *, unique: bool, stats: bool) -> Record:
    """Make the record of a `solve` or `count` result. Its solutions are left for `JsonRow` to fill in."""
    record: Record = {
        "engine": result.engine,
        "status": result.status,
        "answer": _number(result.answer),
        "cost": list(result.cost),
        "solutions": [],
        "complete": result.complete,
    }
    if result.status == "limit":
        record["bound"] = result.bound and list(result.bound)
        record["phase"] = result.phase
    if query.weights is not None and query.kind == "count":
        record["answer"] = total_weight(result)
    if query.marginals:
        shares = result.weighed.marginals if result.weighed else {}
        record["marginals"] = {atom: f"{share:f}" for atom, share in shares.items()}
    if result.instance.program.system:
        record["values"] = []
    if query.selects:
        record["costs"] = list(map(list, result.costs))
    if query.diverse:
        record["bound"] = result.bound and list(result.bound)
        record["distance"] = result.distance
    if query.costs:
        record["breakdown"] = _of_breakdown(result.breakdown)
    if unique:
        record["unique"] = is_unique(result)
    if stats:
        record |= {"stats": list(result.stats), "figures": dict(result.figures)}
    return record


def _of_breakdown(breakdown: Iterable[Charge]) -> list[Record]:
    return [
        charge._asdict() | {"instances": [{"terms": terms, "cost": weight} for terms, weight in charge.instances]}
        for charge in breakdown
    ]


class JsonRow:
    """One line of JSON. A long list of solutions is written as it grows, and then comes before the other keys."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._held: list[Atoms] = []
        self._atoms = 0
        self._streaming = False
        self._values: list[Record] = []

    def add(self, start: Record, solution: Atoms) -> None:
        self._held.append(solution)
        if isinstance(solution, ValuedSolution):
            self._values.append(dict(solution.values))
        self._atoms += len(solution) + 1
        if self._streaming or (self._atoms > _HELD_ATOMS and len(self._held) > 1):
            opening = ", " if self._streaming else dumps(start).removesuffix("}") + ', "solutions": ['
            self._write(opening + ", ".join(dumps(in_order(each)) for each in self._held))
            self._held, self._streaming = [], True

    def finish(self, start: Record, rest: Record) -> None:
        if self._values:
            rest = rest | {"values": self._values}
        if self._streaming:
            rest = {key: value for key, value in rest.items() if key != "solutions"}
            self._write("], " + dumps(rest).removeprefix("{") + "\n")
            return
        if self._held:
            rest = rest | {"solutions": list(map(in_order, self._held))}
        self._write(dumps(start | rest) + "\n")


def of_verdict(verdict: "Verdict", *, costs: bool = False) -> Record:
    status = "solved" if verdict.valid else "unsatisfiable"
    fields: Record = {
        "valid": verdict.valid,
        "extendable": verdict.extendable,
        "optimal": verdict.optimal,
        "cost": verdict.cost,
    }
    if costs:
        fields["breakdown"] = _of_breakdown(verdict.breakdown)
    return _reasoned("optimal" if verdict.optimal else status, fields, verdict.broken)


def of_explanation(explanation: "Explanation") -> Record:
    fields = {"groups": _groups(explanation.groups), "minimal": explanation.minimal}
    return _reasoned("solved" if explanation.solvable else "unsatisfiable", fields, explanation.reasons)


def of_why(found: "Why") -> Record:
    from dataclasses import asdict

    return {
        "engine": "asp",
        "status": "solved" if found.solvable else "unsatisfiable",
        "atom": found.atom,
        "holds": found.holds,
        "tree": found.tree and asdict(found.tree),
        "cost": found.cost,
        "alternative": found.alternative and found.alternative._asdict(),
        "reasons": _reasons(found.reasons),
        "groups": _groups(found.groups),
        "minimal": found.minimal,
    }


def of_findings(findings: "Findings") -> Record:
    return {"status": "solved", "findings": [each._asdict() for each in findings]}


def _groups(groups: Iterable["Group"]) -> list[Record]:
    return [{key: getattr(group, key) for key in ("kind", "file", "line", "text", "instances")} for group in groups]


def of_hint(hint: "Hint", *, walk: bool) -> Record:
    fields: Record = {
        "always": in_order(hint.always),
        "never": in_order(hint.never),
        "step": hint.step,
        "words": hint.words,
        "mistake": hint.mistake.move if hint.mistake else None,
        "finished": hint.finished,
        "chain": _chain(hint.chain),
    }
    if walk:
        fields["steps"] = [
            {
                "step": str(each.move),
                "words": each.words,
                "difficulty": each.difficulty,
                "reasons": _reasons(each.reasons),
                "chain": _chain(each.chain),
            }
            for each in hint.steps
        ]
    reasons = hint.mistake.reasons if hint.mistake else hint.reasons
    return _reasoned("solved" if hint.solvable else "unsatisfiable", fields, reasons)


def _chain(links: Iterable["Link"]) -> list[Record]:
    return [
        {"steps": list(map(str, each.moves)), "words": each.words, "reasons": _reasons(each.reasons)} for each in links
    ]


def of_grade(grade: "Grade") -> Record:
    fields = {key: getattr(grade, key) for key in ("grade", "score", "hardest", "passes")}
    return {"engine": "sat", "status": "solved" if grade.solvable else "unsatisfiable", **fields}


def of_generated(board: "Generated", text: str) -> Record:
    grade = {key: getattr(board.grade, key, None) for key in ("grade", "score")}
    return {"puzzle": board.instance.puzzle, "seed": board.seed, **grade, "board": text}


def of_comparison(comparison: "Comparison") -> Record:
    kind = question_of(comparison.instance).kind
    engines = [_of_finding(row, kind) for row in comparison.rows]
    answered = [record for record, row in zip(engines, comparison.rows, strict=True) if row.state == "answered"]
    if comparison.differences:
        outcome = {"status": "error", "answer": None, "error": "the engines disagree"}
    elif answered:
        outcome = {"status": answered[0]["status"], "answer": answered[0]["answer"]}
    else:
        outcome = {"status": "limit", "answer": None}
    details = {"agree": comparison.agree, "compared": comparison.compared, "engines": engines}
    return {**outcome, **details, "differences": comparison.differences, "witness": _of_witness(comparison.witness)}


def of_marks(marks: Sequence["Mark"], solvable: bool | None, facts_of: Callable[["Instance"], str]) -> Record:
    """Make the record of several encodings' marks. `facts_of` names or writes the instance that shows a difference."""
    held = [mark for mark in marks if mark.outcome != "reference"]
    differences = [text for mark in marks for text in mark.differences]
    outcome: Record = {"status": {True: "solved", False: "unsatisfiable", None: "limit"}[solvable], "answer": None}
    if differences:
        outcome = {"status": "error", "answer": None, "error": "the encodings disagree"}
    encodings = [
        {
            **{key: getattr(mark, key) for key in ("file", "outcome", "agree", "compared", "differences")},
            "witness": _of_witness(mark.witness),
            "reason": mark.reason or None,
            "broken": mark.broken,
            "warnings": mark.warnings,
            "guess": mark.guess or None,
            "instance": facts_of(mark.instance) if mark.instance else None,
        }
        for mark in marks
    ]
    return outcome | {
        "agree": all(mark.agree for mark in marks),
        "compared": [topic for topic in held[0].compared if all(topic in mark.compared for mark in held)],
        "differences": differences,
        "witness": next((each["witness"] for each in encodings if each["witness"]), None),
        "encodings": encodings,
    }


def _of_witness(witness: "Witness | None") -> Record | None:
    return {"has": witness.has, "lacks": witness.lacks, "solution": in_order(witness.solution)} if witness else None


def of_profile(profile: "Profile") -> Record:
    def of_rule(rule: "RuleSize") -> Record:
        return rule._asdict() | {"seconds": round(rule.seconds, 4)}

    return {
        "status": "limit" if profile.at_work else "solved",
        "rules": list(map(of_rule, profile.rules)),
        "predicates": dict(profile.predicates),
        "figures": {"atoms": profile.atoms, "rules": profile.total, "ground_seconds": round(profile.seconds, 4)},
        "at_work": of_rule(profile.at_work) if profile.at_work else None,
    }


def of_run(run: "Run") -> Record:
    return run._asdict() | {"answer": _number(run.answer)}


def of_random_comparison(number: int, comparison: "Comparison", facts: str) -> Record:
    start = heading(f"<random {number}>", (), comparison.instance.puzzle)
    return start | of_comparison(comparison) | {"instance": facts}


def of_catalogue(puzzles: Record, engines: Record, sat_solvers: Sequence[str], instances: Record) -> Record:
    return {"puzzles": puzzles, "engines": engines, "sat_solvers": sat_solvers, "instances": instances}


def _of_finding(row: "Finding", kind: str) -> Record:
    status, answer = str(row.state), None
    if row.state == "answered":
        answer = {"count": row.total, "minimum": row.minimum}.get(kind)
        status = "optimal" if row.cost else "solved"
        if not row.solvable:
            status = "unsatisfiable"
    return {
        "engine": row.engine,
        "status": status,
        "answer": _number(answer),
        "cost": row.cost or [],
        "count": _number(row.total),
        "seconds": round(row.seconds, 3),
        "reason": row.reason or None,
    }


def _reasoned(status: str, fields: Record, reasons: Iterable["Reason"]) -> Record:
    return {"engine": "sat", "status": status, **fields, "reasons": _reasons(reasons)}


def _reasons(reasons: Iterable["Reason"]) -> list[Record]:
    keys = ("rule", "text", "cells", "file", "line", "words")
    return [{key: getattr(each, key) for key in keys} | {"rests_on": list(map(str, each.rests_on))} for each in reasons]


def _number(number: int | None) -> str | None:
    """Write a number as a string, since readers of JSON round long numbers."""
    return None if number is None else decimal(number)
