"""What a user asks about an instance."""

import re
from collections.abc import Iterable, Mapping
from math import inf
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pysolve.declarations.reading import TUNING, Question
from pysolve.engines import ENGINES
from pysolve.errors import InputError, excerpt, suggest
from pysolve.instance import Instance

if TYPE_CHECKING:
    from pysolve.inputs.solutions import GivenSolutions

OPT_MODES = ("opt", "optN", "ignore")
ENUM_MODES = ("auto", "brave", "cautious")
_PREDICATE = r"(?!not$)_*[a-z][A-Za-z0-9_']*"
_BESIDE_THE_SOLVER = (
    "parallel-mode global-restarts distribute integrate share learn-explicit sat-prepro trans-ext eq eq-dfs backprop "
    "no-gamma"
)
"""clasp's options that change only the search, apart from those of its group `solver`."""
_SHORT = {"-t": "--parallel-mode", "-r": "--restarts", "-d": "--deletion"}


class Query(NamedTuple):
    """What a user asks about an instance, and with which engine and options.

    Kind `solve` answers the puzzle's own question, `count` only counts, `list` only lists, and `sample` draws.
    """

    kind: Literal["solve", "count", "list", "sample"] = "solve"
    n: int | None = None
    """How many solutions to list: 0 for all, None for the puzzle's default."""
    engine: str = "auto"
    modulus: int | None = None
    sat_solver: str | None = None
    relax: bool = True
    clasp: tuple[str, ...] = ()
    """Search options for engine `asp`."""
    opt_mode: str = "opt"
    enum_mode: str = "auto"
    project: bool = False
    """Whether to obey the program's `#project` statements."""
    measure: bool = False
    """Whether to report the size of the ground program."""
    memory_limit: int | None = None
    cores: int | None = None
    """How many searches may run at once. None for as many as there are cores."""
    start: "GivenSolutions | None" = None
    """A solution to begin at."""
    best: int | None = None
    """How many of the cheapest solutions to list, optimal or not."""
    diverse: int | None = None
    """How many solutions to list that lie far apart."""
    within: float | None = None
    """The percentage by which diverse solutions may cost more than the best, at each priority."""
    costs: bool = False
    """Whether to say what each weak constraint costs."""
    weights: str | Mapping[str, str] | None = None
    """The predicate whose facts give shown atoms their probabilities, or each atom's own."""
    marginals: bool = False
    seed: int = 0
    """The random seed of a sample."""
    minimize_variable: str | None = None
    """The variable of clingo-dl whose value is to be minimised."""
    streams: bool = False
    """Whether the caller can take a `FoundTheRest`, and a `LongSolution` in place of a set."""

    @property
    def weighs(self) -> bool:
        """Whether the query asks for weights, marginals or a sample."""
        return self.kind == "sample" or self.weights is not None or self.marginals

    @property
    def consequences(self) -> str | None:
        """`brave` or `cautious`, if those are asked for in place of solutions."""
        return None if self.enum_mode == "auto" else self.enum_mode

    @property
    def selects(self) -> bool:
        """Whether the query asks for the cheapest solutions or for diverse ones, each with a cost of its own."""
        return bool(self.best or self.diverse)

    @property
    def tunes_sat(self) -> bool:
        return self.sat_solver is not None or not self.relax


def question_of(instance: Instance) -> Question:
    """Return the question that the puzzle declares, or the default one."""
    return instance.program.declarations.ask or Question()


def asked_for(instance: Instance, query: Query) -> str:
    """Return what answers the query: a `count`, a `minimum`, or `solutions` and no number."""
    if query.kind == "count":
        return "count"
    kind = question_of(instance).kind
    if (
        query.kind in ("list", "sample")
        or query.consequences
        or query.selects
        or (kind == "minimum" and query.opt_mode == "ignore")
    ):
        return "solutions"
    return kind


def listing_limit(instance: Instance, query: Query) -> int | None:
    """Return how many solutions to list, as a `Goal` has it: 0 for none and None for all, unlike in `Query.n`."""
    if query.kind == "count":
        return 0
    if query.consequences:
        return None
    if query.selects:
        return query.best or query.diverse
    if query.n is not None:
        return query.n or None
    if query.opt_mode == "optN" and instance.program.may_optimise():
        return None
    return question_of(instance).solutions or None


def modulus_of(instance: Instance, query: Query) -> int | None:
    """Return the modulus for counts, if there is one. The query's overrides one that the instance states."""
    stated = [term for args in instance.facts.get("modulus", ()) for term in args if isinstance(term, int) and term > 0]
    return query.modulus or next(iter(stated), None)


