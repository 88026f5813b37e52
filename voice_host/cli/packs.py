"""`voice-host packs`."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from voice_host.errors import UserError, cause
from voice_host.ports.history import History
from voice_host.quiz.cards import Card
from voice_host.quiz.importers.records import Told
from voice_host.storage import folders
from voice_host.storage.content import load_bank
from voice_host.storage.pack_images import with_images
from voice_host.storage.records import load_record, save_record
from voice_host.storage.shelf import Shelf, sayable


def run(given: Namespace) -> Iterator[str | dict[str, Any]]:
    """What to print: sentences, or objects for lines of JSON."""
    home, notices = folders.home(), list[str]()
    shelf = Shelf(home)
    match given.action:
        case "show" if given.thrown_out:
            out = load_record(home, History, notices).thrown_out
            everything = [*load_bank(), *(card for cards in shelf.packs(notices).values() for card in cards)]
            yield from _shown((card for card in everything if card.id in out), given.text)
        case "show":
            yield from _shown(_read(given) if given.file else load_bank(), given.text)
        case "add":
            cards = with_images(_read(given), given.file.parent, home, notices)
            added = shelf.add(sayable(given.name or given.file.stem), cards, notices)
            yield str(added)
            yield f"The first question was read as:\n{_readable(cards[0])}"
        case "list":
            packs = shelf.packs(notices)
            yield from [f"{name}: {len(cards)} questions" for name, cards in packs.items()] or [
                "There are no packs."
            ]
        case "remove":
            yield f"Removed the pack {shelf.remove(given.name)}."
        case "restore":
            yield _restore(home, load_record(home, History, notices), given.id)
        case "template":
            yield (folders.shipped("content") / "quiz/en/pack-template.csv").read_text("utf-8").rstrip()
    for notice in notices:
        print(notice, file=sys.stderr)


def _read(given: Namespace) -> list[Card]:
    from voice_host.quiz.importers.reading import read_pack  # Play has no use for the readers.

    path = given.file
    reading = read_pack(path, Told(given.question, given.answer, given.options, given.wrong, given.keys))
    for problem in (*reading.notes, *reading.problems):
        print(problem, file=sys.stderr)
    if not reading.cards:
        raise UserError(
            f"{path.name} has no question that can be used; voice-host packs template prints an example."
        )
    return reading.cards


def _readable(card: Card) -> str:
    lines = {"Answer": (card.answer,), "Also right": card.aliases, "Wrong": card.wrong, "Tags": card.tags}
    return "\n".join(
        [card.text, *(f"    {name}: {' | '.join(texts)}" for name, texts in lines.items() if texts)]
    )


def _shown(cards: Iterable[Card], readable: bool) -> Iterator[str | dict[str, Any]]:
    for number, card in enumerate(cards, 1):
        if readable:
            yield f"{number}. {_readable(card)}\n"
            continue
        fields = {"id": card.id, "ring": card.ring or None, "question": card.text, "answer": card.answer}
        yield fields | {"aliases": card.aliases, "wrong": card.wrong, "level": card.level, "tags": card.tags}


def _restore(home: Path, history: History, id: str) -> str:
    if id not in history.thrown_out:
        raise UserError(
            f"{id} has not been thrown out; voice-host packs show --thrown-out lists those that have."
        )
    try:
        save_record(home, history, replace(history, thrown_out=history.thrown_out - {id}))
    except OSError as error:
        raise UserError(f"The history cannot be saved in {home} ({cause(error)}); check the disk.") from error
    return f"{id} is back in the game."
