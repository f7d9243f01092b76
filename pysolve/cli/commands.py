"""The commands that take an instance, apart from `solve` and `count`. They run in a worker."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from pysolve import api
from pysolve.cli.inputs import Job
from pysolve.cli.messages import Done, Picture, Text
from pysolve.cli.options import Options
from pysolve.cli.wording import cost_text, plural, reason_lines
from pysolve.cli.work import drawn, loaded
from pysolve.drawing import svg_of, text_of
from pysolve.errors import printable
from pysolve.instance import Instance
from pysolve.loading.solutions import Move, read_solutions
from pysolve.program.atoms import Solution, in_order
from pysolve.workers import supervised

if TYPE_CHECKING:
    from pysolve.reasoning.rulebook import Reason


class _Finding(NamedTuple):
    """What `check`, `explain` or `hint` has to say."""

    done: Done
    status: str
    fields: dict[str, Any]
    headline: str
    reasons: Sequence["Reason"] = ()
    atoms: Solution = frozenset()
    """To be drawn, with the reasons' cells marked."""
    before: str = ""
    after: str = ""


def run_command(options: Options, job: Job) -> Iterator[object]:
    """The instance, and then the command's messages."""
    if options.command == "compare":
        from pysolve.cli.comparing import compare_one

        (instance,) = supervised(partial(loaded, options, job), options.limits)
        yield instance
        yield from compare_one(options, job.file, instance)
        return
    yield (instance := job.load(options))
    if options.command in ("convert", "export"):
        write = api.convert if options.command == "convert" else api.export
        yield Text((write(instance, options.to) if options.to else write(instance)).removesuffix("\n"))
        yield from [Picture(svg_of(instance, []))] if options.svg else ()
        return
    given = read_solutions(options.solution_text, options.solution, job.file) if options.solution else [[]]
    finding = {"check": _check, "explain": _explain, "hint": _hint}[options.command](options, instance, given)
    marks = frozenset(cell for reason in finding.reasons for cell in reason.cells)
    if options.json:
        reasons = [reason._asdict() for reason in finding.reasons]
        names = {"file": job.file, "puzzle": instance.puzzle, "engine": "sat", "status": finding.status}
        yield Text(json.dumps(names | finding.fields | {"reasons": reasons}))
    elif options.quiet:
        yield Text(finding.fields.get("step") or finding.done.outcome)
    else:
        worth = finding.atoms or marks or not finding.before
        picture = text_of(instance, finding.atoms, marks, ascii=options.ascii, colour=options.colour) if worth else None
        words = [finding.headline, *reason_lines(finding.reasons), finding.after]
        paragraphs = [finding.before, picture, "\n".join(map(printable, filter(None, words)))]
        yield Text("\n\n".join(filter(None, paragraphs)))
    yield from [Picture(svg_of(instance, [finding.atoms], marks))] if options.svg else ()
    yield finding.done


def _held(moves: Sequence[Move], reasons: Sequence["Reason"]) -> Solution:
    """The atoms to draw. One that no rule can show may lie anywhere, so it is left out."""
    impossible = {reason.text.partition(" is not possible")[0] for reason in reasons}
    return frozenset(move.atom for move in moves if move.holds and move.atom not in impossible)


def _check(options: Options, instance: Instance, solutions: list[list[Move]]) -> _Finding:
    """Of several solutions, the first that fails is the one reported."""
    for moves in solutions:
        if not (verdict := api.check(instance, map(str, moves), partial=options.partial)).valid:
            break
    after = ""
    if not verdict.valid:
        which = f"Solution {solutions.index(moves) + 1} of the file is n" if len(solutions) > 1 else "N"
        headline = which + ("ot part of any solution:" if options.partial else "ot a solution:")
        after = "The atoms are right so far: some solution has them all (see --partial)." * verdict.extendable
    elif options.partial:
        headline = "Right so far: some solution has all these atoms."
    else:
        headline = (
            "This is a solution." if len(solutions) == 1 else f"All {len(solutions)} are solutions; the last is drawn."
        )
        if verdict.cost:
            optimum = "" if verdict.optimal else f", and the optimum is {cost_text(verdict.optimum)}"
            after = f"It is {'' if verdict.optimal else 'not '}optimal: its cost is {cost_text(verdict.cost)}{optimum}."
    fields = {
        "valid": verdict.valid,
        "extendable": verdict.extendable,
        "optimal": verdict.optimal,
        "cost": verdict.cost,
    }
    done = Done("valid" if verdict.valid else "invalid", int(not verdict.valid))
    status = "optimal" if verdict.optimal else "solved" if verdict.valid else "unsatisfiable"
    return _Finding(done, status, fields, headline, verdict.broken, _held(moves, verdict.broken), after=after)


def _explain(options: Options, instance: Instance, _: list[list[Move]]) -> _Finding:
    solvable, reasons = api.explain(instance)
    if solvable:
        return _Finding(Done("solvable"), "solved", {}, "There is a solution, so there is nothing to explain.")
    headline = {
        0: "No solution, even with every constraint off: the definitions contradict themselves.",
        1: "No solution. This cannot hold:",
        2: "No solution. These 2 cannot hold together, though either can alone:",
    }.get(len(reasons), f"No solution. These {len(reasons)} cannot hold together, though any {len(reasons) - 1} can:")
    return _Finding(Done("unsatisfiable"), "unsatisfiable", {}, headline, reasons)


def _hint(options: Options, instance: Instance, solutions: list[list[Move]]) -> _Finding:
    moves = solutions[0]
    hint = api.hint(instance, map(str, moves))
    mistake = hint.mistake
    fields = {
        "always": in_order(hint.always),
        "never": in_order(hint.never),
        "step": hint.step,
        "mistake": mistake and mistake.move,
    }
    if not hint.solvable:
        return _Finding(Done("unsatisfiable"), "unsatisfiable", fields, "No solution; `pysolve explain` says why.")
    reasons = mistake.reasons if mistake else hint.reasons
    if mistake:
        after = f" after {', '.join(mistake.earlier)}" if mistake.earlier else ""
        outcome, headline = "mistake", f"The move {mistake.move} went wrong{after}" + (", because:" if reasons else ".")
    elif hint.step:
        outcome, headline = "step", f"Next step: {hint.step}" + (", because:" if reasons else ", by definition.")
    elif hint.finished:
        outcome, headline = "finished", "These moves are a whole solution."
    else:
        outcome, headline = (
            "no step",
            "No step is forced: whichever atom you decide next, either way leads to a solution.",
        )
    # With moves, someone is solving by hand, and all that is certain would give the puzzle away.
    shared = f"In every solution ({plural(len(hint.always), 'atom')}):\n{drawn(options, instance, hint.always)}"
    shared = shared if hint.always else "No atom holds in every solution."
    atoms = _held([*moves, *([Move(hint.step)] if hint.step and not hint.step.startswith("not ") else [])], reasons)
    return _Finding(Done(outcome), "solved", fields, headline, reasons, atoms, before="" if moves else shared)
