"""Parse and check the values of options, for argparse."""

import argparse
import re
from collections.abc import Callable
from typing import Any

from pysolve.syntax.limits import MAX_DIGITS


class Once(argparse.Action):
    """An argparse action that stores a value, and refuses a different second one, which would drop the first."""

    def __call__(self, parser: argparse.ArgumentParser, options: Any, value: Any, flag: str | None = None) -> None:
        if getattr(options, self.dest) not in (None, value):
            more = "; add further files of rules with --rules" if self.dest == "encoding" else ""
            parser.error(f"{flag} can be given only once{more}")
        setattr(options, self.dest, value)


def whole_from(least: int) -> Callable[[str], int]:
    """Return an argparse type for whole numbers of at least `least`."""

    def convert(text: str) -> int:
        if not re.fullmatch(f"[0-9]{{1,{MAX_DIGITS}}}", text) or int(text) < least:
            raise argparse.ArgumentTypeError(f"expected a whole number from {least}, not '{text}'")
        return int(text)

    return convert


def positive(text: str) -> float:
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e-?[0-9]{1,2})?", text) or not float(text):
        raise argparse.ArgumentTypeError(f"expected a positive number, not '{text}'")
    return float(text)


def byte_count(text: str) -> int:
    """Parse a size such as `500M` or `2G` into bytes. A bare number is in MiB."""
    match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([kmgt])i?b?)?", text.lower())
    if not match or not float(match[1]):
        raise argparse.ArgumentTypeError(f"expected a size such as 500M or 2G, not '{text}'")
    return max(1, int(float(match[1]) * 1024 ** (1 + "kmgt".index(match[2] or "m"))))


def assignment(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not value.strip():
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not '{text}'")
    return name.strip(), value.strip()


def percentage(text: str) -> float:
    """Parse a percentage from 0, with or without its sign."""
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?%?", text):
        raise argparse.ArgumentTypeError("expected a percentage from 0, such as 5 or 2.5")
    return float(text.removesuffix("%"))
