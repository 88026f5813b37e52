"""Reading a pack from a file of any kind that we know. What it is goes by its contents.

A reader turns the file into tables, columns.py says what each column holds, keys.py finds the right
options, and entry.py makes the cards. What the file leaves open is asked, never guessed.
"""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from voice_host.errors import UserError, cause
from voice_host.locales.en.dates import DATE_ORDERS
from voice_host.quiz.cards import Card
from voice_host.quiz.corrections import Topic, conflicts, topic
from voice_host.quiz.importers import documents, grid, listings, moodle, nested, prose, separated, workbook
from voice_host.quiz.importers.columns import SAMPLE
from voice_host.quiz.importers.drafts import Found, cards
from voice_host.quiz.importers.ledger import account
from voice_host.quiz.importers.markup import unfenced
from voice_host.quiz.importers.records import WAYS, Doubt, Lines, Omission, Table, Told, Unreadable, at_most
from voice_host.quiz.importers.text import decode
from voice_host.quiz.importers.unsettled import Unsettled, Way

MOST_BYTES = 20 * 2**20
UNTOLD = Told()
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class ImportedPack:
    cards: list[Card]
    problems: list[str]
    """A sentence for each part of the file that may be a question, and was left out."""
    notes: list[str]
    """The same for titles and comments, and for a question that has two answers."""


def read_pack(path: Path, told: Told = UNTOLD) -> ImportedPack:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path} ({cause(error)}); check the name.") from error
    return read_bytes(data, path.name, told)


def read_bytes(data: bytes, name: str, told: Told = UNTOLD) -> ImportedPack:
    if told.keys not in ("", *WAYS) or told.dates not in ("", *DATE_ORDERS):
        raise UserError(f"Keys are one of {', '.join(WAYS)}; dates are {' or '.join(DATE_ORDERS)}.")
    try:
        tables, lines = _tables(data, name)
        at_most(sum(len(table.records) for table in tables))
        tables = tables if told.answer or told.options or told.wrong else list(map(grid.folded, tables))
        parts = list(cards(tables, told))
    except Doubt as doubt:
        if ways := _ways(doubt, tables, told):
            raise Unsettled(f"In {name}, {doubt.question}", ways) from None
        cure = "put “Answer:” before each answer, or use a table with the headings question and answer"
        raise UserError(f"{name} has no questions with answers that I can find; {cure}.") from None
    except Unreadable as error:
        raise UserError(f"{name} {error}.") from error
    except RecursionError:
        raise UserError(f"{name} is nested too deeply to be a quiz; flatten it.") from None
    found = [part for part in parts if isinstance(part, Found)]
    omissions = [each for table in tables for each in table.omissions]
    omissions += [part for part in parts if isinstance(part, Omission)]
    used = [table.header for table in tables] + [place for place, _ in found]
    problems, notes = account(name, lines, used, [*omissions, *_second_answers(found)])
    return ImportedPack([card for _, card in found], problems, notes)


def _second_answers(found: list[Found]) -> Iterator[Omission]:
    firsts: dict[Topic, Card] = {}
    for place, card in found:
        first = firsts.setdefault(topic(card), card)
        if first is not card and any(conflicts([first], [card])):
            both = (
                f"answers “{card.text[:200]}” with “{card.answer}”, but an earlier one with “{first.answer}”"
            )
            yield Omission(place._replace(lines=place.lines[:1]), f"{both}; both are kept", harmless=True)


def _ways(doubt: Doubt, tables: list[Table], told: Told) -> tuple[Way, ...]:
    """The replies that give cards, each with the first question on which they differ."""
    if not any("dates" in reply for reply in doubt.replies.values()):  # Any other doubt shows at the top.
        tables = [replace(table, records=table.records[:SAMPLE]) for table in tables]
    outcomes: dict[tuple[str, ...], tuple[str, Told]] = {}
    for label, reply in doubt.replies.items():
        if any(examples := _examples(tables, replace(told, **reply))):
            outcomes.setdefault(examples, (label, replace(told, **reply)))
    rows = zip(*outcomes, strict=False)
    shown = max(rows, key=lambda row: (len(set(row)) > 1, all(row)), default=())
    return tuple(
        Way(label, example or "It is left out", {name: text for name, text in asdict(chosen).items() if text})
        for (label, chosen), example in zip(outcomes.values(), shown, strict=True)
    )


def _examples(tables: list[Table], told: Told, patience: int = 3) -> tuple[str, ...]:
    """Each record's question and answer. A further doubt takes its first reply, until it is asked in turn."""
    try:
        return tuple(_example(each.card) if isinstance(each, Found) else "" for each in cards(tables, told))
    except Doubt as doubt:
        replies = list(doubt.replies.values())
        return _examples(tables, replace(told, **replies[0]), patience - 1) if patience and replies else ()
    except Unreadable:
        return ()


def _example(card: Card) -> str:
    shown = f"{card.question[:200]} Answer: {card.answer[:80]}"
    return f"{shown}, not {', '.join(card.wrong)[:200]}" if card.wrong else shown


def _tables(data: bytes, name: str) -> tuple[list[Table], Lines]:
    if len(data) > MOST_BYTES:
        raise Unreadable(f"is larger than the limit of {MOST_BYTES // 2**20} MB; split it up")
    if data.startswith(_WORKBOOKS):
        return grid.of_sheets(workbook.rows(data))
    try:
        whole = re.sub(r"\r\n?", "\n", decode(data))
    except ValueError as error:
        raise Unreadable("is not text that I can read; save it as CSV in UTF-8, or as xlsx") from error
    if not whole.strip():
        raise Unreadable("is empty")
    at_most(whole.count("\n"), each=40)
    lines = {("", number): line for number, line in enumerate(whole.split("\n"), 1)}
    text = unfenced(whole)
    kept = separated.unwrapped(text.split("\n"))
    suffix = Path(name).suffix.lower()
    if suffix in (".yaml", ".yml"):
        table = nested.table(documents.from_yaml(text), bot=True)
    elif suffix == ".json" or documents.JSON.match(text):
        table = nested.table(documents.from_json(text), bot=False)
    else:
        table = moodle.xml(text) or _from_lines(kept)
    if any(each.place.item for each in table.records) or any(each.place.item for each in table.omissions):
        # A document's reader accounts for every value. That leaves comments, and what is outside a fence.
        lines = {at: line for at, line in lines.items() if not documents.is_data(kept[at[1] - 1])}
    return [table], lines


def _from_lines(lines: list[str]) -> Table:
    """Each reader gives None for what is not its own. The surest come first."""
    at_most(len(lines), each=10)
    readers = [listings.open_trivia_qa, listings.anki]
    if not separated.has_header(lines):
        readers += [moodle.gift, _pasted_yaml, listings.bot_table, prose.table, listings.blocks]
    return next(filter(None, (read(lines) for read in readers)), None) or grid.table(separated.rows(lines))


def _pasted_yaml(lines: list[str]) -> Table | None:
    """It has no name to say what it is, and much else happens to be good YAML."""
    text = "\n".join(lines)
    try:
        table = nested.table(documents.from_yaml(text), bot=True) if documents.YAML.search(text) else None
    except documents.NotYaml:
        return None
    return table if table and table.records else None
