"""The functions that `pysolve` exports. They never print, exit, or install a signal handler.

With a `time_limit` (seconds) or a `memory_limit` (bytes), the work runs in a process of its own.
Each function imports what it needs when it is called, to keep start-up short.
"""

import functools
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, TypeVar

from pysolve.errors import InputError, LimitReached, excerpt, suggest
from pysolve.events import Answered, Event, Found, Goal, Remark
from pysolve.inputs.files import File
from pysolve.inputs.resolve import resolve
from pysolve.inputs.settings import Settings, settings_of
from pysolve.inputs.writing import write_board
from pysolve.instance import Instance
from pysolve.result import Result, Tally
from pysolve.runtime.limits import checked_limits
from pysolve.runtime.pool import supervised
from pysolve.solving.query import Query, validate
from pysolve.solving.run import answer
from pysolve.syntax.atoms import Solution

if TYPE_CHECKING:
    from pysolve.comparing.engines import Comparison
    from pysolve.comparing.marking import Mark
    from pysolve.measuring.profile import Profile
    from pysolve.measuring.runs import Run
    from pysolve.reasoning.check import Verdict
    from pysolve.reasoning.explain import Explanation
    from pysolve.reasoning.grade import Grade
    from pysolve.reasoning.hint import Hint

Path = str | os.PathLike[str]
_Finding = TypeVar("_Finding")


def load(
    source: Path | Iterable[Path],
    *more: Path,
    puzzle: str | None = None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
    map: Path | None = None,
) -> Instance:
    """Read an instance from a file, or from a game ID or URL given in its place. Several files are one program.

    The format and the puzzle are detected unless they are given. `encoding` replaces the puzzle's rules,
    `rules` adds files of rules, `constants` sets `#const` values, and `without` switches named rules off.
    `map` is a file of rules that turn the encoding's atoms into the puzzle's.
    Raises `InputError` for anything that cannot be used.
    """
    paths = _paths(source) + _paths(more)
    if not paths:
        raise InputError("no file is given")
    return resolve(
        [File.named(path) for path in paths], _settings(puzzle, format, encoding, rules, constants, without, map)
    )


def load_all(
    path: Path, *, puzzle: str | None = None, format: str | None = None, encoding: Path | None = None
) -> tuple[Instance, ...]:
    """Like `load`, for a file that may hold several boards."""
    file, settings = File.named(os.fspath(path)), _settings(puzzle, format, encoding, (), None, ())
    return tuple(resolve([board], settings) for board in file.boards(file.read(), settings) or [file])


def parse(
    text: str | bytes,
    *,
    file: str = "<string>",
    folder: Path | None = None,
    puzzle: str | None = None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
    map: Path | None = None,
) -> Instance:
    """Like `load`, from text. `file` names it in messages, and `#include` reads files only if it has a `folder`."""
    source = File(file, None if folder is None else os.fspath(folder), text)
    return resolve([source], _settings(puzzle, format, encoding, rules, constants, without, map))


