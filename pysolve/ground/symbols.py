"""Pass symbols to and from clingo several times as fast as its Python objects allow.

A symbol is a number in clingo's C interface, which this module uses directly. No other module uses that
interface, which changes in clingo 6.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, filterfalse, islice, repeat

import clingo
from clingo._internal import _CBData, _ffi, _handle_error, _lib  # type: ignore[attr-defined]

Signature = tuple[str, int, bool]
"""A predicate's name and arity, and whether it is positive, as opposed to classically negated."""

_REMEMBERED = 20_000
_BUFFER = 512
_CHARACTERS = f"char[{_BUFFER}]"
_TUPLE = 4_096


def start_search(control: clingo.Control, *, yields: bool = True, in_background: bool = False) -> clingo.SolveHandle:
    """Start a search, as `Control.solve` does. That calls Python at each model, which takes longer than finding it.

    Without that call, what a theory adds to one model would stay in the next. So this is not for theories.
    """
    mode = yields * _lib.clingo_solve_mode_yield | in_background * _lib.clingo_solve_mode_async
    handle, errors = _ffi.new("clingo_solve_handle_t**"), _CBData(None, control._error)
    _handle_error(_lib.clingo_control_solve(control._rep, mode, _ffi.NULL, 0, _ffi.NULL, _ffi.NULL, handle), errors)
    return clingo.SolveHandle(handle[0], errors)


def shown_symbols(model: clingo.Model) -> Sequence[int]:
    """Copy the symbols that the model shows. They outlast it."""
    size = _ffi.new("size_t*")
    _handle_error(_lib.clingo_model_symbols_size(model._rep, _lib.clingo_show_type_shown, size))
    symbols: Sequence[int] = _ffi.new("clingo_symbol_t[]", size[0])
    _handle_error(_lib.clingo_model_symbols(model._rep, _lib.clingo_show_type_shown, symbols, size[0]))
    return symbols


def shown_in_each_model(handle: clingo.SolveHandle) -> Iterator[Sequence[int]]:
    """Run a search, and yield the symbols that each model shows."""
    search, shown = handle._rep, _lib.clingo_show_type_shown
    resume, next_model = _lib.clingo_solve_handle_resume, _lib.clingo_solve_handle_model
    count_symbols, copy_symbols = _lib.clingo_model_symbols_size, _lib.clingo_model_symbols
    found, size = _ffi.new("clingo_model_t**"), _ffi.new("size_t*")
    symbols, length = _ffi.new("clingo_symbol_t[]", 0), 0
    while resume(search) and next_model(search, found):
        model = found[0]
        if not model:
            return
        if not count_symbols(model, shown, size):
            break
        if size[0] != length:
            length = size[0]
            symbols = _ffi.new("clingo_symbol_t[]", length)
        if not copy_symbols(model, shown, symbols, length):
            break
        yield _ffi.unpack(symbols, length)
    _handle_error(False, handle._handler)


def texts_of_many(symbols: Sequence[int]) -> Iterator[str]:
    """Yield the symbols' texts. clingo takes longer to start writing than to write, so it is given tuples of them.

    It keeps each tuple for good, so one model after another needs a `LongModelWriter`.
    """
    made = _ffi.new("clingo_symbol_t*")
    _handle_error(_lib.clingo_symbol_create_id(b"\n", True, made))  # In a string, a line break is written as \n.
    line_break = made[0]
    for start in range(0, len(symbols), _TUPLE):
        some = symbols[start : min(start + _TUPLE, len(symbols))]
        members = [line_break] * (2 * len(some) + 1)
        members[1::2] = some
        _handle_error(_lib.clingo_symbol_create_function(b"", members, len(members), True, made))
        yield from str(clingo.Symbol(made[0])).removeprefix("(\n,").removesuffix(",\n)").split(",\n,")


class LongModelWriter:
    """Writes the symbols of one program's long models. Most of them recur, and each is written only once."""

    def __init__(self) -> None:
        self._texts: dict[int, str] = {}

    def texts_of(self, symbols: Sequence[int]) -> Iterator[str]:
        """Yield the symbols' texts."""
        new = list(filterfalse(self._texts.__contains__, symbols))
        self._texts.update(zip(new, texts_of_many(new), strict=True))
        return map(self._texts.__getitem__, symbols)


