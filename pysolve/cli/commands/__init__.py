"""The commands. Each turns its options into a request, and renders the updates."""

from argparse import ArgumentParser
from collections.abc import Callable
from typing import NamedTuple

from pysolve.cli.options import Options


class Command(NamedTuple):
    """A command's usage line, options and action. Its module has it under the command's name, in capitals."""

    usage: str
    add_options: Callable[[ArgumentParser], None]
    run: Callable[[Options], int]
    """The function that runs the command and returns the exit code."""
