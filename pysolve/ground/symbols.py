"""Read a model's shown symbols as text, several times as fast as clingo's Python objects allow.

A symbol is a number in clingo's C interface, which this module uses directly. It alone does, and clingo 6 has another.
"""

import clingo
from clingo._internal import _ffi, _lib  # type: ignore[attr-defined]

_REMEMBERED = 20_000
_BUFFER = 512


class SymbolTexts(dict[int, str]):
    """The texts of symbols. Most models of a program show the same few, so these are written only once."""

    def __init__(self) -> None:
        self._buffer, self._size = _ffi.new("char[]", _BUFFER), _ffi.new("size_t*")

    def shown_by(self, model: clingo.Model) -> frozenset[str]:
        """Return what the model shows."""
        if _lib.clingo_model_symbols_size(model._rep, _lib.clingo_show_type_shown, self._size):
            symbols = _ffi.new("clingo_symbol_t[]", self._size[0])
            if _lib.clingo_model_symbols(model._rep, _lib.clingo_show_type_shown, symbols, len(symbols)):
                return frozenset(map(self.__getitem__, symbols))
        return frozenset(map(str, model.symbols(shown=True)))  # This raises the error.

    def __missing__(self, symbol: int) -> str:
        fits = _lib.clingo_symbol_to_string(symbol, self._buffer, _BUFFER)
        text: str = _ffi.string(self._buffer).decode() if fits else str(clingo.Symbol(symbol))
        if len(self) < _REMEMBERED:
            self[symbol] = text
        return text
