"""DIMACS CNF, and WCNF with or without a header, as ground programs: a free choice of variables under constraints."""

import re

from pysolve.errors import InputError, excerpt
from pysolve.ground.program import GroundFile, as_aspif
from pysolve.inputs.aspif_files import output
from pysolve.syntax.limits import MAX_ATOMS

_NUMBERS = re.compile(r"(?:\s*+-?[0-9]{1,30}+(?!\S))*+\s*")
_HEADER = re.compile(r"p\s+(w?cnf)\s+([0-9]{1,12})\s+([0-9]{1,12})(?:\s+([0-9]{1,30}))?")
_NAMING = re.compile(r"c\s+atom\s+([0-9]{1,12})\s+(\S.*)")
_SHOWING = re.compile(r"c\s+(?:p\s+show|ind)((?:\s+[1-9][0-9]{0,11})+|(?=\s+0))(?:\s+0)?")
_OTHER_TASK = re.compile(r"c\s+(?:p\s+(weight)\b|p\s+show\b|ind\s+-?[0-9])")


def read_dimacs(text: str, file: str, *, weighted: bool) -> GroundFile:
    """Read CNF or WCNF as a ground program.

    Variable 7 is shown as `v(7)` unless `c atom` names it. `c p show` lists those that are shown.
    """
    reader = _Reader(file, weighted)
    for reader.line, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line == "%":  # SATLIB's files end like this.
            break
        if line.startswith("c"):
            reader.comment(line)
        elif line.startswith("p"):
            reader.header(line)
        elif line:
            reader.numbers(line)
    reader.finish()
    return reader.program(text)


class _Reader:
    def __init__(self, file: str, weighted: bool) -> None:
        self.file, self.weighted = file, weighted
        self.line = 0
        self.announced: tuple[int, int, int] | None = None  # The header's line, variables and clauses.
        self.top: int | None = None  # A clause of this weight or more is hard.
        self.variables = 0
        self.hard: list[tuple[int, list[int]]] = []  # Each with its line.
        self.soft: list[tuple[int, list[int]]] = []  # Each with its weight.
        self.names: dict[int, str] = {}
        self.shown: set[int] | None = None
        self.clause: list[int] | None = None  # The one being read, which may run over several lines.
        self.weight: int | None = None
        self.start = 0

    def error(self, message: str, hint: str | None = None) -> InputError:
        return InputError(message, self.file, self.line, hint)

    def comment(self, line: str) -> None:
        if naming := _NAMING.fullmatch(line):
            if self.names.setdefault(self.variable(int(naming[1])), naming[2]) != naming[2]:
                raise self.error(f"variable {naming[1]} has a name already", "keep one")
        elif showing := _SHOWING.fullmatch(line):
            self.shown = self.shown or set()
            self.shown.update(self.variable(int(word)) for word in showing[1].split())
        elif task := _OTHER_TASK.match(line):
            if not task[1]:
                raise self.error("cannot read this projection", "write it as: c p show 1 2 3 0")
            raise self.error("weighted model counting is not supported", "remove the `c p weight` lines")

    def header(self, line: str) -> None:
        match = _HEADER.fullmatch(line)
        kind = "wcnf" if self.weighted else "cnf"
        if not match or match[1] != kind or (match[4] and not self.weighted):
            raise self.error(f"cannot read the header '{excerpt(line)}'", f"write it as: p {kind} VARIABLES CLAUSES")
        if self.announced or self.hard or self.soft:
            raise self.error("the header must come once, before the clauses")
        if self.variables > int(match[2]):
            raise self.error(f"the header announces {match[2]} variables, and a comment names {self.variables}")
        self.variables = self.variable(int(match[2])) if int(match[2]) else 0
        self.announced = self.line, self.variables, int(match[3])
        self.top = int(match[4]) if match[4] else None

    def numbers(self, line: str) -> None:
        if not self.weighted and not self.announced:
            raise self.error("the clauses have no header", "start with: p cnf VARIABLES CLAUSES")
        if self.weighted and self.clause is None and line.split()[0] == "h":
            self.begin(None)
            line = line[1:]
        if not _NUMBERS.fullmatch(line):
            raise self.error(f"'{excerpt(line)}' is no clause", "write whole numbers, and end each clause with 0")
        for number in map(int, line.split()):
            if self.clause is None and self.weighted:
                self.begin(number)
            else:
                self.literal(number)

    def begin(self, weight: int | None) -> list[int]:
        if weight is not None and weight < 0:
            raise self.error(f"the weight {weight} is negative")
        is_hard = weight is None or (self.top is not None and weight >= self.top)
        self.clause, self.weight, self.start = [], None if is_hard else weight, self.line
        return self.clause

    def literal(self, literal: int) -> None:
        clause = self.begin(None) if self.clause is None else self.clause
        if literal:
            self.variable(abs(literal))
            clause.append(literal)
            return
        if self.weight is None:
            self.hard.append((self.start, clause))
        else:
            self.soft.append((self.weight, clause))
        self.clause = None

    def variable(self, variable: int) -> int:
        if self.announced and variable > self.announced[1]:
            raise self.error(f"variable {variable} is beyond the {self.announced[1]} that the header announces")
        if not 0 < variable <= MAX_ATOMS:
            raise self.error(f"variables count from 1 up to the limit of {MAX_ATOMS:,}")
        self.variables = max(self.variables, variable)
        return variable

    def finish(self) -> None:
        if self.clause is not None:
            raise InputError("the last clause is cut off", self.file, self.start, "end it with 0")
        if self.announced is None:
            if not self.weighted:
                raise InputError("there is no header", self.file, 1, "start with: p cnf VARIABLES CLAUSES")
            return
        line, _, clauses = self.announced
        if clauses != (found := len(self.hard) + len(self.soft)):
            message = f"the header announces {clauses} clauses, and the file has {found}"
            raise InputError(message, self.file, line, "correct it, unless the file is cut off")

    def program(self, text: str) -> GroundFile:
        variables = range(1, self.variables + 1)
        lines = [f"1 1 1 {variable} 0 0" for variable in variables]
        lines += [f"1 0 0 {_falsified(clause)}" for _, clause in self.hard]
        atoms, costs = self.variables, []
        for weight, clause in self.soft:
            if len(clause) == 1:
                costs.append(f"{-clause[0]} {weight}")
            else:
                atoms += 1
                lines.append(f"1 0 1 {atoms} {_falsified(clause)}")
                costs.append(f"{atoms} {weight}")
        if costs:
            lines.append(" ".join(["2 0", str(len(costs)), *costs]))
        shown = variables if self.shown is None else sorted(self.shown)
        names = {self.names.get(variable, f"v({variable})"): variable for variable in shown}
        if len(names) < len(shown):
            raise InputError("two variables have the same name", self.file, hint="check the `c atom` lines")
        lines += [output(name, [variable]) for name, variable in names.items()]
        return GroundFile(self.file, text, as_aspif(lines), atoms, tuple(line for line, _ in self.hard))


def _falsified(clause: list[int]) -> str:
    """Write the aspif body that holds when the clause does not."""
    return " ".join(["0", str(len(clause)), *(str(-literal) for literal in clause)])
