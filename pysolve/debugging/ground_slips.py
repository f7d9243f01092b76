"""The slips that grounding shows: rules without an instance, and tuples that make different instances count once."""

from collections.abc import Container, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

import clingo
from clingo import Symbol
from clingo.ast import Sign

from pysolve.debugging.near import near_facts
from pysolve.debugging.rules import MADE, Literal, Rule, as_tuple, atoms_in, signature_of
from pysolve.debugging.source import SourceIndex
from pysolve.debugging.world import Binding, Stop, World, rule_text, texts, with_values, written
from pysolve.errors import InputError, excerpt
from pysolve.ground.grounder import Grounder
from pysolve.ground.program import Program
from pysolve.syntax.atoms import atom
from pysolve.syntax.statements import Statement
from pysolve.syntax.tree import variables_in

_MOST_PAIRS, _CONFLICTS = 20, 2_000
"""How many pairs of instances are tried for whether both can hold, and for how long."""
_HOLDS = "_pysolve_holds"
_ANY_AT_ALL = frozenset({("=", "0"), ("!=", "0"), (">", "0"), ("<=", "0"), (">=", "1"), ("<", "1")})
"""The guards that ask only whether a count has any member, which merging does not change."""

Pair = tuple[Binding, Binding]


def dead_rules(source: SourceIndex, world: World, blamed: Container[tuple[str, int]]) -> Iterator[InputError]:
    """Report each statement without a ground instance, unless that only follows from another slip or is meant."""
    statements = [each for each in source.program.statements if source.rules_in(each)]
    alive = world.name()
    world.add(
        rule_text(alive, [str(number)], texts(rule.body))
        for number, statement in enumerate(statements)
        for rule in source.rules_in(statement)
    )
    living = {number.number for (number,) in world.rows(alive)}
    for number, statement in enumerate(statements):
        rule = source.rules_in(statement)[0]
        if number in living or (statement.file, statement.line) in blamed or _is_a_check(rule, source):
            continue
        if not _reads_nothing(rule, world) and (stop := _stop_of(rule, world)):
            yield statement.error("this rule has no instance on these facts", _cause(stop, source))


def _stop_of(rule: Rule, world: World) -> Stop | None:
    """Find the literal that leaves a rule without an instance.

    A `not` or a bound that the facts decide is no such literal: the rule has instances, and they do not apply.
    """
    plain = [each for each in rule.body if not each.function and each.sign != Sign.Negation]
    stop = world.farthest_stop(rule.body)
    if stop and stop.literal.function not in (None, ":"):
        bound = {name for each in plain if each.is_positive_atom for name in each.variables}
        context = [each for each in plain if each.variables <= bound]
        stops = [world.farthest_stop([*context, *each.condition]) for each in stop.literal.elements]
        return stops[0] if stops and all(stops) else None
    return stop if stop and stop.literal in plain else None


def _is_a_check(rule: Rule, source: SourceIndex) -> bool:
    """Whether the rule is a constraint on the facts alone, which is meant to have no instance."""
    read = (signature_of(each.atom) for each in atoms_in(rule.body) if each.atom is not None)
    return rule.kind == "constraint" and all(map(source.is_settled, read))


def _reads_nothing(rule: Rule, world: World) -> bool:
    """Whether the rule needs a predicate that has no atom at all. The cause then lies with that predicate."""
    for literal in rule.body:
        if literal.atom is not None and literal.sign != Sign.Negation:
            name, _, arity = signature_of(literal.atom).partition("/")
            if next(world.select([], [atom(name, "_" * int(arity))]), None) is None:
                return True
    return False


def _cause(stop: Stop, source: SourceIndex) -> str:
    literal = excerpt(with_values(stop.literal.text, {}), 100)
    values = {name: its for name, its in stop.binding.items() if name in stop.literal.variables}
    where = f", as with {_values(values)}" if _values(values) else ""
    if stop.atom is None or stop.literal.sign == Sign.Negation:
        return f"{literal} always fails{where}"
    near = near_facts(stop.atom, source.facts_of(signature_of(stop.literal.atom)) if stop.literal.atom else ())
    return f"nothing matches {literal}{where}" + (f", though there is {near[0]}" if near else "")


