"""One line of progress on standard error, on a terminal only."""

import os
import sys
import time

from pysolve.output.words import cost_text
from pysolve.result import Tally

_DELAY, _INTERVAL, _BAR = 0.7, 0.1, 24


class ProgressLine:
    """A line of progress that appears only once the work has lasted, and makes way for any other output."""

    def __init__(self) -> None:
        self._enabled = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._started = time.monotonic()
        self._due = self._started + _DELAY
        self._visible = False

    def show(self, done: int, total: int, tally: Tally | None = None) -> None:
        now = time.monotonic()
        if not self._enabled or now < self._due:
            return
        parts = [f"[{'#' * (_BAR * done // total):{_BAR}}] {done}/{total}"] if total > 1 else []
        parts.append(f"{now - self._started:.0f} s")
        if tally:
            parts += [f"engine {tally.engine}"] if tally.engine else []
            parts += [f"best {cost_text(tally.best.cost)}"] if tally.best else []
            parts += [f"bound {cost_text(tally.bound)}"] if tally.bound else []
            parts += [f"{tally.found:,} found"] if tally.found else []
        width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        sys.stdout.flush()
        print(f"\r{'  '.join(parts)[: width - 1]}\x1b[K", end="", file=sys.stderr, flush=True)
        self._due, self._visible = now + _INTERVAL, True

    def clear(self) -> None:
        if self._visible:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            self._visible = False

    close = clear
