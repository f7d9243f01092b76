"""Full and partial solutions as users write them."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from pysolve.errors import InputError, excerpt
from pysolve.syntax.evaluate import read_fact
from pysolve.syntax.source import scan
from pysolve.syntax.statements import Statement, one_by_one
from pysolve.syntax.text import text_of_file

if TYPE_CHECKING:
    from pysolve.ground.program import Program

_NEGATED = r"(?:not\s|:-)\s*"
_TOKEN = r'"(?:[^\\"]|\\.)*"|\s+|.'


class Move(NamedTuple):
    """An atom that is said to hold, or not to."""

    atom: str
    holds: bool = True

    def __str__(self) -> str:
        return self.atom if self.holds else f"not {self.atom}"


class GivenSolutions(NamedTuple):
    """The solutions that a user proposes: the text of a file, or some atoms. `not ATOM` rules an atom out."""

    content: str | tuple[str, ...] = ()
    file: str = "<solution>"

    @staticmethod
    def of(given: str | Iterable[object]) -> "GivenSolutions":
        """Take a text, or a collection of atoms as strings or symbols."""
        if isinstance(given, str):
            return GivenSolutions(text_of_file(given, "<solution>", may_be_empty=True))
        return GivenSolutions(tuple(sorted(map(str, given)) if isinstance(given, set | frozenset) else map(str, given)))

    def with_grid_as_atoms(self, program: "Program") -> "GivenSolutions":
        """Convert a part-filled grid of the program's board to atoms. Any other content is returned as it is."""
        text = self.content
        if not (isinstance(text, str) and program.declarations.cells and _may_be_grid(text)):
            return self
        from pysolve.inputs.filled_grids import moves_in_grid, predicate_of_cells

        if predicate := predicate_of_cells(program):
            return self._replace(content=tuple(moves_in_grid(program, predicate, text, self.file)))
        if not re.search("[a-z]", text):
            raise InputError("this puzzle's moves do not fill cells, so they make no grid", self.file, 1, "write atoms")
        return self

    def moves_for(self, instance: str) -> list[list[Move]]:
        """Parse the moves of each solution. From the JSON of a batch, only the row of the named instance is read."""
        if isinstance(self.content, str):
            return _read_solutions(self.content, self.file, instance)
        return [_moves(Statement(self.file, 1, text, text) for text in self.content)]


def _may_be_grid(text: str) -> bool:
    code = re.sub("%.*", "", text).strip()
    return bool(code) and not re.search(r"[a-z]\(|\A[\[{]|^Answer:", code, re.M)


def _read_solutions(text: str, file: str, instance: str) -> list[list[Move]]:
    """Parse the solutions in pysolve's JSON, in facts, or in atoms divided by spaces as clingo prints them."""
    if text.lstrip().startswith(("{", "[")):
        return [
            _moves(Statement(file, line, each, each) for each in atoms)
            for line, atoms in _from_json(text, file, instance)
        ]
    if answers := list(re.finditer(r"^Answer: [0-9]+.*\n(.*)", text, re.M)):
        last = answers[-1]
        text = "\n" * text.count("\n", 0, last.start(1)) + last[1]
    text = re.sub(r'("(?:[^\\"\n]|\\.)*")|%(?!\*).*', lambda match: match[1] or "", text)
    if re.search(r"[^.]\.(\s|$)", text):
        return [_moves(s._replace(text=s.text[:-1]) for s in one_by_one(scan(text, file).statements))]
    return [_moves(Statement(file, line, each, each) for line, each in _spaced(text))]


def _moves(statements: Iterable[Statement]) -> list[Move]:
    moves = []
    for statement in statements:
        negated = re.match(_NEGATED, statement.text)
        term = statement.text[negated.end() if negated else 0 :].strip().removesuffix(".")
        try:  # As an argument, any shown term can be read: a number or a tuple too.
            (wrapped,) = scan(f"term({term}).", statement.file).statements
            fact = read_fact(wrapped, {})
        except ValueError:
            fact = None
        if fact is None or any(len(args) != 1 for args in fact[1]):
            raise statement.error(f"'{excerpt(term)}' is not an atom", "write one like bridge(1,1,1,3,2)")
        moves += [Move(str(args[0]), not negated) for args in fact[1]]
    return list(dict.fromkeys(moves))


def _spaced(text: str) -> Iterable[tuple[int, str]]:
    line, depth, word = 1, 0, ""
    for token in re.findall(_TOKEN, text + " "):
        depth += (token == "(") - (token == ")")
        if depth > 0 or not (token.isspace() or token == ",") or word == "not":
            word += token
        elif word:
            yield line, word
            word = ""
        line += token.count("\n")
    if word:
        yield line, word


def _from_json(text: str, file: str, instance: str) -> list[tuple[int, list[str]]]:
    import json

    records, position = [], 0
    try:
        while (position := len(text) - len(text[position:].lstrip())) < len(text):
            record, end = json.JSONDecoder().raw_decode(text, position)
            records.append((text.count("\n", 0, position) + 1, record))
            position = end
    except (ValueError, RecursionError) as error:
        raise InputError(
            "this is not valid JSON", file, getattr(error, "lineno", 1), "save what --json prints"
        ) from None
    if len(records) > 1:
        records = [entry for entry in records if isinstance(entry[1], dict) and entry[1].get("file") == instance][:1]
        if not records:
            raise InputError(f"it holds several results, and none is for {instance}", file, 1)
    line, record = records[0]
    found = record.get("solutions") if isinstance(record, dict) else record
    if isinstance(record, list) and all(isinstance(each, str) for each in record):
        found = [record]
    if not isinstance(found, list) or not all(
        isinstance(s, list) and all(isinstance(a, str) for a in s) for s in found
    ):
        raise InputError('expected "solutions": a list of lists of atoms', file, line, "save what --json prints")
    if not found:
        raise InputError("this result holds no solution", file, line)
    return [(line, atoms) for atoms in found]
