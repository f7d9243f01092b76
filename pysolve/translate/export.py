"""DIMACS CNF and WCNF."""

from collections.abc import Iterator

from pysolve.program.atoms import in_order
from pysolve.translate.clauses import Encoder
from pysolve.translate.formula import Formula
from pysolve.translate.loops import encode_ranks


def dimacs(formula: Formula, *, weighted: bool) -> Iterator[str]:
    """The lines of a file whose models, projected on the shown atoms, are exactly the solutions."""
    encoder = Encoder(formula)
    encode_ranks(formula, encoder)
    variables = _own_variables(formula, encoder)
    if not weighted:
        yield f"p cnf {encoder.top} {len(encoder.clauses)}"
    yield from (f"c atom {variable} {text}" for text, variable in variables.items())
    yield " ".join(["c p show", *map(str, variables.values()), "0"])
    soft = list(_soft_clauses(formula))
    if weighted:
        yield from soft
    elif formula.objective:
        yield "c the objective is left out; the WCNF export has it"
    start = "h " if weighted else ""
    yield from (start + " ".join([*map(str, clause), "0"]) for clause in encoder.clauses)


def _own_variables(formula: Formula, encoder: Encoder) -> dict[str, int]:
    """One variable for each shown atom, so that a reader can decode a model by a plain look-up."""
    variables: dict[str, int] = {}
    used = set()
    for text in in_order(formula.shown):
        variable = literal = formula.shown[text]
        if literal < 0 or literal in used:
            variable = encoder.new_variable()
            encoder.clauses += [[-variable, literal], [variable, -literal]]
        used.add(variable)
        variables[text] = variable
    if [] in encoder.clauses:  # Not every reader takes an empty clause.
        encoder.clauses = [[formula.true], [-formula.true]]
    return variables


def _soft_clauses(formula: Formula) -> Iterator[str]:
    """All priorities in one weight: a step on one level outweighs all the levels below it."""
    factor = 1
    for place, level in reversed(list(enumerate(formula.objective, 1))):
        total = level.unit * sum(level.weights)
        yield f"c level {place} has factor {factor} and offset {level.offset}"
        yield from (f"{weight * level.unit * factor} {-literal} 0" for literal, weight in level.terms())
        factor *= total + 1
