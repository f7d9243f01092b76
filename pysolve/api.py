"""The functions that `pysolve` exports. Each builds a request for `operations`, and returns what that finds.

They never print, exit, or install a signal handler. With a `time_limit` (seconds), a `memory_limit` (bytes) or a
`stop` event, the work runs in a process of its own. Each function imports what it needs, to keep start-up short.
"""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeVar, overload

from pysolve.errors import InputError, LimitReached
from pysolve.events import Found, Remark
from pysolve.inputs.files import File
from pysolve.inputs.jobs import Job, read_files
from pysolve.inputs.settings import Settings
from pysolve.inputs.solutions import GivenSolutions
from pysolve.instance import Instance
from pysolve.operations.load import load_each, load_one
from pysolve.operations.running import Request, last_finding, updates
from pysolve.operations.solve import SolveRequest
from pysolve.result import Progress, Result, Tally
from pysolve.runtime.limits import Limits, checked_limits
from pysolve.solving.query import Query, clasp_words
from pysolve.syntax.values import Solution, as_solution, facts_text, table_named

if TYPE_CHECKING:
    from decimal import Decimal
    from threading import Event

    from pysolve.comparing.engines import Comparison
    from pysolve.comparing.marking import Mark
    from pysolve.debugging.explain import Explanation
    from pysolve.debugging.lint import Findings
    from pysolve.debugging.why import Why
    from pysolve.measuring.profile import Profile
    from pysolve.measuring.runs import Run
    from pysolve.reasoning.check import Verdict
    from pysolve.reasoning.grade import Grade
    from pysolve.reasoning.hint import Hint

Path = str | os.PathLike[str]
Weights = str | Mapping[Any, object]
"""The name of a predicate whose facts give probabilities, or a probability for each of some shown atoms."""
Tables = Path | Iterable[Path] | Mapping[str, Path]
"""CSV files, each of which is named after its predicate; or a file for each predicate."""
OnProgress = Callable[[Progress], object]
_Finding = TypeVar("_Finding")


