"""Which pages are following the game.

A page that has stopped reading looks like any other for hours, since the network's buffers take what is
sent to it. So each is called now and then, and keeps its place by answering.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field

MOST_PAGES = 200
CALL_SECONDS, SILENT_SECONDS = 10, 60


@dataclass
class Watcher:
    hang_up: Callable[[], None]
    heard_at: float
    """When it came, or last answered."""
    has_answered: bool = False
    called_at: float | None = None
    name: str = field(default_factory=secrets.token_hex)
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Watchers:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._present: dict[str, Watcher] = {}
        """In the order that they came."""

    def admit(self, hang_up: Callable[[], None]) -> Watcher | None:
        """None only if every place is held by a page that answers."""
        if len(self._present) >= MOST_PAGES:
            idle = (each for each in self._present.values() if self.is_silent(each) or not each.has_answered)
            if not (oldest := next(idle, None)):
                return None
            self.drop(oldest)
        watcher = Watcher(hang_up, self._clock())
        self._present[watcher.name] = watcher
        return watcher

    def drop(self, watcher: Watcher) -> None:
        if self._present.pop(watcher.name, None):
            watcher.hang_up()

    def wake(self) -> None:
        for watcher in self._present.values():
            watcher.changed.set()

    def call(self, watcher: Watcher) -> bool:
        """Whether it is time to ask the page if it is still there."""
        now = self._clock()
        if watcher.called_at is not None and now - watcher.called_at < CALL_SECONDS:
            return False
        watcher.called_at = now
        return True

    def answered(self, name: str) -> None:
        if watcher := self._present.get(name):
            watcher.heard_at, watcher.has_answered = self._clock(), True

    def is_silent(self, watcher: Watcher) -> bool:
        return self._clock() - watcher.heard_at > SILENT_SECONDS
