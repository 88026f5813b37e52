"""Watches for USB sticks and for the card's quiz folder, and has their quizzes added.

The system mounts the sticks. All the waiting is done here, on a thread that play never waits for.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from voice_host.frontends.pi.stick_news import news
from voice_host.log import logged
from voice_host.ports.frontend import Companion, Post, QuizzesFound
from voice_host.ports.lines import Line, line
from voice_host.storage import stick_memory
from voice_host.storage.stick_files import listing
from voice_host.storage.stick_report import Report, Request

STICKS, CARD = Path("/media/voice-host"), Path("/boot/firmware/quizzes")
LOOK_SECONDS, PATIENCE_SECONDS = 1.0, 600
POWER_ON_SECONDS = 10.0
"""A stick that shows up this soon was in all along, and was only slow to be mounted."""
Stamp = tuple[int, int, int]

logger = logging.getLogger(__name__)


def in_another_process(request: Request) -> Report:
    command = [sys.executable, "-P", "-m", "voice_host.storage.stick_import"]
    # What it prints on a fault could quote a private file, so that is dropped.
    done = subprocess.run(
        command, input=pickle.dumps(request), capture_output=True, check=True, timeout=PATIENCE_SECONDS
    )
    report: Report = pickle.loads(done.stdout)
    return report


class Sticks(Companion):
    def __init__(
        self,
        home: Path,
        sticks: Path = STICKS,
        card: Path = CARD,
        read: Callable[[Request], Report] = in_another_process,
    ) -> None:
        self._home, self._sticks, self._card, self._read = home, sticks, card, read
        self._marks = stick_memory.load(home)
        """They are stored only once the table is told, so that no news is lost to a pulled plug."""
        self._last_look: dict[Path, Stamp] = {}
        self._dealt_with: dict[Path, Stamp] = {}
        self._closing = threading.Event()

    def open(self, post: Post) -> None:
        threading.Thread(target=self._watch, args=(post,), name="sticks", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _watch(self, post: Post) -> None:
        started = time.monotonic()
        while not self._closing.wait(LOOK_SECONDS):
            with logged():
                if found := self.look(at_power_on=time.monotonic() - started < POWER_ON_SECONDS):
                    post(found)

    def look(self, *, at_power_on: bool) -> QuizzesFound | None:
        """A folder is read when two looks have found it the same: by then all of a stick is mounted."""
        present = {top: stamp for top in self._folders() if (stamp := _stamp(top))}
        settled = {top: stamp for top, stamp in present.items() if self._last_look.get(top) == stamp}
        new = [top for top, stamp in settled.items() if self._dealt_with.get(top) != stamp]
        self._last_look, self._dealt_with = present, settled
        return self._take(new, at_power_on) if new else None

    def _folders(self) -> list[Path]:
        with suppress(OSError):
            return [self._card, *sorted(self._sticks.iterdir())]
        return [self._card]

    def _take(self, tops: Sequence[Path], at_power_on: bool) -> QuizzesFound | None:
        reports: dict[Path, Report] = {}
        remarks: list[Line] = []
        for top in tops:
            try:
                if report := self._search(top, remarks, only_new=at_power_on or top == self._card):
                    reports[top] = report
                    self._marks.update(report.marks)
            except (OSError, subprocess.SubprocessError):
                logger.warning("A folder of quizzes could not be read", exc_info=True)
                remarks.append(line("sticks.card_interrupted" if top == self._card else "sticks.interrupted"))
        taken = [each for report in reports.values() for each in report.taken]
        refused = [each for report in reports.values() for each in report.refused]
        said = [*remarks, *news(taken, refused)]
        on_sticks = [report for top, report in reports.items() if top != self._card]
        if not said and on_sticks and not any(report.passed_over for report in on_sticks):
            said = [line("sticks.no_quiz")]
        logger.info("Looked for quizzes: %d taken, %d refused", len(taken), len(refused))
        marks = [mark for report in reports.values() for mark in report.marks]
        remember = partial(stick_memory.keep, self._home, marks)
        if not said:
            remember()
            return None
        return QuizzesFound(said, [each.name for each in taken if each.outcome == "added"], remember)

    def _search(self, top: Path, remarks: list[Line], *, only_new: bool) -> Report | None:
        """None if it is just as the table has heard before."""
        files = listing(top, for_quizzes=top == self._card)
        as_it_is = stick_memory.mark("card" if top == self._card else "stick", files.digest)
        if only_new and as_it_is in self._marks:
            return None
        request = Request(str(self._home), str(top), files.candidates, self._marks, only_new)
        report = self._read(request) if files.candidates else Report()
        if top != self._card and _stamp(top) != self._dealt_with[top]:
            remarks.append(line("sticks.interrupted"))
            return Report(report.taken, marks=report.marks if not report.refused else [])
        if not files.complete:
            remarks.append(line("sticks.too_much"))
        if not report.try_again:
            report.marks.append(as_it_is)
        return report


def _stamp(top: Path) -> Stamp | None:
    """None unless there is something to read. An empty folder is only the place for a stick."""
    with suppress(OSError), os.scandir(top) as entries:
        if any(entries) or os.path.ismount(top):
            status = top.stat()
            return status.st_dev, status.st_ino, status.st_mtime_ns
    return None
