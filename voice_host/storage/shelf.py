"""The packs that have been added: a file each, replaced whole."""

import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec
from anyascii import anyascii
from filelock import FileLock

from voice_host.errors import UserError, cause
from voice_host.quiz.cards import Card
from voice_host.quiz.importers.entry import clean, same
from voice_host.storage import folders

VERSION = 1


class _Kind(msgspec.Struct):
    format: Literal["voice-host-pack"]
    version: int


class _Stored(_Kind):
    name: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Added:
    name: str
    new: int
    changed: int
    known: int

    def __str__(self) -> str:
        return f"Pack {self.name}: {self.new} added, {self.changed} changed, {self.known} known already."


def sayable(name: str) -> str:
    """A pack is chosen by voice, so its name is plain words."""
    return " ".join(re.findall(r"[^\W_]+", clean(name).lower()))[:60].strip() or "my questions"


class Shelf:
    def __init__(self, home: Path) -> None:
        self._folder = home / "packs"

    def _path(self, name: str) -> Path:
        readable = re.sub(r"[^a-z0-9]+", "-", anyascii(name).lower())[:40]
        return self._folder / f"{readable}-{sha256(name.encode()).hexdigest()[:8]}.json"

    def packs(self, notices: list[str]) -> dict[str, tuple[Card, ...]]:
        found = {}
        for path in sorted(self._folder.glob("[!.]*.json")):
            try:
                data = path.read_bytes()
                if msgspec.json.decode(data, type=_Kind).version > VERSION:
                    notices.append(f"The pack {path.name} is from a newer Voice Host; upgrade to play it.")
                    continue
                stored = msgspec.json.decode(data, type=_Stored)
                found[stored.name] = stored.cards
            except OSError as error:
                notices.append(f"The pack {path.name} cannot be read ({cause(error)}); check the disk.")
            except (ValueError, msgspec.MsgspecError):
                kept = folders.keep_aside(path)
                notices.append(f"A pack was damaged, so I kept it as {kept.name}; please add it again.")
        return found

    def add(self, name: str, cards: list[Card], notices: list[str]) -> Added:
        """A pack of the same name gains what is new, and a question whose answer changed is replaced."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / ".lock"):
                packs = self.packs(notices)
                if name not in packs and self._path(name).exists():
                    raise UserError(
                        f"A pack called {name} exists but cannot be opened; choose another --name."
                    )
                elsewhere = {card.id for other, held in packs.items() if other != name for card in held}
                old = {card.id: card for card in packs.get(name, ())}
                given = {card.id: card for card in cards if card.id not in elsewhere}
                asked = {same(card.text) for card in given.values()}
                kept = {id: card for id, card in old.items() if id in given or same(card.text) not in asked}
                corrected = len(old) - len(kept)
                changed = corrected + sum(old.get(id, card) != card for id, card in given.items())
                new = max(len(given.keys() - old.keys()) - corrected, 0)
                if new or changed:
                    stored = _Stored("voice-host-pack", VERSION, name, tuple((kept | given).values()))
                    folders.write_whole(self._path(name), msgspec.json.encode(stored))
        except OSError as error:
            raise UserError(
                f"The pack cannot be stored in {self._folder} ({cause(error)}); check the disk."
            ) from error
        return Added(name, new, changed, max(len(cards) - new - changed, 0))

    def remove(self, name: str) -> str:
        names = self.packs([])
        found = next((each for each in (sayable(name), sayable(Path(name).stem)) if each in names), None)
        if found is None:
            raise UserError(f"There is no pack called {name}; voice-host packs list shows those there are.")
        try:
            self._path(found).unlink()
        except OSError as error:
            raise UserError(
                f"The pack cannot be removed from {self._folder} ({cause(error)}); check the disk."
            ) from error
        return found
