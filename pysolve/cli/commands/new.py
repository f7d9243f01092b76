"""`pysolve new`: write a starter encoding and an example instance from templates."""

import os
import re
from argparse import ArgumentParser

from pysolve.cli.commands import Command
from pysolve.cli.options import Options
from pysolve.errors import InputError, excerpt
from pysolve.puzzles.registry import known

_TEMPLATES = os.path.join(os.path.dirname(__file__), "template")


def _add_options(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the puzzle")


def _run(options: Options) -> int:
    name = options.name
    if not re.fullmatch(r"[a-z][A-Za-z0-9_]{0,99}", name) or name == "not":
        hint = "use letters, digits and _, starting in lower case"
        raise InputError(f"'{excerpt(name)}' cannot name a puzzle", hint=hint)
    encoding, example = f"{name}.lp", f"{name}-example.lp"
    for path in (encoding, example):
        if os.path.lexists(path):
            raise InputError("this file exists already", path, hint="nothing was written; choose another name")
    if name in known():
        raise InputError(f"there is a puzzle called {name} already", hint="choose another name")
    _write("encoding.lp", encoding, name)
    _write("instance.lp", example, name)
    print(f"Wrote {encoding} and {example}. Try:\n  pysolve {encoding} {example}")
    return 0


NEW = Command("NAME", _add_options, _run)


def _write(template: str, path: str, name: str) -> None:
    with open(os.path.join(_TEMPLATES, template), encoding="utf-8") as source:
        text = source.read()
    with open(path, "x", encoding="utf-8") as target:
        target.write(text.replace("NAME", name))