def load(
    source: Path | Iterable[Path] = (),
    *more: Path,
    facts: Mapping[str, object] | None = None,
    puzzle: str | None = None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
    map: Path | None = None,
    data: Tables = (),
    assume: str | Iterable[object] = (),
    allow_scripts: bool = False,
    context: object = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Instance:
    """Read an instance from a file, or from a game ID or URL given in its place. Several files are one program.

    The format and the puzzle are detected unless they are given. `facts` adds rows of Python values for each
    predicate. `encoding` replaces the puzzle's rules, `rules` adds files of rules, `constants` sets `#const` values,
    and `without` switches named rules off. `map` is a file of rules that turn the encoding's atoms into the puzzle's.
    `data` adds the rows of CSV files as facts, and `assume` sets externals or keeps the solutions with some literals.
    Scripts run only with `allow_scripts`, or with a `context`, whose methods are @-functions too.
    Raises `InputError` for anything that cannot be used.
    """
    paths = _paths(source) + _paths(more)
    if not paths and facts is None and not data:
        raise InputError("no file is given")
    settings = _settings(puzzle, format, encoding, rules, constants, without, map, facts)
    settings = _with_clingos_world(settings, data, assume, allow_scripts, context)
    return load_one(read_files(paths), settings, checked_limits(time_limit, memory_limit, stop))


def load_all(
    path: Path | Iterable[Path],
    *more: Path,
    facts: Mapping[str, object] | None = None,
    puzzle: str | None = None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
    map: Path | None = None,
    data: Tables = (),
    assume: str | Iterable[object] = (),
    allow_scripts: bool = False,
    context: object = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> tuple[Instance, ...]:
    """Read every instance in some files and folders, as the command line finds them. The keywords are `load`'s."""
    settings = _settings(puzzle, format, encoding, rules, constants, without, map, facts)
    settings = _with_clingos_world(settings, data, assume, allow_scripts, context)
    return load_each(read_files(_paths(path) + _paths(more)), settings, checked_limits(time_limit, memory_limit, stop))


def parse(
    text: str | bytes,
    *,
    file: str = "<string>",
    folder: Path | None = None,
    facts: Mapping[str, object] | None = None,
    puzzle: str | None = None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
    map: Path | None = None,
    data: Tables = (),
    assume: str | Iterable[object] = (),
    allow_scripts: bool = False,
    context: object = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Instance:
    """Read an instance from text. `file` names it in messages, and `#include` reads files only if it has a `folder`."""
    if not isinstance(text, str | bytes):
        raise InputError(f"expected a text, not {type(text).__name__}", hint="load reads a file")
    source = File(file, None if folder is None else os.fspath(folder), text)
    settings = _settings(puzzle, format, encoding, rules, constants, without, map, facts)
    settings = _with_clingos_world(settings, data, assume, allow_scripts, context)
    return load_one([source] if text or facts is None else [], settings, checked_limits(time_limit, memory_limit, stop))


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
    start: str | Iterable[object] | None = None,
    best: int | None = None,
    diverse: int | None = None,
    within: float | None = None,
    costs: bool = False,
    minimize_variable: str | None = None,
    on_progress: OnProgress | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Result:
    """Answer the puzzle's own question, and list `n` solutions (0 for all; by default as the puzzle says).

    At a limit the status is `limit`, with the best solution and bound so far. `start` is a solution to begin at. In
    place of `n`, `best` lists the cheapest solutions, and `diverse` ones far apart, `within` a percentage of the best
    cost. `costs` says what each weak constraint costs.
    """
    query = Query("solve", n, engine, modulus, sat_solver, relax, clasp_words(clasp), opt_mode, enum_mode, project)
    given = None if start is None else GivenSolutions.of(start)
    query = query._replace(start=given, best=best, diverse=diverse, within=within, costs=costs, measure=True)
    query = query._replace(minimize_variable=minimize_variable)
    result, _ = _solved(instance, query, checked_limits(time_limit, memory_limit, stop), on_progress)
    return result


def solutions(
    instance: Instance,
    engine: str = "auto",
    *,
    sat_solver: str | None = None,
    relax: bool = True,
    clasp: str | Iterable[str] = (),
    opt_mode: str = "opt",
    project: bool = False,
    on_progress: OnProgress | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Iterator[Solution]:
    """Yield every solution once (the optimal ones, under an objective), found as they are asked for."""
    query = Query("list", 0, engine, None, sat_solver, relax, clasp_words(clasp), opt_mode, project=project)
    events = _reporting(
        updates(SolveRequest(query), _job(instance), checked_limits(time_limit, memory_limit, stop)), on_progress
    )
    return (as_solution(event.solution) for event in events if isinstance(event, Found))


@overload
def count(instance: Instance, engine: str = "auto", *, weights: None = None, **options: Any) -> int: ...
@overload
def count(instance: Instance, engine: str = "auto", *, weights: Weights, **options: Any) -> "Decimal": ...
def count(  # type: ignore[misc]
    instance: Instance,
    engine: str = "auto",
    *,
    weights: Weights | None = None,
    modulus: int | None = None,
    sat_solver: str | None = None,
    relax: bool = True,
    clasp: str | Iterable[str] = (),
    opt_mode: str = "opt",
    project: bool = False,
    on_progress: OnProgress | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "int | Decimal":
    """Count the solutions (the optimal ones, under an objective), or add up their `weights`.

    Raises `LimitReached` at a limit.
    """
    query = Query("count", None, engine, modulus, sat_solver, relax, clasp_words(clasp), opt_mode, project=project)
    query = query._replace(weights=_texts(weights))
    result, limit = _solved(instance, query, checked_limits(time_limit, memory_limit, stop), on_progress)
    if limit and result.status == "limit":
        raise limit
    if weights is None:
        assert result.answer is not None
        return result.answer
    from decimal import Decimal

    return result.weighed.total if result.weighed else Decimal(0)


def marginals(
    instance: Instance,
    engine: str = "auto",
    *,
    weights: Weights | None = None,
    opt_mode: str = "opt",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "dict[str, Decimal]":
    """Map each shown atom to the share of the solutions, or of their weight, that has it. Empty without a solution."""
    query = Query("count", None, engine, opt_mode=opt_mode, weights=_texts(weights), marginals=True)
    result, limit = _solved(instance, query, checked_limits(time_limit, memory_limit, stop), None)
    if limit and result.status == "limit":
        raise limit
    return dict(result.weighed.marginals) if result.weighed else {}


def sample(
    instance: Instance,
    engine: str = "auto",
    *,
    n: int = 1,
    seed: int = 0,
    weights: Weights | None = None,
    opt_mode: str = "opt",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Result:
    """Draw `n` solutions independently, exactly uniformly or by `weights`. The same seed gives the same draws."""
    query = Query("sample", n, engine, opt_mode=opt_mode, weights=_texts(weights), seed=seed, measure=True)
    result, _ = _solved(instance, query, checked_limits(time_limit, memory_limit, stop), None)
    return result


def compare(
    instance: Instance,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Comparison":
    """Run all engines side by side, each for at most `time_limit` seconds (10 by default)."""
    from pysolve.comparing.engines import Comparison
    from pysolve.operations.compare import CompareRequest

    return _found(CompareRequest(), instance, Comparison, checked_limits(time_limit, memory_limit, stop))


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
    stop: "Event | None" = None,
) -> "tuple[Mark, ...]":
    """Hold each encoding to the known puzzle, or else to the first, on instance files or on `random` instances."""
    from pysolve.inputs.encodings import encoding_files, with_encodings_read
    from pysolve.operations.batch import Batch
    from pysolve.operations.compare import MarkRequest

    files, paths, limits = (
        encoding_files(_paths(encodings)),
        _paths(instances),
        checked_limits(time_limit, memory_limit, stop),
    )
    _require_whole(("random", random, 0), ("jobs", jobs, 1))
    if not files or bool(paths) == bool(random):
        raise InputError("give some encodings, and either instances or a number of random ones")
    settings = with_encodings_read(_settings(puzzle, constants=constants, map=map), files)
    with Batch(limits, jobs) as batch:
        cases, _ = batch.read(paths, settings, "each", files)
    *_, last = MarkRequest(files, settings, cases, random, seed, jobs).updates(limits)
    return tuple(last.overall)


def profile(
    instance: Instance,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Profile":
    """Count the ground rules that each source rule makes. At a limit, `at_work` names the rule being grounded."""
    from pysolve.measuring.profile import Profile
    from pysolve.operations.measure import ProfileRequest

    return _found(ProfileRequest(), instance, Profile, checked_limits(time_limit, memory_limit, stop))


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
    stop: "Event | None" = None,
) -> "tuple[Run, ...]":
    """Time every combination, one after another. Runs that `csv` has already are read from it, and others added."""
    from pysolve.inputs.encodings import encoding_files, with_encodings_read
    from pysolve.measuring.runs import Run
    from pysolve.operations.batch import Batch
    from pysolve.operations.measure import BenchRequest, Schedule

    files = encoding_files(_paths(encodings))
    settings = with_encodings_read(_settings(puzzle, constants=constants), files)
    with Batch(checked_limits(time_limit, memory_limit, stop), 1) as batch:
        jobs, _ = batch.read(_paths(instances), settings, "each", files)
        schedule, *later = BenchRequest(jobs, files, _words(engines), csv=_path(csv)).updates(batch)
    assert isinstance(schedule, Schedule)
    runs = schedule.resumed | {run.key: run for run in later if isinstance(run, Run)}
    return tuple(runs[key] for key in schedule.keys)


def check(
    instance: Instance,
    solution: str | Iterable[str],
    *,
    partial: bool = False,
    costs: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Verdict":
    """Say whether the atoms are a solution (or, if `partial`, part of one), and else which rules they break.

    If a limit ends the search for the optimum, `optimal` is None. An earlier limit raises `LimitReached`.
    """
    from pysolve.operations.reason import CheckRequest
    from pysolve.reasoning.check import Verdict

    return _found(
        CheckRequest(GivenSolutions.of(solution), partial, costs=costs),
        instance,
        Verdict,
        checked_limits(time_limit, memory_limit, stop),
    )


def explain(
    instance: Instance,
    *,
    minimal: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Explanation":
    """Find rule instances that cannot hold together. A large and hard set is made minimal only if `minimal` is set."""
    from pysolve.debugging.explain import Explanation
    from pysolve.operations.debug import ExplainRequest

    return _found(ExplainRequest(minimal), instance, Explanation, checked_limits(time_limit, memory_limit, stop))


def why(
    instance: Instance,
    atom: object,
    solution: str | Iterable[str] | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Why":
    """Say whether a ground atom holds always, sometimes or never, and why it stands as it does in one solution."""
    from pysolve.debugging.why import Why, atom_named
    from pysolve.inputs.solutions import GivenSolutions
    from pysolve.operations.debug import WhyRequest

    request = WhyRequest(atom_named(str(atom)), None if solution is None else GivenSolutions.of(solution))
    return _found(request, instance, Why, checked_limits(time_limit, memory_limit, stop))


def lint(
    instance: Instance,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Findings":
    """List the likely slips in a program. Raises `LimitReached` at a limit."""
    from pysolve.debugging.lint import Findings
    from pysolve.operations.debug import LintRequest

    found = _found(LintRequest(), instance, Findings, checked_limits(time_limit, memory_limit, stop))
    if not found.is_complete:
        raise LimitReached("limit, before dead rules and merged tuples were looked for")
    return found


def hint(
    instance: Instance,
    moves: str | Iterable[str] = (),
    *,
    walk: bool = False,
    unfold: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Hint":
    """Find what holds in every solution, and a next step after the moves, or the move that went wrong.

    With `walk`, `steps` has every step up to the solution. With `unfold`, `chain` has the step's small deductions.
    """
    from pysolve.operations.reason import HintRequest
    from pysolve.reasoning.hint import Hint

    return _found(
        HintRequest(GivenSolutions.of(moves), walk, unfold),
        instance,
        Hint,
        checked_limits(time_limit, memory_limit, stop),
    )


def grade(
    instance: Instance,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Grade":
    """Say how hard the board is for a person."""
    from pysolve.operations.reason import GradeRequest
    from pysolve.reasoning.grade import Grade

    return _found(GradeRequest(), instance, Grade, checked_limits(time_limit, memory_limit, stop))


def generate(
    puzzle: Path,
    size: tuple[int, int] = (9, 9),
    *,
    seed: int = 0,
    density: float | None = None,
    variants: Mapping[str, object] | None = None,
    grade: str | None = None,
    symmetry: str = "none",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Instance:
    """Make a new instance of (rows, columns) cells, the same for the same arguments. `puzzle` may be a file."""
    from pysolve.generating.generate import BoardOptions, settings_of
    from pysolve.operations.generate import GenerateRequest

    if not isinstance(size, Sequence) or len(size) != 2:
        raise InputError("size must be a pair of rows and columns")
    if not all(isinstance(number, int) for number in (*size, seed)):
        raise InputError("size and seed take whole numbers")
    chosen = {
        name: "" if value is True else str(value) for name, value in (variants or {}).items() if value is not False
    }
    options = BoardOptions(
        os.fspath(puzzle), settings_of(os.fspath(puzzle)), (size[0], size[1]), density, chosen, grade, symmetry
    )
    (board,) = GenerateRequest(options, seed).updates(checked_limits(time_limit, memory_limit, stop))
    instance: Instance = board.instance
    return instance


def book(
    instances: Iterable[Instance],
    *,
    per_page: int = 4,
    solutions: bool = False,
    title: str = "Puzzles",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> bytes:
    """Make a PDF of the boards, with 1, 2, 4 or 6 on each A4 page. The limits are for each board."""
    from pysolve.drawing.book import PER_PAGE, Entry, require_typst
    from pysolve.operations.book import EntryRequest, typeset

    require_typst()
    boards = [instances] if isinstance(instances, Instance) else list(instances)
    if per_page not in PER_PAGE or not boards:
        raise InputError("a book needs some boards, and 1, 2, 4 or 6 of them on a page")
    limits = checked_limits(time_limit, memory_limit, stop)
    entries = [_found(EntryRequest(), board, Entry, limits) for board in boards]
    return typeset(entries, title, per_page, limits, solutions=solutions)


def convert(
    instance: Instance,
    to: str = "facts",
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> str:
    """Write the instance in another format. Raises `InputError` if that format cannot hold it."""
    from pysolve.operations.write import ConvertRequest

    return _found(ConvertRequest(to), instance, str, checked_limits(time_limit, memory_limit, stop))


def export(
    instance: Instance,
    to: str = "cnf",
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> str:
    """Write the ground program as `cnf`, `wcnf`, `aspif` or readable `text`, complete in itself."""
    from pysolve.operations.write import ExportRequest

    return _found(ExportRequest(to), instance, str, checked_limits(time_limit, memory_limit, stop))


def snakes(
    grid: Sequence[str],
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> int:
    """Find the fewest snakes that are no loops, for rows of `.` and `#`; -1 if there is no cover. Uses the DP."""
    from pysolve.operations.dp import DpRequest
    from pysolve.puzzles.formats import bundled_legend

    rows: Any = grid.split() if isinstance(grid, str) else grid
    if not isinstance(rows, Sequence) or not all(isinstance(row, str) for row in rows):
        raise InputError("a grid is a list of strings", hint='for example ["..#", "..."]')
    facts = bundled_legend("snakes").facts_of(list(enumerate(rows, 1)))
    outcome = DpRequest("snakes", facts).outcome(checked_limits(time_limit, memory_limit, stop))
    return -1 if outcome is None else outcome.cost[0] // 2


def castles(
    w: int,
    h: int,
    modulus: int | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> int:
    """Count the castles `w` wide and exactly `h` high, modulo `modulus` if one is given. Uses the DP."""
    from pysolve.operations.dp import DpRequest

    _require_whole(("w", w, 1), ("h", h, 1), ("modulus", 1 if modulus is None else modulus, 1))
    outcome = DpRequest("castles", {"width": [(w,)], "height": [(h,)]}, True, modulus).outcome(
        checked_limits(time_limit, memory_limit, stop)
    )
    return (outcome and outcome.total) or 0


def _solved(
    instance: Instance, query: Query, limits: Limits, on_progress: OnProgress | None
) -> tuple[Result, LimitReached | None]:
    """Return the result, and the limit that ended the work, if one did."""
    request, job = SolveRequest(query), _job(instance)
    tally = Tally(instance)
    try:
        for event in _reporting(updates(request, job, limits), on_progress):
            tally.add(event)
    except LimitReached as limit:
        tally.add(Remark(f"stopped at the {limit}"))
        return request.result(tally), limit
    return request.result(tally), None


def _reporting(events: Generator[Any, None, None], on_progress: OnProgress | None) -> Iterator[Any]:
    """Pass on the events, and each `Progress` to the caller. If the caller's function raises, the work ends at once."""
    with closing(events):
        for event in events:
            if on_progress and isinstance(event, Progress):
                on_progress(event)
            yield event


def _found(request: Request, instance: Instance, kind: type[_Finding], limits: Limits) -> _Finding:
    return last_finding(request, _job(instance), limits, kind)


def _job(instance: object) -> Job:
    if not isinstance(instance, Instance):
        raise InputError(f"expected an Instance, not {type(instance).__name__}", hint="get one from load or parse")
    return Job(instance.file, instance=instance)


def _settings(
    puzzle: str | None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
    map: Path | None = None,
    facts: Mapping[str, object] | None = None,
) -> Settings:
    names = [without] if isinstance(without, str) else list(without)
    text = None if facts is None else facts_text(facts)
    return Settings(
        puzzle, format, _path(encoding), _paths(rules), dict(constants or {}), names, _path(map), text
    ).prepared()


def _with_clingos_world(
    settings: Settings, data: Tables, assume: str | Iterable[object], allow_scripts: bool, context: object
) -> Settings:
    given = [f"{name}={os.fspath(path)}" for name, path in data.items()] if isinstance(data, Mapping) else _paths(data)
    literals = [assume] if isinstance(assume, str) else list(map(str, assume))
    settings = settings._replace(tables=list(map(table_named, given)), assume=literals, allow_scripts=allow_scripts)
    if context is not None:
        from pysolve.ground.functions import Context

        settings = settings._replace(allow_scripts=True, context=Context(context))
    return settings.prepared()


def _require_whole(*arguments: tuple[str, object, int]) -> None:
    for name, value, least in arguments:
        if not isinstance(value, int) or value < least:
            raise InputError(f"{name} must be a whole number from {least}")


def _path(given: Path | None) -> str | None:
    return None if given is None else os.fspath(given)


def _paths(given: Path | Iterable[Path]) -> list[str]:
    return [os.fspath(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]


def _texts(weights: Weights | None) -> str | dict[str, str] | None:
    if isinstance(weights, Mapping):
        return {str(atom): str(probability) for atom, probability in weights.items()}
    if not isinstance(weights, str | None):
        raise InputError(f"weights must be a predicate's name or a mapping, not {type(weights).__name__}")
    return weights


def _words(given: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(given.split() if isinstance(given, str) else map(str, given))
