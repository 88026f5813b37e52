"""A short sound when an answer will be slow, so that a player who cannot see knows that they were heard.

Invariant: it sounds at most once for a reply, and only while the host is working on that reply.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from voice_host.scheduler import Scheduler

SLOW_SECONDS = 0.6
"""Of recognising. With the pause before it and the voice after, the answer then takes about a second."""
PATIENCE_SECONDS = 0.5
"""For work that was not expected to be slow."""


class DeadAir:
    def __init__(self, sound: Callable[[], None], scheduler: Scheduler) -> None:
        self._sound, self._scheduler = sound, scheduler
        self._sounded = scheduler.lock()
        self._usual_seconds = 0.0

    def new_reply(self) -> None:
        self._sounded = self._scheduler.lock()

    @contextmanager
    def recognising(self) -> Iterator[None]:
        """Where the last replies were slow, it sounds at once."""
        if self._usual_seconds > SLOW_SECONDS:
            self._fill()
        started = self._scheduler.now()
        with self.working():
            yield
        seconds = self._scheduler.now() - started
        self._usual_seconds = (seconds + (self._usual_seconds or seconds)) / 2

    @contextmanager
    def working(self) -> Iterator[None]:
        done = self._scheduler.event()

        def fill_if_slow() -> None:
            if not done.wait(PATIENCE_SECONDS):
                self._fill()

        self._scheduler.start(fill_if_slow)
        try:
            yield
        finally:
            done.set()

    def _fill(self) -> None:
        if self._sounded.acquire(blocking=False):
            self._sound()
