"""Hand statements to clingo, and ground them."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import clingo

from pysolve.errors import InputError, excerpt
from pysolve.ground.extents import Extents
from pysolve.ground.magnitudes import may_divide_the_least, suspects
from pysolve.ground.messages import Messages
from pysolve.ground.program import Program
from pysolve.ground.symbols import add_facts
from pysolve.syntax.evaluate import as_options, constants_of
from pysolve.syntax.predicates import defined
from pysolve.syntax.source import is_header
from pysolve.syntax.statements import Statement, predicates_of_run
from pysolve.syntax.unenforced import unenforced

if TYPE_CHECKING:
    from clingo.theory import Theory

    from pysolve.ground.functions import Functions

Part = tuple[str, Sequence[clingo.Symbol]]
"""The name of a `#program` part, and the values of its parameters."""
BASE: Part = ("base", ())

_LONG_RUN = 10_000
"""The characters from which a run of facts is worth giving to clingo apart."""
_FACTS_OF_NUMBERS = r"(?:[a-z]\w*+\([0-9,]++\)\.\n)++"


class Grounder:
    """One clingo control, loaded with statements and facts. `constants` win over their `#const` statements."""

    def __init__(
        self,
        statements: Sequence[Statement],
        facts: Iterable[str] = (),
        constants: Iterable[tuple[str, str]] = (),
        options: Sequence[str] = (),
        functions: "Functions | None" = None,
    ) -> None:
        self._functions = functions
        self._theory: Theory | None = None
        self._statements, self._constants = statements, dict(constants)
        self._values = constants_of(statements) | self._constants
        self._facts = "".join(f"{atom}.\n" for atom in facts)
        self._groundings: list[Sequence[Part]] = []
        self.messages = Messages(statements)
        self._values_of_calls: Callable[..., Any] | None = None
        options = [*as_options(self._constants.items()), *options]
        try:
            self.control = clingo.Control(options, self.messages.hear, message_limit=200)
        except RuntimeError as error:
            raise InputError(f"clingo refuses its options: {excerpt(str(error), 120)}") from None

    def check(self) -> None:
        """Find syntax errors and unsafe variables, and ground nothing."""
        self.ground_parts([])

    def ground(self) -> clingo.Control:
        """Ground the base part, or refuse it if a number wraps."""
        if may_divide_the_least(self._statements, self._facts, self._values):
            self._refuse_crash()
        self.ground_parts([BASE])
        self.refuse_overflow()
        return self.control

    def ground_parts(self, parts: Sequence[Part], context: object = None) -> None:
        """Ground these `#program` parts, with the functions of `@` calls in `context`.

        Grounding in steps must end with a call of `refuse_overflow`.
        """
        try:
            if not self._groundings:
                self._add()
            self._groundings.append(parts)
            self.control.ground(parts, self.context(context) if parts else None)
        except InputError as copy:  # clingo wraps a function's error in another of the same class.
            raise copy.args[0] if isinstance(copy.args[0], InputError) else copy from None
        except RuntimeError as error:
            raise self.messages.cause_of(error) from None

    def context(self, own: object = None, *, anew: bool = False) -> object:
        """Return the context for grounding: the program's functions, after those of pysolve's `own`.

        `anew` is for rules that repeat the program's calls, and must get the same values.
        """
        if self._functions is None:
            return own
        if anew or self._values_of_calls is None:
            self._values_of_calls = self._functions.replay()
        return _Calls(own, self._values_of_calls)

    def _add(self) -> None:
        """Give clingo the statements and facts. Plain facts go past its parser of rules, which is slow."""
        texts, runs, is_in_base = [], [], True
        for statement in self._statements:
            is_in_base = is_in_base and not is_header(statement)
            if is_in_base and self._needs_no_parser(statement):
                runs.append(statement.text)
                texts.append(_declared(statement.run_of) + "\n" * statement.text.count("\n"))  # Messages name lines.
            else:
                texts.append(statement.text)
        facts = self._facts
        if not self._theory and re.fullmatch(_FACTS_OF_NUMBERS, facts):
            runs.append(facts)
            facts = _declared(predicates_of_run(facts))
        self.add_text("\n".join(texts))
        self.control.add(facts)
        if runs:  # After the text, since clingo decides at once which of these facts are shown.
            with self.messages.ignored():  # It says that no atom is there yet for some `#show`.
                add_facts(self.control, (run.replace(").", "),") for run in runs))

    def _needs_no_parser(self, statement: Statement) -> bool:
        """Whether this is a long run with no constant to replace, and in which each `).` ends a fact."""
        if not statement.run_of or len(statement.text) < _LONG_RUN or self._theory:
            return False
        may_have_a_constant = any(re.search(rf"[(, ]{name}[,)]", statement.code) for name in self._values)
        return not may_have_a_constant and statement.text.count(").") == statement.code.count(").")

    def use(self, theory: "Theory") -> None:
        """Register a theory, which then rewrites the statements. Call this before grounding."""
        theory.register(self.control)
        self._theory = theory

    def add_text(self, text: str) -> None:
        """Give clingo some statements, through the theory if there is one."""
        if (theory := self._theory) is None:
            self.control.add(text)
            return
        from clingo.ast import ProgramBuilder, parse_string

        with ProgramBuilder(self.control) as builder:
            parse_string(text, lambda node: theory.rewrite_ast(node, builder.add), logger=self.messages.hear)

    def refuse_overflow(self) -> None:
        """Raise `InputError` if a term or a sum in what has been grounded passed 32 bits."""
        extents = Extents(self.control, len(self._statements))
        if not (doubtful := suspects(self._statements, self._facts, self._values, extents, bool(self._functions))):
            return
        from pysolve.ground.intervals import Surroundings  # Most programs need not pay for clingo.ast.
        from pysolve.ground.overflow import refuse_overflow

        control = self.control
        if control.is_conflicting and not self._theory:  # It would ground nothing more.
            control = self._trial(self._statements, self._groundings)
        parts = [part for its in self._groundings for part in its]
        surroundings = Surroundings(extents, self._values, steps=len(self._groundings))
        with self.messages.ignored():  # They are about the guards.
            refuse_overflow(control, self._statements, doubtful, parts, surroundings, self.context(anew=True))

    def _refuse_crash(self) -> None:
        """Raise `InputError` if a division would crash clingo. To learn that, Python does the dividing once."""
        from pysolve.ground.division import Divisions

        divisions = Divisions(self._statements)
        self._trial(divisions.statements, [[BASE]], divisions.context())
        if divisions.refusal:
            raise divisions.refusal

    def _trial(
        self, statements: Sequence[Statement], groundings: Sequence[Sequence[Part]], context: object = None
    ) -> clingo.Control:
        """Ground statements with the same facts and constants, in a control that keeps no rule."""
        trial = Grounder(statements, (), self._constants.items(), functions=self._functions)
        trial._facts = self._facts
        trial.control.register_observer(clingo.Observer(), replace=True)
        for parts in groundings:
            trial.ground_parts(parts, context)
        return trial.control

    def warnings(self) -> list[str]:
        """Return what clingo remarked on, such as an atom that no rule derives."""
        warnings = self.messages.warnings()
        if self._functions and (undefined := self._functions.undefined):
            warnings += unenforced(self._statements, theories=False, calls=undefined)
        return warnings


class _Calls:
    """What clingo looks its @-functions up in. The names of pysolve's own start with an underscore."""

    def __init__(self, own: object, value: Callable[..., Any]) -> None:
        self.__own, self.__value = own, value

    def __getattr__(self, name: str) -> Callable[..., Any]:
        is_own = name.startswith("_") and hasattr(self.__own, name)
        return getattr(self.__own, name) if is_own else partial(self.__value, name)


def _declared(predicates: Iterable[str]) -> str:
    """Write the directives that keep clingo from warning that no rule defines these predicates."""
    return "".join(f"#defined {predicate}." for predicate in predicates)


def grounder_for(program: Program, options: Sequence[str] = ()) -> Grounder:
    """Make a `Grounder` that is loaded with the program. Raises `Declined` if it needs another system."""
    program.refuse_theory()
    # A predicate that only later steps define is no slip, though the first step has none of its atoms.
    later = [
        f"#defined {each}." for each in sorted(defined(program.incremental_parts or ())) if not each.startswith("&")
    ]
    statements = (*(Statement("", 1, text, text) for text in later), *program.everything)
    grounder = Grounder(
        statements, program.ground_facts(), program.constants, [*program.warn, *options], program.functions
    )
    grounder.messages.are_announced = True
    return grounder
