"""Record whether an instance's checker, DP and answer rule apply, and why not."""

import os
from typing import NamedTuple

from pysolve.declarations.encoding import Encoding, read_encoding
from pysolve.ground.declared_rules import unseen_by
from pysolve.ground.program import Program
from pysolve.inputs.facts import OwnRules
from pysolve.instance import Instance, WhyNot
from pysolve.puzzles.extras import Puzzle
from pysolve.puzzles.fingerprints import expected_by, fingerprint
from pysolve.puzzles.registry import extras_of

NO_PUZZLE = "no hand-written DP applies without a puzzle; name it with --puzzle"
_OTHER_RULES = "these rules or inputs differ"
_NOT_THEIRS = "the rules or inputs are not those that they were written for"


class Departures(NamedTuple):
    """The ways in which an instance goes beyond giving facts, which may stop the checker or the DP from applying."""

    own_rules: OwnRules
    constant: str | None
    """A constant of the puzzle's rules that is set to another value."""
    switched_off: str | None

    def why_no_checker(self) -> str | None:
        """Say why the puzzle's checker does not apply, since solutions may break its rules. None if it applies."""
        if self.switched_off:
            return f"the rule {self.switched_off} is switched off"
        if self.constant:
            return f"the constant {self.constant} is set"
        return "the instance adds rules of its own" if self.own_rules.change_solutions else None

    def why_no_dp(self) -> str | None:
        """Say why the puzzle's DP, which reads only the facts, does not apply. None if it applies."""
        if self.switched_off or self.constant:
            return self.why_no_checker()
        return "the instance adds rules of its own" if self.own_rules.add_to_the_problem else None


def with_applicability(
    instance: Instance, puzzle: Encoding | None, encoding: Encoding | None, departures: Departures
) -> Instance:
    """Return the instance with `why_not`, `reference` and `set_aside` filled in. `encoding` is the one in use."""
    instance = instance._replace(why_not=_why_not_writable(instance.program, departures))
    extras = extras_of(puzzle.name) if puzzle else None
    if extras is None or encoding is None or not (extras.check or extras.dp):
        return _without_extras(instance, None if encoding is puzzle else puzzle)
    instance = instance._replace(warnings=instance.warnings + _missing_fingerprint(instance.puzzle or "", extras))
    program = instance.program
    current = fingerprint(encoding.source, program.declarations.inputs)
    is_as_written = current == extras.fingerprint or current == expected_by(extras)
    if is_as_written and program.incremental_parts is None:
        return _under_own_rules(instance, extras, departures)
    return _under_other_rules(instance, extras, departures)


def _without_extras(instance: Instance, replaced: Encoding | None) -> Instance:
    """Record that no checker or DP applies. `replaced` is the puzzle's own encoding, if the user's replaces it."""
    no_dp = f"{instance.puzzle} has no hand-written DP" if instance.puzzle else NO_PUZZLE
    why_not = instance.why_not._replace(checker="there is no checker", dp=no_dp)
    instance = _with_answer_rule_checked(instance._replace(why_not=why_not))
    if replaced is None:
        return instance
    reference = _with_answer_rule_checked(instance._replace(program=_with_encoding(replaced, instance.program)))
    return instance._replace(reference=reference)


def _under_own_rules(instance: Instance, extras: Puzzle, departures: Departures) -> Instance:
    """Record which extras apply to an instance whose encoding is the one that they were written for."""
    name, no_checker, no_dp = instance.puzzle or "", departures.why_no_checker(), departures.why_no_dp()
    instance = instance._replace(
        why_not=_why_not_extras(instance.why_not, name, extras, no_checker, no_dp),
        set_aside=_set_aside_note(name, extras, no_checker, no_dp),
    )
    return _with_answer_rule_checked(instance) if instance.notes else instance


def _under_other_rules(instance: Instance, extras: Puzzle, departures: Departures) -> Instance:
    """Record that the extras apply only to the reference, which is the instance under the puzzle's own rules."""
    name = instance.puzzle or ""
    reference = instance._replace(
        program=_with_encoding(read_encoding(os.fspath(extras.encoding)), instance.program),
        why_not=_why_not_extras(instance.why_not, name, extras, departures.why_no_checker(), departures.why_no_dp()),
    )
    no_dp = f"{_OTHER_RULES}; `compare` sets the two side by side"
    return _with_answer_rule_checked(
        instance._replace(
            why_not=_why_not_extras(instance.why_not, name, extras, _OTHER_RULES, no_dp),
            reference=reference,
            set_aside=_set_aside_note(name, extras, _NOT_THEIRS, _NOT_THEIRS),
        )
    )


def _with_encoding(encoding: Encoding, program: Program) -> Program:
    return program._replace(encoding=encoding.statements, declarations=encoding.declarations, incremental_parts=None)


def _why_not_writable(program: Program, departures: Departures) -> WhyNot:
    if not program.declarations.inputs:
        reason = "only a puzzle's instance can be converted, and this is a program"
    elif departures.switched_off:
        reason = "no format can hold a rule that is switched off; leave out --without"
    elif program.incremental_parts is not None:
        reason = "an instance that is solved in steps cannot be converted"
    else:
        if more_than_facts := departures.why_no_dp():
            return WhyNot(board=f"this format holds only a board, and {more_than_facts}; use facts")
        return WhyNot()
    return WhyNot(board=reason, facts=reason)


def _why_not_extras(why_not: WhyNot, name: str, extras: Puzzle, no_checker: str | None, no_dp: str | None) -> WhyNot:
    if no_dp:
        no_dp = f"it knows only the bundled rules, and {no_dp}"
    return why_not._replace(
        checker=no_checker if extras.check else f"{name} has no checker",
        dp=no_dp if extras.dp else f"{name} has no hand-written DP",
    )


def _set_aside_note(name: str, extras: Puzzle, no_checker: str | None, no_dp: str | None) -> str | None:
    reasons = {"checker": extras.check and no_checker, "DP": extras.dp and no_dp}
    aside = [extra for extra, reason in reasons.items() if reason]
    if not aside:
        return None
    verb = "are" if len(aside) > 1 else "is"
    return f"the {' and '.join(aside)} of {name} {verb} not used: {reasons[aside[0]]}"


def _missing_fingerprint(name: str, extras: Puzzle) -> tuple[str, ...]:
    if extras.fingerprint is not None:
        return ()
    advice = f"add fingerprint={expected_by(extras):#010x} to its pysolve.Puzzle"
    return (f"the plugin for {name} has no fingerprint, so an edit to its encoding would go unnoticed; {advice}",)


def _with_answer_rule_checked(instance: Instance) -> Instance:
    """Record whether the `%@ answer` rule applies, which it does if it reads no hidden predicate."""
    unseen = unseen_by(instance.program, instance.program.declarations.answer)
    obstacle = f"the answer rule reads {unseen}, which is not shown" if unseen else None
    return instance._replace(why_not=instance.why_not._replace(answer_rule=obstacle))
