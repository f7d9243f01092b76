"""Orders in which to sweep the variables."""

import re
from collections.abc import Iterable, Iterator
from itertools import permutations

from pysolve.translate.formula import Formula

_Key = tuple[int, ...]
_LEADING = 4
"""Only this many arguments are tried as the one to sort by first."""


class Orders:
    """Candidates, the likeliest first. Shown atoms name places, so their arguments suggest sweeps of the board."""

    def __init__(self, formula: Formula) -> None:
        self.formula = formula
        self.constraints = [total for total in formula.inequalities() if total.bound > 0]
        fixed = set(map(abs, formula.fixed))
        self._free = [variable for variable in range(1, formula.top + 1) if variable not in fixed]
        self._inputs = {
            variable: set(map(abs, literals)) - fixed
            for variable, literals in formula.inputs.items()
            if variable not in fixed
        }
        self._users: dict[int, list[int]] = {}
        for variable, inputs in self._inputs.items():
            for other in inputs:
                self._users.setdefault(other, []).append(variable)
        self._keys = {abs(lit): key for lit, key in _keys(formula.shown) if abs(lit) not in fixed}

    def __iter__(self) -> Iterator[tuple[str, list[int]]]:
        seen = []
        for name, leaders in self._candidates():
            if leaders not in seen:
                seen.append(leaders)
                yield name, self._completed(leaders)

    def _candidates(self) -> Iterator[tuple[str, list[int]]]:
        keys = self._keys
        arity = max(map(len, keys.values()), default=0)
        padded = {variable: key + (0,) * (arity - len(key)) for variable, key in keys.items()}
        pairs = list(permutations(range(min(arity, _LEADING)), 2))
        for first, second, sign in [(*pair, 1) for pair in pairs] + [(*pair, -1) for pair in pairs if max(pair) < 2]:
            ranked = sorted((key[first], sign * key[second], key, variable) for variable, key in padded.items())
            name = f"shown atoms by argument {first + 1}, then {second + 1}" + (" downwards" if sign < 0 else "")
            yield name, [entry[-1] for entry in ranked]
        if arity == 1:
            yield "shown atoms by their argument", sorted(keys, key=keys.__getitem__)
        yield "breadth first through the constraints", self._breadth_first()
        yield "as grounded", [variable for variable in self._free if variable not in self._inputs]

    def _breadth_first(self) -> list[int]:
        """From a far end of each connected part, as in Cuthill and McKee's bandwidth reduction."""
        uses: dict[int, list[int]] = {variable: [] for variable in self._free}
        for number, total in enumerate(self.constraints):
            for literal in total.literals:
                uses[abs(literal)].append(number)

        def walk(start: int) -> list[int]:
            found, seen, passed = [start], {start}, set()
            for variable in found:
                for number in uses[variable]:
                    if number not in passed:
                        passed.add(number)
                        fresh = [abs(lit) for lit in self.constraints[number].literals if abs(lit) not in seen]
                        seen.update(fresh)
                        found += fresh
            return found

        order: dict[int, None] = {}
        for variable in self._free:
            if variable not in order:
                order.update(dict.fromkeys(walk(walk(variable)[-1])))
        return [variable for variable in order if variable not in self._inputs]

    def _completed(self, leaders: Iterable[int]) -> list[int]:
        """All variables: a leader follows its inputs, and a defined variable comes as soon as its inputs allow."""
        missing = {variable: len(inputs) for variable, inputs in self._inputs.items()}
        order: dict[int, None] = {}
        visited: set[int] = set()

        def place(variable: int) -> None:
            ready = [variable]
            while ready:
                if (variable := ready.pop()) not in order:
                    order[variable] = None
                    for user in self._users.get(variable, ()):
                        missing[user] -= 1
                        if not missing[user]:
                            ready.append(user)

        for leader in (*(variable for variable, count in missing.items() if not count), *leaders, *self._free):
            stack = [leader]
            while stack:
                if stack[-1] in order or stack[-1] in visited:
                    place(stack.pop())
                else:
                    visited.add(stack[-1])
                    stack += sorted(self._inputs.get(stack[-1], set()) - visited, reverse=True)
        return list(order)


def _keys(shown: dict[str, int]) -> Iterator[tuple[int, _Key]]:
    """Each shown literal with its atom's arguments as numbers. A name counts as its rank among the names."""
    parts = {text: re.findall(r"-?\w+", text.partition("(")[2]) for text in shown}
    names = sorted({part for words in parts.values() for part in words})
    rank = {name: int(name) if re.fullmatch("-?[0-9]{1,10}", name) else n for n, name in enumerate(names)}
    return ((literal, tuple(rank[part] for part in parts[text])) for text, literal in shown.items())
