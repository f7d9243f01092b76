"""Orders in which to sweep the variables."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, permutations
from typing import NamedTuple

from pysolve.engines.frontier.elimination import Graph, tree_walks
from pysolve.engines.frontier.problem import Problem
from pysolve.translate.reachability import ROOT

_Key = tuple[int, ...]
_LEADING = 4
"""The number of leading arguments that are tried as keys to sort by."""


class Order(NamedTuple):
    """An order in which to set the variables, with its name for `--stats`."""

    name: str
    variables: list[int]
    """Every representative that is not fixed."""
    guessed: set[int]
    """The variables that the earlier ones do not settle."""
    recursive: set[int]
    """The variables that the arcs so far may settle, and the constraints do not."""


class Orders:
    """The candidate orders of a problem. Iterating yields those that are quick to make, the most promising first.

    The arguments of shown atoms are often coordinates, so sorting by them sweeps a grid line by line.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        formula = problem.formula
        fixed = set(map(abs, formula.fixed))
        self._free = [variable for variable in range(1, formula.top + 1) if variable not in fixed]
        self._inputs = {
            variable: set(map(abs, literals)) - fixed
            for variable, literals in formula.inputs.items()
            if variable not in fixed
        }
        for source, target, condition in problem.graph.arcs:  # A recursive atom waits for its arcs.
            for atom in {source, target} & problem.graph.read:
                if atom not in fixed and abs(condition) not in fixed and abs(condition) != atom:
                    self._inputs.setdefault(atom, set()).add(abs(condition))
        self._users: dict[int, list[int]] = {}
        for variable, inputs in self._inputs.items():
            for other in inputs:
                self._users.setdefault(other, []).append(variable)
        self._equals: dict[int, list[int]] = {}
        for variable in self._free:
            if (kept := abs(problem.representative[variable])) != variable:
                self._equals.setdefault(kept, []).append(variable)
                self._equals[variable] = [kept]
        self._keys = {abs(lit): key for lit, key in _keys(formula.shown) if abs(lit) not in fixed}

    def __iter__(self) -> Iterator[Order]:
        seen = []
        for name, preferred in self._candidates():
            if preferred not in seen:
                seen.append(preferred)
                yield self._merged(name, self._completed(preferred))

    def by_elimination(self) -> Iterator[Order]:
        """Yield the orders that walk an elimination tree. They take longer to make, and suit any sparse graph."""
        for name, walk in self.walks.items():
            yield self.along(f"an elimination tree, {name}", walk)

    @cached_property
    def graph(self) -> Graph:
        """The problem's incidence graph."""
        return self._problem.incidence_graph()

    @cached_property
    def walks(self) -> dict[str, list[int]]:
        """The walks through an elimination tree of the graph, by name."""
        return tree_walks(self.graph)

    def along(self, name: str, vertices: Iterable[int]) -> Order:
        """Make the order that guesses variables as they come among the graph's vertices."""
        guesses = self._guesses
        return self._merged(name, self._completed(guesses[vertex] for vertex in vertices if vertex in guesses))

    @cached_property
    def _guesses(self) -> dict[int, int]:
        """The variables that must be guessed, by their representatives.

        They are the choices, and one variable of each circular definition.
        """
        settled = self._completed(variable for variable in self._free if variable not in self._inputs)
        guesses = (variable for variable, is_settled in settled.items() if not is_settled)
        return {abs(self._problem.representative[variable]): variable for variable in guesses}

    def _candidates(self) -> Iterator[tuple[str, list[int]]]:
        """Yield each quick order as a name and a list of some variables, for `_completed` to extend."""
        by_arguments = self._by_arguments()
        if any(self._keys.values()):
            yield next(by_arguments)
        if self._problem.arcs:
            yield "breadth first through the graph of the recursion", self._along_arcs()
        yield from by_arguments
        constraints = [*self._problem.clauses, *(total.literals for total in self._problem.sums)]
        walk = _breadth_first([list(map(abs, literals)) for literals in constraints])
        yield "breadth first through the constraints", [variable for variable in walk if variable not in self._inputs]
        yield "as grounded", [variable for variable in self._free if variable not in self._inputs]

    def _by_arguments(self) -> Iterator[tuple[str, list[int]]]:
        keys = self._keys
        arity = max(map(len, keys.values()), default=0)
        if arity == 1:
            yield "shown atoms by their argument", sorted(keys, key=keys.__getitem__)
        padded = {variable: key + (0,) * (arity - len(key)) for variable, key in keys.items()}
        pairs = list(permutations(range(min(arity, _LEADING)), 2))
        upwards = [(*pair, 1) for pair in pairs]
        downwards = [(*pair, -1) for pair in pairs if max(pair) < 2]
        for first, second, sign in upwards + downwards:
            ranked = sorted((key[first], sign * key[second], key, variable) for variable, key in padded.items())
            name = f"shown atoms by argument {first + 1}, then {second + 1}" + (" downwards" if sign < 0 else "")
            yield name, [entry[-1] for entry in ranked]

    def _along_arcs(self) -> list[int]:
        """List the variables of the arcs' conditions, as a breadth-first walk of the recursion meets them."""
        arcs = [arc for arc in self._problem.arcs if arc.condition != self._problem.true]
        walk = _breadth_first([arc[:2] for arc in self._problem.arcs if arc.source != ROOT])
        place = {node: number for number, node in enumerate(walk)}
        arcs.sort(key=lambda arc: sorted(place[node] for node in arc[:2] if node in place))
        return [abs(arc.condition) for arc in arcs]

    def _completed(self, preferred: Iterable[int]) -> dict[int, bool]:
        """Extend an order of some variables to all. Returns them in order, each with whether earlier ones settle it.

        A variable of `preferred` comes after its inputs, and a defined variable as soon as its inputs allow.
        """
        missing = {variable: len(inputs) for variable, inputs in self._inputs.items()}
        order: dict[int, bool] = {}
        visited: set[int] = set()

        def place(variable: int) -> None:
            ready = [variable]
            while ready:
                if (variable := ready.pop()) not in order:
                    order[variable] = missing.get(variable) == 0
                    ready += self._equals.get(variable, ())
                    for user in self._users.get(variable, ()):
                        missing[user] -= 1
                        if not missing[user]:
                            ready.append(user)

        constants = [variable for variable, count in missing.items() if not count]
        for start in chain(constants, preferred, self._free):
            stack = [] if start in order else [start]
            while stack:
                if stack[-1] in order or stack[-1] in visited:
                    place(stack.pop())
                else:
                    visited.add(stack[-1])
                    stack += sorted(self._inputs.get(stack[-1], set()) - visited, reverse=True)
        return order

    def _merged(self, name: str, settled: dict[int, bool]) -> Order:
        """Make the order of the representatives. Each takes the place of the first variable that it stands for."""
        representative, read = self._problem.representative, self._problem.graph.read
        first: dict[int, int] = {}
        for variable in settled:
            first.setdefault(abs(representative[variable]), variable)
        guessed = {kept for kept, variable in first.items() if not settled[variable]}
        recursive = {kept for kept, variable in first.items() if variable in read}
        return Order(name, list(first), guessed, recursive)


