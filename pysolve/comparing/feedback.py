"""Compare an encoding with a reference, allow for a renamed predicate, and name the rules behind a difference."""

from collections.abc import Iterator
from contextlib import suppress

from pysolve.equivalence.check import Equivalence, Witness, equivalences
from pysolve.errors import Declined
from pysolve.inputs.solutions import Move
from pysolve.instance import Instance
from pysolve.reasoning.check import validity
from pysolve.syntax.atoms import atom, in_order
from pysolve.syntax.predicates import name_of, shown, visible
from pysolve.syntax.statements import Statement

_MOST_RULES = 5


def verdicts(mine: Instance, reference: Instance, names: tuple[str, str]) -> Iterator[Equivalence]:
    """Yield the verdicts of `equivalences`. If there is a witness, the last one has the rules that it breaks."""
    mine = _with_rules(
        mine, *(f"#defined {each.signature}." for each in reference.program.declarations.inputs.values())
    )
    latest = Equivalence()
    for latest in equivalences(mine, reference, names):
        yield latest
    if renaming := _renaming(mine, reference):
        plain, mine = latest, _renamed(mine, *renaming)
        *_, latest = equivalences(mine, reference, names)
        latest = latest._replace(guess="taking {} for {}".format(*renaming))
        if latest.differences and not plain.differences:  # Its arguments may only be in another order.
            latest = plain._replace(reason=f"{latest.guess}, the solutions differ; a map can translate its atoms")
        yield latest
    if latest.witness:
        lacking = mine if latest.witness.lacks == names[0] else reference
        common = visible(mine.program.everything) & visible(reference.program.everything)
        with suppress(Declined):
            yield latest._replace(broken=_excluding(lacking, latest.witness, common))


def _renaming(mine: Instance, reference: Instance) -> tuple[str, str] | None:
    """Return each side's shown predicate, if each shows just one, and the two differ only in name."""
    own, wanted = shown(mine.program.everything) or set(), shown(reference.program.everything) or set()
    if len(own) != 1 or len(wanted) != 1 or own == wanted:
        return None
    (one,), (other,) = own, wanted
    shows = [each for each in mine.program.everything if each.code.startswith("#show")]
    is_plain = not any(":" in each.code or "-" in each.code for each in shows)
    return (one, other) if is_plain and one.partition("/")[2] == other.partition("/")[2] else None


def _renamed(instance: Instance, own: str, wanted: str) -> Instance:
    """Show the atoms of one predicate under another's name, and nothing else."""
    variables = [f"X{place}" for place in range(int(own.partition("/")[2]))]
    program = instance.program
    encoding, rules = (
        tuple(each for each in its if not each.code.startswith("#show")) for its in (program.encoding, program.rules)
    )
    bare = instance._replace(program=program._replace(encoding=encoding, rules=rules))
    return _with_rules(bare, "#show.", f"#show {atom(name_of(wanted), variables)} : {atom(name_of(own), variables)}.")


def _with_rules(instance: Instance, *texts: str) -> Instance:
    program = instance.program
    more = tuple(Statement("", 1, text, text) for text in texts)
    return instance._replace(program=program._replace(rules=program.rules + more))


def _excluding(instance: Instance, witness: Witness, common: set[str]) -> tuple[str, ...]:
    """Say which of an instance's rules exclude the witness."""
    verdict = validity(instance, [Move(each) for each in in_order(witness.solution)], partial=False, among=common)
    if verdict.valid:
        if not verdict.cost:
            return ()
        return (f"it breaks no rule, but its cost of {' '.join(map(str, verdict.cost))} is not optimal",)
    more = [f"and {len(verdict.broken) - _MOST_RULES} more"] if len(verdict.broken) > _MOST_RULES else []
    return (*map(str, verdict.broken[:_MOST_RULES]), *more)
