"""Decide whether a program's `#script` blocks may run."""

import re
from collections.abc import Sequence

from pysolve.ground.functions import Functions
from pysolve.inputs.settings import Settings
from pysolve.syntax.source import Source
from pysolve.syntax.statements import Statement


def functions_of(own: Source, encoding: Source, settings: Settings) -> Functions:
    """Gather the @-functions. Raises `InputError` for a script that may not run."""
    if settings.is_submission and encoding.scripts:
        raise encoding.scripts[0].error("a submission's #script is never run", "write that part as rules or facts")
    scripts = encoding.scripts + own.scripts
    for script in scripts:
        if not re.match(r"#script\s*\(\s*python\s*\)", script.text):
            raise script.error("only a #script in Python can be run", "write it in Python, or as rules")
        if not settings.allow_scripts:
            raise script.error("a #script can do anything on this machine", "give --allow-scripts if you trust it")
    return Functions(scripts, settings.context)


def unrun_main(scripts: Sequence[Statement]) -> list[str]:
    """Warn of a function `main`, which clingo would call in place of grounding and solving."""
    hint = "`pysolve clingo --allow-scripts` does"
    mains = ((script, re.search(r"(?m)^def main\b", script.text)) for script in scripts)
    return [str(script.error("nothing calls this main", hint, found.start())) for script, found in mains if found]