def _values(binding: Binding) -> str:
    return ", ".join(f"{name}={written(value)}" for name, value in binding.items() if not name.startswith(MADE))


class _Counted(NamedTuple):
    """A tuple that is added up or counted, and the condition under which it is."""

    statement: Statement
    terms: Sequence[str]
    weighing: int
    """How many of the first terms say what it weighs, and not what it is."""
    condition: Sequence[Literal]
    context: Sequence[Literal] = ()
    """The rest of the rule's body, each instance of which has an aggregate of its own."""


def merged_tuples(source: SourceIndex, world: World) -> Iterator[InputError]:
    """Report each tuple that has only a weight, where two instances with equal weights can hold and so count once."""
    for counted in (each for statement in source.program.statements for each in _counted_in(statement, source)):
        outer = sorted(frozenset[str]().union(*(each.variables for each in counted.context)))
        naming = set(variables_in(" ".join(counted.terms[counted.weighing :]))).difference(outer)
        inner = {name for each in counted.condition for name in each.variables}.difference(outer)
        lost = sorted(inner.difference(variables_in(" ".join(counted.terms))))
        if naming or not lost:
            continue
        body = texts([*counted.context, *counted.condition])
        instances: dict[Symbol, list[Binding]] = {}
        variables = [*outer, *sorted(inner)]
        for key, *values in world.select([as_tuple([*outer, *counted.terms]), *variables], body):
            instances.setdefault(key, []).append(dict(zip(variables, values, strict=True)))
        pairs = list(islice((pair for its in instances.values() for pair in combinations(its, 2)), _MOST_PAIRS))
        if pairs and (pair := _first_together(source.program, body, pairs)):
            yield _merged(counted, lost, pair)


def _counted_in(statement: Statement, source: SourceIndex) -> Iterator[_Counted]:
    for rule in source.rules_in(statement) if "{" in statement.code or ":~" in statement.code else ():
        if rule.kind == "cost":
            yield _Counted(statement, rule.terms, 2, rule.body)
        context = [each for each in rule.body if not each.function]
        needed = {
            name for each in rule.body for name in each.variables if name in variables_in(each.text.partition("{")[2])
        }
        if not needed <= {name for each in context if each.is_positive_atom for name in each.variables}:
            continue
        context = [each for each in context if each.is_positive_atom]
        for aggregate in (each for each in rule.body if each.function in ("#sum", "#sum+", "#count")):
            if aggregate.function == "#count" and _ANY_AT_ALL.issuperset(aggregate.guards):
                continue
            weighing = int(aggregate.function != "#count")
            yield from (
                _Counted(statement, each.terms, weighing, each.condition, context) for each in aggregate.elements
            )


def _merged(counted: _Counted, lost: Sequence[str], pair: Pair) -> InputError:
    differing = [name for name in lost if pair[0][name] != pair[1][name]]
    named = [name for name in differing if not name.startswith(MADE)]
    one, other = (_values({name: each[name] for name in named}) for each in pair)
    which = f"the instances with {one} and with {other}" if named else "instances that differ in a _"
    hint = f"add {','.join(name for name in lost if name[0] != '_')} to it" if named else "name that, and add it"
    return counted.statement.error(f"{which} have the same tuple, and so count once", hint)


def _first_together(program: Program, body: Sequence[str], pairs: Sequence[Pair]) -> Pair | None:
    """Return a pair of bindings under which the body may hold twice in one solution, as far as a brief search tells."""
    rules = [
        rule_text(_HOLDS, [str(number), str(side)], [*(f"{name} = {its}" for name, its in binding.items()), *body])
        for number, pair in enumerate(pairs)
        for side, binding in enumerate(pair)
    ]
    statements = [*program.without_objective().statements, *(Statement("", 1, text, text) for text in rules)]
    options = ["--warn=none", "--eq=0", f"--solve-limit={_CONFLICTS}"]
    control = Grounder(statements, program.ground_facts(), program.constants, options, program.functions).ground()
    control.enable_cleanup = False
    if control.solve().unsatisfiable:
        return pairs[0]
    for number, pair in enumerate(pairs):
        both = [(clingo.parse_term(f"{_HOLDS}(({number},{side}))"), True) for side in (0, 1)]
        if not control.solve(both).unsatisfiable:
            return pair
    return None
