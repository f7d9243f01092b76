"""Several encodings, as `compare` and `bench` take them."""

import os
from collections.abc import Sequence

from pysolve.errors import InputError
from pysolve.loading.maps import ENDING, is_for, map_beside
from pysolve.loading.settings import Settings
from pysolve.program.encoding import read_encoding


def encoding_files(arguments: Sequence[str]) -> list[str]:
    """Each once. A folder stands for the `.lp` files in and below it, apart from maps and hidden files."""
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


def settings_for(path: str, settings: Settings) -> Settings:
    """With this encoding. The map beside it wins over the common one, which applies only if it reads the encoding."""
    common = settings.map if settings.map and is_for(settings.map, read_encoding(path)) else None
    return settings._replace(encoding=path, map=map_beside(path) or common)
