"""Find the command, and parse its options."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from pysolve import __version__
from pysolve.cli.catalogue import COMMANDS, EXIT_CODES, overview
from pysolve.cli.clingo_habits import add_output_options, advice_on, without_output_options
from pysolve.cli.commands import Command
from pysolve.cli.options import Options
from pysolve.errors import InputError, did_you_mean, excerpt

_BEFORE_THE_COMMAND = ("--json", "--ascii", "--quiet", "--stats")


class _Parser(argparse.ArgumentParser):
    words: Sequence[str] = ()
    common_options: Sequence[str] = ()

    def format_help(self) -> str:
        """Write the help with the common options first."""
        arguments, rest, *groups = self._action_groups
        common = self.add_argument_group("common options")
        common._group_actions = [self._option_string_actions[flag] for flag in self.common_options]
        for group in (rest, *groups):
            group._group_actions = [action for action in group._group_actions if action not in common._group_actions]
        rest.title = "other options"
        self._action_groups = [arguments, common, rest, *groups]
        return super().format_help()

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
    command: Command = getattr(import_module(f"pysolve.cli.commands.{COMMANDS[name].module}"), name.upper())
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
    if word.isalpha() and not os.path.exists(word) and (hint := did_you_mean(word, COMMANDS)):
        raise InputError(f"'{excerpt(word)}' is no command and no file", hint=hint)
    return None, list(argv)


def _parser_for(name: str | None, command: Command) -> _Parser:
    parser = _Parser(
        prog=f"pysolve {name}" if name else "pysolve",
        usage=f"%(prog)s {command.usage}" if name else f"%(prog)s [COMMAND] {command.usage}",
        description=COMMANDS[name].summary if name else overview(),
        epilog=EXIT_CODES,
        # A fixed width, because asking the terminal costs an import at every start.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, max_help_position=28, width=100),
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"pysolve {__version__}")
    parser.common_options = COMMANDS[name or "solve"].common_options.split()
    command.add_options(parser)
    add_output_options(parser)
    parser.add_argument("--ascii", action="store_true", help="draw without box characters")
    parser.add_argument("-q", "--quiet", action="store_true", help="the answer alone")
    return parser
