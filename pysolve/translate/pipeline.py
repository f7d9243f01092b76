"""Steps that the engines which work from the encoding share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pysolve.events import Remark
from pysolve.instance import Instance
from pysolve.program.grounding import Grounder

if TYPE_CHECKING:
    from pysolve.translate.formula import Formula

HURRIED_COUNT = 5_000
"""A hurried count by enumeration gives up here."""
TOO_MANY = f"there are over {HURRIED_COUNT:,} solutions to count one by one"


def grounder_for(instance: Instance, options: Sequence[str] = ()) -> Grounder:
    """clingo, loaded with the instance."""
    return Grounder(instance.statements, instance.ground_facts(), [*instance.options(), *options])


def warnings_of(grounder: Grounder) -> list[Remark]:
    """What clingo remarked on while grounding."""
    return [Remark(str(warning), warning=True) for warning in grounder.warnings()]


def formula_for(instance: Instance) -> tuple["Formula", list[Remark]]:
    """The instance, grounded and translated."""
    from pysolve.program.aspif import no_collection, read_aspif, write_aspif
    from pysolve.translate.completion import translate

    grounder = grounder_for(instance)
    data = write_aspif(grounder)
    remarks = warnings_of(grounder)
    del grounder  # Its tables are as large as ours will be.
    with no_collection():
        program = read_aspif(data)
    if program.externals and not program.externals.keys().isdisjoint(a for rule in program.rules for a in rule[1]):
        # An external with a rule stops being external, unless clasp can discard the rule. Only clasp knows.
        control = grounder_for(instance, ["--solve-limit=0", "--eq=0"]).ground()
        control.solve()
        still = {atom.literal for atom in control.symbolic_atoms if atom.is_external}
        program.externals = {atom: value for atom, value in program.externals.items() if atom in still}
    size = f"ground program: {program.atoms:,} atoms, {len(program.rules):,} rules"
    return translate(program), [*remarks, Remark(size)]
