"""The command line. It alone prints, exits and handles signals."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from pysolve.cli.streams import prepare_streams
from pysolve.errors import LimitReached, PysolveError, printable
from pysolve.runtime.machine import usable_cores
from pysolve.runtime.processes import gc_paused
from pysolve.runtime.workers import fork_spare

_FOR_BOTH = (
    "pysolve.cli.rendering",
    "pysolve.operations.running",
    "pysolve.operations.solve",
)
"""The modules that this process and its worker both need. They are imported once, before the fork."""
_FOR_SOLVING = (
    "pysolve.engines.asp",
    "pysolve.ground.grounder",
    "pysolve.solving.run",
    "pysolve.drawing.text",
    "pysolve.ground.recording",
)
_COMPILING = "numba is compiling an inner loop. That takes some seconds once, and no time limit counts them"


def run() -> NoReturn:
    """Run the command line as the process's entry point, and exit with its code."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # No BLAS is used, and its threads slow numpy's import.
    gc.set_threshold(50_000)  # The default would have the collector run again and again over a large input.
    gc.enable()
    code = 130
    with suppress(KeyboardInterrupt):
        try:
            code = main(sys.argv[1:])
            _flush()
        except BrokenPipeError:
            code = 0
        except OSError as error:
            code = 2
            print(f"pysolve: {error.strerror}", file=sys.stderr)
    with suppress(OSError, KeyboardInterrupt):
        _flush()
    os._exit(code)  # Nothing is left to clean up, and the interpreter would flush a closed pipe again.


def _flush() -> None:
    if sys.stdout:
        sys.stdout.flush()


def main(argv: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    try:
        prepare_streams()
        if argv[:1] == ["clingo"]:
            from pysolve.cli import clingo

            return clingo.run(argv[1:])
        with gc_paused():
            _start_worker_early(argv)
            from pysolve.cli.parser import parse_arguments
            from pysolve.runtime.pool import pause_listeners

            command, options = parse_arguments(argv)
        pause_listeners.append(lambda: print(f"pysolve: note: {_COMPILING}", file=sys.stderr))
        return command.run(options)
    except PysolveError as error:
        print(f"pysolve: {printable(str(error))}", file=sys.stderr)
        return 3 if isinstance(error, LimitReached) else 2
    except SystemExit as request:  # --help and --version
        return int(request.code or 0)


def _start_worker_early(argv: Sequence[str]) -> None:
    """Let a worker import what solving needs on another core, while this process reads the command line."""
    is_other_command = not argv or (argv[0].isalpha() and argv[0] not in ("solve", "count"))
    if not is_other_command and usable_cores() > 1:
        for module in _FOR_BOTH:
            import_module(module)
        fork_spare(_FOR_SOLVING)
