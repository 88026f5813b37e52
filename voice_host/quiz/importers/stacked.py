"""Files that spread a question over several lines or rows, folded into one row each."""

import re
from collections.abc import Sequence

from voice_host.quiz.importers.entry import BadRow
from voice_host.quiz.importers.grid import Line
from voice_host.quiz.importers.headings import ANSWER, OPTION, QUESTIONS, heading
from voice_host.quiz.importers.records import Cell, Row, Sheet
from voice_host.quiz.importers.shapes import NO, YES, asks, is_bare, share, unnumbered

MOST_LINES, MOST_TITLES = 10, 2
_ONE_OPTION = re.compile(rf"({ANSWER}|{OPTION})( text)?")


def blocks(lines: list[str]) -> list[Line]:
    """A game's own file, with the same number of lines for every question: each line is a cell."""
    filled = [(at, line.strip()) for at, line in enumerate(lines, 1) if line.strip()]
    if any("\t" in line or line.count('"') % 2 for _, line in filled[:50]):
        return []  # A table whose cells run over several lines.
    for size in range(2, min(MOST_LINES, len(filled) // 2) + 1):
        titles = len(filled) % size
        columns = [[line for _, line in filled[titles + at :: size]] for at in range(size)]
        ending = [share(lambda line: line.endswith("?"), column) for column in columns]
        asked = ending.index(max(ending))
        # One line too many would shift the rest, and put a question among the answers.
        if titles <= MOST_TITLES and sum(map(bool, ending)) == 1 and share(asks, columns[asked]) > 0.6:
            columns[asked] = unnumbered(columns[asked])
            rows = zip(filled[titles::size], zip(*columns, strict=True), strict=True)
            return [(f"line {at}", list(cells)) for (at, _), cells in rows]
    return []


def folded(sheet: Sheet) -> Sheet:
    """A database's table has a row for each option, with a flag on the right one."""
    named = [heading(text) for text in sheet.headings]
    flags = [at for at, each in enumerate(named) if each.role == "right"]
    options = [at for at, each in enumerate(named) if _ONE_OPTION.fullmatch(each.words)]
    asked = [at for at, each in enumerate(named) if each.role in QUESTIONS]
    if len(flags) != 1 or len(options) != 1 or not asked:
        return sheet
    (flag,), (option,) = flags, options
    rows = [(place, cells) for place, cells in sheet.rows if not isinstance(cells, BadRow)]
    if not all(_text(cells, flag).lower() in YES + NO for _, cells in rows):
        return sheet
    question = min(asked, key=lambda at: share(is_bare, [_text(cells, at) for _, cells in rows]))
    groups: dict[str, tuple[str, list[Sequence[Cell]]]] = {}
    text = ""
    for place, cells in rows:
        text = _text(cells, question) or text  # It may stand only beside its first option.
        groups.setdefault(text, (place, []))[1].append(cells)
    if share(lambda group: len(group[1]) > 1, list(groups.values())) <= 0.5:
        return sheet
    found: list[Row] = [row for row in sheet.rows if isinstance(row[1], BadRow)]
    for place, group in groups.values():
        row: list[Cell] = [_text(group[0], at) for at in range(len(named))]
        row[option] = [_text(each, option) for each in group if _text(each, flag).lower() in NO]
        row[flag] = [_text(each, option) for each in group if _text(each, flag).lower() in YES]
        found.append((place, row))
    headings = list(sheet.headings)
    headings[option], headings[flag] = "wrong", "correct"
    return Sheet(headings, found, grid=False)


def _text(cells: Sequence[Cell], at: int) -> str:
    return "".join(cells[at]).strip() if at < len(cells) else ""