def solve(
    instance: Instance,
    engine: str = "auto",
    *,
    n: int | None = None,
    modulus: int | None = None,
    sat_solver: str | None = None,
    relax: bool = True,
    clasp: str | Iterable[str] = (),
    opt_mode: str = "opt",
    enum_mode: str = "auto",
    project: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Result:
    """Answer the puzzle's own question, and list `n` solutions (0 for all; by default as the puzzle says).

    At a limit the status is `limit`, with the best solution and bound so far.
    """
    query = Query("solve", n, engine, modulus, sat_solver, relax, memory_limit)
    query = query._replace(clasp=_words(clasp), opt_mode=opt_mode, enum_mode=enum_mode, project=project, measure=True)
    tally = Tally(_instance(instance))
    try:
        for event in _events(instance, query, time_limit):
            tally.add(event)
    except LimitReached as limit:
        tally.add(Remark(f"stopped at the {limit}"))
    return tally.result()


def solutions(
    instance: Instance,
    engine: str = "auto",
    *,
    sat_solver: str | None = None,
    relax: bool = True,
    clasp: str | Iterable[str] = (),
    opt_mode: str = "opt",
    project: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Iterator[Solution]:
    """Every solution once (the optimal ones, under an objective), found as they are asked for."""
    query = Query("list", 0, engine, None, sat_solver, relax, memory_limit, _words(clasp), opt_mode, project=project)
    return (event.solution for event in _events(instance, query, time_limit) if isinstance(event, Found))


def count(
    instance: Instance,
    engine: str = "auto",
    *,
    modulus: int | None = None,
    sat_solver: str | None = None,
    relax: bool = True,
    clasp: str | Iterable[str] = (),
    opt_mode: str = "opt",
    project: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> int:
    """The number of solutions (the optimal ones, under an objective). Raises `LimitReached` at a limit."""
    query = Query("count", None, engine, modulus, sat_solver, relax, memory_limit)
    events = _events(instance, query._replace(clasp=_words(clasp), opt_mode=opt_mode, project=project), time_limit)
    (number,) = (event.answer for event in events if isinstance(event, Answered) and event.answer is not None)
    return number


def compare(instance: Instance, *, time_limit: float | None = None, memory_limit: int | None = None) -> "Comparison":
    """Run all engines side by side, each for at most `time_limit` seconds (10 by default)."""
    from pysolve.comparing.engines import compare, pool_for

    with pool_for(checked_limits(time_limit, memory_limit, None)) as pool:
        return compare(_instance(instance), Query(memory_limit=memory_limit), pool)


def compare_encodings(
    encodings: Path | Iterable[Path],
    instances: Path | Iterable[Path] = (),
    *,
    random: int = 0,
    seed: int = 0,
    puzzle: str | None = None,
    map: Path | None = None,
    constants: Mapping[str, int | str] | None = None,
    jobs: int = 1,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> "tuple[Mark, ...]":
    """Hold each encoding to the known puzzle, or else to the first, on instance files or on `random` instances."""
    from pysolve.comparing.marking import Case, Marking, pool_for
    from pysolve.inputs.encodings import encoding_files

    files, paths = encoding_files(_paths(encodings)), _paths(instances)
    _require_whole(("random", random, 0), ("jobs", jobs, 1))
    if not files or bool(paths) == bool(random):
        raise InputError("give some encodings, and either instances or a number of random ones")
    with pool_for(jobs, checked_limits(time_limit, memory_limit, None)) as pool:
        marking = Marking(files, _settings(puzzle, None, None, (), constants, (), map), pool)
        cases = [Case(path, [File.named(path)]) for path in paths]
        *_, last = marking.of_random(random, seed) if random else marking.of_cases(cases)
    return tuple(last.overall)


def profile(instance: Instance, *, time_limit: float | None = None, memory_limit: int | None = None) -> "Profile":
    """The source rules, with the number of ground rules that each makes. At a limit, `at_work` names the rule."""
    from pysolve.measuring.profile import profiles

    return _latest(functools.partial(profiles, _instance(instance)), time_limit, memory_limit)


def bench(
    instances: Path | Iterable[Path],
    encodings: Path | Iterable[Path] = (),
    engines: str | Iterable[str] = "auto",
    *,
    puzzle: str | None = None,
    constants: Mapping[str, int | str] | None = None,
    csv: Path | None = None,
    time_limit: float = 60,
    memory_limit: int | None = None,
) -> "tuple[Run, ...]":
    """Time every combination, one after another. Runs that `csv` has already are read from it, and others added."""
    from pysolve.inputs.encodings import encoding_files, settings_for
    from pysolve.measuring.csv_file import RunsCsv
    from pysolve.measuring.runs import measured

    limits, settings = checked_limits(time_limit, memory_limit, None), _settings(puzzle, None, None, (), constants, ())
    for engine in (engines := _words(engines)):
        validate(Query(engine=engine))
    ledger = None if csv is None else RunsCsv(os.fspath(csv))
    runs = []
    for key in product(_paths(instances), encoding_files(_paths(encodings)) or [""], engines):
        if (run := ledger.kept(key, limits) if ledger else None) is None:
            load = functools.partial(
                resolve, [File.named(key[0])], settings_for(key[1], settings) if key[1] else settings
            )
            run = measured(key, load, Query(memory_limit=memory_limit), limits)
            if ledger:
                ledger.add(run)
        runs.append(run)
    return tuple(runs)


def check(
    instance: Instance,
    solution: str | Iterable[str],
    *,
    partial: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> "Verdict":
    """Whether the atoms are a solution (or, if `partial`, part of one), and else which rules they break.

    If a limit ends the search for the optimum, `optimal` is None. An earlier limit raises `LimitReached`.
    """
    from pysolve.inputs.solutions import moves_of
    from pysolve.reasoning.check import check

    task = functools.partial(check, _instance(instance), moves_of(solution), partial, memory_limit)
    return _latest(task, time_limit, memory_limit)


def explain(instance: Instance) -> "Explanation":
    """A minimal set of rule instances that cannot hold together."""
    from pysolve.reasoning.explain import explain

    return explain(_instance(instance))


def hint(instance: Instance, moves: str | Iterable[str] = (), *, walk: bool = False) -> "Hint":
    """What holds in every solution, and a next step after the moves, or the move that went wrong.

    With `walk`, `steps` has every step up to the solution.
    """
    from pysolve.inputs.solutions import moves_of
    from pysolve.reasoning.hint import hint

    return hint(_instance(instance), moves_of(moves), walk=walk)


def grade(instance: Instance) -> "Grade":
    """How hard the board is for a person."""
    from pysolve.reasoning.grade import grade

    return grade(_instance(instance))


def generate(
    puzzle: Path,
    size: tuple[int, int] = (9, 9),
    *,
    seed: int = 0,
    density: float | None = None,
    variants: Mapping[str, object] | None = None,
    grade: str | None = None,
) -> Instance:
    """A new instance of (rows, columns) cells, the same for the same arguments. `puzzle` may be a file."""
    from pysolve.generating.generate import BoardOptions, boards

    chosen = {
        name: "" if value is True else str(value) for name, value in (variants or {}).items() if value is not False
    }
    return next(boards(BoardOptions(os.fspath(puzzle), (size[0], size[1]), density, chosen, grade), seed)).instance


def convert(instance: Instance, to: str = "facts") -> str:
    """The instance in another format. Raises `InputError` if that format cannot hold it."""
    return write_board(_instance(instance), to)


def export(instance: Instance, to: str = "cnf") -> str:
    """The ground program as `cnf`, `wcnf`, `aspif` or readable `text`, complete in itself."""
    from pysolve.translate.export import FORMATS, exported

    if to not in FORMATS:
        raise InputError(f"cannot export as '{excerpt(to)}'", hint=suggest(to, FORMATS))
    return exported(_instance(instance).program, to)


def snakes(grid: Sequence[str]) -> int:
    """The fewest snakes that are no loops, for rows of `.` and `#`; -1 if there is no cover. Uses the DP."""
    from pysolve.puzzles.formats import bundled_legend
    from pysolve.puzzles.snakes.dp import solve

    rows: Any = grid.split() if isinstance(grid, str) else grid
    if not isinstance(rows, Sequence) or not all(isinstance(row, str) for row in rows):
        raise InputError("a grid is a list of strings", hint='for example ["..#", "..."]')
    outcome = solve(bundled_legend("snakes").facts_of(list(enumerate(rows, 1))), Goal(limit=0))
    return -1 if outcome is None else outcome.cost[0] // 2


def castles(w: int, h: int, modulus: int | None = None) -> int:
    """The number of castles `w` wide and exactly `h` high, modulo `modulus` if one is given. Uses the DP."""
    from pysolve.puzzles.castles.dp import solve

    _require_whole(("w", w, 1), ("h", h, 1), ("modulus", 1 if modulus is None else modulus, 1))
    outcome = solve({"width": [(w,)], "height": [(h,)]}, Goal(0, True, modulus))
    return (outcome and outcome.total) or 0


def _latest(task: Callable[[], Iterator[_Finding]], time_limit: float | None, memory_limit: int | None) -> _Finding:
    """The last of ever fuller findings. Raises `LimitReached` if a limit came before the first."""
    latest: deque[_Finding] = deque(maxlen=1)
    try:
        latest.extend(supervised(task, checked_limits(time_limit, memory_limit, None)))
    except LimitReached:
        if not latest:
            raise
    return latest[0]


def _require_whole(*arguments: tuple[str, object, int]) -> None:
    for name, value, least in arguments:
        if not isinstance(value, int) or value < least:
            raise InputError(f"{name} must be a whole number from {least}")


def _paths(given: Path | Iterable[Path]) -> list[str]:
    return [os.fspath(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]


def _words(given: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(given.split() if isinstance(given, str) else map(str, given))


def _settings(
    puzzle: str | None,
    format: str | None,
    encoding: Path | None,
    rules: Path | Iterable[Path],
    constants: Mapping[str, int | str] | None,
    without: str | Iterable[str],
    map: Path | None = None,
) -> Settings:
    names = [without] if isinstance(without, str) else list(without)
    path = None if encoding is None else os.fspath(encoding)
    settings = settings_of(puzzle, format, path, _paths(rules), constants or {}, names)
    return settings._replace(map=None if map is None else os.fspath(map))


def _instance(instance: object) -> Instance:
    if not isinstance(instance, Instance):
        raise InputError(f"expected an Instance, not {type(instance).__name__}", hint="get one from load or parse")
    return instance


def _events(instance: Instance, query: Query, time_limit: float | None) -> Iterator[Event]:
    return supervised(
        functools.partial(answer, _instance(instance), query), checked_limits(time_limit, query.memory_limit, None)
    )
