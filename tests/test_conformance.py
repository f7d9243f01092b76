"""Every engine, and the exports, against plain clingo on random programs."""

from collections import Counter
from importlib import import_module

import pytest
from programs import random_program, recursive_program
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver
from support import by_clingo

import pysolve
from pysolve.sat import search
from pysolve.sat.solver import BACKENDS
from pysolve.translate import clauses

SHARDS = 8
MAY_DECLINE = {"asp": (), "sat": ("head-cycle-free",), "frontier": ("head-cycle-free", "not linear", "hidden")}


def conforms(text, engine, **options):
    cost, expected = by_clingo(text)
    instance = pysolve.parse(text, format="facts")
    try:
        one = pysolve.solve(instance, engine, **options)
        assert (one.cost, len(one.solutions)) == (cost, min(1, len(expected))), text
        assert set(one.solutions) <= expected, text
        assert one.status == ("unsatisfiable" if not expected else "optimal" if cost else "solved"), text
        every = pysolve.solve(instance, engine, n=0, **options)
        assert Counter(every.solutions) == Counter(expected) and every.complete and every.cost == cost, text
        assert pysolve.count(instance, engine, **options) == len(expected), text
    except pysolve.Declined as refusal:
        assert any(word in refusal.reason for word in MAY_DECLINE[engine]), text
        return False
    return True


@pytest.mark.parametrize("shard", range(SHARDS))
def test_engines_match_clingo(shard, programs):
    seeds = range(shard, programs, SHARDS)
    answered = Counter(engine for seed in seeds for engine in MAY_DECLINE if conforms(random_program(seed), engine))
    print(f"{len(seeds)} programs; answered: {dict(answered)}")
    assert answered["sat"] > 0.8 * len(seeds) and answered["frontier"] > 0.25 * len(seeds)


@pytest.mark.parametrize("shard", range(2))
@pytest.mark.parametrize("make", [random_program, recursive_program])
def test_ganak_counts_match_clingo(make, shard, programs):
    texts = [make(seed) for seed in range(shard, programs // 4, 2)]
    answered = 0
    for text in texts:
        try:
            count = pysolve.count(pysolve.parse(text, puzzle="none"), "ganak")
        except pysolve.Declined as refusal:
            assert "head-cycle-free" in refusal.reason, text
            continue
        assert count == len(by_clingo(text)[1]), text
        answered += 1
    print(f"{len(texts)} programs; answered: {answered}")
    assert answered > 0.8 * len(texts)


@pytest.mark.parametrize("shard", range(2))
@pytest.mark.parametrize("kind", ["plain", "compiled"])
def test_both_sweeps_match_clingo_on_recursive_programs(kind, shard, request, programs):
    if kind == "compiled":
        request.getfixturevalue("kernel_forced")
    seeds = range(shard, programs // 2, 2)
    assert sum(conforms(recursive_program(seed), "frontier") for seed in seeds) > 0.7 * len(seeds)
    assert f"{kind} sweep" in " ".join(pysolve.solve(pysolve.parse("{ a }."), "frontier").stats)


def test_the_kernel_matches_clingo_on_every_kind_of_statement(kernel_forced, programs):
    seeds = range(programs // 2)
    assert sum(conforms(random_program(seed), "frontier") for seed in seeds) > 0.4 * len(seeds)


def test_a_loop_with_a_fixed_atom_can_still_hide_a_choice():
    with pytest.raises(pysolve.Declined, match="hidden choices"):
        pysolve.count(
            pysolve.parse("{ e }. a :- e. { b } :- a. a :- b. :- not a. c :- b. :- c, not e. #show e/0."), "frontier"
        )


@pytest.mark.parametrize(
    "text",
    [
        "#external a. [free] #external b. [free] b :- a.",
        "#external a. [free] a :- not a.",
        "#external a. [true] a :- a.",
        "{ a; b }. a; c :- b. c; d; b. #show.",
    ],
)
def test_corners_of_clasp(text):
    assert all(conforms(text, engine) for engine in ("asp", "sat"))


def test_an_answer_set_that_clingo_loses_by_default():
    """{b, d} is stable: `not not d` holds, the disjunction then gives b, and b gives d. clingo 5.8 needs --eq=0."""
    instance = pysolve.parse("d :- 2 { not d; b; not not b }. { b } :- 1 { not d }. a; b :- not not d.")
    for engine in ("asp", "sat"):
        assert set(pysolve.solutions(instance, engine)) == {frozenset(), frozenset("bd")}


@pytest.mark.parametrize("backend", BACKENDS)
def test_every_offered_backend_matches_clingo(backend, programs):
    seeds = range(programs // 20)
    assert sum(conforms(random_program(seed), "sat", sat_solver=backend) for seed in seeds) > len(seeds) / 2


def test_the_lp_and_the_adder_match_clingo(monkeypatch, programs):
    """Programs this small never reach these parts unaided, so the parts are made to go first."""
    start = search.SatSearch.__init__

    def lp_first(self, *args, **options):
        start(self, *args, **options)
        self._lp_first = True

    monkeypatch.setattr(search.SatSearch, "__init__", lp_first)
    monkeypatch.setattr(import_module("pysolve.sat.minimise"), "_LARGE", 0)
    monkeypatch.setattr(search, "_LOOP_DISCOUNT", 1)
    monkeypatch.setattr(clauses, "_NODES_PER_TERM", 0)
    seeds = range(programs // 2)
    assert sum(conforms(random_program(seed), "sat") for seed in seeds) > len(seeds) / 2


def atoms_of(export):
    lines = [line.split(" ", 3) for line in export.splitlines() if line.startswith("c atom ")]
    return {int(variable): text for _, _, variable, text in lines}


def models_of(export):
    """The solutions that a fresh solver finds in a CNF file."""
    names, found = atoms_of(export), set()
    assert " ".join(["c p show", *map(str, names), "0"]) in export.splitlines()
    with Solver(name="m22", bootstrap_with=CNF(from_string=export).clauses) as solver:
        while solver.solve():
            true = set(solver.get_model())
            found.add(frozenset(text for variable, text in names.items() if variable in true))
            solver.add_clause([-variable if variable in true else variable for variable in names])
    return found


def optimum_of(export):
    with RC2(WCNF(from_string=export)) as solver:
        model = solver.compute()
    return (
        None if model is None else frozenset(text for variable, text in atoms_of(export).items() if variable in model)
    )


def test_exports_match_clingo(programs):
    exported = 0
    for seed in range(programs // 2):
        text = random_program(seed)
        instance = pysolve.parse(text, format="facts")
        try:
            cnf, wcnf = pysolve.export(instance, "cnf"), pysolve.export(instance, "wcnf")
        except pysolve.Declined:
            continue
        plain = "\n".join(line for line in text.splitlines() if not line.startswith(("#minimize", "#maximize", ":~")))
        assert models_of(cnf) == by_clingo(plain)[1], text
        assert optimum_of(wcnf) in (by_clingo(text)[1] or {None}), text
        exported += 1
    assert exported > 0.8 * (programs // 2)
