"""Tell whether an encoding is still the one that a puzzle's extras were written for."""

import os
import re
import zlib
from functools import lru_cache

from pysolve.declarations.encoding import read_encoding
from pysolve.declarations.schema import Input, Inputs
from pysolve.puzzles.extras import Puzzle
from pysolve.syntax.source import Source
from pysolve.syntax.statements import Statement

_TOKEN = re.compile(r""""(?:[^\\"]|\\.)*"|#?[\w']+|:-|:~|\.\.|\*\*|[<>!=]=|\S""")


def fingerprint(source: Source, inputs: Inputs) -> int:
    """Compute a checksum of the rules and declared inputs. Spacing, comments and other declarations do not count."""
    return _checksum(source.everything, tuple(sorted(inputs.values())))


def expected_by(extras: Puzzle) -> int:
    """Return the fingerprint of the encoding that the extras were written for.

    That is the current fingerprint of their own encoding file if they state none, or state that file's version 1
    checksum.
    """
    own = read_encoding(os.fspath(extras.encoding))
    current = fingerprint(own.source, own.declarations.inputs)
    if extras.fingerprint in (None, current) or extras.fingerprint == _version_1(own.source):
        return current
    return extras.fingerprint or 0


@lru_cache(maxsize=8)
def _checksum(statements: tuple[Statement, ...], inputs: tuple[Input, ...]) -> int:
    texts = [statement.text for statement in statements]
    texts += [f"{declared} {declared.required} {declared.key} {declared.unbounded}" for declared in inputs]
    return zlib.crc32(" ".join(_TOKEN.findall(" ".join(texts))).encode())


def _version_1(source: Source) -> int:
    return zlib.crc32(" ".join(word for statement in source.statements for word in statement.text.split()).encode())
