"""The limits under which work runs."""

from typing import TYPE_CHECKING, NamedTuple

from pysolve.errors import InputError, LimitReached, excerpt

if TYPE_CHECKING:
    from threading import Event

STOPPED = "caller's request"


class Limits(NamedTuple):
    """What ends a task early: wall-clock seconds, the bytes that it adds to memory, or an event of the caller's."""

    seconds: float | None = None
    memory: int | None = None
    stop: "Event | None" = None
    """An event that the caller sets to end the task. It cannot be pickled, so only the caller's process sees it."""
    cores: int | None = None
    """How many cores the task may use, where others run beside it."""

    @property
    def is_stopped(self) -> bool:
        """Whether the caller has asked for the work to end."""
        return self.stop is not None and self.stop.is_set()

    def with_default(self, seconds: float) -> "Limits":
        """Return these limits, with this time limit if they have none."""
        return self._replace(seconds=self.seconds or seconds)

    def reached(self, elapsed: float) -> LimitReached | None:
        """Return the limit that a task has reached after `elapsed` seconds, if any. The watchdog checks memory."""
        if self.is_stopped:
            return LimitReached(STOPPED)
        if self.seconds and elapsed > self.seconds:
            return LimitReached("time limit")
        return None


def checked_limits(seconds: float | None, memory: int | None, stop: "Event | None") -> Limits:
    """Make limits of the API's arguments. Raises `InputError` for one that makes no sense."""
    for name, value in (("time_limit", seconds), ("memory_limit", memory)):
        if value is not None and not (isinstance(value, int | float) and value > 0):
            raise InputError(f"{name} must be a positive number, not {excerpt(repr(value))}")
    if stop is not None and not hasattr(stop, "is_set"):
        raise InputError(f"stop must be a threading.Event, not {excerpt(repr(stop))}")
    return Limits(seconds, memory, stop)
