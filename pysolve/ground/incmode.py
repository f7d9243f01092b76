"""clingo's `#include <incmode>`: ground one more step until the program has a solution."""

from collections.abc import Iterator
from contextlib import closing
from itertools import count

import clingo

from pysolve.errors import InputError, excerpt
from pysolve.events import Event, Measured, Remark
from pysolve.ground.clasp import models_of
from pysolve.ground.grounder import BASE, Grounder

_STOPS = {"SAT": True, "UNSAT": False, "UNKNOWN": None}
"""The values of `istop`, and whether the step that they stop at has a solution. No search here is left open."""


def ground_in_steps(grounder: Grounder) -> Iterator[Event]:
    """Ground and solve step by step, and leave the control at the last step, whose solutions are the program's.

    Step 0 grounds `base` and `check(0)`, and step t grounds `step(t)` and `check(t)`. Only the latest `query(t)` holds.
    """
    control = grounder.control
    control.enable_cleanup = True  # Or an atom that one step left false would stay so, whatever a later rule says.
    grounder.check()  # Constants are known once the text is added.
    least, most, stop_at = _number(control, "imin"), _number(control, "imax"), _stop(control)
    if most is not None and most < 1:
        raise InputError(f"imax is {most}, so no step would be solved", hint="it counts the steps, from 1")
    for step in count():
        time = [clingo.Number(step)]
        with control.backend() as backend:
            query = backend.add_atom(clingo.Function("query", time))
            backend.add_external(query, clingo.TruthValue.True_)
        grounder.ground_parts([("check", time), ("step", time) if step else BASE])
        control.assign_external(query, True)  # The program may have declared it too, as false.
        with closing(models_of(control)) as models:
            solvable = next(models, None) is not None
        if step + 1 == most or (step + 1 >= (least or 0) and solvable is stop_at):
            break
        control.release_external(query)
    grounder.refuse_overflow()
    yield Remark(f"incmode: stopped at step {step}")
    yield Measured({"step": step})
    if stop_at and not solvable:
        yield Remark(f"there is no solution at step {step}, the last that imax allows; a later one may have some", True)


def _number(control: clingo.Control, name: str) -> int | None:
    value = control.get_const(name)
    if value is not None and value.type != clingo.SymbolType.Number:
        raise InputError(f"{name} must be a number, not {excerpt(str(value))}")
    return None if value is None else value.number


def _stop(control: clingo.Control) -> bool | None:
    value = control.get_const("istop")
    word = "SAT" if value is None else str(value).strip('"')
    if word not in _STOPS:
        raise InputError(f"istop cannot be {excerpt(word)}", hint='write "SAT", "UNSAT" or "UNKNOWN", with the quotes')
    return _STOPS[word]
