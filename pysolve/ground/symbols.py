"""Read models several times as fast as clingo's Python objects allow.

A symbol is a number in clingo's C interface, which this module uses directly. No other module uses that
interface, which changes in clingo 6.
"""

from collections.abc import Iterable, Sequence
from itertools import compress, repeat

import clingo
from clingo._internal import _ffi, _handle_error, _lib  # type: ignore[attr-defined]

_REMEMBERED = 20_000
_BUFFER = 512


def shown_symbols(model: clingo.Model) -> Iterable[int]:
    """Copy the symbols that the model shows. They outlast it."""
    size = _ffi.new("size_t*")
    _handle_error(_lib.clingo_model_symbols_size(model._rep, _lib.clingo_show_type_shown, size))
    symbols: Iterable[int] = _ffi.new("clingo_symbol_t[]", size[0])
    _handle_error(_lib.clingo_model_symbols(model._rep, _lib.clingo_show_type_shown, symbols, size[0]))
    return symbols


class Literals:
    """Some literals, which are looked up in one model after another."""

    def __init__(self, literals: Sequence[int]) -> None:
        self._literals, self._values = literals, _ffi.new("bool[]", len(literals))
        self._places = [self._values + place for place in range(len(literals))]

    def true_in(self, model: clingo.Model) -> list[int]:
        """List the literals that hold in the model."""
        _handle_error(all(map(_lib.clingo_model_is_true, repeat(model._rep), self._literals, self._places)))
        return list(compress(self._literals, _ffi.buffer(self._values)[:]))


class SymbolTexts(dict[int, str]):
    """The texts of symbols. Most models of a program show the same few, so these are written only once."""

    def __init__(self) -> None:
        self._buffer = _ffi.new("char[]", _BUFFER)

    def __missing__(self, symbol: int) -> str:
        fits = _lib.clingo_symbol_to_string(symbol, self._buffer, _BUFFER)
        text: str = _ffi.string(self._buffer).decode() if fits else str(clingo.Symbol(symbol))
        if len(self) < _REMEMBERED:
            self[symbol] = text
        return text
