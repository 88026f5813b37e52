"""Reading a pack from a file of any kind that we know. What it is goes by its contents.

A reader turns the file into sheets, layout.py finds their columns, keys.py the right options, and
entry.py makes the cards. Each step refuses what it cannot settle: a misreading shows only in mid-game.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from voice_host.errors import UserError, cause
from voice_host.quiz.cards import Card
from voice_host.quiz.importers import (
    documents,
    gift,
    grid,
    listings,
    nested,
    prose,
    separated,
    stacked,
    workbook,
)
from voice_host.quiz.importers.entries import Entries
from voice_host.quiz.importers.entry import BadRow, card
from voice_host.quiz.importers.markup import unfenced
from voice_host.quiz.importers.records import MOST_QUESTIONS, Sheet, Told, Unreadable, sheet_of, too_many
from voice_host.quiz.importers.text import decode

MOST_BYTES = 20 * 2**20
UNTOLD = Told()
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(
    rf"""(?:\s|//.*)*+(?:{documents.ASSIGNMENT})?(?:(?:\[\s*+)?(?:\{{\s*+(?:["'}}]|\w+:\s)|\])|\[\s*+\[)"""
)
_YAML = re.compile(r"(?m):[ \t]*\n *- |^ *- [\w-]+: .*\n +[\w-]+:|\?[\"']?: \S")


@dataclass(frozen=True)
class Reading:
    cards: list[Card]
    problems: list[str]
    """A sentence for each row that was left out."""
    notes: list[str]
    """What was taken on trust."""


def read_pack(path: Path, told: Told = UNTOLD) -> Reading:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path} ({cause(error)}); check the name.") from error
    return read_bytes(data, path.name, told)


def read_bytes(data: bytes, name: str, told: Told = UNTOLD) -> Reading:
    try:
        sheets = [sheet for sheet in _sheets(data, name) if sheet.rows and sheet.headings]
        by_hand = told.answer or told.options or told.wrong
        tables = [Entries(sheet if by_hand else stacked.folded(sheet), told) for sheet in sheets]
        entries = [entry for table in tables for entry in table]
        if len(entries) > MOST_QUESTIONS:
            too_many()
    except Unreadable as error:
        raise UserError(f"{name} {error}.") from error
    cards: dict[str, tuple[str, Card]] = {}
    problems = []
    for place, entry in entries:
        try:
            if isinstance(entry, BadRow):
                raise entry
            made = card(entry)
            if made.id in cards:
                raise BadRow(f"repeats {cards[made.id][0]}")
            cards[made.id] = place, made
        except BadRow as bad:
            problems.append(f"{name}: {place} {bad}.")
    notes = dict.fromkeys(f"{name}: {table.keys.note}" for table in tables if table.keys.note)
    return Reading([made for _, made in cards.values()], problems, list(notes))


def _sheets(data: bytes, name: str) -> list[Sheet]:
    if len(data) > MOST_BYTES:
        raise Unreadable(f"is larger than the limit of {MOST_BYTES // 2**20} MB; split it up")
    if data.startswith(_WORKBOOKS):
        return grid.sheets(workbook.sheets(data))
    try:
        text = re.sub(r"\r\n?", "\n", decode(data))
    except ValueError as error:
        raise Unreadable("is not text that I can read; save it as CSV in UTF-8, or as xlsx") from error
    if not text.strip():
        raise Unreadable("is empty; voice-host packs template prints an example to start from")
    text, suffix = unfenced(text), Path(name).suffix.lower()
    if suffix == ".json" or (_JSON.match(text) and suffix not in (".yaml", ".yml")):
        return [nested.sheet(documents.from_json(text), bot=False)]
    if text.count("\n") > MOST_QUESTIONS * 10:
        too_many()
    if suffix in (".yaml", ".yml"):
        return [nested.sheet(documents.from_yaml(text), bot=True)]
    return _text_sheets(text)


def _text_sheets(text: str) -> list[Sheet]:
    """The kinds with the plainest signs come first."""
    lines = separated.unwrapped(text.split("\n"))
    if listings.is_open_trivia_qa(lines):
        return [sheet_of(listings.open_trivia_qa(lines))]
    if listings.is_anki(lines):
        return [listings.anki(lines)]
    if separated.header_fitness(lines) < 2:
        if gift.fits(text):
            return [sheet_of(gift.records(lines))]
        if sheet := _as_yaml(text) or listings.bot_sheet(lines):
            return [sheet]
        if records := prose.records(lines):
            return [sheet_of(records)]
        if rows := stacked.blocks(lines):
            return grid.sheets([rows])
    return grid.sheets([separated.rows(lines)])


def _as_yaml(text: str) -> Sheet | None:
    """Pasted text has no name to say that it is YAML."""
    try:
        sheet = nested.sheet(documents.from_yaml(text), bot=True) if _YAML.search(text) else None
    except documents.NotYaml:
        return None
    return sheet if sheet and sheet.rows else None