def validate(query: Query) -> None:
    """Raise `InputError` for a value that makes no sense, or that the others would leave without effect."""
    choices = (
        ("engine", query.engine, ("auto", *ENGINES)),
        ("opt_mode", query.opt_mode, OPT_MODES),
        ("enum_mode", query.enum_mode, ENUM_MODES),
    )
    for name, word, known in choices:
        if word not in known:
            raise InputError(f"unknown {name} '{excerpt(str(word))}'", hint=suggest(str(word), known))
    for name, value, least in (
        ("n", query.n, 1 if query.kind == "sample" else 0),
        ("modulus", query.modulus, 1),
        ("seed", query.seed, 0),
        ("best", query.best, 1),
        ("diverse", query.diverse, 1),
    ):
        if value is not None and not (isinstance(value, int) and value >= least):
            raise InputError(f"{name} must be a whole number from {least}, not {excerpt(repr(value))}")
    if query.consequences and query.n:
        raise InputError(f"the {query.enum_mode} consequences are one row, of all solutions", hint="leave out -n")
    for option in query.clasp:
        if not (re.fullmatch(TUNING, option) or _is_for_the_search(option)):
            hint = "a configuration is one of auto, frumpy, jumpy, tweety, handy, crafty, trendy and many"
            hint = hint if "configuration" in option else "`pysolve clingo` takes every option of clingo's"
            raise InputError(f"{excerpt(option)} is not one of clasp's search options", hint=hint)
    if query.clasp and query.engine != "auto" and not ENGINES[query.engine].is_clasp:
        raise InputError(f"{query.clasp[0]} is an option of clasp's, and engine {query.engine} does not use clasp")
    _validate_selection(query)
    _validate_weighing(query)
    if query.sat_solver is not None:
        from pysolve.sat.solver import backend_named

        backend_named(query.sat_solver)


def clasp_words(given: str | Iterable[str]) -> tuple[str, ...]:
    """Write clasp's options as one word each: `-t 2 --heuristic Vsids` is `--parallel-mode=2 --heuristic=Vsids`."""
    words: list[str] = []
    for word in (given if isinstance(given, str) else " ".join(map(str, given))).split():
        if word[:2] in _SHORT:
            words.append(f"{_SHORT[word[:2]]}={word[2:]}".rstrip("="))
        elif words and not word.startswith("-") and "=" not in words[-1]:
            words[-1] += f"={word}"
        else:
            words.append(word)
    return tuple(words)


def _is_for_the_search(option: str) -> bool:
    """Whether an option of clasp's leaves the solutions as they are. clasp itself checks its value."""
    from clingo import Control

    control = Control()
    solver: Any = control.configuration.solver
    names = {*_BESIDE_THE_SOLVER.split(), *(key.replace("_", "-") for key in solver.keys)}
    name = option.partition("=")[0]
    return option == "--configuration=many" or any(name in (f"--{each}", f"--no-{each}") for each in names)


def _validate_weighing(query: Query) -> None:
    if isinstance(query.weights, str) and not re.fullmatch(_PREDICATE, query.weights):
        raise InputError(f"'{excerpt(query.weights)}' is not the name of a predicate", hint="try --weights prob")
    if query.weights is not None and query.modulus:
        raise InputError("a total weight is no whole number, so it has no remainder", hint="leave out --modulus")
    if query.weighs and query.project:
        raise InputError("weights, marginals and samples are of the shown atoms", hint="leave out --project")


def _validate_selection(query: Query) -> None:
    ways = {
        "-n": query.n is not None,
        "--best": query.best,
        "--diverse": query.diverse,
        "--enum-mode": query.consequences,
        "--opt-mode=optN": query.opt_mode == "optN",
        "--project": query.project,
    }
    if query.selects and len(given := [name for name, is_given in ways.items() if is_given]) > 1:
        raise InputError(f"{given[0]} and {given[1]} each say which solutions to list", hint="keep one")
    if query.within is not None and not query.diverse:
        raise InputError("--within goes only with --diverse")
    if query.within is not None and not (isinstance(query.within, int | float) and 0 <= query.within < inf):
        raise InputError(f"within must be a percentage from 0, not {excerpt(repr(query.within))}")
    if query.consequences and (query.costs or query.start):
        raise InputError(f"the {query.enum_mode} consequences are no solution, so they have no start and no costs")