def atoms_of(control: clingo.Control, name: str, arity: int) -> Iterator[str]:
    """Yield the ground atoms of a predicate, as texts."""
    atoms = control.symbolic_atoms
    return _texts_at(atoms, _places_of(atoms, (name, arity, True)))


def atoms_up_to(control: clingo.Control, signature: Signature, most: int) -> dict[str, bool] | None:
    """Return a predicate's ground atoms, each with whether it is a fact. None if there are more than `most`."""
    atoms = control.symbolic_atoms
    places = list(islice(_places_of(atoms, signature), most + 1))
    if len(places) > most:
        return None
    is_fact, read = _ffi.new("bool*"), {}
    for place, text in zip(places, _texts_at(atoms, places), strict=True):
        _handle_error(_lib.clingo_symbolic_atoms_is_fact(atoms._rep, place, is_fact))
        read[text] = is_fact[0]
    return read


def _places_of(atoms: clingo.SymbolicAtoms, signature: Signature) -> Iterator[int]:
    """Yield the place of each of a predicate's atoms, which the C interface calls an iterator."""
    name, arity, is_positive = signature
    made, place = _ffi.new("clingo_signature_t*"), _ffi.new("clingo_symbolic_atom_iterator_t*")
    is_valid = _ffi.new("bool*")
    _handle_error(_lib.clingo_signature_create(name.encode(), arity, is_positive, made))
    _handle_error(_lib.clingo_symbolic_atoms_begin(atoms._rep, made, place))
    while True:
        _handle_error(_lib.clingo_symbolic_atoms_is_valid(atoms._rep, place[0], is_valid))
        if not is_valid[0]:
            return
        yield place[0]
        _handle_error(_lib.clingo_symbolic_atoms_next(atoms._rep, place[0], place))


def _texts_at(atoms: clingo.SymbolicAtoms, places: Iterable[int]) -> Iterator[str]:
    symbol, text_of = _ffi.new("clingo_symbol_t*"), symbol_writer()
    for place in places:
        _handle_error(_lib.clingo_symbolic_atoms_symbol(atoms._rep, place, symbol))
        yield text_of(symbol[0])


def add_facts(control: clingo.Control, lists: Iterable[str]) -> None:
    """Make facts of the ground atoms in some lists, in which a comma follows each. It takes half as long as `add`."""
    members, size, atom = _ffi.new("clingo_symbol_t**"), _ffi.new("size_t*"), _ffi.new("clingo_atom_t*")
    add_atom, add_rule, no_body = _lib.clingo_backend_add_atom, _lib.clingo_backend_rule, _ffi.NULL
    with control.backend() as backend:
        for atoms in lists:
            _handle_error(_lib.clingo_symbol_arguments(clingo.parse_term(f"({atoms})")._rep, members, size))
            program, symbols = backend._rep, members[0]
            for place in range(size[0]):
                if not (add_atom(program, symbols + place, atom) and add_rule(program, False, atom, 1, no_body, 0)):
                    _handle_error(False, control._error)


class Literals:
    """Some literals, which are looked up in one model after another."""

    def __init__(self, literals: Sequence[int]) -> None:
        self._literals, self._values = literals, _ffi.new("bool[]", len(literals))
        self._places = [self._values + place for place in range(len(literals))]

    def true_in(self, model: clingo.Model) -> list[int]:
        """List the literals that hold in the model."""
        _handle_error(all(map(_lib.clingo_model_is_true, repeat(model._rep), self._literals, self._places)))
        return list(compress(self._literals, _ffi.buffer(self._values)[:]))


class _SymbolTexts(dict[int, str]):
    """The texts of symbols, each of which is written when it is first looked up."""

    def __missing__(self, symbol: int) -> str:
        buffer = _ffi.new(_CHARACTERS)
        fits = _lib.clingo_symbol_to_string(symbol, buffer, _BUFFER)
        text: str = _ffi.string(buffer).decode() if fits else str(clingo.Symbol(symbol))
        if len(self) < _REMEMBERED:
            self[symbol] = text
        return text


_texts = _SymbolTexts()


def symbol_writer() -> Callable[[int], str]:
    """Return a function that writes symbols, for one control.

    It remembers them, since a program's models show much the same ones, and so do the boards of a batch.
    """
    if len(_texts) > _REMEMBERED // 2:
        _texts.clear()
    return _texts.__getitem__
