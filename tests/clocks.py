"""Clocks that tests drive, so that a schedule depends on a seed and not on the machine."""

from contextlib import contextmanager
from random import Random


class Stopped:
    """No time passes, and an alarm goes off only when the test rings it."""

    def now(self):
        return 0.0

    wall = now

    @contextmanager
    def alarm(self, seconds, action):
        self.ring = action
        yield


class Ticking:
    """Each reading is later by a random step, of a size that the seed picks. Every alarm goes off at once."""

    def __init__(self, seed, fastest=False):
        self.random, self.time = Random(seed), 0.0
        self.steps = (1, 1) if fastest else (0, self.random.choice((0.005, 0.05, 0.5)))

    def now(self):
        self.time += self.random.uniform(*self.steps)
        return self.time

    wall = now

    @contextmanager
    def alarm(self, seconds, action):
        action()
        yield
