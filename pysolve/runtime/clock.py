"""The time by which searches share out their turns. Tests pass a clock of their own, and so drive any schedule."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Clock:
    """Tells the time, and sets alarms."""

    def now(self) -> float:
        """Return the seconds for which this process has worked. They stand still while it waits for a core."""
        return time.process_time()

    def wall(self) -> float:
        """Return the seconds since some fixed moment."""
        return time.perf_counter()

    @contextmanager
    def alarm(self, seconds: float, action: Callable[[], None]) -> Iterator[None]:
        """Call the action, from another thread, if the block works for longer than `seconds`.

        These are seconds of processor time, so a busy machine does not set the alarm off sooner.
        """
        from threading import Event, Thread

        is_over, end = Event(), time.process_time() + seconds

        def wait() -> None:
            while (left := end - time.process_time()) > 0:
                if is_over.wait(left):
                    return
            action()

        thread = Thread(target=wait, daemon=True)
        thread.start()
        try:
            yield
        finally:
            is_over.set()
            thread.join()
