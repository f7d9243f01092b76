"""From a program to its formula: ground, read, translate."""

import time

from pysolve.errors import Declined, TooSlow
from pysolve.events import Event, Remark, grounded
from pysolve.ground.aspif import HEAD, GroundProgram, read_aspif, write_aspif
from pysolve.ground.grounder import grounder_for
from pysolve.ground.program import EDGE, EXTERNAL, THEORY, Program, has_line
from pysolve.runtime.processes import gc_paused
from pysolve.translate.completion import translate
from pysolve.translate.formula import Formula

_LARGE = 700_000
"""Bytes of aspif. From here on, arrays save more time than numpy's import takes."""


def formula_for(program: Program) -> tuple[Formula, list[Event]]:
    """The formula, and what there is to say of grounding."""
    ground, events = ground_program_for(program)
    return translate(ground), events


def ground_program_for(
    program: Program, most_bytes: int | None = None, *, presolve: bool = True
) -> tuple[GroundProgram, list[Event]]:
    """The same before translation. Raises `Declined` if the program takes more than `most_bytes` in aspif."""
    started = time.perf_counter()
    data, warnings = aspif_for(program)
    seconds = time.perf_counter() - started
    if most_bytes is not None and len(data) > most_bytes:
        raise TooSlow("the ground program is too large for a quick answer")
    with gc_paused():
        if presolve and len(data) >= _LARGE and not has_line(data, EXTERNAL, EDGE, THEORY):
            from pysolve.translate.presolve import read_presolved

            ground, atoms, rules = read_presolved(data)
        else:
            ground = read_aspif(data)
            atoms, rules = ground.atoms, len(ground.rules)
    del data  # It is as large as the tables that are to come.
    _settle_externals(ground, program)
    events: list[Event] = [Remark(warning, warning=True) for warning in warnings]
    return ground, [*events, *grounded(atoms, rules, seconds)]


def aspif_for(program: Program) -> tuple[bytes, list[str]]:
    """The ground program, and clingo's warnings."""
    if program.ground:
        return program.ground.aspif, []
    refuse_steps(program)
    grounder = grounder_for(program)
    return write_aspif(grounder), grounder.warnings()


def refuse_steps(program: Program) -> None:
    """A program that is grounded in steps has no one ground form."""
    if program.incremental_parts is not None:
        raise Declined("#include <incmode> grounds and solves in turns, which only solve and count do, by engine asp")


def _settle_externals(ground: GroundProgram, program: Program) -> None:
    """An external with a rule stops being external, unless clasp can discard the rule. Only clasp knows."""
    if not ground.externals or ground.externals.keys().isdisjoint(atom for rule in ground.rules for atom in rule[HEAD]):
        return
    if program.ground:
        raise Declined("an external atom has a rule too, and only clasp knows which counts; use engine asp")
    control = grounder_for(program, ["--solve-limit=0", "--eq=0"]).ground()
    control.solve()
    still = {atom.literal for atom in control.symbolic_atoms if atom.is_external}
    ground.externals = {atom: value for atom, value in ground.externals.items() if atom in still}
