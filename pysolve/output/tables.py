"""One predicate's atoms as a table, for the screen or for a CSV file."""

import csv
import io
import re
from collections.abc import Sequence

from pysolve.errors import InputError, excerpt, printable, suggest
from pysolve.ground.program import Program
from pysolve.measuring.csv_file import as_cell
from pysolve.output.words import table
from pysolve.syntax.atoms import Args, Atoms, in_order, split, unquote
from pysolve.syntax.predicates import name_of, visible


class Table:
    """The table of a shown predicate, which is given as `name` or `name/arity`."""

    def __init__(self, program: Program, predicate: str) -> None:
        """Make the table. Raises `InputError` unless `predicate` names exactly one predicate that is shown."""
        if program.ground:
            raise InputError("a ground program has no predicates, so --table cannot apply", program.ground.file)
        known = visible(program.everything)
        fitting = sorted(each for each in known if predicate.removeprefix("-") in (each, name_of(each)))
        if not fitting:
            raise InputError(f"no solution shows {excerpt(predicate)}", hint=suggest(predicate, known))
        if len(fitting) > 1:
            raise InputError(f"{predicate} may be {' or '.join(fitting)}", hint=f"give --table {fitting[0]}")
        self._name, self._arity = name_of(predicate), int(fitting[0].partition("/")[2])
        if not self._arity:
            raise InputError(f"{predicate} has no arguments, and so makes no table")
        self.header = self._header(program)

    def _header(self, program: Program) -> list[str]:
        """Name the columns after the first atom of the predicate in the rules whose arguments are distinct variables.

        If there is no such atom, the columns are numbered.
        """
        variables = ",".join([r"\s*([A-Z][\w']*)\s*"] * self._arity)
        code = " ".join(each.code for each in program.everything if not each.run_of)
        for atom in re.finditer(rf"(?<![\w']){re.escape(self._name)}\({variables}\)", code):
            if len(set(atom.groups())) == self._arity:
                return list(atom.groups())
        return [f"{self._name}{place + 1}" for place in range(self._arity)]

    def rows(self, solution: Atoms) -> list[Args]:
        """List the arguments of the predicate's atoms, in order."""
        atoms = map(split, in_order(atom for atom in solution if atom.startswith(f"{self._name}(")))
        return [arguments for _, arguments in atoms if len(arguments) == self._arity]

    def text(self, solution: Atoms) -> str:
        """Lay the table out for the screen, with numbers to the right."""
        rows = self.rows(solution)
        numeric = {at for at in range(self._arity) if rows and all(isinstance(row[at], int) for row in rows)}
        return table([self.header, *([printable(unquote(term)) for term in row] for row in rows)], numeric)

    def csv(self, solutions: Sequence[Atoms], *, is_numbered: bool) -> str:
        """Write the table as CSV. If it `is_numbered`, a first column says which solution a row is of."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow([*["solution"] * is_numbered, *self.header])
        for number, solution in enumerate(solutions, 1):
            for row in self.rows(solution):
                cells = (term if isinstance(term, int) else as_cell(unquote(term)) for term in row)
                writer.writerow([*[number] * is_numbered, *cells])
        return text.getvalue()
