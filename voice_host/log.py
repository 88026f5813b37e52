"""`voice-host.log`: versions, devices, timings and faults, for whoever has to mend the host.

Any module writes to it through `logging.getLogger(__name__)`.

Invariant: the log holds nothing that people said, typed or stored, whatever is logged and by whichever
library. Words get in only if they are written out in the logging call itself, or are wrapped in `Public`.
An exception is given by its type and its place in the code, since its message may quote anything.
"""

import errno
import inspect
import logging
import platform
import re
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import metadata
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

NAME = "voice-host.log"
MOST_BYTES, OLDER_FILES = 500_000, 2
MOST_FRAMES = 40
SLOWER = 1.25
LIBRARIES = ("voice-host", "onnxruntime", "numpy", "sounddevice", "piper-tts", "vosk", "aiohttp", "msgspec")
_PLACEHOLDER = re.compile(r"%[-\d.]*[sdfr]")

logger = logging.getLogger(__name__)
_slowest: dict[str, float] = {}


class Public(str):
    """Text about the machine or the program, such as a device's name, that may go into the log."""


@contextmanager
def kept_in(home: Path) -> Iterator[None]:
    """Meanwhile warnings, and exceptions that nothing catches, go to the log rather than to the user."""
    with suppress(OSError):  # Play goes on without a log.
        home.mkdir(parents=True, exist_ok=True)
    handler = _File(home / NAME, maxBytes=MOST_BYTES, backupCount=OLDER_FILES, encoding="utf-8", delay=True)
    handler.setFormatter(_Discreet("%(asctime)s [%(process)d] %(levelname)s %(name)s: %(message)s"))
    handler.addFilter(_FewerRepeats())
    logging.getLogger().addHandler(handler)
    logging.getLogger("voice_host").setLevel(logging.INFO)
    logging.captureWarnings(True)
    _slowest.clear()
    hooks = threading.excepthook, sys.unraisablehook
    threading.excepthook = lambda fault: logger.error("A thread failed", exc_info=fault.exc_value)
    sys.unraisablehook = lambda fault: logger.error("A callback failed", exc_info=fault.exc_value)
    try:
        logger.info("Started: %s", Public(", ".join(_versions())))
        yield
    finally:
        threading.excepthook, sys.unraisablehook = hooks
        logging.captureWarnings(False)
        logging.getLogger().removeHandler(handler)
        with suppress(OSError):  # Closing tries once more to write what a full disk refused.
            handler.close()


class logged(AbstractContextManager[None]):
    """Like `suppress`, but leaves a trace. For work that the evening can do without."""

    def __init__(self, kind: type[Exception] = Exception) -> None:
        self._kind = kind

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, self._kind):
            logger.error("Went on after a fault", exc_info=error)
        return isinstance(error, self._kind)


@contextmanager
def timed(work: Public) -> Iterator[None]:
    """Logs how long `work` took: the first time, and whenever it was a good deal slower than before."""
    start = time.perf_counter()
    yield
    seconds = time.perf_counter() - start
    if seconds > SLOWER * _slowest.get(work, 0):
        _slowest[work] = seconds
        logger.info("%s took %.3f s, the longest yet", work, seconds)


def whereabouts(home: Path) -> str:
    """For the end of a sentence."""
    if any(isinstance(each, _File) and each.failing for each in logging.getLogger().handlers):
        return f"the log, {home / NAME}, cannot be written"
    return f"the log is {home / NAME}"


def _versions() -> Iterator[str]:
    for name in LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            yield f"{name} {metadata.version(name)}"
    yield f"Python {platform.python_version()}"
    yield f"{platform.system()} {platform.release()} {platform.machine()}"


class _File(RotatingFileHandler):
    failing = False
    """The last line was lost."""

    def emit(self, record: logging.LogRecord) -> None:
        self.failing = False
        super().emit(record)

    def _open(self) -> TextIOWrapper:
        if Path(self.baseFilename).is_fifo():
            raise OSError("Opening a pipe would wait for a reader.")
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:
        """The default would print the record, uncensored, with a traceback."""
        self.failing = True


class _FewerRepeats(logging.Filter):
    """A fault on every frame of sound must not push all else out: keeps its 1st, 2nd, 4th, 8th... time."""

    def __init__(self) -> None:
        super().__init__()
        self._times: Counter[tuple[object, ...]] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        named = [value for value in record.args or () if isinstance(value, Public)]
        fault = (record.pathname, record.lineno, _trace(record), *named)
        self._times[fault] += 1
        record.times = self._times[fault]
        return self._times[fault].bit_count() == 1


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        times = getattr(record, "times", 1)
        message = _message(record) + (f" ({times} times so far)" if times > 1 else "") + _trace(record)
        return super().format(
            logging.makeLogRecord({"name": record.name, "levelname": record.levelname, "msg": message})
        )


def _message(record: logging.LogRecord) -> str:
    if not _is_written_out(record):
        return f"(words withheld, from {record.module}, line {record.lineno})"
    values = iter(record.args if isinstance(record.args, tuple) else ())
    ours = record.name.partition(".")[0] == "voice_host"

    def fill(placeholder: re.Match[str]) -> str:
        value = next(values, None)
        if ours and isinstance(value, Public | int | float):
            return placeholder[0] % value
        return f"<{type(value).__name__}>"

    return _PLACEHOLDER.sub(fill, record.msg)


def _is_written_out(record: logging.LogRecord) -> bool:
    """Whether the message is a constant of the function that is logging it, and so is code, not data."""
    return isinstance(record.msg, str) and any(
        frame.f_code.co_filename == record.pathname and record.msg in frame.f_code.co_consts
        for frame, _ in traceback.walk_stack(inspect.currentframe())
    )


def _trace(record: logging.LogRecord) -> str:
    """The record's exception and those that led to it, each with its innermost call first."""
    chain: list[BaseException] = []
    error = record.exc_info[1] if record.exc_info else None
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    lines: list[str] = []
    for error in chain:
        lines.append(f"\n  {'after ' if lines else ''}{_kind(error)}")
        for frame, number in list(traceback.walk_tb(error.__traceback__))[::-1][:MOST_FRAMES]:
            lines.append(f"\n    in {frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}:{number}")
    return "".join(lines)


def _kind(error: BaseException) -> str:
    name = type(error).__qualname__
    if isinstance(error, OSError) and error.errno and error.errno in errno.errorcode:
        return f"{name} {errno.errorcode[error.errno]}"
    if isinstance(error, ImportError) and error.name:
        return f"{name} {error.name}"
    return name
