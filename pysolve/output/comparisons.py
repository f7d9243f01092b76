"""The outcome of `compare` in words."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from pysolve.comparing.engines import Comparison
from pysolve.comparing.findings import Finding
from pysolve.comparing.marking import REFERENCE, Mark, Round
from pysolve.engines import ENGINES
from pysolve.equivalence.check import SMALL, Witness
from pysolve.errors import PysolveError, printable
from pysolve.inputs.writing import write_board
from pysolve.instance import Instance
from pysolve.output.words import Style, atoms_text, cost_text, plural, puzzle_tag, solution_text, table
from pysolve.syntax.atoms import decimal

_WIDEST_ANSWER = 60
_NOTES = {"declined": "declined: ", "limit": "stopped at the "}


def comparison_text(comparison: Comparison, style: Style) -> str:
    """Format a row for each engine, the verdict, and a solution that shows a difference."""
    paragraphs = [_table(comparison.rows), verdict_text(comparison)]
    if comparison.witness:
        its = comparison.equivalence
        broken = its.broken if its and its.witness == comparison.witness else ()
        paragraphs.append(_witness(comparison.witness, broken, comparison.instance, style))
    if comparison.equivalence and comparison.equivalence.guess:
        paragraphs.append(printable(f"That is {comparison.equivalence.guess}."))
    return "\n\n".join(paragraphs)


def random_summary(comparisons: Sequence[Comparison]) -> str:
    """Sum up the comparisons of a run over random instances."""
    solvable = [next((row.solvable for row in each.rows if row.solvable is not None), None) for each in comparisons]
    agreed = [each for each in comparisons if each.agree]
    partly = [each for each in agreed if "solutions" not in each.compared]
    verdict = f"the engines agree on {len(agreed)}"
    if partly:
        reason = next(
            (f" ({each.equivalence.reason})" for each in partly if each.equivalence and each.equivalence.reason), ""
        )
        verdict = f"the solutions were compared on {len(agreed) - len(partly)}, and agree there."
        verdict += f" On {len(partly)}, only the {_listed(partly[0].compared)} could be compared{printable(reason)}"
    if undecided := sum(each.outcome == "inconclusive" for each in comparisons):
        verdict += f". On {undecided}, too few engines answered to compare"
    if not any(solvable) and not comparisons[-1].differences:
        verdict = "that is inconclusive"
    answered = Counter(row.engine for each in comparisons for row in each.rows if row.state == "answered")
    engines = ", ".join(f"{engine} {answered[engine]}" for engine in ENGINES)
    closing = f"Answered: {engines}{puzzle_tag(comparisons[-1].instance)}"
    return f"{_instances(solvable)}; {verdict}.\n{closing}"


def marks_text(rounds: Sequence[Round], style: Style) -> str:
    """Format a row for each encoding, and then each difference with its instance."""
    marks, puzzles = rounds[-1].overall, sorted({each.puzzle for each in rounds if each.puzzle})
    rows = [(printable(mark.file), mark.outcome, printable(details(mark))) for mark in marks]
    paragraphs = [table([("encoding", "verdict", ""), *rows])]
    for mark in marks:
        if mark.instance:
            paragraphs.append(f"== {printable(mark.file)} differs on {_instance_text(mark.instance)}")
            paragraphs += [_witness(mark.witness, mark.broken, mark.instance, style)] if mark.witness else []
        paragraphs += _warnings(mark)
    outcomes = Counter(mark.outcome for mark in marks if mark.outcome != REFERENCE)
    reference = f"the puzzle {', '.join(puzzles)}" if puzzles else marks[0].file
    instances = _instances([each.solvable for each in rounds])
    counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
    return "\n\n".join([*paragraphs, f"{instances}. Held to {printable(reference)}: {counts}."])


def _instances(solvable: Sequence[bool | None]) -> str:
    """Count the instances by whether they have a solution, which may be unknown."""
    kinds = {True: "with a solution", False: "without", None: "of which that is not known"}
    total = plural(len(solvable), "instance")
    if set(solvable) == {None}:
        return total
    if None not in solvable:
        del kinds[None]
    counts = [f"{solvable.count(kind)} {words}" for kind, words in kinds.items()]
    return f"{total}, {_listed(counts)}"


def who_disagrees(comparison: Comparison) -> str:
    """Say which sides of a comparison disagree: the engines, or the encoding and the puzzle."""
    is_encoding = comparison.equivalence and comparison.differences == comparison.equivalence.differences
    return "The encoding and the puzzle disagree" if is_encoding else "The engines disagree"


def _listed(topics: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(topics[:-1]), *topics[-1:]]))


def details(mark: Mark) -> str:
    """Give the reason for an encoding's mark in one line, with any guess at its mistake."""
    return ", ".join(filter(None, [_basis(mark), mark.guess]))


