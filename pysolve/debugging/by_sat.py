"""Ask PySAT and the LP whether some rule instances can hold together."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

from pysolve.ground.program import Program
from pysolve.reasoning.rotation import Rotation
from pysolve.sat.search import SatSearch
from pysolve.syntax.atoms import in_order
from pysolve.translate.pipeline import formula_for


class SatOracle:
    """Decides whether some rule instances can hold together, by SAT or by the LP.

    An answer is an unsatisfiable core, True if all can hold, or False if the budget ran out.
    """

    def __init__(self, program: Program, unswitched: Sequence[str]) -> None:
        """Translate a program that shows its `BROKEN` atoms. The `unswitched` instances are added to every core."""
        self._formula, self._unswitched = formula_for(program), unswitched
        self._search = SatSearch(self._formula)

    def by_learning(self, instances: Sequence[str], budget: int) -> list[str] | bool:
        """Ask the SAT solver, within a budget of conflicts."""
        return self._answer(instances, self._search.by_learning(self._switches(instances), budget))

    def by_relaxation(self, instances: Sequence[str], budget: int) -> list[str] | bool:
        """Ask the LP, within a budget. A core is read off its certificate of infeasibility."""
        verdict = self._search.by_relaxation(self._switches(instances), self._search.lp_budget(budget))
        return self._answer(instances, verdict)

    def also_needed(self, broken: str, core: Sequence[str], known: Collection[str]) -> list[str]:
        """List the core's members that model rotation proves needed. The latest model must break only `broken`."""
        model, switches = self._search.solver.model, self._switches(core)
        first = -self._formula.shown[broken]
        if self._formula.recursion or [each for each in switches if each not in model] != [first]:
            return []
        needed = set(self._switches(list(known)))
        self._rotation.needed(model, first, set(switches), needed, ())
        alone = Counter(switches)  # Instances that share a switch can stand in for each other.
        return [each for each, switch in zip(core, switches, strict=True) if switch in needed and alone[switch] == 1]

    @cached_property
    def _rotation(self) -> Rotation:
        return Rotation(self._formula)

    def _switches(self, instances: Sequence[str]) -> list[int]:
        return [-self._formula.shown.get(each, -self._formula.true) for each in instances]

    def _answer(self, instances: Sequence[str], verdict: bool | None) -> list[str] | bool:
        if verdict is not False:
            return bool(verdict)
        core, by_switch = set(self._search.core), dict(zip(self._switches(instances), instances, strict=True))
        return in_order({*self._unswitched, *(each for switch, each in by_switch.items() if switch in core)})
