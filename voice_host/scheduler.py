"""The clock and the threads that play runs on.

Invariant: the loop, the audio path and the engines' deadlines read the time, start threads and wait only
through a `Scheduler`. So a simulated one can run the same code in the same order on any machine.
"""

import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any


class Scheduler:
    def now(self) -> float:
        """Seconds, for measuring how long something takes."""
        return time.monotonic()

    def timestamp(self) -> float:
        """Seconds since 1970, for logs."""
        return time.time()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def start(self, work: Callable[[], None]) -> threading.Thread:
        # A daemon, since a thread that hangs cannot be stopped and must not block the exit.
        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        return thread

    def queue(self) -> SimpleQueue[Any]:
        return SimpleQueue()

    def event(self) -> threading.Event:
        return threading.Event()

    def lock(self) -> threading.Lock:
        return threading.Lock()


REAL_TIME = Scheduler()
