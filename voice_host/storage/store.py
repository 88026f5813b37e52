"""Writes what the host asks to have stored, and notices when the disk fails or recovers."""

import logging
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from voice_host.engine.match import Match
from voice_host.errors import cause
from voice_host.log import Public, timed
from voice_host.ports.effects import (
    BeginSave,
    ContinueSave,
    DiscardSave,
    SaveClock,
    SaveStep,
    SaveUndo,
    Write,
)
from voice_host.ports.history import History
from voice_host.ports.lines import Line, line
from voice_host.ports.settings import Settings
from voice_host.storage import save_format
from voice_host.storage.records import ThrownOut, save_record
from voice_host.storage.saves import SaveFile, Saves

logger = logging.getLogger(__name__)


class Store:
    def __init__(
        self,
        home: Path,
        saves: Saves,
        unfinished: SaveFile | None = None,
        loaded: Sequence[Settings | History] = (),
    ) -> None:
        self._stored: dict[type, Any] = {type(record): record for record in (Settings(), History(), *loaded)}
        self._home, self._saves, self._unfinished = home, saves, unfinished
        self._let_go = False
        self._files: list[SaveFile] = []
        """The last is tonight's; any before it have yet to reach the disk."""
        self._discarded: list[SaveFile] = []
        """Those that the disk has yet to let go of."""
        self._records: dict[type, Any] = {}
        self._thrown_out = ThrownOut(home)
        self._writes: deque[Write] = deque()
        self.failing = ""
        """Why something is not on the disk, if anything is not."""

    def keep(self, stores: list[Write]) -> Line | None:
        """Returns news for the table, if the disk has just failed or recovered."""
        self._writes += stores
        was_failing = self.failing
        try:
            while self._writes:
                self._note(self._writes[0])
                self._writes.popleft()  # Only now, since a save that skips a step is no use.
            with timed(Public("Saving")):
                self._flush()
        except Exception as error:
            logger.exception("Saving failed")
            if isinstance(error, OSError):
                self.failing = cause(error).lower()
                return None if was_failing else line("session.cannot_save", cause=self.failing)
            self.failing = "a fault of my own"
            return None if was_failing else line("session.fault_in_saving")
        self.failing = ""
        return line("session.saving_again") if was_failing else None

    def thrown_out(self) -> frozenset[str] | None:
        """The questions that are thrown out, if that may have changed on the disk."""
        if self.failing or (ids := self._thrown_out.if_changed()) is None:
            return None
        self._stored[History] = replace(self._stored[History], thrown_out=ids)
        return ids

    def reclaim(self, notices: list[str]) -> Match[Any] | None:
        """The unfinished game as it stands now. Once let go, another host may have taken it, or played on."""
        if self._unfinished and self._let_go:
            if not (file := self._open(self._unfinished.path, notices)):
                return None
            self._unfinished, self._let_go = file, False
        return self._unfinished.match if self._unfinished else None

    def others(
        self, playing: Match[Any] | None, count: int, game: str | None = None, after: str | None = None
    ) -> dict[str, Match[Any]]:
        # Those still held come first, and may be ahead of their files.
        held = {
            file.path.name: file.match
            for file in reversed(self._files)
            if file.match is not playing and not file.match.over and game in (None, file.match.rules.name)
        }
        keys = list(held)
        if after in keys:
            keys, after = keys[keys.index(after) + 1 :], None
        elif after:
            keys = []
        left_out = {file.path.name for file in (*self._files, *self._discarded)}
        with closing(self._saves.unfinished(game, after=after, besides=left_out)) as on_disk:
            return dict(islice(chain(((key, held[key]) for key in keys), on_disk), count))

    def claim(self, key: str, notices: list[str]) -> Match[Any] | None:
        """None if it cannot be had, and then `notices` says why."""
        held = self._unfinished if self._unfinished and not self._let_go else None
        if held and held.path.name == key:
            return held.match
        if not (file := self._open(self._saves.path(key), notices)):
            return None
        if held and held not in self._files:
            held.release()
        self._unfinished, self._let_go = file, False
        return file.match

    def _open(self, path: Path, notices: list[str]) -> SaveFile | None:
        """A game that has yet to reach the disk is still ours, lock and all."""
        ours = next((file for file in self._files if file.path == path), None)
        return ours or self._saves.open(path, notices)

    def _note(self, write: Write) -> None:
        match write:
            case BeginSave(match):
                self._files.append(self._saves.new(match))
                if self._unfinished and self._unfinished not in self._files:
                    self._unfinished.release()
                self._let_go = True
            case ContinueSave() if self._unfinished and self._unfinished not in self._files[-1:]:
                self._files = [file for file in self._files if file is not self._unfinished]
                self._files.append(self._unfinished)
            case SaveStep(actions):
                self._files[-1].add(save_format.step(actions))
            case SaveUndo():
                self._files[-1].add(save_format.UNDO)
            case SaveClock(seconds, name):
                self._files[-1].add(save_format.clock(seconds, name))
            case DiscardSave():
                self._discarded.append(self._files.pop())
            case Settings() | History():
                self._records[type(write)] = write

    def _flush(self) -> None:
        while self._discarded:
            self._discarded[0].discard()
            self._discarded.pop(0)
        for file in self._files:
            file.flush()
        while len(self._files) > 1:
            self._files.pop(0).release()
        for kind in list(self._records):
            save_record(self._home, self._stored[kind], self._records[kind])
            self._stored[kind] = self._records.pop(kind)

    def close(self) -> None:
        for file in filter(None, (*self._files, *self._discarded, self._unfinished)):
            file.release()
