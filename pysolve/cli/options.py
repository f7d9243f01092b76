"""The options of one command, in a form that can travel to a worker."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pysolve.solving import Query
from pysolve.workers import Limits


class Options(NamedTuple):
    """Every option of every command. docs/commands.md describes them."""

    command: str
    files: Sequence[str] = ()
    puzzle: str | None = None
    format: str | None = None
    encoding: str | None = None
    rules: Sequence[str] = ()
    const: Sequence[tuple[str, str]] = ()
    without: Sequence[str] = ()
    engine: str = "auto"
    n: int | None = None
    unique: bool = False
    modulus: int | None = None
    sat_solver: str | None = None
    relax: bool = True
    time_limit: float | None = None
    memory_limit: int | None = None
    jobs: int = 1
    cluster: str | None = None
    json: bool = False
    ascii: bool = False
    colour: bool = False
    quiet: bool = False
    stats: bool = False
    svg: str | None = None
    solution: str | None = None
    solution_text: str = ""
    partial: bool = False
    to: str | None = None
    random: int | None = None
    seed: int = 0
    size: tuple[int, int] = (9, 9)
    density: float | None = None
    variant: Sequence[tuple[str, str]] = ()

    @property
    def limits(self) -> Limits:
        return Limits(self.time_limit, self.memory_limit)

    @property
    def query(self) -> Query:
        kind: Any = "count" if self.command == "count" else "list" if self.unique else "solve"
        n = 2 if self.unique else self.n
        return Query(kind, n, self.engine, self.modulus, self.sat_solver, self.relax, self.memory_limit)

    @property
    def loading(self) -> dict[str, Any]:
        """The keywords of `parse`, apart from the format."""
        names = ("puzzle", "encoding", "rules", "without")
        return {name: getattr(self, name) for name in names} | {"constants": dict(self.const)}
