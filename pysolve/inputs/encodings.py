"""Find the encodings that `compare` and `bench` take, and apply their maps.

A map is a file of rules and `#show` lines that turn one encoding's atoms into those of another.
"""

import os
from collections.abc import Sequence

from pysolve.declarations.encoding import Encoding
from pysolve.errors import InputError
from pysolve.inputs.settings import Settings
from pysolve.syntax.predicates import defined, read, shown, shown_terms
from pysolve.syntax.source import joined
from pysolve.syntax.statements import Statement

ENDING = ".map.lp"


def map_beside(encoding: str) -> str | None:
    """Return the path of `NAME.map.lp`, if it lies beside `NAME.lp`."""
    path = os.path.splitext(encoding)[0] + ENDING
    return path if os.path.isfile(path) else None


def is_for(its_map: Encoding, encoding: Encoding) -> bool:
    """Whether the map reads anything that the encoding defines. In a folder, some may need no map."""
    statements = its_map.statements
    rules = (statement for statement in statements if not statement.code.startswith("#show") or ":" in statement.code)
    return bool(read(rules) & defined(encoding.source.everything))


def mapped(encoding: Encoding, path: str, settings: Settings) -> Encoding:
    """Apply a map to an encoding.

    The result shows what the map shows. A map without `#show` lines shows all that it defines. The encoding's shown
    atoms stay shown if the map neither reads nor replaces them.
    """
    source = settings.rules_in(path).source
    given = shown(source.statements) or shown_terms(source.statements) or defined(source.statements)
    replaced = given | read(source.statements)
    own = encoding.source.everything
    kept = (defined(own) if shown(own) is None else set()) - replaced
    if not any(statement.code.startswith("#show") for statement in source.statements):
        kept |= given
    lines = ["#show.", *(f"#show {signature}." for signature in sorted(kept) if "/" in signature)]

    def stays(statement: Statement) -> bool:
        return not statement.code.startswith("#show") or not (shown([statement]) or shown_terms([statement])) & replaced

    statements = (*filter(stays, encoding.statements), *(Statement(path, 1, line, line) for line in lines))
    return encoding._replace(source=joined([encoding.source._replace(statements=statements), source]))


def encoding_files(arguments: Sequence[str]) -> list[str]:
    """List the encoding files, each once. A folder gives the `.lp` files in and below it, but no map or hidden file."""
    paths = []
    for argument in arguments:
        if not os.path.isdir(argument):
            paths.append(argument)
            continue
        found = []
        for parent, folders, names in os.walk(argument):
            folders[:] = [name for name in folders if not name.startswith(".")]
            wanted = (name for name in names if name.endswith(".lp") and not name.endswith(ENDING))
            found += [os.path.join(parent, name) for name in wanted if not name.startswith(".")]
        if not found:
            raise InputError("this folder holds no encoding", argument, hint="their names end in .lp")
        paths += sorted(found)
    first = {os.path.realpath(path): path for path in reversed(paths)}
    return [path for path in dict.fromkeys(paths) if first[os.path.realpath(path)] == path]


def with_encodings_read(settings: Settings, paths: Sequence[str]) -> Settings:
    """Return the settings with the encodings at these paths read into `data`, along with the maps beside them."""
    return settings.having_read([*paths, *map(map_beside, paths)])


def settings_for(path: str, settings: Settings) -> Settings:
    """Return the settings with the encoding at this path, and its map.

    A map file beside the encoding wins over `--map`, which applies only if it reads what the encoding defines.
    """
    common = settings.map if settings.map and is_for(settings.rules_in(settings.map), settings.rules_in(path)) else None
    return settings._replace(encoding=path, map=map_beside(path) or common)
