"""What `hint` and `grade` find, in words and on the board."""

from collections.abc import Iterator, Sequence

from pysolve.errors import printable
from pysolve.inputs.solutions import Move
from pysolve.instance import Instance
from pysolve.output.words import Style, plural, puzzle_tag, solution_text
from pysolve.reasoning.account import Account, reason_lines
from pysolve.reasoning.chains import Link
from pysolve.reasoning.grade import Grade
from pysolve.reasoning.hint import FEW_REASONS, Hint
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
    if len(step.reasons) > FEW_REASONS and not step.chain:
        move += "\nThis is a hard step; --unfold gives it as a chain of small ones."
    account = Account(instance, f"Next step: {_sentence(step)}", step.reasons, hint.made, after=move, latest=step.move)
    return _with_chain(account, step.chain)


def of_walk(instance: Instance, hint: Hint) -> Account:
    """Make the account of a walk: its steps, and the board that they leave."""
    if not hint.steps:
        return of_hint(instance, hint)
    lines = []
    for number, step in enumerate(hint.steps, 1):
        details = chain_lines(step.chain) if step.chain else reason_lines(step.reasons)
        lines += [f"{number}. {_sentence(step)}", *(f" {line}" for line in details)]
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
    """Write the line that `grade` prints."""
    return grade_sentence(grade) + puzzle_tag(instance)


def grade_sentence(grade: Grade) -> str:
    """Say what the grade is and why, or why there is none."""
    if grade.hardest is None:
        reason = "more than one solution" if grade.solvable else "no solution"
        return f"No grade: there is {reason}."
    needs = (
        "each deduction takes one rule" if grade.hardest == 1 else f"a deduction takes {grade.hardest} rules together"
    )
    return f"Grade: {grade.grade}, score {grade.score:.2f}: {needs}."


def chain_lines(chain: Sequence[Link]) -> Iterator[str]:
    """Write each deduction with its conclusion, on one line if it has one reason. Many direct ones share a line."""
    if len(direct := [link.words for link in chain if link.is_direct]) > FEW_REASONS:
        yield f"  First, one rule each gives: {'; '.join(direct)}."
        chain = chain[len(direct) :]
    for number, link in enumerate(chain, 1):
        if len(link.reasons) <= 1:
            yield f"  ({number}) {link.words}, {f'as {link.reasons[0].words}' if link.reasons else 'by definition'}"
        else:
            yield f"  ({number}) {link.words}, as these cannot hold otherwise:"
            yield from (f"    {line}" for line in reason_lines(link.reasons))


def _with_chain(account: Account, chain: Sequence[Link]) -> Account:
    if not chain:
        return account
    marked = [reason for link in chain if len(chain) <= FEW_REASONS or not link.is_direct for reason in link.reasons]
    return account._replace(reasons=marked, lines=[*chain_lines(chain)])


def _sentence(step: Step) -> str:
    if step.chain:
        return f"{step.words}, by this chain:"
    return f"{step.words}, {'because:' if step.reasons else 'by definition.'}"


def _of_mistake(instance: Instance, mistake: Mistake, moves: tuple[Move, ...]) -> Account:
    after = f" after {', '.join(mistake.earlier)}" if mistake.earlier else ""
    is_long = len(mistake.reasons) > FEW_REASONS
    reasons = () if is_long else mistake.reasons
    ending = ", by this chain:" if mistake.chain else ", because:" if reasons else "."
    headline = f"The move {mistake.move} went wrong{'' if is_long else after}{ending}"
    advice = "No short chain shows why; --unfold gives a long one.\n" if is_long and not mistake.chain else ""
    advice += f'You chose "{mistake.words}": take it back.\n' if mistake.words else "So take it back.\n"
    if mistake.right_part:
        move, words = mistake.right_part[-1]
        advice += f"It is right that {words}. To say only that, write {move}."
    return _with_chain(Account(instance, headline, reasons, moves, after=advice), mistake.chain)
