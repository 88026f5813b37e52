"""Engines that may hang or die. Each call has a deadline, and an engine that fails is loaded afresh."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from typing import Generic, TypeVar

from voice_host.log import Public, timed
from voice_host.ports.hearing import Hints, Transcript
from voice_host.ports.speech import Mute, Recogniser, Samples, Voice

DEADLINE_SECONDS = 20.0
"""Ten times what a slow board needs."""
Engine = TypeVar("Engine")
T = TypeVar("T")

logger = logging.getLogger(__name__)


class _Watched(Generic[Engine]):
    def __init__(self, load: Callable[[], Engine], deadline: float = DEADLINE_SECONDS) -> None:
        self._load, self._deadline = load, deadline
        with timed(Public(f"Loading a {type(self).__name__}")):
            self._engine: Engine | None = load()
        logger.info("Loaded %s", Public(type(self._engine).__name__))
        self._jobs = _worker()

    def call(self, work: Callable[[Engine], T]) -> T:
        engine = self._engine = self._engine or self._load()
        result: Future[T] = Future()
        self._jobs.put(partial(_settle, result, partial(work, engine)))
        try:
            return result.result(self._deadline)
        except Exception:
            logger.exception("A speech engine failed and will be loaded again")
            self._jobs.put(None)
            self._engine, self._jobs = None, _worker()
            raise


def _worker() -> SimpleQueue[Callable[[], None] | None]:
    jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()

    def serve() -> None:
        while job := jobs.get():
            job()

    # A daemon, since a thread that hangs cannot be stopped and must not block the exit.
    threading.Thread(target=serve, daemon=True).start()
    return jobs


def _settle(result: Future[T], work: Callable[[], T]) -> None:
    try:
        result.set_result(work())
    except Exception as error:
        result.set_exception(error)


class WatchedVoice(_Watched[Voice]):
    """A voice that fails twice running gives way to `spare`. Raises only when neither can speak."""

    def __init__(
        self, load: Callable[[], Voice], spare: Callable[[], Voice], deadline: float = DEADLINE_SECONDS
    ) -> None:
        super().__init__(load, deadline)
        self._usual, self._spare, self._failed = load, spare, ""
        self.report: Callable[[str], None] = lambda name: None
        """Told the name of the line for each new kind of failure."""

    def change(self, load: Callable[[], Voice]) -> None:
        self._usual = self._load = load
        self._engine = None

    def render(self, text: str, speed: float) -> tuple[Samples, int]:
        for tries_left in (2, 1, 0):
            try:
                with timed(Public("Making speech")):
                    return self.call(lambda voice: voice.render(text, speed))
            except Exception:
                logger.exception("The voice failed")
                if tries_left < 2:
                    self._load = self._spare if self._load is self._usual else self._usual
                self._tell("session.voice_failed" if tries_left else "session.no_voice")
        raise Mute

    def _tell(self, name: str) -> None:
        if self._failed not in (name, "session.no_voice"):
            self._failed = name
            self.report(name)


class WatchedRecogniser(_Watched[Recogniser]):
    def begin(self, hints: Hints) -> "_Recognition":
        return _Recognition(self, hints)


class _Recognition:
    def __init__(self, watched: WatchedRecogniser, hints: Hints) -> None:
        self._call, self._inner = watched.call, watched.call(lambda recogniser: recogniser.begin(hints))

    def feed(self, samples: Samples) -> None:
        self._call(lambda _: self._inner.feed(samples))

    def glance(self) -> Transcript:
        return self._call(lambda _: self._inner.glance())

    def finish(self) -> Transcript:
        with timed(Public("Recognising")):
            return self._call(lambda _: self._inner.finish())
