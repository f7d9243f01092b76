"""What `hint` and `grade` find, in words and on the board."""

from pysolve.errors import printable
from pysolve.inputs.solutions import Move
from pysolve.instance import Instance
from pysolve.output.words import Style, plural, puzzle_tag, solution_text
from pysolve.reasoning.account import Account, reason_lines
from pysolve.reasoning.grade import Grade
from pysolve.reasoning.hint import Hint
from pysolve.reasoning.mistakes import Mistake
from pysolve.reasoning.walk import Step
from pysolve.syntax.atoms import Atoms

_UNSOLVABLE = "No solution; `pysolve explain` says why."
_UNFORCED = "No step is forced: whichever you decide next, either way leads to a solution."


def of_hint(instance: Instance, hint: Hint) -> Account:
    """Make the account of a hint: the next step, the mistake, or why there is no step."""
    if not hint.solvable:
        return Account(instance, _UNSOLVABLE)
    if hint.mistake:
        return _of_mistake(instance, hint.mistake, hint.made)
    if not hint.steps:
        return Account(instance, "These moves are a whole solution." if hint.finished else _UNFORCED, (), hint.made)
    step = hint.steps[0]
    move = "" if step.words == printable(str(step.move)) else f"As a move: {step.move}"
    return Account(instance, f"Next step: {_sentence(step)}", step.reasons, hint.made, after=move, latest=step.move)


def of_walk(instance: Instance, hint: Hint) -> Account:
    """Make the account of a walk: its steps, and the board that they leave."""
    if not hint.steps:
        return of_hint(instance, hint)
    lines = []
    for number, step in enumerate(hint.steps, 1):
        lines += [f"{number}. {_sentence(step)}", *(f" {line}" for line in reason_lines(step.reasons))]
    steps = plural(len(hint.steps), "step")
    headline = (
        f"Solved in {steps}." if hint.arrives else f"After {steps}, no more is forced: there are several solutions."
    )
    moves = [*hint.made, *(step.move for step in hint.steps)]
    return Account(instance, headline, (), moves, before="\n".join(map(printable, lines)))


def certain_text(atoms: Atoms, instance: Instance, style: Style) -> str:
    """Format the atoms that hold in every solution."""
    if not atoms:
        return "No atom holds in every solution."
    return f"In every solution ({plural(len(atoms), 'atom')}):\n{solution_text(instance, atoms, style)}"


def grade_text(grade: Grade, instance: Instance) -> str:
    if grade.hardest is None:
        reason = "more than one solution" if grade.solvable else "no solution"
        return f"No grade: there is {reason}.{puzzle_tag(instance)}"
    needs = (
        "each deduction takes one rule" if grade.hardest == 1 else f"a deduction takes {grade.hardest} rules together"
    )
    return f"Grade: {grade.grade}, score {grade.score:.2f}: {needs}.{puzzle_tag(instance)}"


def _sentence(step: Step) -> str:
    return f"{step.words}, {'because:' if step.reasons else 'by definition.'}"


def _of_mistake(instance: Instance, mistake: Mistake, moves: tuple[Move, ...]) -> Account:
    after = f" after {', '.join(mistake.earlier)}" if mistake.earlier else ""
    headline = f"The move {mistake.move} went wrong{after}{', because:' if mistake.reasons else '.'}"
    advice = ""
    if mistake.right_part:
        move, words = mistake.right_part[-1]
        advice = f"It is right that {words}. To say only that, write {move}."
    return Account(instance, headline, mistake.reasons, moves, after=advice)