def _warnings(mark: Mark) -> list[str]:
    return ["\n".join(printable(f"warning: {each}") for each in mark.warnings)] if mark.warnings else []


def feedback_text(mark: Mark, rounds: int) -> str:
    """Write the feedback for the author of a marked encoding: the verdict, a counterexample and any warnings."""
    verdicts = {
        "same": f"It has the reference's solutions on the {plural(rounds, 'instance')} that it was tried on",
        "differs": "It differs from the reference",
        "undecided": "It could not be decided whether it has the reference's solutions",
        "error": "It could not be run",
    }
    joint = " " if mark.outcome == "differs" else ": " if mark.outcome != "same" else ", "
    rest = mark.guess if mark.outcome == "same" else details(mark)
    paragraphs = [printable(f"{verdicts[mark.outcome]}{joint if rest else ''}{rest}".removesuffix(".") + ".")]
    if mark.instance:
        paragraphs.append(f"The smallest case that was found is {_instance_text(mark.instance)}")
        paragraphs += [_witness(mark.witness, mark.broken, mark.instance, Style())] if mark.witness else []
    return "\n\n".join([*paragraphs, *_warnings(mark)])


def _basis(mark: Mark) -> str:
    if mark.differences:
        return mark.differences[0].removeprefix(f"{mark.file} and {REFERENCE} differ ")
    if mark.outcome == "undecided" and mark.compared:
        return f"equal {_listed(mark.compared)}; {mark.reason}"
    return f"in {_listed(mark.compared)}" if mark.outcome == "same" else mark.reason


def _instance_text(instance: Instance) -> str:
    if not instance.file.startswith("<random"):
        return printable(instance.file)
    return f"this instance:\n{write_board(instance, 'facts').rstrip()}"


def _witness(witness: Witness, broken: Sequence[str], instance: Instance, style: Style) -> str:
    has, lacks, solution = witness
    lines = [printable(f"{has} has this solution, and {lacks} does not:")]
    with suppress(PysolveError):  # A wrong solution may be beyond drawing.
        lines.append(solution_text(instance, solution, style))
    if not lines[-1].endswith(atoms_text(solution)):
        lines.append(atoms_text(solution))
    if broken:
        lines += [printable(f"In {lacks}, it is ruled out by:"), *(f"  {printable(each)}" for each in broken)]
    return "\n".join(lines)


def engine_rows(rows: Sequence[Finding]) -> list[tuple[str, str, str, str]]:
    """Make the cells of the table of engines, with its heading: the engine, its answer, its time and a note."""
    cells = [("engine", "answer", "time", "")]
    for row in rows:
        if row.state == "answered":
            cells.append((row.engine, _answer(row), f"{row.seconds:.2f} s", row.reason))
        else:
            cells.append((row.engine, "-", "-", _NOTES.get(row.state, "") + row.reason))
    return cells


def _table(rows: Sequence[Finding]) -> str:
    cells = engine_rows(rows)
    width = min(_WIDEST_ANSWER, max(len(answer) for _, answer, _, _ in cells))
    lines = (f"{engine:9} {answer:{width}} {time:>8}  {note}" for engine, answer, time, note in cells)
    return "\n".join(printable(line).rstrip() for line in lines)


def _answer(row: Finding) -> str:
    parts = [] if row.solvable else ["no solution"]
    if row.minimum is not None:
        parts.append(f"minimum {row.minimum}")
    elif row.cost:
        parts.append(f"cost {cost_text(row.cost)}")
    if row.solvable and row.total is not None:
        parts.append(f"count {decimal(row.total)}")
    return ", ".join(parts)


def verdict_text(comparison: Comparison) -> str:
    """Say whether the engines agree, and on what."""
    names = [row.engine for row in comparison.rows if row.state == "answered"]
    tag = puzzle_tag(comparison.instance)
    if comparison.differences:
        lines = (f"  {printable(each)}" for each in comparison.differences)
        return "\n".join([f"{who_disagrees(comparison)}:{tag}", *lines])
    reason = comparison.equivalence.reason if comparison.equivalence else ""
    if comparison.agree and "solutions" in comparison.compared:
        return f"{len(names)} of {len(comparison.rows)} engines answered, and they agree: {', '.join(names)}.{tag}"
    if comparison.agree:
        start = f"{len(names)} of {len(comparison.rows)} engines answered ({', '.join(names)})"
        why = printable(reason) or f"there are over {SMALL}"
        return f"{start}, with the same {_listed(comparison.compared)}. The solutions were not compared: {why}.{tag}"
    if comparison.equivalence:
        return f"Inconclusive: the encoding could not be held to the puzzle's own answer: {printable(reason)}.{tag}"
    return f"Nothing to compare: {f'only {names[0]}' if names else 'no engine'} answered.{tag}"
