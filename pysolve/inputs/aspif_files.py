"""Check a user's aspif file line by line, since clingo and our own bulk reader trust what they are given."""

import re

from pysolve.errors import InputError, excerpt
from pysolve.ground.program import GroundFile, as_aspif
from pysolve.syntax.limits import MAX_ATOMS, MAX_INT
from pysolve.syntax.statements import split_statements

_PLAIN_ATOM = re.compile(r"(?!not\b)[a-z][A-Za-z0-9_]*(?:\((?:(?:0|[1-9][0-9]{0,8})(?:,(?!\))|(?=\))))+\))?")
_OUTPUT = re.compile(rb"4 +([0-9]{1,9}) ")


def read_aspif_file(text: str, file: str) -> GroundFile:
    """Read and check one step of aspif, version 1. Assumptions become constraints."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not re.fullmatch(r"asp +1 +[0-9]+ +[0-9]+( +incremental)?", lines[0][1]):
        raise InputError("this is not aspif of version 1", file, lines[0][0], "its first line is: asp 1 0 0")
    end = next((at for at, (_, line) in enumerate(lines) if line == "0"), None)
    if end is None:
        raise InputError("the program is cut off", file, lines[-1][0], "a whole one ends in a line with a 0")
    if end + 1 < len(lines):
        raise InputError("a second step starts here, and only one is read", file, lines[end + 1][0])
    written, origins, atoms = [], [], 0
    for number, line in lines[1:end]:
        try:
            statement = _AspifLine(line)
        except ValueError as error:
            raise InputError(f"cannot read '{excerpt(line)}': {error}", file, number) from None
        written += statement.written
        origins += [number for each in statement.written if each.startswith("1 0 0 ")]
        atoms = max(atoms, statement.highest)
    written, atoms = _with_weight_bodies_apart(_with_releases_final(written), atoms)
    return GroundFile(file, text, as_aspif(written), atoms, tuple(origins))


def _with_releases_final(statements: list[str]) -> list[str]:
    """Drop every external statement about an atom that is released. clasp keeps it false, whatever follows."""
    released = {line.split()[1] for line in statements if line.startswith("5 ") and line.endswith(" 3")}
    return [line for line in statements if not (line.startswith("5 ") and line.split()[1] in released)]


def _with_weight_bodies_apart(statements: list[str], atoms: int) -> tuple[list[str], int]:
    """Split each weight rule whose body reads its own head into two, with an auxiliary atom, as gringo does.

    clasp can lose answer sets of such a rule. Returns the statements, and the new number of atoms.
    """
    written = []
    for line in statements:
        words = line.split() if line.startswith("1 ") else []
        end = 3 + int(words[2]) if words else 0
        head, body = words[:end], words[end:]
        if body[:1] == ["1"] and not set(head[3:]).isdisjoint(literal.lstrip("-") for literal in body[3::2]):
            atoms += 1
            written += [f"1 0 1 {atoms} {' '.join(body)}", f"{' '.join(head)} 0 1 {atoms}"]
        else:
            written.append(line)
    return written, atoms


def output(name: str, condition: list[int]) -> str:
    """Write the aspif line that shows a name. One that is no term of clingo's is shown as a string."""
    term = name if _PLAIN_ATOM.fullmatch(name) else _as_term(name)
    return " ".join(["4", str(len(term.encode())), term, str(len(condition)), *map(str, condition)])


def _as_term(name: str) -> str:
    import clingo

    try:
        if len(split_statements(f"{name}.", "")[0]) == 1:  # This refuses what would crash clingo.
            term = str(clingo.parse_term(name, logger=lambda *_: None))
            if term in (name, name.replace(" ", "")):
                return term
    except (InputError, RuntimeError):
        pass
    return str(clingo.String(name))


class _AspifLine:
    """One line of aspif, parsed and checked. Raises `ValueError` with what is wrong."""

    def __init__(self, line: str) -> None:
        self.highest = 0
        self.written: list[str] = []
        if line.split()[0] == "10":  # A comment.
            return
        if line.split()[0] == "9":
            raise ValueError("theory atoms are read only from clingo source")
        name, line = _name_and_rest(line)
        if not re.fullmatch(r"(?:\s*+-?[0-9]{1,12}+(?!\S))*+", line):
            raise ValueError("expected whole numbers")
        numbers = list(map(int, line.split()))
        self._rest = numbers[::-1]
        if name is not None:
            self.written = [output(name, self.literals())]
        elif (kind := self.number(1, 8)) == 6:
            self.written = [f"1 0 0 0 1 {-literal}" for literal in self.literals()]
        else:
            self.read(kind)
            self.written = [" ".join(map(str, numbers))]
        if self._rest:
            raise ValueError("it has more numbers than it announces")

    def read(self, kind: int) -> None:
        if kind == 1:  # A rule.
            self.number(0, 1)
            self.atoms()
            if self.number(0, 1):
                self.number(~MAX_INT, MAX_INT)
                self.weighted(least=0)
            else:
                self.literals()
        elif kind == 2:  # An objective.
            self.number(~MAX_INT, MAX_INT)
            self.weighted(least=-MAX_INT)
        elif kind == 3:  # A projection.
            self.atoms()
        elif kind == 5:  # An external.
            self.atom()
            self.number(0, 3)
        elif kind == 7:  # A heuristic.
            self.number(0, 5)
            self.atom()
            self.number(~MAX_INT, MAX_INT)
            self.number(0, MAX_INT)
            self.literals()
        elif kind == 8:  # An edge.
            self.number(0, MAX_ATOMS)
            self.number(0, MAX_ATOMS)
            self.literals()
        else:
            raise ValueError("expected the length of a name, and the name")

    def number(self, least: int, most: int) -> int:
        if not self._rest:
            raise ValueError("it has fewer numbers than it announces")
        number = self._rest.pop()
        if not least <= number <= most:
            raise ValueError(f"{number} is not between {least} and {most}")
        return number

    def atom(self) -> None:
        self.highest = max(self.highest, self.number(1, MAX_ATOMS))

    def literal(self) -> int:
        literal = self.number(-MAX_ATOMS, MAX_ATOMS)
        if literal == 0:
            raise ValueError("0 is no literal")
        self.highest = max(self.highest, abs(literal))
        return literal

    def atoms(self) -> None:
        for _ in range(self.number(0, MAX_INT)):
            self.atom()

    def literals(self) -> list[int]:
        return [self.literal() for _ in range(self.number(0, MAX_INT))]

    def weighted(self, least: int) -> None:
        for _ in range(self.number(0, MAX_INT)):
            self.literal()
            self.number(least, MAX_INT)


def _name_and_rest(line: str) -> tuple[str | None, str]:
    """Split off the name of an output statement. Its length is given in bytes, since it may hold spaces."""
    data = line.encode()
    if not (match := _OUTPUT.match(data)):
        return None, line
    end = match.end() + int(match[1])
    if data[end : end + 1] != b" ":
        raise ValueError("the name is not as long as it announces")
    return data[match.end() : end].decode(), data[end:].decode()
