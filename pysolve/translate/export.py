"""The export of a ground program as CNF, WCNF, aspif or clingo's own syntax."""

from collections.abc import Iterator

from pysolve.errors import Declined
from pysolve.ground.grounding import Grounding
from pysolve.ground.program import Program
from pysolve.syntax.atoms import in_order
from pysolve.translate.clauses import Encoder
from pysolve.translate.formula import Formula
from pysolve.translate.loops import encode_ranks
from pysolve.translate.pipeline import formula_for
from pysolve.translate.readable import readable


def exported(program: Program, format: str) -> str:
    """Ground the program, and return the text of its file in this format."""
    program.refuse_steps()
    if format in ("cnf", "wcnf"):
        return "\n".join([*dimacs(formula_for(program), weighted=format == "wcnf"), ""])
    if program.ground and program.ground.has_large_weights():
        raise Declined(f"its weights do not fit clingo's 32 bits, so it cannot be written as {format}")
    if format == "aspif":
        return Grounding(program).aspif().decode()
    return "\n".join([*readable(program), ""])


def dimacs(formula: Formula, *, weighted: bool) -> Iterator[str]:
    """Yield the lines of a CNF or WCNF file. Its models, projected on the shown atoms, are exactly the solutions."""
    encoder = Encoder(formula)
    encode_ranks(formula, encoder)
    variables = _own_variables(formula, encoder)
    if not weighted:
        yield f"p cnf {encoder.top} {len(encoder.clauses)}"
    yield from (f"c atom {variable} {text}" for text, variable in variables.items())
    yield " ".join(["c p show", *map(str, variables.values()), "0"])
    if weighted:
        yield from _soft_clauses(formula)
    elif formula.objective:
        yield "c the objective is left out; the WCNF export has it"
    start = "h " if weighted else ""
    yield from (start + " ".join([*map(str, clause), "0"]) for clause in encoder.clauses)


def _own_variables(formula: Formula, encoder: Encoder) -> dict[str, int]:
    """Give each shown atom a variable of its own, so that a reader can decode a model by a plain look-up."""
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
    """Yield the objective as soft clauses, weighted so that one unit on a level outweighs all the levels below it."""
    factor = 1
    weights: list[int] = []
    for place, level in reversed(list(enumerate(formula.objective, 1))):
        yield f"c level {place} has factor {factor} and offset {level.offset}"
        for literal, weight in level.terms():
            weights.append(weight * level.unit * factor)
            yield f"{weights[-1]} {-literal} 0"
        factor *= level.unit * sum(level.weights) + 1
    if max(weights, default=0) >= 2**63 or sum(weights) >= 2**64 - 1:
        raise Declined(
            "merged into one, its priorities need larger weights than WCNF allows (each below 2^63, and their sum"
            " below 2^64 - 1); aspif keeps them apart"
        )
