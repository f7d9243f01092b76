"""Turn cells into facts and back, as an encoding's `%@ cell` lines say."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product

from pysolve.declarations.cells import COLUMN, ROW, WORD, CellRule, Header, parse_cell, parse_header, parse_margin
from pysolve.declarations.reading import Declarations
from pysolve.declarations.schema import Kind, Size, size_facts, values_of, within
from pysolve.errors import InputError, excerpt
from pysolve.grids.layout import Rows, bad_cell, rectangle
from pysolve.syntax.atoms import Args, Facts, Term, atom, unquote
from pysolve.syntax.values import term_of

_Fact = tuple[str, Args]
_NUMBER = re.compile(r"([0-9]{1,9})(\.0+)?")  # A spreadsheet may write 2.0.


class Legend:
    """The mapping between a typed grid's cells and facts, from an encoding's `%@ cell` lines."""

    def __init__(self, declarations: Declarations, rules: Sequence[CellRule] = ()) -> None:
        """Parse the declared lines. A margin's `rules` take the place of the `%@ cell` lines."""
        self._inputs, self._rules = declarations.inputs, rules or list(map(parse_cell, declarations.cells))
        self._by_token = {token: rule for rule in self._rules for token in rule.tokens}
        self._by_number = next((rule for rule in reversed(self._rules) if rule.number not in (None, WORD)), None)
        self._by_word = next((rule for rule in reversed(self._rules) if rule.number == WORD), None)
        self._compounds = [(_pattern_of(rule), rule) for rule in self._rules if rule.parts]
        self.header = parse_header(declarations.header) if declarations.header else None
        self._declarations = declarations
        for rule in self._rules:
            self._require_inputs(rule)
        if self.header:
            self._require_inputs(self.header)
        self.has_words = self._by_word is not None
        self.has_commas = any("," in part for _, rule in self._compounds for part in rule.parts)
        self.has_slashes = any("/" in text for rule in self._rules for text in (*rule.tokens, *rule.parts))
        self.is_framed = bool(self.header or declarations.margins or self._compounds or self._by_word)
        """Whether its boards have a header, margins, words or cells of several parts, which `framed` reads."""
        self.sizes = declarations.sizes or self._fixed_size()
        """The sizes that a board may have. Empty if it may have any."""
        self.tokens = tuple(self._by_token)
        self.empty = tuple(token for token, rule in self._by_token.items() if not rule.facts and token.strip())
        """The tokens that write an empty cell out."""
        self.has_numbers = self._by_number is not None
        self.needs_size = any(declared.is_size and declared.required for declared in self._inputs.values())
        signs = [re.escape(token) for token in sorted(self.tokens, key=len, reverse=True)]
        signs += ["[0-9]"] if self.has_numbers or self.is_framed else []
        signs += [pattern.pattern for pattern, _ in self._compounds] + ([r"\w"] if self.has_words else [])
        self.row = rf'(?:{"|".join(signs)}|[\s,;"/])++'
        """The pattern of a line that has only cells and what divides them."""

    @cached_property
    def margins(self) -> dict[str, "Legend"]:
        """A legend for each side that has a margin, in the order of the declarations."""
        bare = self._declarations._replace(header=None, margins=(), sizes=())
        rules: dict[str, list[CellRule]] = {}
        for side, rule in map(parse_margin, self._declarations.margins):
            rules.setdefault(side, []).append(rule)
        return {side: Legend(bare, its) for side, its in rules.items()}

    def legend_at(self, size: Size, row: int, column: int) -> "tuple[Legend, int, int] | None":
        """Return the legend that reads the cell at a place, and the row and column to give it. None for no cell.

        A place just outside the board has its margin's legend, and its position along the margin as both coordinates.
        """
        is_in_rows, is_in_columns = 1 <= row <= size[0], 1 <= column <= size[1]
        if is_in_rows and is_in_columns:
            return self, row, column
        side, at = None, column if is_in_columns else row
        if is_in_columns:
            side = {0: "top", size[0] + 1: "bottom"}.get(row)
        elif is_in_rows:
            side = {0: "left", size[1] + 1: "right"}.get(column)
        return (self.margins[side], at, at) if side in self.margins else None

    def is_cell(self, text: str) -> bool:
        return text in self._by_token or (self.has_numbers and bool(re.fullmatch(r"[1-9][0-9]*|[0-9]+\.0+", text)))

    def facts_of(self, rows: Rows, empty: Sequence[str] = ()) -> dict[str, list[Args]]:
        """Turn rows of cells into facts. The empty text is an empty cell, as are a format's own tokens in `empty`."""
        size = rectangle(rows)
        try:
            facts = size_facts(self._inputs, self.sizes, size)
        except InputError as error:
            raise InputError(error.message, line=rows[0][0]) from None
        meanings: dict[str, list[_Fact]] = {}
        if any(not rule.facts for rule in self._rules):
            meanings = {token: [] for token in ("", *empty) if token not in self._by_token}
        for row, (line, cells) in enumerate(rows, 1):
            for column, cell in enumerate(cells, 1):
                if cell not in meanings:
                    meanings[cell] = self.meaning(cell, size, line)
                for name, args in meanings[cell]:
                    facts.setdefault(name, []).append(placed(args, row, column))
        return facts

    def facts_of_cells(self, size: Size, cells: Sequence[str], line: int) -> dict[str, list[Args]]:
        """Turn cells in reading order into facts. Cells that are left out at the end are empty."""
        height, width = size
        cells = [*cells[: height * width], *[""] * (height * width - len(cells))]
        return self.facts_of([(line, cells[at : at + width]) for at in range(0, len(cells), width)])

    def facts_at(self, facts: Facts, row: int, column: int) -> set[_Fact]:
        """Pick the facts that a cell at this place could stand for."""
        patterns = {name: args for rule in self._rules for name, args in rule.facts if ROW in args or COLUMN in args}
        places = {ROW: row, COLUMN: column}
        return {
            (name, args)
            for name, pattern in patterns.items()
            for args in facts.get(name, ())
            if all(places.get(str(term), value) == value for term, value in zip(pattern, args, strict=True))
        }

    def rows_of(self, facts: Facts) -> list[list[str]]:
        """Turn facts into rows of cells, with "" for an empty one. Raises `InputError` if no token fits some facts."""
        height, width = self.size_of(facts)
        at: dict[tuple[int, int], set[_Fact]] = {}
        for name, pattern in {name: args for rule in self._rules for name, args in rule.facts}.items():
            if ROW in pattern and COLUMN in pattern:
                for args in facts.get(name, ()):
                    row, column = args[pattern.index(ROW)], args[pattern.index(COLUMN)]
                    if row in range(1, height + 1) and column in range(1, width + 1):
                        at.setdefault((int(row), int(column)), set()).add((name, args))
        rows = [[""] * width for _ in range(height)]
        for (row, column), its in at.items():
            rows[row - 1][column - 1] = self.token(its, row, column)
        return rows

    def meaning(self, cell: str, size: Size, line: int) -> list[_Fact]:
        """List the facts that a cell stands for, still with R and C in them."""
        number = _NUMBER.fullmatch(cell)
        if rule := self._by_token.get(cell) or (number and self._by_token.get(str(int(number[1])))):
            return list(rule.facts)
        if number and self._by_number and self._admits(self._by_number, int(number[1]), size):
            return with_values(self._by_number.facts, {str(self._by_number.number): int(number[1])})
        for pattern, rule in self._compounds:
            if parts := pattern.fullmatch(cell):
                return with_values(rule.facts, dict(zip(_variables(rule), map(_term, parts.groups()), strict=True)))
        if self._by_word and cell:
            return with_values(self._by_word.facts, {WORD: _term(cell)})
        raise bad_cell(cell, line, f"write {self.choices(size)}")

    def _admits(self, rule: CellRule, number: int, size: Size) -> bool:
        """Whether a cell may hold this number.

        If no input bounds it, a number far beyond the board's area is refused, as a row that has lost its commas.
        """
        kinds = [kind for kind in self._kinds(rule, rule.number, size) if kind.ranges]
        bounded = any(high is not None for kind in kinds for _, high in kind.ranges)
        return all(kind.admits(number) for kind in kinds) and (bounded or number <= max(99, size[0] * size[1]))

    def _kinds(self, rule: CellRule, variable: str | None, size: Size | None = None) -> list[Kind]:
        """Return the kinds of argument that the inputs declare where the rule has this variable."""
        inputs = within(self._inputs, size, places=False) if size else self._inputs
        facts = ((inputs[name].kinds, args) for name, args in rule.facts if name in inputs)
        return [kind for kinds, args in facts for kind, term in zip(kinds, args, strict=True) if term == variable]

    def choices(self, size: Size) -> str:
        """Say in words what a cell may hold."""
        choices = [rule.tokens[0] for rule in self._rules if rule.facts and rule.tokens]
        if self._by_number:
            kinds = self._kinds(self._by_number, self._by_number.number, size)
            bounded = [kind for kind in kinds if any(high for _, high in kind.ranges)]
            choices.insert(0, bounded[0]._replace(constants=()).describe() if bounded else "a number")
        choices += ["".join(map(unquote, rule.parts)) for _, rule in self._compounds] + ["a word"] * self.has_words
        if self.empty:
            choices.append(f"or {self.empty[0]} for an empty cell")
        return excerpt(", ".join(choices), 120)

    def token(self, facts: set[_Fact], row: int, column: int) -> str:
        """Write the cell that stands for these facts at this place. Raises `InputError` if there is none."""
        numbers = sorted({term for _, args in facts for term in args if isinstance(term, int) and term >= 0})
        options = [(token, list(rule.facts)) for token, rule in self._by_token.items() if token.strip()]
        if self._by_number:
            rule, free = self._by_number, [n for n in numbers if str(n) not in self._by_token]
            options += [(str(n), with_values(rule.facts, {str(rule.number): n})) for n in free]
        values = sorted({term for _, args in facts for term in args}, key=str)
        for rule in (*(rule for _, rule in self._compounds), *filter(None, [self._by_word])):
            for chosen in product(values, repeat=len(_variables(rule))):
                binding = dict(zip(_variables(rule), chosen, strict=True))
                text = "".join(unquote(binding.get(part, part)) for part in rule.parts or [WORD])
                options.append((text, with_values(rule.facts, binding)))
        for token, meaning in options:
            if facts == {(name, placed(args, row, column)) for name, args in meaning}:
                return token
        raise InputError(f"no cell stands for {' with '.join(sorted(atom(*fact) for fact in facts))}", hint="use facts")

    def size_of(self, facts: Facts) -> Size:
        """Return the board's size. Unless the facts state it, it is the default size or the least that holds them."""
        stated = [max(values_of(facts, self._inputs, axis), default=0) for axis in ("rows", "columns")]
        if any(stated):
            return stated[0] or stated[1], stated[1] or stated[0]
        if self.sizes:
            return self.sizes[0]
        height, width = (max(values_of(facts, self._inputs, axis), default=1) for axis in ("row", "column"))
        return height, width

    def _fixed_size(self) -> tuple[Size, ...]:
        """Infer the size from an input such as `given(1..9, 1..9, 1..9)`, if no input gives the size itself."""
        if any(declared.is_size for declared in self._inputs.values()):
            return ()
        sides = []
        for axis in (ROW, COLUMN):
            spans = (span for rule in self._rules for kind in self._kinds(rule, axis) for span in kind.ranges)
            sides.append(max((high or 0 for _, high in spans), default=0))
        return ((sides[0], sides[1]),) if all(sides) else ()

    def _require_inputs(self, rule: CellRule | Header) -> None:
        for name, args in rule.facts if self._inputs else ():
            if name not in self._inputs or len(self._inputs[name].kinds) != len(args):
                raise rule.note.error(f"{name}/{len(args)} is no input", "declare it with `%@ input`")


def with_values(facts: Sequence[_Fact], values: Mapping[str, Term]) -> list[_Fact]:
    """Put values in the place of some facts' variables."""
    return [(name, tuple(values.get(str(term), term) for term in args)) for name, args in facts]


def _variables(rule: CellRule) -> list[str]:
    return [part for part in rule.parts or [WORD] if not part.startswith('"')]


def _pattern_of(rule: CellRule) -> re.Pattern[str]:
    pieces = {WORD: r"(\w+?)"} | {part: re.escape(unquote(part)) for part in rule.parts if part.startswith('"')}
    return re.compile("".join(pieces.get(part, "([0-9]{1,9})") for part in rule.parts))


def _term(token: str) -> Term:
    return int(token) if re.fullmatch("[0-9]{1,9}", token) else term_of(token, "a cell")


def placed(args: Args, row: int, column: int) -> Args:
    """Substitute a row and a column for the variables R and C in a fact's arguments."""
    if args[:2] == (ROW, COLUMN) and ROW not in args[2:] and COLUMN not in args[2:]:
        return row, column, *args[2:]
    return tuple({ROW: row, COLUMN: column}.get(str(term), term) for term in args)
