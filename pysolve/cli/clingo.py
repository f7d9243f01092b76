"""`pysolve clingo ARGS...`: clingo's own command line, output and exit codes, with the race behind it.

The race runs only for options that are known to leave its meaning alone. All else goes to clingo's own main loop, and
so does a program that is answered in an instant, since even its order of models is then clingo's.
"""

import os
import signal
import sys
import tempfile
from argparse import ArgumentError, ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from threading import Event

from pysolve.cli.clingo_habits import WARNINGS, clingo_format, without_output_options
from pysolve.cli.running import say
from pysolve.errors import Declined, InputError, LimitReached, PysolveError, WrongAnswer
from pysolve.events import Cost, Found, Improved, Measured, Racing, Remark
from pysolve.inputs.files import File
from pysolve.instance import Instance
from pysolve.operations.clingo import ClingoRequest
from pysolve.output.clingo import ClingoOutput, Ending
from pysolve.result import Tally
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import supervised
from pysolve.syntax.atoms import Atoms
from pysolve.syntax.text import read_bytes

_ALLOWING = ("--allow-scripts", "--enable-python")
_INSTANT = 0.4
"""Seconds. An answer that comes sooner, and without a race, is found once more by clingo itself."""
_ERROR = 65


def run(arguments: Sequence[str]) -> int:
    """Run clingo's command line, and return clingo's exit code."""
    words = [word for word in arguments if word not in _ALLOWING]
    objection = None
    if options := _options_of_a_race(words):
        try:
            return _RacedRun(options).run()
        except Declined:
            pass
        except InputError as error:
            objection = error
    allows_scripts = len(words) < len(arguments)
    code = _clingo(words, allows_scripts=allows_scripts)
    if code == _ERROR and not allows_scripts and any(map(_has_script, words)):
        say("note", "a #script runs only with --allow-scripts")
    elif objection and code != _ERROR and "#script" not in objection.message:
        say("warning", f"clingo has run this alone, since pysolve refuses it: {objection}")
    return code


def _clingo(words: Sequence[str], *, allows_scripts: bool) -> int:
    """Hand the work to clingo's own main loop."""
    import clingo.script

    if allows_scripts:
        clingo.script.enable_python()
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Or it would list on, into a pipe that nobody reads.
    return clingo.clingo_main(clingo.Application(), words)


def _has_script(path: str) -> bool:
    return os.path.isfile(path) and b"#script" in Path(path).read_bytes()


def _options_of_a_race(words: Sequence[str]) -> Namespace | None:
    """Parse the arguments. None if there is any that the race does not know."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("files", nargs="*")
    parser.add_argument("-c", "--const", action="append", default=[])
    parser.add_argument("-n", "--models", type=int, action="append", default=[])
    parser.add_argument("-W", "--warn", action="append", default=[], choices=WARNINGS)
    parser.add_argument("-q", "--quiet", action="store_true")
    parser.add_argument("--time-limit", type=int, default=0)
    parser.add_argument("--opt-mode", choices=["opt"])
    parser.add_argument("--outf", type=int, choices=[0, 1, 2], default=0)
    rest, levels, verbosity = without_output_options(words)
    try:
        options, unknown = parser.parse_known_intermixed_args(rest)
    except ArgumentError:
        return None
    options.models += [int(word) for word in options.files if word.isdecimal()]
    options.files = [word for word in options.files if not word.isdecimal()]
    options.constants = dict(each.partition("=")[::2] for each in options.const)
    options.format = clingo_format(options.outf, (2,) if options.quiet else levels, verbosity)
    is_plain = len(options.models) <= 1 and len(options.constants) == len(options.const) and options.time_limit >= 0
    return options if is_plain and not unknown and verbosity in (None, 0, 1) else None


def _file(path: str) -> File:
    """Read a file. Standard input is put back, since clingo may yet have to read it."""
    if path != "-" and not os.path.isfile(path):
        raise Declined("a pipe can be read only once")
    data = read_bytes(path)
    if path == "-" and isinstance(data, bytes):
        with tempfile.TemporaryFile() as copy:
            copy.write(data + sys.stdin.buffer.read())
            copy.seek(0)
            os.dup2(copy.fileno(), 0)
    return File(path, os.path.dirname(path), data)


class _RacedRun:
    """One run of the race. Until it has written anything, it may still leave the work to clingo."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._output = ClingoOutput(options.format, options.files, sys.stdout.write)
        self._held: list[tuple[Atoms, Cost]] = []
        self._warnings: dict[str, bool] = {}
        self._cost: Cost | None = None
        self._is_racing = False

    def run(self) -> int:
        """Print the results, and return the exit code. Raises `Declined` or `InputError` before any output."""
        options = self._options
        files = [_file(path) for path in options.files or ["-"]]
        request = ClingoRequest(files, options.constants, next(iter(options.models), None), options.warn)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            ending = self._search(request, Limits(options.time_limit or None))
        except LimitReached:
            ending = Ending(False, "TIME LIMIT")
        except KeyboardInterrupt:
            ending = Ending(False, "INTERRUPTED")
        except PysolveError as error:
            if self._output.has_begun or isinstance(error, WrongAnswer):
                print(f"*** ERROR: (pysolve): {error}", file=sys.stderr)
                return _ERROR
            raise
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
        self._release()
        if ending.stopped_by:
            print("*** Info : (clingo): INTERRUPTED by signal!", file=sys.stderr)
        return self._output.end(ending)

    def _search(self, request: ClingoRequest, limits: Limits) -> Ending:
        """Search in a worker, even without a time limit, so that a signal can end that at any moment."""
        with closing(supervised(request.updates, limits._replace(stop=Event()))) as updates:
            instance = next(updates)
            assert isinstance(instance, Instance)
            tally = Tally(instance, keep=0)
            for event in updates:
                tally.add(event)
                self._take(event, tally)
                if self._is_racing or self._output.seconds() > _INSTANT:
                    self._release()
        if not (self._is_racing or self._output.has_begun or self._output.seconds() > _INSTANT):
            raise Declined("it is answered in an instant")
        return Ending(is_exhausted=bool(tally.optimum) or not tally.found)

    def _take(self, event: object, tally: Tally) -> None:
        match event:
            case Racing():
                self._is_racing = True
            case Measured({"ground_seconds": _}):
                self._output.grounded()
            case Remark(text, warning=True):
                self._warnings.setdefault(text, False)
            case Improved(cost=cost) if self._cost is None or cost < self._cost:
                self._held.append((tally.with_settled(event.solution), cost))
                self._cost = cost
            case Found() if not tally.optimum and self._options.models == [0]:
                raise Declined("the objective has grounded to nothing, so all models are wanted")
            case Found(solution) if self._cost != (tally.optimum or ()):
                self._held.append((solution, tally.optimum or ()))

    def _release(self) -> None:
        """Write what has been held back."""
        for text in [text for text, is_said in self._warnings.items() if not is_said]:
            say("warning", text)
            self._warnings[text] = True
        for atoms, cost in self._held:
            self._output.model(atoms, cost)
        self._held.clear()
        sys.stdout.flush()
