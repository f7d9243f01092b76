"""Rewrite externals, disjunction and `#edge` into normal rules, and drop what no solution depends on, in place."""

from collections import Counter

from pysolve.errors import Declined
from pysolve.ground.aspif import BODY, GroundProgram, Rule, constraint, normal_rule
from pysolve.translate.graph import cycles


def normalise(program: GroundProgram) -> list[list[int]]:
    """Rewrite the program to normal, choice and weight rules. Returns the groups of atoms on positive loops."""
    if program.has_theory:
        raise Declined("theory atoms are not translated; engine asp reads them as plain clingo does")
    for atom, value in program.externals.items():
        if value is not False:
            program.rules.append((value is None, [atom], [], None, 0))
    _drop_unread(program)
    groups = _loops(program)
    if any(not choice and len(head) > 1 for choice, head, *_ in program.rules):
        group_of = {atom: number for number, group in enumerate(groups) for atom in group}
        program.rules = [new for rule in program.rules for new in _shifted(rule, group_of, program)]
        groups = _loops(program)
    return groups


def _drop_unread(program: GroundProgram) -> None:
    """Drop the rules of hidden atoms that nothing reads. They would widen a frontier and weigh on the LP."""
    reads = Counter(program.read_atoms())
    own: dict[int, list[int]] = {}
    for number, (choice, head, _, _, _) in enumerate(program.rules):
        if len(head) == 1:
            own.setdefault(head[0], []).append(number)
        elif not choice:
            reads.update(head)  # Whether a disjunction needs one atom depends on the others.
    unread, dropped = [atom for atom in own if atom not in reads], set()
    while unread:
        program.unread.add(unread[-1])
        for number in own.pop(unread.pop(), ()):
            dropped.add(number)
            for atom in map(abs, program.rules[number][BODY]):
                reads[atom] -= 1
                if not reads[atom]:
                    unread.append(atom)
    program.rules = [rule for number, rule in enumerate(program.rules) if number not in dropped]


def _loops(program: GroundProgram) -> list[list[int]]:
    depends: dict[int, list[int]] = {}
    for _, head, body, _, _ in program.rules:
        if body:
            for atom in head:
                depends.setdefault(atom, []).extend(body)  # Negative literals are no keys, so they lead nowhere.
    return list(cycles(depends))


def replace_edges(program: GroundProgram) -> None:
    """Replace the `#edge` statements by rules that forbid a cycle.

    A graph has no cycle if every node is safe, and a node is safe if all its edges lead to safe nodes.
    """
    safe = {node: program.new_atom() for edge in program.edges for node in edge[:2]}
    passed: dict[int, list[int]] = {node: [] for node in safe}
    for source, target, condition in program.edges:
        present, harmless = program.new_atom(), program.new_atom()
        passed[source].append(harmless)
        program.rules += [
            normal_rule(present, condition),
            normal_rule(harmless, [-present]),
            normal_rule(harmless, [safe[target]]),
        ]
    for node, atom in safe.items():
        program.rules += [normal_rule(atom, passed[node]), constraint([-atom])]
    program.edges = []


def _shifted(rule: Rule, group_of: dict[int, int], program: GroundProgram) -> list[Rule]:
    """Shift a disjunctive rule into normal ones. Raises `Declined` if two of its head atoms lie on one loop.

    `a; b :- B.` becomes `a :- B, not b.` and `b :- B, not a.`
    """
    choice, head, body, weights, bound = rule
    if choice or len(head) < 2:
        return [rule]
    head = list(dict.fromkeys(head))
    groups = [group_of[atom] for atom in head if atom in group_of]
    if len(set(groups)) < len(groups):
        raise Declined(
            "disjunction that is not head-cycle-free is not translated (a recursive aggregate that is"
            " not monotone grounds to it, too); use engine asp"
        )
    holds = program.new_atom()
    return [(False, [holds], body, weights, bound)] + [
        normal_rule(atom, [holds] + [-other for other in head if other != atom]) for atom in head
    ]
