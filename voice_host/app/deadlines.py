"""Engines that may hang or die. Each call has a deadline, and an engine that fails is loaded afresh."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Generic, TypeVar

from voice_host.log import Public, timed
from voice_host.ports.hearing import Hints, Transcript
from voice_host.ports.speech import Mute, Recogniser, Samples, Voice
from voice_host.scheduler import REAL_TIME, Scheduler

DEADLINE_SECONDS = 20.0
"""Ten times what a slow board needs."""
Engine = TypeVar("Engine")
T = TypeVar("T")

logger = logging.getLogger(__name__)


class _Watched(Generic[Engine]):
    def __init__(self, load: Callable[[], Engine], scheduler: Scheduler = REAL_TIME) -> None:
        self._load, self._scheduler = load, scheduler
        with timed(Public(f"Loading a {type(self).__name__}")):
            self._engine: Engine | None = load()
        logger.info("Loaded %s", Public(type(self._engine).__name__))
        self._jobs = self._new_worker()

    def call(self, work: Callable[[Engine], T]) -> T:
        engine = self._engine = self._engine or self._load()
        result: Future[T] = Future()
        settled = self._scheduler.event()

        def job() -> None:
            try:
                result.set_result(work(engine))
            except Exception as error:
                result.set_exception(error)
            settled.set()

        self._jobs.put(job)
        settled.wait(DEADLINE_SECONDS)
        try:
            return result.result(timeout=0)
        except Exception:
            logger.exception("A speech engine failed and will be loaded again")
            self._jobs.put(None)
            self._engine, self._jobs = None, self._new_worker()
            raise

    def _new_worker(self) -> SimpleQueue[Callable[[], None] | None]:
        jobs: SimpleQueue[Callable[[], None] | None] = self._scheduler.queue()

        def serve() -> None:
            while job := jobs.get():
                job()

        self._scheduler.start(serve)
        return jobs


class WatchedVoice(_Watched[Voice]):
    """A voice that fails twice running gives way to `spare`. Raises only when neither can speak."""

    def __init__(
        self, load: Callable[[], Voice], spare: Callable[[], Voice], scheduler: Scheduler = REAL_TIME
    ) -> None:
        super().__init__(load, scheduler)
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
