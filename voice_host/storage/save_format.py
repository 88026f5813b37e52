"""A saved game: a header, then a line of JSON for each step, undo or clock reading. Only ever appended."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from voice_host.engine.actions import Action, Illegal, require
from voice_host.engine.match import Match
from voice_host.games.catalogue import GAMES

FORMAT = "voice-host-save"
VERSION = 3
"""Earlier versions lack only actions and fields that were added."""
UNDO = b'{"undo":true}\n'
_MARK = b"\xef\xbb\xbf"
Check = Callable[[Match[Any], bool], None]
"""Raises Illegal if play could not go on from a position. Told whether to look closely, which is slow."""
_DAMAGE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError, Illegal)
"""All that a bad line should raise."""

logger = logging.getLogger(__name__)


class Newer(Exception):
    """The save was written by a later release."""


class OwnFault(Exception):
    """Our code failed on a save, which says nothing against the save. It has been logged."""


class _Kind(Struct):
    format: Literal["voice-host-save"]
    version: int


class _Header(Struct):
    game: str
    seed: int
    opening: list[Raw]


class _Record(Struct, forbid_unknown_fields=True):
    step: list[Raw] = msgspec.field(default_factory=list)
    undo: bool = False
    clock: Annotated[float, Meta(ge=0, le=1e9)] | None = None
    spent: Annotated[float, Meta(ge=0, le=1e9)] | None = None


def header(match: Match[Any]) -> bytes:
    fields = {"format": FORMAT, "version": VERSION, "game": match.rules.name, "seed": match.seed}
    return msgspec.json.encode(fields | {"opening": match.opening}) + b"\n"


def clock(seconds: float, name: str = "clock") -> bytes:
    return msgspec.json.encode({name: round(seconds, 3)}) + b"\n"


def step(actions: Sequence[Action]) -> bytes:
    return msgspec.json.encode({"step": actions}) + b"\n"


@dataclass(frozen=True)
class Replay:
    match: Match[Any] | None
    """As far as it could be read."""
    whole: bytes
    """The lines that gave `match`."""
    damaged_line: int = 0
    """A last line that was cut off is no damage: its step was never announced."""


def game_in(data: bytes) -> str | None:
    with suppress(*_DAMAGE):
        return msgspec.json.decode(data.removeprefix(_MARK).partition(b"\n")[0], type=_Header).game
    return None


def replay(data: bytes, check: Check) -> Replay:
    """Up to the last position that is sound. Raises Newer or OwnFault."""
    lines = data.removeprefix(_MARK).splitlines(keepends=True)
    try:
        match, count = _follow(lines, check, closely=False)
        if match and not _passes(match, check):
            match, count = _follow(lines, check, closely=True)
    except Newer:
        raise
    except Exception as error:
        logger.exception("A save could not be replayed")
        raise OwnFault from error
    whole = b"".join(text.rstrip(b"\r\n") + b"\n" for text in lines[:count] if text.strip())
    if match and (count == len(lines) or _cut_off(lines[count])):
        return Replay(match, whole)
    return Replay(match, whole, count + 1)


def _cut_off(text: bytes) -> bool:
    with suppress(*_DAMAGE):
        msgspec.json.decode(text)
        return False
    return not text.endswith(b"\n")


def _passes(match: Match[Any], check: Check) -> bool:
    with suppress(Illegal):
        check(match, True)
        return True
    return False


def _follow(lines: list[bytes], check: Check, *, closely: bool) -> tuple[Match[Any] | None, int]:
    """The match, and how many lines gave it."""
    match: Match[Any] | None = None
    for at, text in enumerate(lines):
        try:
            if text.strip():
                match = _continue(match, text) if match else _begin(text)
                check(match, closely)
        except _DAMAGE:
            logger.warning("A save makes no sense at line %d", at + 1, exc_info=True)
            return _follow(lines[:at], check, closely=False)[0], at
    return match, len(lines)


def _begin(text: bytes) -> Match[Any]:
    if msgspec.json.decode(text, type=_Kind).version > VERSION:
        raise Newer
    found = msgspec.json.decode(text, type=_Header)
    if found.game not in GAMES:
        raise Newer
    rules = GAMES[found.game].rules
    return Match(rules, found.seed, _actions(found.opening, rules.actions))


def _continue(match: Match[Any], text: bytes) -> Match[Any]:
    record = msgspec.json.decode(text, type=_Record)
    if record.clock is not None:
        match.clock = record.clock
    elif record.spent is not None:
        match.spent = record.spent
    elif record.undo:
        match.undo()
    else:
        require(record.step, "a step needs an action")
        match.play(_actions(record.step, match.rules.actions))
    return match


def _actions(written: list[Raw], kinds: Any) -> list[Action]:
    return [msgspec.json.decode(action, type=kinds) for action in written]
