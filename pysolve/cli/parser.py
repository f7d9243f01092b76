"""Find the command, and parse its options."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from pysolve import __version__
from pysolve.cli.clingo_habits import add_output_options, advice_on, without_output_options
from pysolve.cli.commands import Command
from pysolve.cli.options import Options
from pysolve.errors import InputError, excerpt, suggest

COMMANDS = {
    "solve": "answer the puzzle's question (the default)",
    "count": "count the solutions; under an objective, the optimal ones",
    "sample": "draw solutions at random, exactly uniformly or by weight",
    "compare": "run every engine, or several encodings, and exit 1 if they disagree",
    "bench": "time encodings and engines on many instances",
    "profile": "say which rule makes the ground program large",
    "check": "say which rule a solution breaks",
    "explain": "say why there is no solution",
    "why": "say why an atom holds, or why it does not",
    "lint": "look for the usual slips in an encoding",
    "hint": "give the easiest next step, or all the steps to the solution",
    "grade": "say how hard a board is for a person",
    "generate": "make new instances",
    "book": "make a PDF of boards to print",
    "serve": "open a local page to work on rules, set a board and play it",
    "convert": "write an instance in another format",
    "export": "write the ground program as cnf, wcnf, aspif or text",
    "clingo": "take clingo's own command line, and give its output and exit codes",
    "new": "start an encoding of your own",
    "list": "list the puzzles, engines and bundled instances",
}
_MODULES = {"count": "solve", "sample": "solve", "convert": "write", "export": "write"}
_MODULES |= dict.fromkeys(("check", "hint", "grade"), "reason") | dict.fromkeys(("explain", "why", "lint"), "debug")
"""The module of each command that has none of its own name."""
_BEFORE_THE_COMMAND = ("--json", "--ascii", "--quiet", "--stats")
_EXIT_CODES = "exit codes: 0 answered, 1 a check failed, 2 bad input or declined, 3 a limit, 130 interrupted"


class _Parser(argparse.ArgumentParser):
    words: Sequence[str] = ()

    def error(self, message: str) -> NoReturn:
        advice = advice_on(word for word in self.words if _flag(word) in message)
        raise InputError(excerpt(message, 200), hint=advice or f"see `{self.prog} --help`")


def parse_arguments(argv: Sequence[str]) -> tuple[Command, Options]:
    """Return the command that the arguments name, and its options. Raise `InputError` for bad usage."""
    if not argv:
        raise InputError("no instance given", hint="try `pysolve FILE`, `pysolve list` or `pysolve --help`")
    name, words = _command_and_rest(argv)
    command = _command(name or "solve")
    parser = _parser_for(name, command)
    parser.words = words
    words, levels, verbosity = without_output_options(words)
    options = parser.parse_intermixed_args(words, Options())
    options.quiet_levels, options.verbosity = levels, verbosity
    if options.outf and not hasattr(options, "table"):  # Only a search has a counterpart in clingo's JSON.
        options.json = parser.get_default("json") is not None
    options.ascii = options.ascii or not (sys.stdout.encoding or "").lower().startswith("utf")
    options.on_terminal = sys.stdout.isatty()
    options.colour = options.on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return command, options


def _command(name: str) -> Command:
    """Import the command, and no other."""
    command: Command = getattr(import_module(f"pysolve.cli.commands.{_MODULES.get(name, name)}"), name.upper())
    return command


def _flag(word: str) -> str:
    """Return an option without its value."""
    return word.partition("=")[0] if word.startswith("--") else word[:2]


def _command_and_rest(argv: Sequence[str]) -> tuple[str | None, list[str]]:
    """Split the arguments into the command's name, if any, and the rest. Only a few flags may come before it."""
    at = next((at for at, word in enumerate(argv) if word not in _BEFORE_THE_COMMAND), 0)
    word = argv[at]
    if word == "clingo":
        raise InputError("no option can come before the command clingo")
    if word in COMMANDS:
        return word, [*argv[:at], *argv[at + 1 :]]
    if word.isalpha() and not os.path.exists(word):
        from difflib import get_close_matches

        if get_close_matches(word.lower()[:100], COMMANDS):
            raise InputError(f"'{excerpt(word)}' is no command and no file", hint=suggest(word, COMMANDS))
    return None, list(argv)


def _parser_for(name: str | None, command: Command) -> _Parser:
    listing = "commands:\n" + "\n".join(f"  {each:10}{text}" for each, text in COMMANDS.items())
    parser = _Parser(
        prog=f"pysolve {name}" if name else "pysolve",
        usage=f"%(prog)s {command.usage}" if name else f"%(prog)s [COMMAND] {command.usage}",
        description=COMMANDS[name] if name else listing,
        epilog=_EXIT_CODES,
        # A fixed width, because asking the terminal costs an import at every start.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, max_help_position=28, width=100),
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"pysolve {__version__}")
    command.add_options(parser)
    add_output_options(parser)
    parser.add_argument("--ascii", action="store_true", help="draw without box characters")
    parser.add_argument("-q", "--quiet", action="store_true", help="the answer alone")
    return parser
