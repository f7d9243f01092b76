"""Parse and combine the declarations that an encoding makes in `%@` comments."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pysolve.declarations.schema import Input, Size, linked, parse_input, parse_sizes
from pysolve.errors import InputError, excerpt, is_slip, suggest
from pysolve.syntax.predicates import identifiers
from pysolve.syntax.source import Source, scan
from pysolve.syntax.statements import Note, Statement

GRAPH_SHAPES = ("node/1", "node/2", "at/3", "edge/2", "edge/3", "arc/2", "arc/3")
SHAPES = (
    *("board/2", "grid/0", "corners/0", "guides/0", "label/3", "label/4", "circle/3", "dot/2", "fill/2", "block/3"),
    *("line/4", "line/5", "path/4", "wall/4", "region/3", "margin/3", "diagonal/2", "cross/2", "cross/4"),
    *GRAPH_SHAPES,
)
ANSWER = "_answer"
DRAW = "_draw"
REVEAL = "_reveal"
PLACE = "_place"
PLACEHOLDER = re.compile(r"\{(_*[A-Z][\w']*)\}")

_FIRST_KEYWORDS = ("title", "input", "ask", "answer", "engine", "tune", "draw", "rule", "broken")
"""The keywords of format version 1. An indented line that starts with any other word continues the one before."""
_KEYWORDS = (*_FIRST_KEYWORDS, "cell", "sizes", "scatter", "reveal", "step", "undirected", "implicit")
_LATER_KEYWORDS = {"assume": ":-", "header": "->", "margin": "->", "place": "->", "about": "", "met": ""}
"""The keywords added after format version 2, each with a sign that its line must contain to be a declaration.

Older files may have comments that start with these words, so a near miss of one is not refused either.
"""
_OF_A_RULE = ("rule", "broken", "met", "implicit")
"""The keywords whose lines stay with the statement below them."""
_ASK = r"solutions\s+([0-9]{1,9})|(count)|(minimum)(?:\s+or\s+(-?[0-9]{1,9}))?"
# Only options that steer the search, and cannot change what a solution is.
TUNING = (
    r"--configuration=(?i:auto|frumpy|jumpy|tweety|handy|crafty|trendy)"
    r"|--(heuristic|sign-def|save-progress|restarts|deletion|opt-strategy|trans-ext|loops|lookahead)=[\w,.+-]+"
)


class Question(NamedTuple):
    """The question that `solve` answers by default, as `%@ ask` declares it."""

    kind: str = "solutions"
    """`solutions`, `count` or `minimum`."""
    solutions: int = 1
    otherwise: int | None = None
    """The value to report as the minimum of an instance with no solution."""


class RuleName(NamedTuple):
    """A rule's name, and the sentences that say what it demands and how it is broken."""

    name: str
    demand: str
    breach: str
    implicit: bool = False
    """Whether the rule only defines the moves, and so is no reason for one."""
    met: str = ""
    """The words for the rule where a hint rests on a move that meets it."""


class Declarations(NamedTuple):
    """Every declaration but the names of rules, which stay with their statements.

    Solving needs no `cell`, `header`, `margin` or `step`, so those lines are kept as text, without their keywords.
    """

    title: str | None = None
    inputs: dict[str, Input] = {}  # noqa: RUF012
    ask: Question | None = None
    answer: tuple[Statement, ...] = ()
    engine: str | None = None
    tune: tuple[str, ...] = ()
    draw: tuple[Statement, ...] = ()
    cells: tuple[Note, ...] = ()
    sizes: tuple[Size, ...] = ()
    """The sizes that a board may have, if they are limited. The first applies unless a fact says otherwise."""
    scatter: tuple[str, ...] = ()
    reveal: tuple[Statement, ...] = ()
    steps: tuple[Note, ...] = ()
    undirected: tuple[str, ...] = ()
    engine_note: Note | None = None
    """The line that names the engine, for the message if there is no such engine."""
    assumptions: tuple[Statement, ...] = ()
    """Constraints that an instance's facts must meet."""
    header: Note | None = None
    margins: tuple[Note, ...] = ()
    about: str | None = None
    """The puzzle's rules in a sentence or two, for a booklet."""
    places: tuple[Statement, ...] = ()
    """Rules that say where on the board an atom lies."""

    def over(self, base: "Declarations") -> "Declarations":
        """Fill the gaps in a user's declarations from `base`, those of the puzzle's encoding that the user's replaces.

        Declarations that may depend on the hidden atoms or the inputs of the replaced encoding are not inherited.
        """
        return Declarations(
            title=self.title or base.title,
            inputs=linked({**base.inputs, **self.inputs}) if self.inputs else base.inputs,
            ask=self.ask or base.ask,
            answer=self.answer or base.answer,
            engine=self.engine or base.engine,
            tune=self.tune,
            draw=self.draw or base.draw,
            cells=self.cells or base.cells,
            sizes=self.sizes or (() if self.inputs else base.sizes),
            scatter=self.scatter,
            reveal=self.reveal,
            steps=self.steps,
            undirected=self.undirected or base.undirected,
            engine_note=self.engine_note or base.engine_note,
            assumptions=base.assumptions + self.assumptions,
            header=self.header or base.header,
            margins=self.margins or base.margins,
            about=self.about or base.about,
            places=self.places or base.places,
        )

    def with_optional_inputs(self) -> "Declarations":
        """Return the declarations with no input required, so that an instance without any fact is valid."""
        return self._replace(inputs={name: each._replace(required=False) for name, each in self.inputs.items()})

    def plus(self, more: "Declarations") -> "Declarations":
        """Add the declarations of a file that extends the encoding. Lists are joined, and its single values win."""
        lists = ("tune", "draw", "cells", "scatter", "reveal", "steps", "undirected", "margins", "places")
        grown = {name: getattr(self, name) + getattr(more, name) for name in lists}
        return more.over(self)._replace(sizes=more.sizes or self.sizes, **grown)


