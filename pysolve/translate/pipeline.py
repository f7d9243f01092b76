"""Take a grounding to its rules, and on to its formula."""

from pysolve.errors import Declined
from pysolve.events import Event, grounded
from pysolve.ground.aspif import HEAD, GroundProgram, read_aspif
from pysolve.ground.grounder import grounder_for
from pysolve.ground.grounding import Grounding
from pysolve.ground.program import Program
from pysolve.runtime.processes import gc_paused
from pysolve.translate.completion import translate
from pysolve.translate.formula import Formula


def formula_for(program: Program) -> Formula:
    """Ground the program, and translate it."""
    return translate(rules_of(Grounding(program))[0])


def rules_of(grounding: Grounding, *, presolve: bool = True) -> tuple[GroundProgram, list[Event]]:
    """Return the untranslated ground rules, which the caller may modify, and the events that report on grounding."""
    with gc_paused():
        if presolve and grounding.is_large() and (arrays := grounding.arrays()):
            from pysolve.translate.presolve import presolved

            ground, atoms = presolved(arrays)
            rules = len(arrays.rules.is_choice)
        else:
            ground = read_aspif(grounding.aspif())
            atoms, rules = ground.atoms, len(ground.rules)
    _settle_externals(ground, grounding.program)
    return ground, [*grounding.remarks, *grounded(atoms, rules, grounding.seconds)]


def _settle_externals(ground: GroundProgram, program: Program) -> None:
    """Drop the externals that have a rule, unless clasp can discard that rule.

    Only clasp knows, and it tells only of a program that it has been given by gringo. So this rare case grounds again.
    """
    if not ground.externals or ground.externals.keys().isdisjoint(atom for rule in ground.rules for atom in rule[HEAD]):
        return
    if program.ground:
        raise Declined("an external atom has a rule too, and only clasp knows which counts; use engine asp")
    control = grounder_for(program, ["--solve-limit=0", "--eq=0"]).ground()
    control.solve()
    still = {atom.literal for atom in control.symbolic_atoms if atom.is_external}
    ground.externals = {atom: value for atom, value in ground.externals.items() if atom in still}
