"""The tab-separated file that `voice-host judge` reads."""

import re
from dataclasses import dataclass
from pathlib import Path

from voice_host.errors import UserError, cause
from voice_host.ports.frontend import LONGEST_LINE
from voice_host.quiz.importers.text import decode

MOST_MEGABYTES, LONGEST_ROW = 20, 10_000


@dataclass(frozen=True)
class SheetRow:
    question: str
    accepted: tuple[str, ...]
    wrong: tuple[str, ...]
    said: str
    audio: Path | None


@dataclass(frozen=True)
class TooLong:
    """A row that is not judged. The others are."""

    reason: str


def read_sheet(path: Path) -> list[SheetRow | TooLong]:
    lines = [(number, text) for number, text in enumerate(_lines(path), 1) if text.strip()]
    for at, (_, text) in enumerate(lines):
        header = [cell.strip().strip('"').lower() for cell in text[:LONGEST_ROW].split("\t")]
        if {"question", "answer"} <= set(header) and {"said", "audio"} & set(header):
            return [_row(path, number, header, text) for number, text in lines[at + 1 :]]
    raise UserError(
        f"{path} needs a header with the columns question, answer, and said or audio, separated by tabs."
    )


def _lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_MEGABYTES * 2**20 + 1)
        if len(data) > MOST_MEGABYTES * 2**20:
            raise UserError(f"{path} is over the limit of {MOST_MEGABYTES} MB; split it into smaller files.")
        return re.split(r"\r\n|\r|\n", decode(data))
    except (OSError, ValueError) as error:
        raise UserError(
            f"Cannot read {path} as text ({cause(error)}); check the name and the file."
        ) from error


def _row(path: Path, number: int, header: list[str], text: str) -> SheetRow | TooLong:
    if len(text) > LONGEST_ROW:
        return TooLong(f"Line {number} of {path} is not judged: it has over {LONGEST_ROW:,} characters.")
    cells = [cell.strip() for cell in text.split("\t")]
    if any(cells[len(header) :]):
        raise UserError(f"Line {number} of {path} has more columns than the header; remove the stray tab.")
    row = dict(zip(header, cells, strict=False))
    if len(row.get("said", "")) > LONGEST_LINE:
        return TooLong(
            f"Line {number} of {path} is not judged: what was said has over {LONGEST_LINE:,} characters."
        )
    accepted, wrong = (
        tuple(filter(None, map(str.strip, row.get(name, "").split("|")))) for name in ("answer", "wrong")
    )
    if not accepted:
        raise UserError(f"Line {number} of {path} has no answer; fill in that column.")
    if "said" not in header and not row.get("audio"):
        raise UserError(f"Line {number} of {path} names no audio file; fill in that column.")
    audio = path.parent / row["audio"].strip('"') if row.get("audio") else None
    return SheetRow(row.get("question", ""), accepted, wrong, row.get("said", ""), audio)
