"""What every reader makes of a file: named columns and rows, with no view yet on what they mean."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

from voice_host.quiz.importers.entry import BadRow

MOST_QUESTIONS, MOST_COLUMNS = 50_000, 200
WAYS = ("text", "letter", "from-0", "from-1", "first")
"""In which a key may name the right option."""
Cell = str | list[str]
Row = tuple[str, Sequence[Cell] | BadRow]
"""A row's place in its file, and its cells."""
Record = tuple[str, Mapping[str, Cell] | BadRow]


class Unreadable(Exception):
    """The cause and the cure, as the rest of a sentence that begins with the file's name."""


@dataclass(frozen=True)
class Sheet:
    headings: Sequence[str]
    """Empty texts where the file has no header."""
    rows: Sequence[Row]
    grid: bool = True
    """Its cells cannot hold lists, so people write them with bars and semicolons."""


@dataclass(frozen=True)
class Told:
    """What the user has settled. A column is given by its heading, or by its number from 1."""

    question: str = ""
    answer: str = ""
    options: str = ""
    wrong: str = ""
    keys: str = ""


def too_many() -> NoReturn:
    raise Unreadable(f"has more than the limit of {MOST_QUESTIONS:,} questions; split it up")


def too_wide() -> NoReturn:
    raise Unreadable(f"has more than the limit of {MOST_COLUMNS} columns; keep only the quiz")


def sheet_of(records: Iterable[Record]) -> Sheet:
    """A column for every name that any record uses."""
    found: list[Record] = []
    names: dict[str, None] = {}
    for record in records:
        found.append(record)
        if not isinstance(record[1], BadRow):
            names.update(dict.fromkeys(record[1]))
        if len(found) > MOST_QUESTIONS:
            too_many()
        if len(names) > MOST_COLUMNS:
            too_wide()
    rows = [
        (place, fields if isinstance(fields, BadRow) else [fields.get(name, "") for name in names])
        for place, fields in found
    ]
    return Sheet(list(names), rows, grid=False)


def texts(cell: Cell) -> list[str]:
    return cell if isinstance(cell, list) else [cell] if cell.strip() else []