def _breadth_first(groups: Sequence[Sequence[int]]) -> list[int]:
    """List the groups' members breadth first, from a far end of each connected part, as Cuthill-McKee does."""
    uses: dict[int, list[int]] = {}
    for number, group in enumerate(groups):
        for member in group:
            uses.setdefault(member, []).append(number)

    def walk(start: int) -> list[int]:
        found, seen, passed = [start], {start}, set()
        for member in found:
            for number in uses[member]:
                if number not in passed:
                    passed.add(number)
                    fresh = [other for other in groups[number] if other not in seen]
                    seen.update(fresh)
                    found += fresh
        return found

    order: dict[int, None] = {}
    for member in sorted(uses):
        if member not in order:
            order.update(dict.fromkeys(walk(walk(member)[-1])))
    return list(order)


def _keys(shown: dict[str, int]) -> Iterator[tuple[int, _Key]]:
    """Yield each shown literal with its atom's arguments as numbers. A name counts as its rank among the names."""
    parts = {text: re.findall(r"-?\w+", text.partition("(")[2]) for text in shown}
    names = sorted({part for words in parts.values() for part in words})
    rank = {name: int(name) if re.fullmatch("-?[0-9]{1,10}", name) else n for n, name in enumerate(names)}
    return ((literal, tuple(rank[part] for part in parts[text])) for text, literal in shown.items())
