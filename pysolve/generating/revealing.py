"""A generator for any puzzle: draw a solution, work out its clues, and drop clues while it stays the only one."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from random import Random
from typing import NamedTuple

from pysolve.declarations.encoding import Encoding
from pysolve.declarations.reading import REVEAL
from pysolve.declarations.schema import Size
from pysolve.errors import Declined, InputError, excerpt
from pysolve.ground.program import Program
from pysolve.sat.search import SatSearch
from pysolve.sat.solver import DEFAULT, Solver
from pysolve.syntax.atoms import Args, Atoms, Facts, by_name, fact_atoms, in_order, signature, split
from pysolve.syntax.statements import Statement
from pysolve.translate.formula import Formula
from pysolve.translate.pipeline import formula_for

DENSITY = 0.2
_DRAWING_CONFLICTS = 100
"""The conflicts allowed for fitting a random choice into the solution. After that, it goes the other way."""
_DROPPING_CONFLICTS = 20_000
"""The conflicts allowed for proving a clue needless. After that, the clue stays."""
_REPAIRS = 50
_MISFITS = 30


Clues = tuple[str, ...]
"""Clues that are kept or dropped together: one, or a pair that a half-turn swaps."""


class Draft(NamedTuple):
    """A board, and the clues that were dropped from it. Putting them back, last first, keeps its one solution."""

    facts: Facts
    spare: Sequence[Clues] = ()
    """The clues that were dropped, in that order."""

    def with_clues(self, more: Sequence[Clues]) -> Facts:
        """Return the board's facts with some more clues."""
        return by_name(in_order([*fact_atoms(self.facts), *chain.from_iterable(more)]))


