"""Find the order among the thresholds of one sum.

`N = #count { ... }` grounds to an atom for each threshold: one for "at least 1", one for "at least 2", and so on. Each
has a sum of its own, and clasp does not see that "at least 3" implies "at least 2" until a search has shown it.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from pysolve.ground.decisions import guessed_atoms
from pysolve.ground.program import EXTERNAL, THEORY, has_line

_WEIGHT_RULE = rb"\n1 0 1 ([0-9]+) 1 (-?[0-9]+) (.*)"
"""A rule with one head atom and a weight body. The groups are the atom, the threshold and the weighted literals."""
_SINGLE_HEAD = rb"\n1 0 1 (%s) "
"""The start of a rule with one head atom, given a pattern for that atom."""
_FEWEST_THRESHOLDS = 3
"""A sum with two thresholds is a mere range, as in `1 { ... } 1`."""


def implied_thresholds(aspif: bytes) -> list[tuple[int, int]]:
    """List pairs of atoms of which the first implies the second, since it needs more of the same sum."""
    thresholds_of = defaultdict(list)
    for atom, threshold, terms in re.findall(_WEIGHT_RULE, aspif):
        thresholds_of[terms].append((int(threshold), int(atom)))
    pairs: list[tuple[int, int]] = []
    for thresholds in thresholds_of.values():
        if len(thresholds) >= _FEWEST_THRESHOLDS:
            pairs += pairwise(atom for _, atom in sorted(thresholds, reverse=True))
    if not pairs or has_line(aspif, EXTERNAL, THEORY):  # Such an atom can be true without any rule.
        return []
    heads = re.findall(_SINGLE_HEAD % _numbers_like([higher for higher, _ in pairs]), aspif)
    rules_of = Counter(map(int, heads)) + Counter(guessed_atoms(aspif))
    return [(higher, lower) for higher, lower in pairs if rules_of[higher] == 1]


def _numbers_like(numbers: list[int]) -> bytes:
    """Make a short pattern that matches all these numbers, and some others: `[4][12][57]` for 415 and 427.

    Thresholds have atoms that lie close together, so this passes over nearly all of a program's millions of rules.
    """
    of_length = defaultdict(list)
    for number in numbers:
        text = b"%d" % number
        of_length[len(text)].append(text)
    patterns = []
    for texts in of_length.values():
        places = zip(*texts, strict=True)
        patterns.append(b"".join(b"[%s]" % bytes(sorted(set(digits))) for digits in places))
    return b"|".join(patterns)
