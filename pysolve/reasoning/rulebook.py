"""An instance whose rules can be switched on and off, one ground instance at a time."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from pysolve.engines.sat.search import Search
from pysolve.errors import excerpt, printable
from pysolve.events import Cost
from pysolve.instance import Instance
from pysolve.program.atoms import Args, Term, in_order, split, unquote
from pysolve.program.declarations import PLACEHOLDER
from pysolve.program.switches import BROKEN, VALUE, Constraint, relaxed
from pysolve.reasoning.rotation import Rotation
from pysolve.translate.pipeline import formula_for

_VARIABLE = r"_*[A-Z][\w']*"
_COORDINATE = rf"\{{{_VARIABLE}\}}|-?[0-9]{{1,10}}"
_CELL = re.compile(rf"\((?P<row>{_COORDINATE}), ?(?P<column>{_COORDINATE})\)|\{{(?P<pair>{_VARIABLE})\}}")


class Reason(NamedTuple):
    """One instance of a rule, in words."""

    rule: str | None
    """The rule's name, if it has one."""
    text: str
    cells: tuple[tuple[int, int], ...] = ()
    """The cells that it is about."""
    file: str | None = None
    line: int | None = None
    pattern: str | None = None
    """If it is about one cell: the text with `(R,C)` for that cell, which the rule's other instances may share."""
    impossible: str | None = None
    """If it says that no rule can show an atom: that atom."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file else None
        return f"{self.rule or place}: {self.text}" if self.rule or place else self.text


class Rulebook:
    """Each rule instance has a switch: a literal that, when assumed, makes it hold.

    With an `optimum`, one more switch demands that cost. `values` lets `breaches` quote aggregates.
    """

    def __init__(self, instance: Instance, optimum: Cost = (), *, values: bool = False) -> None:
        program, self._constraints = relaxed(instance.program, values=values)
        self.formula = formula = formula_for(program)[0]
        self._keys: dict[int, list[Args]] = {}
        self._values: dict[Args, list[tuple[Term, int]]] = {}
        for text in in_order(text for text in formula.shown if text.startswith((BROKEN, VALUE))):
            literal, (name, args) = formula.shown.pop(text), split(text)
            if name == BROKEN:
                self._keys.setdefault(-literal, []).append(args)
            else:
                self._values.setdefault(args[1:], []).append((args[0], literal))
        self.switches = list(self._keys)
        self._optimum = optimum
        if optimum:
            self.switches.append(switch := formula.new_variable())
            for level, cost in zip(formula.objective, optimum, strict=True):
                total = level.at_most((cost - level.offset) // level.unit)
                formula.sums += [total.unless(-switch)] if total.bound > 0 else []
        self.search = Search(formula)

    def minimal(self, soft: Sequence[int], hard: Sequence[int] = ()) -> list[int] | None:
        """A part of `soft` that contradicts `hard` and has no literal to spare; None if all of it is consistent."""
        search = self.search
        if search.satisfiable([*hard, *soft]):
            return None
        core = within(soft, search.core)
        needed: set[int] = set()
        while (literal := next((each for each in reversed(core) if each not in needed), None)) is not None:
            others = [each for each in core if each != literal]
            if not search.satisfiable([*hard, *others]):
                core = within(others, search.core)
                continue
            needed.add(literal)
            if not self.formula.recursion:
                self._rotation.needed(search.solver.model, literal, set(core), needed, set(hard))
        return core

    @cached_property
    def _rotation(self) -> Rotation:
        return Rotation(self.formula)

    def demands(self, switches: Iterable[int]) -> tuple[Reason, ...]:
        """What these rule instances demand."""
        optimal = Reason("optimal", f"the cost must be the optimum, {', '.join(map(str, self._optimum))}")
        return tuple(self._reason(self._keys[each][0]) if each in self._keys else optimal for each in switches)

    def breaches(self, switches: Iterable[int]) -> tuple[Reason, ...]:
        """How the last model breaks these rule instances. Those with the same words become one."""
        merged: dict[tuple[str | None, str], Reason] = {}
        for key in (key for switch in switches for key in self._keys[switch]):
            reason = self._reason(key, broken=True)
            known = merged.get(reason[:2])
            merged[reason[:2]] = known._replace(cells=known.cells + reason.cells) if known else reason
        return tuple(merged.values())

    def _reason(self, key: Args, *, broken: bool = False) -> Reason:
        constraint: Constraint = self._constraints[int(key[0])]
        statement, name, binding = (
            constraint.statement,
            constraint.name,
            dict(zip(constraint.variables, key[1:], strict=True)),
        )
        if name is None or not name.demand:
            where = ", ".join(f"{variable}={value}" for variable, value in binding.items())
            text = excerpt(statement.text, 400) + (f"  with {printable(where)}" if where else "")
            return Reason(name and name.name, text, (), statement.file, statement.line)
        template = name.demand
        if broken and name.breach:
            values = (value for value, literal in self._values.get(key, ()) if literal in self.search.solver.model)
            template = name.breach.replace("{#}", str(next(values, "?")))
        cells = _cells(name.demand, binding)
        pattern = None
        if len(cells) == 1:
            pattern = _filled(template.replace(next(iter(cells)), "(R,C)"), binding)
        text = _filled(template, binding)
        return Reason(name.name, text, tuple(cells.values()), statement.file, statement.line, pattern)


def within(literals: Iterable[int], core: Iterable[int]) -> list[int]:
    """The literals that the core has, in their own order."""
    return list(filter(set(core).__contains__, literals))


def _cells(template: str, binding: dict[str, Term]) -> dict[str, tuple[int, int]]:
    """The cells that a rule's text names, as `({R},{C})` or by a variable whose value is a pair, by those words."""
    cells = {}
    for words in _CELL.finditer(template):
        if words["pair"]:
            parts: Args = split(f"cell{binding[words['pair']]}")[1] if str(binding[words["pair"]])[0] == "(" else ()
        else:
            parts = tuple(binding[part[1:-1]] if "{" in part else int(part) for part in (words["row"], words["column"]))
        if len(parts) == 2 and isinstance(parts[0], int) and isinstance(parts[1], int):
            cells[words[0]] = parts[0], parts[1]
    return cells


def _filled(template: str, binding: dict[str, Term]) -> str:
    """`{X}` is the value of X, and `{s}` is an s unless the word before the last is 1."""
    text = PLACEHOLDER.sub(lambda match: unquote(binding[match[1]]), template)
    return printable(re.sub(r"(?<![0-9])(1 \w+)\{s\}", r"\1", text).replace("{s}", "s"))