class Revealer:
    """A generator of boards from an encoding's `%@ reveal` and `%@ scatter` declarations."""

    def __init__(
        self, encoding: Encoding, bare: Facts, size: Size, density: float | None, random: Random, *, turns: bool
    ) -> None:
        """Prepare to add clues to `bare`, the facts of an empty board. `turns` asks for half-turn symmetry."""
        self._size, self._turns = size, turns
        self._encoding, self._bare, self._random = encoding, bare, random
        self._declared = encoding.declarations
        self._cells: list[Args] = list(product(range(1, size[0] + 1), range(1, size[1] + 1)))
        self._density = DENSITY if density is None else density
        self._misfits: int | None = 0
        """How often the clues have ruled out their own solution. None once they have not."""
        for name in self._declared.scatter:
            if name not in self._declared.inputs or len(self._declared.inputs[name].kinds) != 2:
                hint = "it must be an input of a row and a column"
                raise InputError(f"{excerpt(name)} cannot be scattered", encoding.name, hint=hint)

    def attempts(self) -> Iterator[Draft | None]:
        """Yield a draft for each attempt, without end, or None if the attempt came to nothing."""
        names = self._declared.scatter
        while True:
            cells = [cell for cell in self._cells if cell <= self._opposite(cell)]
            places = self._random.sample(cells, round(self._density * len(cells))) if names else []
            yield self._draft(self._scattered(places))

    def _opposite(self, cell: Args) -> Args:
        """Return the cell's image under the half-turn, or the cell itself if no symmetry is asked for."""
        return tuple(side + 1 - int(at) for side, at in zip(self._size, cell, strict=True)) if self._turns else cell

    def _scattered(self, places: Sequence[Args]) -> dict[Args, str]:
        drawn = {cell: self._random.choice(self._declared.scatter) for cell in places}
        return {each: name for cell, name in drawn.items() for each in (cell, self._opposite(cell))}

    def _paired(self, clues: Sequence[str]) -> list[Clues]:
        """Group the clues that a half-turn swaps. Without symmetry, each stands alone."""
        groups: dict[object, list[str]] = {}
        for clue in clues:
            name, args = split(clue)
            if self._turns and [kind.text for kind in self._declared.inputs[name].kinds[:2]] != ["row", "column"]:
                raise InputError(f"{name} lies in no cell, so a half-turn has no place for it", hint="leave it out")
            groups.setdefault(min(args[:2], self._opposite(args[:2])) if self._turns else clue, []).append(clue)
        return list(map(tuple, groups.values()))

    def _draft(self, scattered: dict[Args, str]) -> Draft | None:
        """Draw a solution around the scattered facts, and thin out its clues. Return None if that fails.

        If all its clues leave a second solution, scatter more facts where the two differ, keep the rest, and try again.
        """
        solution: Atoms = frozenset()
        for _ in range(_REPAIRS):
            facts = {**self._bare, **by_name(f"{name}({r},{c})" for (r, c), name in sorted(scattered.items()))}
            if (drawn := self._solution(facts, solution)) is None:
                return None
            solution, clues = drawn
            if not self._declared.reveal:
                return Draft(facts)
            thinner = _Thinner(*self._formula(facts, clues), solution)
            doubtful = thinner.differences()
            self._note_whether_clues_fit(thinner, is_known=doubtful is None)
            if doubtful is None:
                groups = self._paired(clues)
                kept, spare = thinner.thinned(self._random.sample(groups, len(groups)))
                return Draft(by_name([*fact_atoms(facts), *chain.from_iterable(kept)]), spare)
            places = sorted({split(text)[1][:2] for text in doubtful}.intersection(self._cells) - scattered.keys())
            if not (places and self._declared.scatter):
                return None
            scattered |= self._scattered(self._random.sample(places, 1 + len(places) // 8))
        return None

    def _note_whether_clues_fit(self, thinner: "_Thinner", *, is_known: bool) -> None:
        if self._misfits is None or is_known or thinner.keeps_the_solution():
            self._misfits = None
            return
        self._misfits += 1
        if self._misfits >= _MISFITS:
            message = f"these clues rule out the solution that they were made from, in all of {_MISFITS} tries"
            raise self._declared.reveal[0].error(message, "check that this line and the rules agree")

    def _solution(self, facts: Facts, wanted: Atoms) -> tuple[Atoms, list[str]] | None:
        """Draw a random solution that has as much of `wanted` as comes easily, and return it with its clues."""
        formula, revealed = self._formula(facts, None)
        search = SatSearch(formula)
        if not search.satisfiable():
            if not self._declared.scatter:
                raise InputError("a board of this size has no solution, even without clues")
            return None
        solver, atoms = search.solver, in_order(formula.shown)
        self._random.shuffle(atoms)
        for text in sorted(atoms, key=lambda text: text not in wanted):
            literal = formula.shown[text] * (1 if text in wanted or self._random.random() < 0.5 else -1)
            fits = literal in solver.model or solver.solve([literal], _DRAWING_CONFLICTS)
            solver.add([[literal if fits else -literal]])
        clues = in_order(clue for clue, literal in revealed.items() if literal in solver.model)
        inputs = {declared.signature for declared in self._declared.inputs.values()}
        if foreign := set(map(signature, clues)) - inputs:
            raise self._declared.reveal[0].error(f"{min(foreign)} is no input", "declare it with `%@ input`")
        return solver.solution(), clues

    def _formula(self, facts: Facts, clues: Sequence[str] | None) -> tuple[Formula, dict[str, int]]:
        """Translate the board, and return its formula with the literal of each clue.

        If `clues` is None, the clues are all that the `reveal` rules can make.
        """
        if clues is None:
            rules, texts = self._declared.reveal, [f"#defined {REVEAL}/1.", f"#show {REVEAL}(X) : {REVEAL}(X)."]
        else:
            rules, texts = (), [f"#external {clue}. [free]" for clue in clues]
            texts += [f"#show {REVEAL}({clue}) : {clue}." for clue in clues]
        rules += tuple(Statement(self._encoding.name, 1, text, text) for text in texts)
        formula = formula_for(Program(self._encoding.statements, rules, facts, self._declared))
        if formula.objective and self._declared.reveal:
            raise Declined("`%@ reveal` cannot make an optimal solution the only one")
        names = [text for text in formula.shown if text.startswith(f"{REVEAL}(")]
        literals = {text[len(REVEAL) + 1 : -1]: formula.shown.pop(text) for text in names}
        for clue in clues or ():  # An encoding with no `#show` shows its inputs too.
            formula.shown.pop(clue, None)
        return formula, literals


class _Thinner:
    """A solver that finds which clues can be dropped. Each clue is a literal that it can assume."""

    def __init__(self, formula: Formula, clues: dict[str, int], solution: Atoms) -> None:
        self._solver, self._clues, self._solution = Solver(formula, DEFAULT), clues, solution
        self._same = [literal if text in solution else -literal for text, literal in formula.shown.items()]
        self._other = self._solver.encoder.new_variable()
        self._solver.add([[-self._other, *(-literal for literal in self._same)]])

    def keeps_the_solution(self) -> bool:
        """Whether the drawn solution is proved to be a solution, given all the clues."""
        return bool(self._solver.solve([*self._same, *self._clues.values()], _DROPPING_CONFLICTS))

    def differences(self) -> Atoms | None:
        """Return the atoms in which a second solution with all the clues differs; None if there is provably none."""
        verdict = self._solver.solve([self._other, *self._clues.values()], _DROPPING_CONFLICTS)
        if verdict is False and self.keeps_the_solution():
            return None
        return self._solver.solution() ^ self._solution if verdict else frozenset()

    def thinned(self, order: Sequence[Clues]) -> tuple[list[Clues], list[Clues]]:
        """Drop, in this order, the clues that uniqueness does not need. Return the kept and the dropped ones."""
        kept: list[Clues] = []
        spare: list[Clues] = []
        literals = [[self._clues[clue] for clue in group] for group in order]
        for place, group in enumerate(order):
            without = [*(-each for each in literals[place]), *chain.from_iterable(literals[place + 1 :])]
            is_spare = self._solver.solve([self._other, *without], _DROPPING_CONFLICTS) is False
            # Where the rules read a missing clue too, dropping one can lose the solution itself.
            is_spare = is_spare and bool(self._solver.solve([*self._same, *without], _DROPPING_CONFLICTS))
            (spare if is_spare else kept).append(group)
            self._solver.add([-each if is_spare else each] for each in literals[place])
        return kept, spare
