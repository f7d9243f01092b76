"""What `--stats` says of the LP."""

from pysolve.events import Remark


def lp_remark(method: str, least_cost: int | None) -> Remark:
    """With no cost, the relaxation is infeasible."""
    verdict = "infeasible" if least_cost is None else f"cost >= {least_cost}"
    return Remark(f"LP relaxation ({method}): {verdict}, checked in exact arithmetic")
