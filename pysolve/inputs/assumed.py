"""Apply `--assume`: set an `#external` atom, and keep the solutions in which the literal holds."""

from collections.abc import Iterable, Iterator, Sequence

from clingo import ast

from pysolve.errors import InputError, excerpt
from pysolve.ground.program import Program
from pysolve.inputs.solutions import GivenSolutions, Move
from pysolve.syntax.atoms import signature, split
from pysolve.syntax.source import Source, scan
from pysolve.syntax.statements import Statement
from pysolve.syntax.tree import parse


def constraints_of(literals: Sequence[str]) -> Source:
    """Make a constraint that enforces each literal. It is harmless where the atom is an external that is set."""
    lines = (f":- {'not ' * move.holds}{move.atom}." for move in _moves(literals))
    return scan("\n".join(lines), "--assume")


def with_externals_set(program: Program, literals: Sequence[str]) -> Program:
    """Give each assumed atom its value in the `#external` statements that declare it."""
    moves = _moves(literals)

    def rewritten(statements: Iterable[Statement]) -> tuple[Statement, ...]:
        return tuple(new for statement in statements for new in _set_in(statement, moves))

    parts = program.incremental_parts and rewritten(program.incremental_parts)
    return program._replace(
        encoding=rewritten(program.encoding), rules=rewritten(program.rules), incremental_parts=parts
    )


def _moves(literals: Sequence[str]) -> list[Move]:
    moves = []
    for literal in literals:
        try:
            (move,) = GivenSolutions((literal,)).moves_for("")[0]
        except ValueError:
            move = None
        if move is None or not split(move.atom)[0]:
            hint = "write one like sick(ann) or 'not sick(ann)', and give --assume again for more"
            raise InputError(f"'{excerpt(literal)}' is not one ground literal", hint=hint)
        moves.append(move)
    return moves


def _set_in(statement: Statement, moves: Sequence[Move]) -> Iterator[Statement]:
    if not statement.code.startswith("#external"):
        yield statement
        return
    for external in (each for node in parse(statement.text) for each in node.unpool()):
        yield from (statement._replace(text=text, code=text) for text in _split_up(external, moves))


def _split_up(external: ast.AST, moves: Sequence[Move]) -> Iterator[str]:
    """Write an `#external` once for each atom that is assumed, and once for all its other atoms."""
    term = external.atom.symbol
    sign = "-" if term.ast_type == ast.ASTType.UnaryOperation else ""
    function = term.argument if sign else term
    variables = [f"_Assumed{place}" for place in range(len(function.arguments))]
    atom = f"{sign}{function.name}({','.join(variables)})"
    body = [*map(str, external.body), *(f"{a} = {b}" for a, b in zip(variables, function.arguments, strict=True))]
    own = [each for each in moves if signature(each.atom) == f"{sign}{function.name}/{len(variables)}"]
    if not own:
        yield str(external)
        return
    for move in own:
        yield f"#external {atom} : {'; '.join([*body, f'{atom} = {move.atom}'])}. [{str(move.holds).lower()}]"
    others = [f"{atom} != {move.atom}" for move in own]
    yield f"#external {atom} : {'; '.join([*body, *others])}. [{external.external_type}]"
