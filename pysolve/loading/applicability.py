"""Record whether an instance's checker, DP and answer rule apply, and why not."""

import os
from typing import NamedTuple

from pysolve.instance import Instance, WhyNot
from pysolve.loading.facts import OwnRules
from pysolve.program.encoding import Encoding, read_encoding
from pysolve.program.predicates import defined, is_fact, read, visible
from pysolve.program.program import Program
from pysolve.puzzles.extras import Puzzle
from pysolve.puzzles.fingerprints import expected_by, fingerprint
from pysolve.puzzles.registry import extras_of

NO_PUZZLE = "no hand-written DP applies without a puzzle; name it with --puzzle"
_OTHER_RULES = "these rules or inputs differ"


class Departures(NamedTuple):
    """How an instance is more than its facts, whatever the encoding."""

    own_rules: OwnRules
    constant: str | None
    """A constant of the puzzle's rules that is set to another value."""
    switched_off: str | None

    def from_the_solutions(self) -> str | None:
        """Why a solution need not be one of the puzzle."""
        if self.switched_off:
            return f"the rule {self.switched_off} is switched off"
        if self.constant:
            return f"the constant {self.constant} is set"
        return "the instance adds rules of its own" if self.own_rules.change_solutions else None

    def from_the_facts(self) -> str | None:
        """Why the facts are not the whole problem."""
        if self.switched_off or self.constant:
            return self.from_the_solutions()
        return "the instance adds rules of its own" if self.own_rules.add_to_the_problem else None


def with_applicability(
    instance: Instance, puzzle: Encoding | None, encoding: Encoding | None, departures: Departures
) -> Instance:
    """The instance with `why_not`, `reference` and `set_aside` filled in. `encoding` is the one in use."""
    program = instance.program
    why_not = _for_writing(program, departures)
    extras = extras_of(puzzle.name) if puzzle else None
    if extras is None or encoding is None or not (extras.check or extras.dp):
        no_dp = f"{instance.puzzle} has no hand-written DP" if instance.puzzle else NO_PUZZLE
        why_not = why_not._replace(checker="there is no checker", dp=no_dp, answer_rule=_answer_obstacle(program))
        instance = instance._replace(why_not=why_not)
        if puzzle is None or encoding is puzzle:
            return instance
        own = _under(puzzle, program)
        why_not = why_not._replace(answer_rule=_answer_obstacle(own))
        return instance._replace(reference=instance._replace(program=own, why_not=why_not))
    name = instance.puzzle or ""
    instance = instance._replace(warnings=instance.warnings + _missing_fingerprint(name, extras))
    as_written = _for_extras(why_not, name, extras, departures.from_the_solutions(), departures.from_the_facts())
    if program.steps is None and fingerprint(encoding.source, program.declarations.inputs) == expected_by(extras):
        if instance.notes:
            as_written = as_written._replace(answer_rule=_answer_obstacle(program))
        aside = _set_aside(name, extras, departures.from_the_solutions(), departures.from_the_facts())
        return instance._replace(why_not=as_written, set_aside=aside)
    reference = _under(read_encoding(os.fspath(extras.encoding)), program)
    why_not = _for_extras(why_not, name, extras, _OTHER_RULES, f"{_OTHER_RULES}; `compare` sets the two side by side")
    return instance._replace(
        why_not=why_not._replace(answer_rule=_answer_obstacle(program)),
        reference=instance._replace(program=reference, why_not=as_written),
        set_aside=_set_aside(name, extras, *["the rules or inputs are not those that they were written for"] * 2),
    )


def _under(encoding: Encoding, program: Program) -> Program:
    return program._replace(encoding=encoding.statements, declarations=encoding.declarations, steps=None)


def _for_writing(program: Program, departures: Departures) -> WhyNot:
    if not program.declarations.inputs:
        reason = "only a puzzle's instance can be converted, and this is a program"
    elif departures.switched_off:
        reason = "no format can hold a rule that is switched off; leave out --without"
    elif program.steps is not None:
        reason = "an instance that is solved in steps cannot be converted"
    else:
        beyond = departures.from_the_facts()
        return WhyNot(board=beyond and f"this format holds only a board, and {beyond}; use facts")
    return WhyNot(board=reason, facts=reason)


def _for_extras(why_not: WhyNot, name: str, extras: Puzzle, no_checker: str | None, no_dp: str | None) -> WhyNot:
    if no_dp:
        no_dp = f"it knows only the bundled rules, and {no_dp}"
    return why_not._replace(
        checker=no_checker if extras.check else f"{name} has no checker",
        dp=no_dp if extras.dp else f"{name} has no hand-written DP",
    )


def _set_aside(name: str, extras: Puzzle, no_checker: str | None, no_dp: str | None) -> str | None:
    reasons = {"checker": extras.check and no_checker, "DP": extras.dp and no_dp}
    aside = [extra for extra, reason in reasons.items() if reason]
    if not aside:
        return None
    verb = "are" if len(aside) > 1 else "is"
    return f"the {' and '.join(aside)} of {name} {verb} not used: {reasons[aside[0]]}"


def _missing_fingerprint(name: str, extras: Puzzle) -> tuple[str, ...]:
    if extras.fingerprint is not None or not (extras.check or extras.dp):
        return ()
    advice = f"add fingerprint={expected_by(extras):#010x} to its pysolve.Puzzle"
    return (f"the plugin for {name} has no fingerprint, so an edit to its encoding would go unnoticed; {advice}",)


def _answer_obstacle(program: Program) -> str | None:
    """The answer rule sees facts and shown atoms. Any other predicate would look empty to it."""
    if not program.declarations.answer:
        return None
    statements = program.everything
    derived = defined(statement for statement in program.encoding + (program.steps or ()) if not is_fact(statement))
    inputs = {declared.signature for declared in program.declarations.inputs.values()}
    derived |= defined(statement for statement in program.rules if not is_fact(statement)) - inputs
    facts = (inputs | defined(statements)) - derived
    unseen = sorted(read(program.declarations.answer) - facts - visible(statements))
    return f"the answer rule reads {unseen[0]}, which is not shown" if unseen else None
