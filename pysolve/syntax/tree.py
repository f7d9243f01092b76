"""One statement as clingo's syntax tree, and the predicates in it."""

import re
from collections.abc import Iterable, Iterator

from clingo import SymbolType
from clingo.ast import AST, AggregateFunction, ASTType, ComparisonOperator, Sign, Transformer, parse_string

_CHOICES = (ASTType.Aggregate, ASTType.HeadAggregate, ASTType.Disjunction)
_AGGREGATES = (ASTType.Aggregate, ASTType.BodyAggregate)
_HOLDING_ATOMS = ("head", "body", "atom", "literal", "condition", "elements")
"""The children of a node that can have an atom below them. The others are terms."""

Signatures = tuple[str, ...]


def parse(text: str) -> list[AST]:
    """Parse a statement into nodes, or none if it has a syntax error. `#minimize` has a node for each element."""
    nodes: list[AST] = []
    try:
        parse_string(text, nodes.append, logger=lambda *_: None)
    except RuntimeError:
        return []
    return nodes[1:]  # The first is `#program base.`


def is_aggregate(literal: AST) -> bool:
    return literal.ast_type == ASTType.Literal and literal.atom.ast_type in _AGGREGATES


def children(node: AST) -> Iterator[AST]:
    """Yield the nodes right below a node."""
    for key in node.child_keys:
        child = getattr(node, key)
        yield from [child] if isinstance(child, AST) else child or ()


def positive_atom(literal: AST) -> tuple[AST, bool] | None:
    """Return the function term of an atom without `not`, and whether it is free of classical negation too."""
    if literal.ast_type != ASTType.Literal or literal.sign != Sign.NoSign:
        return None
    if literal.atom.ast_type != ASTType.SymbolicAtom:
        return None
    symbol = literal.atom.symbol
    is_negated = symbol.ast_type == ASTType.UnaryOperation
    function = symbol.argument if is_negated else symbol
    return (function, not is_negated) if function.ast_type == ASTType.Function else None


def equated(literal: AST) -> tuple[AST, AST] | None:
    """Return the two sides of a literal that is one equation."""
    if literal.ast_type != ASTType.Literal or literal.sign != Sign.NoSign:
        return None
    atom = literal.atom
    if atom.ast_type != ASTType.Comparison or [guard.comparison for guard in atom.guards] != [ComparisonOperator.Equal]:
        return None
    return atom.term, atom.guards[0].term


def assigned_count(literal: AST) -> tuple[str, list[AST]] | None:
    """Return the variable and the elements of a literal such as `N = #count { ... }` or `{ ... } = N`."""
    if not is_aggregate(literal) or literal.sign != Sign.NoSign:
        return None
    aggregate = literal.atom
    if aggregate.ast_type == ASTType.BodyAggregate and aggregate.function != AggregateFunction.Count:
        return None
    for guard in (aggregate.left_guard, aggregate.right_guard):
        if guard and guard.comparison == ComparisonOperator.Equal and guard.term.ast_type == ASTType.Variable:
            return guard.term.name, list(aggregate.elements)
    return None


def variables_in(text: str) -> list[str]:
    """List the variables in the text, each once and in order of appearance."""
    code = re.sub(r'"(?:[^\\"]|\\.)*"', "", text)
    return list(dict.fromkeys(re.findall(r"(?<![\w'])_*[A-Z][\w']*", code)))


def global_variables(body: Iterable[AST]) -> list[str]:
    """List the variables of a rule's body that are not local to an aggregate or a condition."""
    texts = []
    for literal in body:
        if is_aggregate(literal):
            texts.append(str(literal.atom.update(elements=[])))
        elif literal.ast_type == ASTType.Literal and literal.atom.ast_type != ASTType.TheoryAtom:
            texts.append(str(literal))
    return variables_in(" ".join(texts))


def calls_in(text: str) -> list[str]:
    """List the names of the @-functions that the statement calls."""
    names = []

    class Calls(Transformer):
        def visit_Function(self, node: AST) -> AST:
            if node.external:
                names.append(node.name)
            return node.update(**self.visit_children(node))

    for node in parse(text):
        Calls().visit(node)
    return names


def predicates_in(text: str) -> tuple[Signatures, Signatures, Signatures, bool]:
    """Return the predicates that the statement defines, reads and shows as terms, and whether it chooses."""
    defined: list[str] = []
    read: list[str] = []
    shown: list[str] = []
    chooses = False
    for node in parse(text):
        read += _atoms_below(node)
        if node.ast_type == ASTType.Rule:
            defined += _derived_by(node.head)
            chooses = node.head.ast_type in _CHOICES
        elif node.ast_type == ASTType.External:
            defined += _signatures(node.atom.symbol)
        elif node.ast_type == ASTType.TheoryDefinition:
            defined += [f"&{atom.name}" for atom in node.atoms]
        elif node.ast_type == ASTType.ShowTerm:
            shown += _signatures(node.term)
    for signature in defined:
        if signature in read:
            read.remove(signature)  # That was the head itself.
    return tuple(defined), tuple(read), tuple(shown), chooses


def _derived_by(head: AST) -> Iterator[str]:
    if head.ast_type == ASTType.Literal:
        literals = [head]
    elif head.ast_type == ASTType.HeadAggregate:
        literals = [element.condition.literal for element in head.elements]
    elif head.ast_type in _CHOICES:
        literals = [element.literal for element in head.elements]
    else:
        return
    for literal in literals:
        if literal.sign == Sign.NoSign and literal.atom.ast_type == ASTType.SymbolicAtom:
            yield from _signatures(literal.atom.symbol)


def _atoms_below(node: AST) -> Iterator[str]:
    kind = node.ast_type
    if kind == ASTType.SymbolicAtom:
        yield from _signatures(node.symbol)
        return
    if kind == ASTType.TheoryAtom:
        yield from (f"&{signature.partition('/')[0]}" for signature in _signatures(node.term))
    for key in node.child_keys:
        if key in _HOLDING_ATOMS:
            child = getattr(node, key)
            for below in [child] if isinstance(child, AST) else child:
                yield from _atoms_below(below)


def _signatures(term: AST) -> Iterator[str]:
    """Yield the `name/arity` of each atom that a term stands for. `-p` counts as `p`."""
    if term.ast_type == ASTType.Pool:
        for member in term.arguments:
            yield from _signatures(member)
    elif term.ast_type == ASTType.UnaryOperation:
        yield from _signatures(term.argument)
    elif term.ast_type == ASTType.Function and term.name:
        yield f"{term.name}/{len(term.arguments)}"
    elif term.ast_type == ASTType.SymbolicTerm and term.symbol.type == SymbolType.Function and term.symbol.name:
        yield f"{term.symbol.name}/{len(term.symbol.arguments)}"
