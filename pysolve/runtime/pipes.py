"""Send pickled messages through a pipe. Each write is a length, and then a list of messages."""

import os
import pickle
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from io import BytesIO
from itertools import islice
from typing import IO, Any, NamedTuple

_FLOOD = 50
_SECONDS = 0.02
"""More than `_FLOOD` messages within this time are a flood, in which a message waits this long at most."""
_BATCH = 500


class Stream(NamedTuple):
    """Very many items, which a task hands over as one message. They arrive as they are made, in packs."""

    items: Iterator[Any]
    pack: Callable[[list[Any]], object]
    """Makes one message of some items."""


def write(end: int, messages: list[Any]) -> None:
    """Write some messages, and wait until all are in the pipe."""
    data = BytesIO(bytes(8))
    data.seek(8)
    pickle.dump(messages, data)
    rest = data.getbuffer()
    rest[:8] = (len(rest) - 8).to_bytes(8)
    while rest:
        rest = rest[os.write(end, rest) :]


def read_one(incoming: IO[bytes]) -> Any:
    """Wait for a write of one message. Raises `EOFError` if the pipe is closed."""
    if not (size := int.from_bytes(incoming.read(8))):
        raise EOFError
    (message,) = pickle.loads(incoming.read(size))
    return message


def take_whole(buffer: bytearray) -> list[Any]:
    """Take the messages that have arrived whole out of a buffer."""
    messages = []
    while len(buffer) >= (end := 8 + int.from_bytes(buffer[:8])):
        messages += pickle.loads(buffer[8:end])
        del buffer[:end]
    return messages


class Outbox:
    """Sends each message at once or, in a flood such as a long listing, many in one write."""

    def __init__(self, end: int) -> None:
        self._end = end
        self._sent, self._since = 0, time.monotonic()
        self._flood: _Flood | None = None

    def send(self, message: object) -> None:
        """Send a message now, or within a moment."""
        if isinstance(message, Stream):
            self._send_stream(message)
            return
        if self._flood:
            self._flood.held.append(message)
            if len(self._flood.held) >= _BATCH:
                self._flood.flush()
            return
        self._write([message])
        self._sent += 1
        if self._sent == _FLOOD:
            if time.monotonic() - self._since < _SECONDS:
                self._flood = _Flood(self._write)
            self._sent, self._since = 0, time.monotonic()

    def _send_stream(self, stream: Stream) -> None:
        self.settle()
        with closing(_Flood(lambda items: self._write([stream.pack(items)]))) as flood:
            for first in stream.items:
                flood.held.append(first)
                flood.held.extend(islice(stream.items, _BATCH))
                flood.flush()

    def send_now(self, message: object) -> None:
        """Send a message, and all before it."""
        self.settle()
        self._sent, self._since = 0, time.monotonic()  # Many short tasks are no flood.
        self._write([message])

    def settle(self) -> None:
        """Send the held messages, and end the thread that flushes them. A process must do so before it forks."""
        if flood := self._flood:
            self._flood = None
            flood.close()

    def _write(self, messages: list[Any]) -> None:
        """Write to the parent, or end this process if that is gone. An error in a callback would make clingo panic."""
        try:
            write(self._end, messages)
        except BrokenPipeError:
            os._exit(0)


class _Flood:
    """Held messages, and a thread that sends them when the task falls silent, as it may for hours."""

    def __init__(self, send: Callable[[list[Any]], None]) -> None:
        from threading import Event, Lock, Thread

        self.held: list[Any] = []
        self._send, self._lock, self._is_over = send, Lock(), Event()
        self._thread = Thread(target=self._keep_flushing, daemon=True)
        self._thread.start()

    def flush(self) -> None:
        with self._lock:
            if batch := self.held[:]:
                del self.held[: len(batch)]
                self._send(batch)

    def close(self) -> None:
        self._is_over.set()
        self._thread.join()
        self.flush()

    def _keep_flushing(self) -> None:
        while not self._is_over.wait(_SECONDS):
            self.flush()
