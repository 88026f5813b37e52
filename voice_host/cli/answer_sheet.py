"""The tab-separated file that `voice-host judge` reads."""

import re
from dataclasses import dataclass
from pathlib import Path

from voice_host.errors import UserError, cause
from voice_host.quiz.importers.text import decode


@dataclass(frozen=True)
class SheetRow:
    question: str
    accepted: tuple[str, ...]
    wrong: tuple[str, ...]
    said: str
    audio: Path | None


def read_sheet(path: Path) -> list[SheetRow]:
    try:
        lines = re.split(r"\r\n|\r|\n", decode(path.read_bytes()))
    except (OSError, ValueError) as error:
        raise UserError(
            f"Cannot read {path} as text ({cause(error)}); check the name and the file."
        ) from error
    table = [(number, [cell.strip() for cell in text.split("\t")]) for number, text in enumerate(lines, 1)]
    table = [(number, cells) for number, cells in table if any(cells)]
    for at, (_, cells) in enumerate(table):
        header = [cell.strip('"').lower() for cell in cells]
        if {"question", "answer"} <= set(header) and {"said", "audio"} & set(header):
            return [_row(path, number, header, cells) for number, cells in table[at + 1 :]]
    raise UserError(
        f"{path} needs a header with the columns question, answer, and said or audio, separated by tabs."
    )


def _row(path: Path, number: int, header: list[str], cells: list[str]) -> SheetRow:
    if any(cells[len(header) :]):
        raise UserError(f"Line {number} of {path} has more columns than the header; remove the stray tab.")
    row = dict(zip(header, cells, strict=False))
    accepted, wrong = (
        tuple(filter(None, map(str.strip, row.get(name, "").split("|")))) for name in ("answer", "wrong")
    )
    if not accepted:
        raise UserError(f"Line {number} of {path} has no answer; fill in that column.")
    if "said" not in header and not row.get("audio"):
        raise UserError(f"Line {number} of {path} names no audio file; fill in that column.")
    audio = path.parent / row["audio"].strip('"') if row.get("audio") else None
    return SheetRow(row.get("question", ""), accepted, wrong, row.get("said", ""), audio)
