"""Engine `ganak`: the model counter of that name, on the translated program, projected on the shown atoms.

Ganak's own weights are floating-point numbers, which can underflow. So weights are turned into further clauses, as by
Chakraborty, Fried, Meel and Vardi (2015), and every number here is an exact count.
"""

from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from itertools import islice

from pysat.solvers import Glucose4

from pysolve.errors import Declined, TooSlow
from pysolve.events import Counted, Event, Found, Goal, Remark, Weighed
from pysolve.ground.grounding import Grounding
from pysolve.sat.minimise import minimise
from pysolve.sat.search import SatSearch
from pysolve.sat.solver import backend_named, interruptible
from pysolve.translate.clauses import Encoder
from pysolve.translate.completion import translate
from pysolve.translate.formula import Clause, Formula, Sum
from pysolve.translate.loops import encode_ranks
from pysolve.translate.pipeline import rules_of
from pysolve.weighing import Weighing, shares


def run(grounding: Grounding, goal: Goal) -> Iterator[Event]:
    """Count or weigh the solutions. PySAT finds the optimum first, and any solutions that are to be listed."""
    if not (goal.counting or goal.weighing):
        raise Declined("it only counts")
    if goal.hurried:
        raise TooSlow("it cannot be told when to give up")
    if find_spec("pyganak") is None:
        raise Declined("the package pyganak is not installed")
    ground, remarks = rules_of(grounding)
    yield from remarks
    formula = translate(ground)
    search = None
    if formula.objective or goal.limit != 0 or goal.draws:
        search = SatSearch(formula, backend_named(goal.sat_solver), relax=goal.relax, clock=goal.clock)
    optimal = []
    if search and formula.objective:
        if not (yield from minimise(search, keep=True, incumbent=goal.incumbent, in_race=goal.in_race)):
            return
        model = search.solver.model
        optimal = [level.at_most(sum(w for each, w in level.terms() if each in model)) for level in formula.objective]
    counter = _Counter(formula, optimal)
    yield Remark(f"ganak: {counter.size()}")
    if goal.weighing:
        yield from _weighed(counter, search, goal.weighing)
    elif total := counter.count():
        yield Counted(total, True)
        if search and search.satisfiable():
            yield from islice(search.solutions(), goal.limit)


class _Counter:
    """A formula's clauses, whose models Ganak counts. Two count as one if they agree on the counted variables."""

    def __init__(self, formula: Formula, further: Iterable[Sum]) -> None:
        self.shown = formula.shown
        self._encoder = Encoder(formula)
        encode_ranks(formula, self._encoder)
        for total in further:
            self._encoder.require(total)
        self._counted = {formula.true, *map(abs, formula.shown.values())}

    def size(self) -> str:
        return f"{self._encoder.top:,} variables, {len(self._encoder.clauses):,} clauses"

    def weigh(self, literal: int, odds: tuple[int, int]) -> None:
        """Make each model count `odds[0]` times if the literal is false in it, and `odds[1]` times if it is true.

        New counted variables form a binary number, which must stay below that factor.
        """
        digits = [self._encoder.new_variable() for _ in range((max(odds) - 1).bit_length())]
        self._counted.update(digits)
        for other_case, values in zip((literal, -literal), odds, strict=True):
            self._encoder.clauses.append([other_case, -self._encoder.at_least(digits, values)])

    def count(self, assumptions: Sequence[int] = ()) -> int:
        """Count the models in which all the assumptions are true."""
        import pyganak

        clauses = [*self._encoder.clauses, *([literal] for literal in assumptions)]
        if not _have_a_model(clauses):  # Ganak would print a line of its own on standard output.
            return 0
        ganak = pyganak.Counter()  # Each can count only once.
        ganak.new_vars(self._encoder.top)
        ganak.add_clauses(clauses)
        ganak.set_sampling_set(sorted(self._counted))
        return int(ganak.count())


def _have_a_model(clauses: Sequence[Clause]) -> bool:
    with Glucose4(clauses) as solver, interruptible():
        return bool(solver.solve())


def _weighed(counter: _Counter, search: SatSearch | None, weighing: Weighing) -> Iterator[Event]:
    """Answer the weighing. Each marginal takes a count of its own."""
    is_weightless_possible = any(probability in (0, 1) for probability in weighing.probabilities.values())
    if is_weightless_possible and not counter.count():
        return
    for atom in weighing.probabilities:
        counter.weigh(counter.shown[atom], weighing.odds(atom))
    whole = counter.count()
    if not whole and not is_weightless_possible:
        return
    having = {literal: counter.count([literal]) for literal in set(counter.shown.values()) if weighing.marginals}
    parts = {atom: having[literal] for atom, literal in counter.shown.items() if weighing.marginals}
    yield Weighed(weighing.total(whole), shares(parts, whole))
    if search:
        urn = _Urn(counter, search)
        yield from map(urn.solution_at, weighing.ranks(whole))


class _Urn:
    """A look-up of solutions by rank, which fixes one atom after another. The order is that of `engines.listed`."""

    def __init__(self, counter: _Counter, search: SatSearch) -> None:
        self._counter, self._search = counter, search
        self._known: dict[tuple[int, ...], int] = {}
        """The total weight under each prefix of literals that has been counted. Draws often begin alike."""

    def solution_at(self, rank: int) -> Found:
        fixed: list[int] = []
        for _, literal in sorted(self._counter.shown.items()):
            if not self._search.satisfiable([*fixed, literal]) or rank < (without := self._weight([*fixed, -literal])):
                fixed.append(-literal)
            else:
                rank -= without
                fixed.append(literal)
        is_solution = self._search.satisfiable(fixed)
        assert is_solution
        return Found(self._search.solver.solution(), self._search.solver.hidden_choices())

    def _weight(self, literals: list[int]) -> int:
        if (key := tuple(literals)) not in self._known:
            self._known[key] = self._counter.count(literals) if self._search.satisfiable(literals) else 0
        return self._known[key]
