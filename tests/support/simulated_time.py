"""A scheduler whose threads take turns in a fixed order, and whose time passes only when all of them wait.

Work takes no simulated time, so a run is the same on a quick machine and on a busy one.
"""

import math
from collections import deque
from queue import Empty

from greenlet import getcurrent, greenlet

from voice_host.scheduler import Scheduler

TICKS_A_SECOND = 1_000_000
"""Time is counted in whole ticks, so that even the shortest wait moves it on."""


class SimulatedScheduler(Scheduler):
    def __init__(self):
        self._ticks = 0
        self._threads = []

    def now(self):
        return self._ticks / TICKS_A_SECOND

    timestamp = now

    def sleep(self, seconds):
        self.wait(lambda: False, seconds)

    def start(self, work):
        self._threads.append(thread := _Thread(self, work))
        return thread

    def queue(self):
        return _Queue(self)

    def event(self):
        return _Event(self)

    def lock(self):
        return _Lock(self)

    def wait(self, condition, seconds=None):
        """Whether `condition` came true in time. While the test itself waits, the threads run."""
        due = math.inf if seconds is None else self._ticks + math.ceil(seconds * TICKS_A_SECOND)
        thread = getattr(getcurrent(), "thread", None)
        while not condition():
            if self._ticks >= due:
                return False
            if thread:
                thread.pause(condition, due)
            elif not self._give_turns():
                self._pass_time(due)
        return True

    def close(self):
        """Unwinds the threads that are still waiting."""
        while self._threads:
            self._threads.pop().kill()

    def _give_turns(self):
        """Whether any thread had something to do."""
        ready = [thread for thread in self._threads if thread.due <= self._ticks or thread.condition()]
        for thread in ready:
            thread.resume()
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        return bool(ready)

    def _pass_time(self, latest):
        soonest = min([latest, *(thread.due for thread in self._threads)])
        assert soonest < math.inf, "Every thread waits for another, and none has a deadline."
        self._ticks = soonest


class _Thread:
    def __init__(self, scheduler, work):
        self._scheduler, self._work = scheduler, work
        self._greenlet = None  # Made at its first turn, since it must belong to the test's own thread.
        self.condition, self.due = lambda: True, math.inf

    def resume(self):
        if self._greenlet is None:
            self._greenlet = greenlet(self._work)
            self._greenlet.thread = self
        self._greenlet.switch()

    def pause(self, condition, due):
        self.condition, self.due = condition, due
        self._greenlet.parent.switch()

    def kill(self):
        while self._greenlet:  # It may wait again as it cleans up.
            self._greenlet.throw()

    def is_alive(self):
        return self._greenlet is None or not self._greenlet.dead

    def join(self, timeout=None):
        self._scheduler.wait(lambda: not self.is_alive(), timeout)


class _Queue:
    def __init__(self, scheduler):
        self._scheduler, self._items = scheduler, deque()

    def put(self, item):
        """Real threads may call this too, as the table page's does."""
        self._items.append(item)

    def get(self, timeout=None):
        if not self._scheduler.wait(self.qsize, timeout):
            raise Empty
        return self._items.popleft()

    def qsize(self):
        return len(self._items)

    def empty(self):
        return not self._items


class _Event:
    def __init__(self, scheduler):
        self._scheduler, self._is_set = scheduler, False

    def set(self):
        self._is_set = True

    def clear(self):
        self._is_set = False

    def is_set(self):
        return self._is_set

    def wait(self, timeout=None):
        return self._scheduler.wait(self.is_set, timeout)


class _Lock:
    def __init__(self, scheduler):
        self._scheduler, self._held = scheduler, False

    def acquire(self, blocking=True):
        free = self._scheduler.wait(lambda: not self._held, None if blocking else 0)
        self._held = True
        return free

    def release(self):
        self._held = False

    def __enter__(self):
        self.acquire()

    def __exit__(self, *_):
        self.release()
