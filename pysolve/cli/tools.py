"""The commands that take no instance: `list`, `new`, `generate` and `compare --random`."""

import json
import os
import re
from collections.abc import Iterator
from functools import partial

from pysolve import api
from pysolve.cli.options import Options
from pysolve.cli.pictures import refuse_overwriting, save_picture
from pysolve.cli.progress import Progress
from pysolve.engines import DESCRIPTIONS
from pysolve.errors import InputError, LimitReached, excerpt, printable
from pysolve.loading.boards import writer
from pysolve.program.declarations import rule_name
from pysolve.puzzles.registry import data_folder, encoding_of, extras_of, known
from pysolve.workers import Ended, Pool


def run_tool(options: Options) -> int:
    """Run the command, and return its exit code."""
    if options.random:
        from pysolve.cli.comparing import compare_random

        return compare_random(options)
    {"list": _list, "new": _new, "generate": _generate}[options.command](options)
    return 0


def _list(options: Options) -> None:
    from pysolve.engines.sat.solver import BACKENDS, DEFAULT

    folder = data_folder("instances")
    instances = {
        name: [os.path.join(folder, name, file) for file in sorted(os.listdir(os.path.join(folder, name)))]
        for name in sorted(os.listdir(folder))
        if os.path.isdir(os.path.join(folder, name))
    }
    puzzles = {name: _described(name) for name in sorted(known())}
    if options.json:
        print(
            json.dumps({"puzzles": puzzles, "engines": DESCRIPTIONS, "sat_solvers": BACKENDS, "instances": instances})
        )
        return
    print("Puzzles")
    for name, about in puzzles.items():
        print(printable(f"  {name:13}{about.pop('title')}"))
        for topic, items in about.items():
            print(f"{'':15}{topic}: {printable(', '.join(items))}\n" if items else "", end="")
    print("\nEngines", *(f"  {name:13}{text}" for name, text in DESCRIPTIONS.items()), sep="\n")
    print(f"\nSAT solvers ({DEFAULT} by default)\n  {' '.join(BACKENDS)}\n\nInstances in {folder}")
    for name, paths in instances.items():
        print(f"  {name + '/':13}{' '.join(map(os.path.basename, paths))}")


def _described(name: str) -> dict[str, str | list[str]]:
    try:
        encoding = encoding_of(name)
    except InputError as error:
        return {"title": f"(broken: {error})"}
    extras = extras_of(name)
    return {
        "title": encoding.declarations.title or name,
        "input": [declared.signature for declared in encoding.declarations.inputs.values()],
        "rules": list(dict.fromkeys(named.name for named in map(rule_name, encoding.statements) if named)),
        "formats": [format.name for format in extras.formats()] if extras and extras.formats else [],
        "extras": [
            word
            for word, field in (("checker", "check"), ("dp", "dp"), ("generator", "propose"))
            if getattr(extras, field, None)
        ],
    }


def _new(options: Options) -> None:
    (name,) = options.files
    if not re.fullmatch(r"[a-z][A-Za-z0-9_]{0,99}", name) or name == "not":
        raise InputError(
            f"'{excerpt(name)}' cannot name a puzzle", hint="use letters, digits and _, starting in lower case"
        )
    targets = {"encoding.lp": f"{name}.lp", "instance.lp": f"{name}-example.lp"}
    for path in targets.values():
        if os.path.lexists(path):
            raise InputError("this file exists already", path, hint="nothing was written; choose another name")
    if name in known():
        raise InputError(f"there is a puzzle called {name} already", hint="choose another name")
    for template, path in targets.items():
        with (
            open(os.path.join(os.path.dirname(__file__), "template", template), encoding="utf-8") as source,
            open(path, "x", encoding="utf-8") as target,
        ):
            target.write(source.read().replace("NAME", name))
    print("Wrote {0} and {1}. Try:\n  pysolve {0} {1}".format(*targets.values()))


def _generate(options: Options) -> None:
    (puzzle,) = options.files
    encoding_of(puzzle)
    writer(options.to or "facts", puzzle)  # A wrong name should not have to wait for the board.
    if options.svg:
        refuse_overwriting(options.svg)
    progress = Progress()
    with Pool(1, options.limits) as pool:
        messages = [message for _, message in pool.run([partial(_generated, options)], partial(progress.show, 0, 1))]
    progress.clear()
    if error := next(message.error for message in messages if isinstance(message, Ended)):
        raise LimitReached(f"stopped at the {error}") if isinstance(error, LimitReached) else error
    text, svg = messages[0]
    print(text, end="")
    if options.svg:
        save_picture(options.svg, svg)


def _generated(options: Options) -> Iterator[tuple[str, str | None]]:
    from pysolve.drawing import svg_of

    instance = api.generate(
        options.files[0], options.size, seed=options.seed, density=options.density, variants=dict(options.variant)
    )
    yield api.convert(instance, options.to or "facts"), svg_of(instance, []) if options.svg else None
