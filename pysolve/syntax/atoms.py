"""Ground atoms as text, and as a name with arguments."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

Term = int | str
"""A number, or any other term as clingo prints it."""
Args = tuple[Term, ...]
Facts = Mapping[str, Sequence[Args]]
"""The arguments of an instance's facts, by predicate. A predicate with no fact has no key."""
Atoms = frozenset[str]
"""A set of atoms, such as a solution's, each as clingo prints it."""

_MANY = 4096
_NUMERIC = re.compile(r"(\w+)\(([0-9]+(?:,[0-9]+)*)\)")
_NAME = re.compile(r"-?_*[a-z][\w']*")
_PIECE = re.compile(r'"(?:[^\\"]|\\.)*"|[(),]')
_DIGITS = re.compile(r"([0-9]+)")
_INTEGER = re.compile(r"-?[0-9]+")


class JoinedAtoms(NamedTuple):
    """Very many atoms as the lines of one text, which passes between processes far sooner than a set of them."""

    text: str
    """clingo writes no line break within an atom."""


def as_set(atoms: Atoms | JoinedAtoms) -> Atoms:
    """Return the atoms as a set."""
    if isinstance(atoms, JoinedAtoms):
        return frozenset(atoms.text.split("\n"))
    return atoms


def atom(name: str, args: Iterable[Term]) -> str:
    """Write the atom with this name and these arguments."""
    inside = ",".join(map(str, args))
    return f"{name}({inside})" if inside else name


@lru_cache(maxsize=_MANY)
def split(text: str) -> tuple[str, Args]:
    """Split an atom into its name and arguments. The name is empty for a number, a string or a tuple."""
    if flat := _NUMERIC.fullmatch(text):
        return flat[1], tuple(map(int, flat[2].split(",")))
    name = _NAME.match(text)
    if not name:
        return "", (_term(text),)
    args, depth, start = [], 0, name.end() + 1
    for piece in _PIECE.finditer(text):
        depth += (piece[0] == "(") - (piece[0] == ")")
        if (piece[0], depth) in ((",", 1), (")", 0)):
            args.append(_term(text[start : piece.start()]))
            start = piece.end()
    return name[0], tuple(args)


def signature(text: str) -> str:
    """Return an atom's `name/arity`."""
    name, args = split(text)
    return f"{name}/{len(args)}"


def by_name(atoms: Iterable[str]) -> dict[str, list[Args]]:
    """Group the arguments of atoms by predicate name, in the form of `Facts`."""
    grouped: dict[str, list[Args]] = {}
    for name, args in map(split, atoms):
        grouped.setdefault(name, []).append(args)
    return grouped


def fact_atoms(facts: Facts) -> list[str]:
    """Write each of the facts as an atom."""
    return [atom(name, args) for name, rows in facts.items() for args in rows]


def in_order(atoms: Iterable[str]) -> list[str]:
    """Sort atoms as a reader expects, with 2 before 10."""
    atoms = list(atoms)
    if len(atoms) < _MANY:
        return sorted(atoms, key=_sort_key)
    return [atom for batch in _sorted_batches(atoms) for atom in batch]


def joined_in_order(atoms: Collection[str]) -> str:
    """Write atoms on one line, `in_order`."""
    if len(atoms) < _MANY:
        return " ".join(sorted(atoms, key=_sort_key))
    return " ".join(map(" ".join, _sorted_batches(atoms)))


def _sorted_batches(atoms: Iterable[str]) -> Iterator[list[str]]:
    """Sort very many atoms, of which only a batch is held at a time. The rest are kept as their padded bytes."""
    keys: list[bytes] = []
    unread = iter(atoms)
    while batch := list(islice(unread, _MANY)):
        keys += _padded("\n".join(batch)).encode().split(b"\n")
    keys.sort(reverse=True)  # So that the first can be dropped from the list's end.
    while keys:
        yield _unpadded(b"\n".join(reversed(keys[-_MANY:]))).decode().split("\n")
        del keys[-_MANY:]


def _padded(text: str) -> str:
    """Bring each number to the same width, so that a shorter one sorts first. No atom has a NUL, which is the filler.

    A 0 goes in front, so that a number still sorts as a digit does among the other characters.
    """
    pieces = _DIGITS.split(text)
    pieces[1::2] = ["0\0" + digits.rjust(10, "\0") for digits in pieces[1::2]]
    return "".join(pieces)


def _unpadded(padded: bytes) -> bytes:
    return padded.replace(b"0\0", b"").translate(None, b"\0")


_sort_key = lru_cache(maxsize=_MANY)(_padded)


def unquote(term: Term) -> str:
    """Write a term as text for a reader: a string loses its quotes."""
    text = str(term)
    if not text.startswith('"'):
        return text
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] == "n" else escape[1], text[1:-1])


def decimal(number: int) -> str:
    """Write a number of any size in decimal. `str` refuses more than 4,300 digits."""
    if number.bit_length() < 2000:
        return str(number)
    from flint import fmpz

    return str(fmpz(number))


def _term(text: str) -> Term:
    return int(text) if _INTEGER.fullmatch(text) else text