def declarations_of(source: Source) -> Declarations:
    """Read and check a file's declarations."""
    found = Declarations()
    lines = _lines(source.notes)
    for note, keyword, text in lines:
        added = _declared(note, keyword, text)
        for name in added.inputs.keys() & found.inputs.keys():
            raise note.error(f"the input {name} is declared twice")
        if keyword not in _OF_A_RULE:
            found = found.plus(added)
    if lines:
        _refuse_loose_names(lines, source.everything)
    return found


def _declared(note: Note, keyword: str, text: str) -> Declarations:
    """Parse what one line declares."""
    match keyword:
        case "title":
            return Declarations(title=text)
        case "about":
            return Declarations(about=text)
        case "input":
            declared = parse_input(note, text)
            return Declarations(inputs={declared.name: declared})
        case "ask":
            return Declarations(ask=_question(note, text))
        case "answer":
            return Declarations(answer=(_wrapped(note, text, ANSWER),))
        case "draw":
            return Declarations(draw=(_drawing(note, text),))
        case "engine":
            return Declarations(engine=text, engine_note=note)
        case "tune":
            return Declarations(tune=_tuning(note, text))
        case "assume":
            return Declarations(assumptions=(_assumption(note, text),))
    return _declared_for_players(note, keyword, text)


def _declared_for_players(note: Note, keyword: str, text: str) -> Declarations:
    match keyword:
        case "cell":
            return Declarations(cells=(note._replace(text=text),))
        case "header":
            return Declarations(header=note._replace(text=text))
        case "margin":
            return Declarations(margins=(note._replace(text=text),))
        case "place":
            return Declarations(places=(_place(note, text),))
        case "sizes":
            return Declarations(sizes=parse_sizes(note, text))
        case "scatter":
            return Declarations(scatter=_names(note, text))
        case "reveal":
            return Declarations(reveal=(_wrapped(note, text, REVEAL),))
        case "step":
            return Declarations(steps=(note._replace(text=text),))
        case "undirected":
            return Declarations(undirected=_names(note, text))
    return Declarations()


def _names(note: Note, text: str) -> tuple[str, ...]:
    names = text.partition("%")[0].replace(",", " ").split()
    if not names or not all(re.fullmatch(r"[a-z][\w']*", name) for name in names):
        raise note.error("this declaration takes the names of predicates, and nothing else")
    return tuple(names)


def _refuse_loose_names(lines: Iterable[tuple[Note, str, str]], statements: Iterable[Statement]) -> None:
    attached = {note for statement in statements if rule_name(statement) for note in statement.notes}
    for note, keyword, _ in lines:
        if keyword in ("rule", "broken", "implicit") and note not in attached:
            raise note.error(f"this {keyword} belongs to no rule", "put `%@ rule` right above a constraint")


def declares_anything(source: Source) -> bool:
    """Whether some `%@` line is a declaration, and no mere comment."""
    return any(keyword not in ("about", "met") for _, keyword, _ in _lines(source.notes))


def rule_name(statement: Statement) -> RuleName | None:
    """Return the name that `%@ rule` gives to the statement below it."""
    if not statement.notes:
        return None
    named = None
    for note, keyword, text in _lines(statement.notes):
        if keyword == "rule":
            named = _named_rule(note, text, statement, is_second=named is not None)
        elif keyword == "broken" and named:
            named = named._replace(breach=text)
        elif keyword == "met" and named:
            named = named._replace(met=text)
        elif keyword == "implicit":
            if text or not named:
                raise note.error("cannot read this", "write `%@ implicit` alone, below a `%@ rule` line")
            named = named._replace(implicit=True)
        if keyword in ("rule", "broken", "met"):
            refuse_unknown_variables(note, text, statement.code, "the rule below")
    return named


