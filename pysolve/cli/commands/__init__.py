"""The commands. Each turns its options into a request, and renders the updates."""

from argparse import ArgumentParser
from collections.abc import Callable
from typing import NamedTuple

from pysolve.cli.options import Options


class Command(NamedTuple):
    """What the parser needs of a command. Its module has it under the command's name, in capitals."""

    usage: str
    add_options: Callable[[ArgumentParser], None]
    run: Callable[[Options], int]
    """Returns the exit code."""
