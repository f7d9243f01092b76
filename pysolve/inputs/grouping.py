"""Decide which of several files go together. docs/commands.md states the rule for users."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from pysolve.errors import InputError, printable
from pysolve.inputs.outline import Outline
from pysolve.syntax.predicates import name_of

_MAX_RUNS = 100_000
_MOST_NAMES = 3


class FileGroup(NamedTuple):
    """The files of one instance, by their places among all the files."""

    own: tuple[int, ...]
    """The files that set it apart from the other runs, and give it its name."""
    shared: tuple[int, ...] = ()

    @property
    def files(self) -> list[int]:
        return sorted(self.own + self.shared)


def group(outlines: Sequence[Outline]) -> list[FileGroup]:
    """Group the files into runs, one for each instance, in the order of their files."""
    files = _Files(outlines)
    runs = files.runs()
    broken = files.of_kind("unreadable")
    parts = tuple(place for place in broken if files.belongs_to_program(place, runs))
    if parts:  # Without one of its parts the program would be another, so it must fail as a whole.
        runs = [run._replace(shared=run.shared + parts) for run in runs]
    runs += [FileGroup((place,)) for place in files.of_kind("ground") + broken if place not in parts]
    return sorted(runs)


def describe(runs: Sequence[FileGroup], outlines: Sequence[Outline], names: Sequence[str]) -> str | None:
    """Say how the files were grouped, and which option groups them otherwise. Return None for a plain batch."""
    if _is_plain_batch(runs, outlines):
        return None

    def listed(places: set[int]) -> str:
        chosen = [printable(names[place]) for place in sorted(places)]
        if len(chosen) > _MOST_NAMES + 1:
            chosen[_MOST_NAMES:] = [f"{len(chosen) - _MOST_NAMES} more"]
        return chosen[0] if len(chosen) == 1 else f"{', '.join(chosen[:-1])} and {chosen[-1]}"

    joined = [run for run in runs if len(run.files) > 1]
    if not joined:
        return "each file is run alone; --together joins them into one program, as clingo does"
    if len(runs) == 1:
        return f"{listed(set(runs[0].files))} are joined into one program, as in clingo; --each runs each file alone"
    own = {place for run in joined for place in run.own}
    shared = {place for run in joined for place in run.shared}
    how = f"with {listed(shared)}" if shared else "in every combination"
    verb = "is run" if len(own) == 1 else "are each run"
    return f"{listed(own)} {verb} {how}; --together joins all the files, and --each runs each alone"


def _is_plain_batch(runs: Sequence[FileGroup], outlines: Sequence[Outline]) -> bool:
    """Whether each run is an instance of a known puzzle under its own rules, or could not be joined anyway."""
    return all(_is_plain([outlines[place] for place in run.files]) for run in runs)


def _is_plain(files: Sequence[Outline]) -> bool:
    kinds = sorted(file.kind for file in files)
    if kinds in (["ground"], ["unreadable"]):
        return True
    of_one_puzzle = bool(set.intersection(*(set(file.puzzles) for file in files)))
    return of_one_puzzle and kinds in (["instance"], ["facts"], ["instance", "rules"])


class _Files:
    def __init__(self, outlines: Sequence[Outline]) -> None:
        self.outlines = outlines
        self.instances, self.rules, self.facts = map(self.of_kind, ("instance", "rules", "facts"))

    def of_kind(self, kind: str) -> list[int]:
        return [place for place, outline in enumerate(self.outlines) if outline.kind == kind]

    def runs(self) -> list[FileGroup]:
        """Group the clingo files and boards that could be read into runs."""
        further = self.further_instances()
        instances = self.instances + further
        facts = sorted(set(self.facts) - set(further))
        if instances and self.rules and self.rules_are_encoding_of(instances):
            choices, shared = self.alternatives(facts, self.rules)
            return _combinations([instances, *choices], shared)
        alone = [FileGroup((place,)) for place in instances]
        if not facts and not self.rules:
            return alone
        return alone + self.program_runs(facts)

    def further_instances(self) -> list[int]:
        """Find the facts files that count as instances, though they name no puzzle.

        Beside files of rules, those share a name or a puzzle with an instance. Without rules, they fit a known puzzle.
        """
        names = frozenset[str]().union(*(self.outlines[place].names for place in self.instances))
        puzzles = {puzzle for place in self.instances for puzzle in self.outlines[place].puzzles}

        def is_instance(outline: Outline) -> bool:
            if not self.rules:
                return bool(outline.puzzles)
            return not puzzles.isdisjoint(outline.puzzles) or not names.isdisjoint(map(name_of, outline.gives))

        return [place for place in self.facts if is_instance(self.outlines[place])]

    def rules_are_encoding_of(self, instances: Sequence[int]) -> bool:
        """Whether the files of rules are the instances' encoding, rather than complete programs to be run alone."""
        names = frozenset[str]().union(*(self.outlines[place].names for place in instances))
        given = frozenset[str]().union(*(self.outlines[place].gives for place in self.rules + self.facts))
        for outline in (self.outlines[place] for place in self.rules):
            lacks_a_predicate = any("/" in need for need in outline.needs - given)
            shares_a_name = not names.isdisjoint(map(name_of, outline.gives | outline.needs))
            if lacks_a_predicate or shares_a_name or not outline.gives:
                return True
        return False

    def program_runs(self, facts: Sequence[int]) -> list[FileGroup]:
        """Group the files of rules with the given facts files, into one run for each choice of alternatives."""
        choices, shared = self.alternatives(facts, self.rules)
        programs = [place for place in shared if place in self.rules]
        if len(programs) > 1 and all(map(self.is_standalone, programs)):
            choices.insert(0, programs)
            shared = [place for place in shared if place not in programs]
        if not choices:  # One program, named after its facts if it has any.
            first = next((place for place in shared if self.outlines[place].is_data), shared[0])
            choices = [[first]]
            shared.remove(first)
        return _combinations(choices, shared)

    def is_standalone(self, place: int) -> bool:
        """Whether the file defines something, and reads nothing that only another defines."""
        own = self.outlines[place]
        return bool(own.gives) and all(own.needs.isdisjoint(self.outlines[at].gives) for at in self.rules + self.facts)

    def alternatives(self, facts: Sequence[int], rules: Sequence[int]) -> tuple[list[list[int]], list[int]]:
        """Return the groups of files of which each run takes one, and the files that every run takes.

        Facts files are alternatives if they give some predicate or constant in common. A file that derives its facts
        by rules is an alternative only to files that give exactly the same predicates and constants.
        """
        groups: list[tuple[frozenset[str], list[int]]] = []
        for place in facts:
            gives, members = self.outlines[place].gives, [place]
            for other in [entry for entry in groups if entry[0] & gives]:
                groups.remove(other)
                gives, members = gives | other[0], other[1] + members
            groups.append((gives, members))
        for place in rules:
            outline = self.outlines[place]
            same_predicates = (members for gives, members in groups if gives == outline.gives)
            if outline.is_data and (found := next(same_predicates, None)):
                found.append(place)
            else:
                groups.append((outline.gives if outline.is_data else frozenset(), [place]))
        choices = sorted(sorted(members) for _, members in groups if len(members) > 1)
        return choices, sorted(members[0] for _, members in groups if len(members) == 1)

    def belongs_to_program(self, place: int, runs: Sequence[FileGroup]) -> bool:
        """Whether a file that cannot be read seems to belong to the others' program, and not to a row of its own."""
        broken = self.outlines[place]
        if not runs:
            return False
        if not broken.is_data:
            return bool(self.instances or self.facts) or len(runs) == 1 or any(run.shared for run in runs)
        if self.instances or len(runs) > 1 or not self.rules:
            return False
        return all(broken.names.isdisjoint(map(name_of, self.outlines[other].gives)) for other in self.facts)


def _combinations(choices: Sequence[Sequence[int]], shared: Sequence[int]) -> list[FileGroup]:
    if len(choices) > 1 and prod(map(len, choices)) > _MAX_RUNS:
        raise InputError(f"these files combine into more than {_MAX_RUNS:,} runs", hint="give --together or --each")
    return [FileGroup(own, tuple(shared)) for own in product(*choices)]