def refuse_unknown_variables(note: Note, words: str, code: str, what: str) -> None:
    """Raise `InputError` if the words have a `{VARIABLE}` that the code lacks. `what` names the code."""
    for variable in PLACEHOLDER.findall(words):
        if variable not in identifiers(code):
            raise note.error(f"{what} has no variable {variable}")


def _named_rule(note: Note, text: str, statement: Statement, *, is_second: bool) -> RuleName:
    match = re.fullmatch(r"([a-z][\w-]*)\s*(?::\s*(.+))?", text)
    if not match or is_second:
        raise note.error("cannot read this rule name", "write one a rule: rule NAME: what it demands")
    if not re.match(r":-|[^#:]*\{|#(count|sum|min|max)\b", statement.code):
        raise note.error("only a constraint, or a choice with bounds, can have a name")
    return RuleName(match[1], match[2] or "", "")


def _lines(notes: Iterable[Note]) -> list[tuple[Note, str, str]]:
    """Return each declaration with its keyword and text. An indented line continues the one before.

    A line such as `%@ author ...` is a comment, unless its first word is nearly a keyword.
    """
    lines: list[tuple[Note, str, str]] = []
    for note in notes:
        if not note.text.strip():
            continue
        keyword, *rest = note.text.split(None, 1)
        if lines and note.text.startswith("   ") and keyword not in _FIRST_KEYWORDS:
            first, keyword, text = lines.pop()
            lines.append((first, keyword, f"{text} {note.text.strip()}"))
            continue
        if keyword not in _KEYWORDS:
            _refuse_near_miss(note, keyword)
        lines.append((note, keyword, "".join(rest).strip()))
    return [(note, keyword, text) for note, keyword, text in lines if _is_declaration(keyword, text)]


def _is_declaration(keyword: str, text: str) -> bool:
    return keyword in _KEYWORDS or (keyword in _LATER_KEYWORDS and _LATER_KEYWORDS[keyword] in text)


def _refuse_near_miss(note: Note, word: str) -> None:
    letters = re.split(r"[^a-z]", word.lower(), maxsplit=1)[0]
    for keyword in _KEYWORDS:
        if letters == keyword or is_slip(letters, keyword):
            raise note.error(f"unknown declaration '{excerpt(word)}'", f"did you mean {keyword}?")


def _tuning(note: Note, text: str) -> tuple[str, ...]:
    for option in text.split():
        if not re.fullmatch(TUNING, option):
            raise note.error(f"{excerpt(option)} is not one of the search options that can be tuned")
    return tuple(text.split())


def _question(note: Note, text: str) -> Question:
    match = re.fullmatch(_ASK, text)
    if not match:
        raise note.error("cannot read this question", "ask for `solutions N`, `count` or `minimum`")
    kind = match[2] or match[3] or "solutions"
    return Question(kind, int(match[1] or 1), int(match[4]) if match[4] else None)


def _drawing(note: Note, text: str) -> Statement:
    name = re.split(r"[^\w]", text, maxsplit=1)[0]
    names = {shape.split("/")[0] for shape in SHAPES}
    if name not in names:
        raise note.error(f"unknown shape '{excerpt(name)}'", suggest(name, names))
    return _wrapped(note, text, DRAW)


def _place(note: Note, text: str) -> Statement:
    """Rewrite `ATOM -> PLACE :- BODY.` as a rule that pairs the two, wherever the atom and the body hold."""
    atom, _, rest = text.partition("->")
    place, _, body = rest.strip().removesuffix(".").partition(":-")
    if not re.match(r"(cell|link|side)\(", place):
        raise note.error("a place is a cell, a link or a side", "write it as: place queen(C,R) -> cell(R,C)")
    return _wrapped(note, f"at({atom},{place}) :- {atom}{'; ' if body else ''}{body}.", PLACE)


def _assumption(note: Note, text: str) -> Statement:
    statement = _one_rule(note, text)
    if not statement.code.startswith(":-"):
        raise note.error("an assumption is a constraint", "write it as: assume :- arc(X,X).")
    return statement


def _one_rule(note: Note, text: str) -> Statement:
    try:
        statements = scan(text, note.file).statements
    except InputError as error:
        raise note.error(error.message, error.hint) from None
    if len(statements) != 1:
        raise note.error("this declaration takes exactly one rule")
    return statements[0]._replace(line=note.line)


def _wrapped(note: Note, text: str, predicate: str) -> Statement:
    """Rewrite `HEAD :- BODY.` as `predicate(HEAD) :- BODY.`, which cannot clash with the puzzle's own atoms."""
    rule = _one_rule(note, text)
    text, code = rule.text, rule.code
    cut = code.find(":-") if ":-" in code else len(code) - 1
    text, code = (f"{predicate}({part[:cut]}) {part[cut:]}" for part in (text, code))
    return Statement(note.file, note.line, text, code)
