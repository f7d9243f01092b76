"""The command line. It alone prints, exits and handles signals."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from pysolve.errors import LimitReached, PysolveError, printable


def run() -> NoReturn:
    """Run the command line as the process's entry point, and exit with its code."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # No BLAS is used, and its threads slow numpy's import.
    gc.set_threshold(50_000)  # The default would have the collector run again and again during imports.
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
    from pysolve.cli.parser import parse_arguments
    from pysolve.cli.streams import prepare_streams

    try:
        prepare_streams()
        command, options = parse_arguments(argv)
        return command.run(options)
    except PysolveError as error:
        print(f"pysolve: {printable(str(error))}", file=sys.stderr)
        return 3 if isinstance(error, LimitReached) else 2
    except SystemExit as request:  # --help and --version
        return int(request.code or 0)
