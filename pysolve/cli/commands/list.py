"""`pysolve list`: list the puzzles, engines, SAT solvers and bundled instances."""

import os
from argparse import ArgumentParser
from typing import Any

from pysolve.cli.commands import Command
from pysolve.cli.options import Options, add_json
from pysolve.declarations.reading import rule_name
from pysolve.engines import ENGINES
from pysolve.errors import InputError, printable
from pysolve.inputs.boards import formats_of
from pysolve.output import records
from pysolve.puzzles.registry import data_folder, encoding_of, extras_of, known
from pysolve.sat.solver import BACKENDS, DEFAULT


def _add_options(parser: ArgumentParser) -> None:
    add_json(parser)


def _run(options: Options) -> int:
    folder = data_folder("instances")
    puzzles = {name: _described(name) for name in sorted(known())}
    instances = _instances(folder)
    engines = {name: engine.description for name, engine in ENGINES.items()}
    if options.json:
        print(records.dumps(records.of_catalogue(puzzles, engines, BACKENDS, instances)))
        return 0
    print("Puzzles")
    for name, about in puzzles.items():
        print(printable(f"  {name:13}{about.pop('title')}"))
        for topic, items in about.items():
            if items:
                print(f"{'':15}{topic}: {printable(', '.join(items))}")
    print("\nEngines")
    for name, text in engines.items():
        print(f"  {name:13}{text}")
    print(f"\nSAT solvers ({DEFAULT} by default)\n  {' '.join(BACKENDS)}\n\nInstances in {folder}")
    for name, paths in instances.items():
        print(f"  {name + '/':13}{' '.join(map(os.path.basename, paths))}")
    return 0


LIST = Command("[--json]", _add_options, _run)


def _instances(folder: str) -> dict[str, list[str]]:
    folders = {name: os.path.join(folder, name) for name in sorted(os.listdir(folder))}
    return {
        name: [os.path.join(path, file) for file in sorted(os.listdir(path))]
        for name, path in folders.items()
        if os.path.isdir(path)
    }


def _described(name: str) -> dict[str, Any]:
    try:
        encoding = encoding_of(name)
    except InputError as error:
        return {"title": f"(broken: {error})"}
    extras, declared = extras_of(name), encoding.declarations
    able = {
        "checker": extras and extras.check,
        "dp": extras and extras.dp,
        "generator": (extras and extras.propose) or declared.reveal or declared.scatter,
    }
    return {
        "title": encoding.declarations.title or name,
        "input": [declared.signature for declared in encoding.declarations.inputs.values()],
        "rules": [*dict.fromkeys(named.name for named in map(rule_name, encoding.statements) if named)],
        "formats": [format.name for _, format in formats_of([name])],
        "extras": [word for word, its in able.items() if its],
    }
