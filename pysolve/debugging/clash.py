"""Find rule instances that cannot hold together: first the source rules, and then a minimal set of their instances.

Each question is whether some instances can all hold. clasp and the LP take turns at it, with budgets that double.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from pysolve.errors import Declined
from pysolve.ground.grounding import Grounding
from pysolve.ground.judge import Judge
from pysolve.ground.program import THEORY, Program, has_line
from pysolve.ground.switches import BROKEN, Treatment, relaxed
from pysolve.reasoning.reasons import Reason, reason_for
from pysolve.syntax.atoms import in_order, split
from pysolve.syntax.statements import Statement

if TYPE_CHECKING:
    from pysolve.debugging.by_sat import SatOracle

MANY = 100
"""Nobody reads more instances than this one by one, so a larger set is made minimal only if that is easy."""
_FIRST_BUDGET, _LP_BUDGET, _RULE_BUDGET = 250, 1_000, 4_000
"""In conflicts: the first turn, that from which the LP joins in, and the least that a source rule is tried with."""
_LOOP_DELAY = 16
"""The LP joins in so much later under positive recursion, of which it knows nothing."""
_PATIENCE = 8_000
"""The conflicts, beyond those of the first proof, that may go into undecided questions about a large set."""
_FEW = 10
"""The size up to which a question about each member costs less than model rotation."""

Answer = list[str] | bool
"""Some of the instances, which clash. Or else True if all can hold together, and False if that is undecided."""
Unswitched = Literal["none", "bounds", "all"]
"""Which rules get no switch. The LP is far stronger on those, but cannot tell which of their instances it needs."""


class Core(NamedTuple):
    """Rule instances that cannot hold together, each named by its `BROKEN` atom."""

    instances: list[str]
    is_minimal: bool = False


class Clash:
    """Finds unsatisfiable cores of a program, with a switch on each instance of its constraints and `definitions`."""

    def __init__(self, program: Program, definitions: Sequence[Statement], demands: Sequence[str] = ()) -> None:
        """Ground the program with its switches. The `demands` are further rules, which always hold."""
        self._program, self._treatment = program.without_objective(), Treatment(set(definitions))
        self._demands = tuple(Statement("", 1, text, text) for text in demands)
        loose, self.constraints = relaxed(self._program, self._treatment)
        self._grounding = Grounding(loose._replace(rules=self._demands))
        if has_line(self._grounding.aspif(), THEORY):
            raise Declined("it has theory atoms, whose meaning its rules do not give")
        outputs = self._grounding.outputs()
        self._all = in_order(each for each in (*outputs.facts, *outputs.conditions) if each.startswith(BROKEN))
        self._oracles: dict[Unswitched, tuple[frozenset[int], SatOracle | None]] = {}
        self.wasted = 0
        """The conflicts of all the turns that ended undecided."""

    def reasons(self, core: Core) -> tuple[Reason, ...]:
        """Put into words what the instances demand."""
        keys = (split(each)[1] for each in core.instances)
        return tuple(reason_for(self.constraints[int(key[0])], key[1:]) for key in keys)

    def shrinking(self, *, always_minimal: bool = False) -> Iterator[Core]:
        """Yield ever smaller cores, or none if there is a solution. With `always_minimal`, the last is minimal."""
        core = self._ask(self._all, self._all, whole_rules=True)
        if isinstance(core, bool):
            return
        yield Core(core)
        proof = self.wasted
        for rule, _ in Counter(map(rule_of, core)).most_common()[::-1] if len(core) > _FEW else ():
            if smaller := self._without(rule, core, max(_RULE_BUDGET, proof)):
                yield Core(core := smaller)
        yield from self._by_instances(core, None if always_minimal else self.wasted + proof + _PATIENCE)

    def _without(self, rule: int, core: list[str], most: int) -> list[str] | None:
        """Find a core without `rule`, among all instances of the core's other source rules. None if much larger."""
        others = set(map(rule_of, core)) - {rule}
        rest = [each for each in self._all if rule_of(each) in others]
        if self._program.ground or all(rule_of(each) != rule for each in core):
            return None
        found = self._ask(rest, rest, most, whole_rules=True)
        return found if isinstance(found, list) and len(found) <= len(core) + _FEW else None

    def _by_instances(self, core: list[str], patience: int | None) -> Iterator[Core]:
        """Drop each instance without which the others still clash."""
        whole = core
        needed: set[str] = set()
        while instance := next((each for each in reversed(core) if each not in needed), None):
            others = [each for each in core if each != instance]
            most = None if patience is None or len(core) <= MANY else patience - self.wasted
            rotating = self._oracle(whole, "none") if len(core) > _FEW and self._is_tight else None
            answer = rotating.by_learning(others, _FIRST_BUDGET) if rotating else False
            if answer is False:
                answer = self._ask(others, whole, most)
            if answer is False:
                return
            if answer is True:
                needed.add(instance)
                needed.update(rotating.also_needed(instance, core, needed) if rotating else ())
            else:
                yield Core(core := answer)
        yield Core(core, is_minimal=True)

    def _ask(self, some: list[str], among: list[str], most: int | None = None, *, whole_rules: bool = False) -> Answer:
        """Decide whether the instances in `some` can all hold, within about `most` conflicts.

        `whole_rules` says that `some` has every instance of its source rules.
        """
        budget, end = _FIRST_BUDGET, None if most is None else self.wasted + most
        while end is None or self.wasted < end:
            answer = self._clasp.clash_among(some, budget) if self._clasp else False
            if answer is False and (not self._clasp or budget >= _LP_BUDGET * (1 if self._is_tight else _LOOP_DELAY)):
                answer = self._by_sat(some, among, budget, ("bounds", "all") if whole_rules else ("none",))
            if answer is not False:
                return answer
            self.wasted += budget
            budget *= 2
        return False

    def _by_sat(self, some: list[str], among: list[str], budget: int, ways: Sequence[Unswitched]) -> Answer:
        """Give the LP a turn on each of these translations, and PySAT too where clasp cannot take the program."""
        for oracle in filter(None, (self._oracle(among, way) for way in ways)):
            answer = oracle.by_relaxation(some, budget)
            if answer is False and not self._clasp:
                answer = oracle.by_learning(some, budget)
            if answer is not False:
                return answer
        return False

    @cached_property
    def _clasp(self) -> Judge | None:
        with suppress(RuntimeError):  # Its weights are too large for clasp.
            judge = Judge(self._grounding.aspif(), optimises=False)
            judge.clash_among([], 0)
            return judge
        return None

    @cached_property
    def _is_tight(self) -> bool:
        return self._clasp is None or self._clasp.is_tight()

    def _oracle(self, instances: Sequence[str], way: Unswitched) -> "SatOracle | None":
        """Return an oracle for the rules of these instances, or None if they cannot be translated."""
        rules = frozenset(map(rule_of, instances))
        if way not in self._oracles or self._oracles[way][0] != rules:
            self._oracles[way] = rules, self._translated(rules, way)
        return self._oracles[way][1]

    def _translated(self, rules: frozenset[int], way: Unswitched) -> "SatOracle | None":
        from pysolve.debugging.by_sat import SatOracle

        bounds = {rule for rule in rules if self.constraints[rule].is_bound}
        unswitched = {"none": set(), "bounds": bounds, "all": set(rules)}[way]
        program, _ = relaxed(self._program, self._treatment._replace(only=rules, unswitched=unswitched))
        try:
            return SatOracle(program._replace(rules=self._demands), [i for i in self._all if rule_of(i) in unswitched])
        except Declined:
            if self._clasp is None:
                raise
            return None


def rule_of(instance: str) -> int:
    """Return the number of an instance's constraint."""
    return int(instance[len(BROKEN) + 1 : -1].partition(",")[0])
