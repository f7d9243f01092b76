"""Check an instance's facts against the encoding's `%@ assume` lines."""

from pysolve.errors import InputError, excerpt
from pysolve.ground.grounder import Grounder
from pysolve.ground.program import Program
from pysolve.ground.switches import BROKEN, relaxed
from pysolve.syntax.atoms import in_order, split
from pysolve.syntax.predicates import uses


def refuse_broken_assumption(program: Program, file: str) -> None:
    """Raise `InputError` if the facts break an assumption, or if one reads anything but the inputs."""
    assumptions = program.declarations.assumptions
    inputs = {each.signature for each in program.declarations.inputs.values()}
    for assumption in assumptions:
        for predicate in sorted(set(uses(assumption).read) - inputs):
            raise assumption.error(
                f"this assumption reads {predicate}, which is no input", "declare it with `%@ input`"
            )
    loose, constraints = relaxed(Program(assumptions))
    constants = [each for each in program.everything if each.code.startswith("#const")]
    facts = program.ground_facts(assumptions)
    control = Grounder([*constants, *loose.statements], facts, program.constants, ["--warn=none"]).ground()
    for broken in in_order(str(each.symbol) for each in control.symbolic_atoms if each.symbol.name == BROKEN):
        number, *values = split(broken)[1]
        assumption, _, variables, _ = constraints[int(number)]
        where = ", ".join(f"{name}={excerpt(str(value))}" for name, value in zip(variables, values, strict=True))
        message = (
            f"the facts break the assumption `{excerpt(assumption.text, 120)}` of {assumption.file}:{assumption.line}"
        )
        raise InputError(message + (f", with {where}" if where else ""), file)
