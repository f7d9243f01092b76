"""Put into words what `explain` and `why` find."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pysolve.debugging.explain import Explanation
from pysolve.debugging.groups import Group
from pysolve.debugging.tree import Node
from pysolve.debugging.why import Alternative, Why
from pysolve.errors import excerpt
from pysolve.instance import Instance
from pysolve.output.words import cost_text, plural
from pysolve.reasoning.account import Account, reason_lines
from pysolve.syntax.atoms import Term, in_order, signature

_FEW = 4
"""The most instances, facts or values that are listed, where more would be summed up."""
_MOST_LINES = 8
_BRANCHES = {False: ("├─ ", "└─ ", "│  "), True: ("|- ", "`- ", "|  ")}


def of_explanation(instance: Instance, found: Explanation, *, whole: bool = False) -> Account:
    """Make the account of an explanation: the rule instances that clash, and what they rest on."""
    if found.solvable:
        return Account(instance, "There is a solution, so there is nothing to explain.")
    if not found.reasons:
        return Account(instance, "No solution, even with every constraint off: the definitions contradict themselves.")
    lines = list(_constraint_lines(found.groups, whole))
    if whole or not all(reason.rule for reason in found.reasons):  # Named rules speak for themselves.
        lines += _background_lines(found.groups, whole)
    if found.impossible:
        lines.append(f"No rule can derive {found.impossible}. `pysolve why` says what such an atom lacks.")
    headline = f"No solution. {_clash(len(found.reasons), found.minimal)}:"
    return Account(instance, headline, found.reasons, lines=lines)


def _clash(count: int, is_minimal: bool) -> str:
    if count == 1:
        return "This cannot hold"
    if not is_minimal:
        return f"These {count} cannot hold together, and fewer may already clash"
    return f"These {count} cannot hold together, though {'either can alone' if count == 2 else f'any {count - 1} can'}"


def _constraint_lines(groups: Sequence[Group], whole: bool) -> Iterator[str]:
    for group in groups:
        if whole or len(group.reasons) < _FEW:
            yield from (f"  {reason}" for reason in group.reasons)
        elif group.reasons[0].text.startswith(group.text):
            values = "; ".join(f"{name} = {_values(its)}" for name, its in group.values.items())
            yield from (f"  {_place(group)}: {group.text}", f"    {len(group.reasons)} instances, with {values}")
        elif len(lines := list(reason_lines(group.reasons))) > _MOST_LINES and not group.reasons[0].pattern:
            yield from (*lines[:_FEW], f"    and {len(lines) - _FEW} more of this rule, which --all lists")
        else:
            yield from lines


def _background_lines(groups: Sequence[Group], whole: bool) -> Iterator[str]:
    facts = sorted((each for each in groups if each.kind == "fact"), key=lambda each: signature(each.instances[0]))
    if facts:
        yield "The facts behind them:"
    for predicate, members in groupby(facts, lambda each: signature(each.instances[0])):
        lines = list(members)
        atoms = [atom for each in lines for atom in each.instances]
        if whole or len(atoms) <= _FEW:
            yield from (f"  {_place(each)}: {each.text}" for each in lines)
        else:
            yield f"  {_place(lines[0])}: {atoms[0]}. and {len(atoms) - 1} more of {predicate}"
    definitions = [f"  {_place(each)}: {each.text}" for each in groups if each.kind == "definition"]
    if definitions:
        yield from ("The definitions that they read:", *definitions[: None if whole else _MOST_LINES])
    if not whole and len(definitions) > _MOST_LINES:
        yield f"  and {len(definitions) - _MOST_LINES} more, which --all lists"


def _values(values: Sequence[Term]) -> str:
    """List some values, with each run of numbers as an interval."""
    numbers = sorted(each for each in values if isinstance(each, int))
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    words = [word for run in runs for word in ([f"{run[0]}..{run[-1]}"] if len(run) > 2 else map(str, run))]
    words += in_order(each for each in values if isinstance(each, str))
    listed = ", ".join(excerpt(word) for word in words[:_FEW])
    return listed if len(words) <= _FEW else f"{listed}, ... ({len(values)} values)"


def _place(its: Group | Node) -> str:
    return f"{its.file}:{its.line}" if its.line else str(its.file)


def of_why(instance: Instance, found: Why, *, whole: bool = False, ascii: bool = False) -> Account:
    """Make the account of `why`: whether the atom holds, its tree, and what forces it or what else could be."""
    lines: list[str] = []
    if found.tree:
        lines += ["", *_tree_lines(found.tree, _BRANCHES[ascii], whole)]
    if found.reasons:
        verb = "forbid" if found.holds == "never" else "force"
        start = f"What {verb}s it" if found.solvable else f"{_clash(len(found.reasons), found.minimal)}"
        lines += ["", f"{start}:", *_constraint_lines(found.groups, whole)]
    if found.alternative and found.tree:
        lines += ["", *_alternative_lines(found, found.alternative, "Without it" if found.tree.true else "With it")]
    return Account(instance, _verdict(found), lines=lines, draws=False)


def _verdict(found: Why) -> str:
    if not found.solvable:
        nearly = " This is how it stands where few rules are broken:" if found.tree else ""
        return f"There is no solution, so {found.atom} never holds.{nearly}"
    return f"{found.atom} {found.holds} holds." + (" In one solution:" if found.holds == "sometimes" else "")


def _alternative_lines(found: Why, other: Alternative, start: str) -> Iterator[str]:
    if other.cost:
        reach = "the optimal cost is" if other.optimal else "a brief search reaches the cost"
        yield f"{start}, {reach} {cost_text(other.cost)}. This solution costs {cost_text(found.cost)}."
    changes = [
        f"{verb} {', '.join(atoms[:_FEW])}" + (f" and {len(atoms) - _FEW} more" if len(atoms) > _FEW else "")
        for verb, atoms in (("gains", other.gained), ("loses", other.lost))
        if atoms
    ]
    subject = "That solution" if other.cost else f"{start}, a near solution"
    yield f"{subject} {', and '.join(changes) or 'shows the same atoms'}."


def _tree_lines(root: Node, branches: tuple[str, str, str], whole: bool) -> Iterator[str]:
    """Draw a tree. Each node has a line for its atom, and one for its rule if that is more than a fact."""
    middle, last, bar = branches
    told: set[str] = set()
    is_cut = False
    stack: list[tuple[Node | int, str, str]] = [(root, "", "")]
    while stack:
        node, start, indent = stack.pop()
        if isinstance(node, int):
            is_cut = True
            yield f"{start}... {plural(node, 'more reason')}"
            continue
        head = f"{start}{'' if node.true else 'not '}{node.atom}"
        if node.repeated:
            yield f"{head}: see {'above' if node.atom in told else 'below'}"
            continue
        told.add(node.atom)
        below: list[Node | int] = [*node.because, *filter(None, [node.omitted])]
        if node.text in ("", f"{node.atom}."):
            yield f"{head}: {node.how}" + (f" ({_place(node)})" if node.file else "")
        else:
            yield from (f"{head}: {node.how}", f"{indent}{bar if below else '   '}{_place(node)}: {node.text}")
        stack += [(each, indent + last, indent + "   ") for each in below[-1:]]
        stack += [(each, indent + middle, indent + bar) for each in reversed(below[:-1])]
    if is_cut:
        yield f"The tree is cut. {'Ask' if whole else 'Give --all for more, or ask'} about the atom at which it stops."
