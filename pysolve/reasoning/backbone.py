"""Find the backbone: the literals that hold in every solution. Hints, grades and proposed boards rest on it."""

from collections.abc import Iterable, Sequence

from pysolve.events import Cost, Proved
from pysolve.inputs.solutions import Move
from pysolve.instance import Instance
from pysolve.reasoning.rulebook import Rulebook
from pysolve.sat.minimise import minimise
from pysolve.sat.search import SatSearch
from pysolve.translate.formula import Formula


class SolutionSpace:
    """The solutions of an instance (the optimal ones, under an objective), held in one solver."""

    def __init__(self, formula: Formula) -> None:
        self.formula = formula
        self.search = SatSearch(self.formula)
        self.optimum: Cost = ()
        if self.formula.objective:
            events = minimise(self.search, keep=True)
            self.optimum = next((event.cost for event in events if isinstance(event, Proved)), ())
            self.exist = bool(self.optimum)
        else:
            self.exist = self.search.satisfiable()

    def settled(self, literals: Iterable[int], given: Sequence[int] = ()) -> set[int]:
        """Return the backbone over these literals, in either sign, under `given`. A solution must exist."""
        return self.shared((sign * literal for literal in literals for sign in (1, -1)), given)

    def shared(self, literals: Iterable[int], given: Sequence[int] = ()) -> set[int]:
        """Return the literals that hold in every solution with the `given` ones. Such a solution must exist."""
        search, solver = self.search, self.search.solver
        search.satisfiable(given)
        certain = set(self.formula.fixed).intersection(literals := list(literals))
        candidates = [literal for literal in literals if literal in solver.model and literal not in certain]
        while candidates:  # The solver stays near its last model. Aiming far from it makes each search a hard one.
            literal = candidates.pop()
            if search.satisfiable([-literal, *given]):
                candidates = [each for each in candidates if each in solver.model]
            else:
                certain.add(literal)
                if not given:
                    solver.add([[literal]])
        return certain

    def is_unique(self, certain: set[int]) -> bool:
        """Whether there is just one solution. `certain` is what `settled` gives for the shown atoms, or for more."""
        return all(literal in certain or -literal in certain for literal in self.formula.shown.values())


def book_and_solutions(instance: Instance, moves: Sequence[Move] = ()) -> tuple[Rulebook, SolutionSpace]:
    """Build an instance's rulebook and solution space from one grounding. The book demands the optimum, if any."""
    book = Rulebook(instance, moves)
    book.note_groups(moves)
    solutions = SolutionSpace(book.with_all_rules())
    if solutions.optimum:
        book.require_optimum(solutions.optimum)
    return book, solutions
