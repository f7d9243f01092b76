"""The outcome of `profile` in words."""

import os
from collections.abc import Sequence
from math import log

from pysolve.errors import excerpt, printable
from pysolve.measuring.profile import Profile, RuleSize
from pysolve.output.words import plural, table

_WIDTH = 70
_PREDICATES = 12


def profile_text(profile: Profile, limit: str | None = None) -> str:
    """Format a profile's rules, predicates and totals. `limit` names the one that ended the grounding, if any did."""
    rows = [("rules", "share", "time", "where", "rule")]
    for rule in profile.rules:
        share = f"{rule.ground / max(profile.total, 1):.0%}"
        rows.append((f"{rule.ground:,}", share, f"{rule.seconds:.2f} s", _place(rule), excerpt(rule.text, _WIDTH)))
    paragraphs = [table(rows, right=(0, 1, 2))]
    if profile.at_work:
        where = f"{_place(profile.at_work)}: {excerpt(profile.at_work.text, 200)}"
        return "\n\n".join([*paragraphs, f"Stopped at the {limit}, while grounding {where}"])
    atoms = [(f"{count:,}", printable(name)) for name, count in profile.predicates.items()]
    if len(atoms) > _PREDICATES + 1:
        rest = list(profile.predicates.values())[_PREDICATES:]
        atoms[_PREDICATES:] = [(f"{sum(rest):,}", f"in {len(rest)} more")]
    paragraphs.append(table([("atoms", "predicate"), *atoms], right=(0,)))
    return "\n\n".join(
        [*paragraphs, f"{_counted(profile.total, 'ground rule')} over {_counted(profile.atoms, 'atom')}."]
    )


def growth_text(names: Sequence[str], profiles: Sequence[Profile]) -> str:
    """Tabulate how each rule grows, as a power of the number of atoms, from the smallest instance to the largest."""
    sizes: dict[tuple[str, str], list[int]] = {}
    for column, profile in enumerate(profiles):
        for rule in profile.rules:
            key = ("", rule.text) if rule.text.startswith("facts") else (_place(rule), rule.text)
            sizes.setdefault(key, [0] * len(profiles))[column] += rule.ground
    atoms = [profile.atoms for profile in profiles]
    small, large = atoms.index(min(atoms)), atoms.index(max(atoms))

    def power(counts: list[int]) -> str:
        if not (counts[small] and counts[large] and 0 < atoms[small] < atoms[large]):
            return "-"
        return f"{log(counts[large] / counts[small]) / log(atoms[large] / atoms[small]):.1f}"

    rows = [(*map(printable, names), "growth", "where", "rule")]
    for (place, text), counts in sorted(sizes.items(), key=lambda item: -item[1][large]):
        rows.append((*(f"{count:,}" for count in counts), power(counts), place, excerpt(text, _WIDTH)))
    closing = "Growth is a power of the number of atoms: at 2.0, twice the atoms make four times the rules."
    return f"{table(rows, right=range(len(names) + 1))}\n\n{closing}"


def _counted(number: int, noun: str) -> str:
    return plural(number, noun).replace(str(number), f"{number:,}", 1)


def _place(rule: RuleSize) -> str:
    name = os.path.basename(rule.file)
    return printable(name if rule.line is None else f"{name}:{rule.line}")
