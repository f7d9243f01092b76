"""Read files, and decode their bytes into clean text."""

import codecs
import sys

from pysolve.errors import InputError, PysolveError
from pysolve.syntax.limits import MAX_BYTES

Data = bytes | str | PysolveError
"""The result of reading a file: its contents, or the error that was met."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = "".join(map(chr, [*range(9), *range(14, 32), 127]))


def read_text(path: str, *, may_be_empty: bool = False) -> str:
    """Read the clean text of a file; `-` is standard input."""
    return text_of_file(read_bytes(path), "<stdin>" if path == "-" else path, may_be_empty=may_be_empty)


def read_bytes(path: str) -> bytes | InputError:
    """Read a file, or standard input for `-`. An error is returned, to be raised where the text is needed."""
    name = "<stdin>" if path == "-" else path
    try:
        if path == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return InputError("no such file", name)
    except IsADirectoryError:
        return InputError("this is a folder", name, hint="name a file")
    except (OSError, ValueError) as error:
        return InputError(f"cannot read it: {getattr(error, 'strerror', error)}", name)


def text_of_file(data: Data, name: str, *, may_be_empty: bool = False) -> str:
    """Decode what was read of a file, or raise the error that was met."""
    if isinstance(data, PysolveError):
        raise data
    return "" if may_be_empty and not data.strip() else decode(data, name)


def decode(data: bytes | str, file: str) -> str:
    """Decode data into text with `\\n` line ends and no byte order mark. Empty and binary input is refused."""
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is over the limit of {MAX_BYTES >> 20} MiB", file)
    text = data if isinstance(data, str) else _characters(data, file)
    text = text.lstrip("\ufeff").rstrip("\x1a")  # DOS editors end a file with Ctrl-Z.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if places := [place for place in map(text.find, _CONTROLS) if place >= 0]:  # Far quicker than a pattern.
        raise InputError(
            f"this is binary data, not text (it holds the byte {ord(text[min(places)]):#04x})",
            file,
            line_at(text, min(places)),
            "save it as plain text",
        )
    if not text.strip():
        raise InputError("the file is empty", file, 1, "write facts or a board in it")
    return text


def line_at(text: str, offset: int) -> int:
    """Return the number of the line that holds this offset."""
    return text.count("\n", 0, offset) + 1


def _characters(data: bytes, file: str) -> str:
    codec = next((codec for mark, codec in _MARKS if data.startswith(mark)), None)
    if codec is None and len(data) % 2 == 0:
        even, odd = data[:200:2], data[1:200:2]
        if 0 not in even and odd.count(0) * 2 > len(odd):
            codec = "utf-16-le"
        elif 0 not in odd and even.count(0) * 2 > len(even):
            codec = "utf-16-be"
    try:
        return data.decode(codec or "utf-8")
    except UnicodeDecodeError:
        if codec:
            raise InputError(f"this is broken {codec.upper()} text", file, 1, "save it as UTF-8") from None
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
