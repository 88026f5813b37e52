"""The event log that `--events` asks for."""

import json
import logging
import sys
import time
from collections.abc import Callable
from io import FileIO
from pathlib import Path

from voice_host.errors import UserError, cause
from voice_host.ports.effects import Event

logger = logging.getLogger(__name__)


class EventLog:
    def __init__(self, path: Path | None, timestamp: Callable[[], float] = time.time) -> None:
        self._timestamp = timestamp
        try:
            self._file = path.open("ab", buffering=0) if path else None
        except OSError as error:
            raise UserError(
                f"Cannot write events to {path} ({cause(error)}); choose another file."
            ) from error
        self._warned = False
        self._rest = b""
        """Of a line that a full disk cut short. It is finished before another is begun."""

    def write(self, event: Event) -> None:
        if not self._file:
            return
        text = json.dumps({"event": event.name, "t": self._timestamp()} | event.fields).encode() + b"\n"
        try:
            self._finish_line(self._file)
            self._rest = text
            self._finish_line(self._file)
        except OSError as error:
            logger.warning("An event could not be written", exc_info=True)
            if not self._warned:
                print(f"Events are being lost ({cause(error)}); the game goes on.", file=sys.stderr)
            self._warned = True

    def _finish_line(self, file: FileIO) -> None:
        while self._rest:
            self._rest = self._rest[file.write(self._rest) :]

    def close(self) -> None:
        if self._file:
            self._file.close()
