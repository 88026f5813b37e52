"""Finding the header in rows of cells, or that there is none."""

from collections import Counter
from collections.abc import Sequence

from voice_host.quiz.importers.entry import BadRow, same
from voice_host.quiz.importers.headings import CHOICES, KEYS, QUESTIONS, heading
from voice_host.quiz.importers.records import MOST_COLUMNS, MOST_QUESTIONS, Sheet, too_many, too_wide
from voice_host.quiz.importers.shapes import asks, is_bare, share

Line = tuple[str, list[str] | BadRow]
HEADER_WITHIN_ROWS = 50


def _fitness(cells: list[str] | BadRow) -> int:
    """As a header: 2 if it names a question and an answer, 1 if it names only some of a quiz."""
    if isinstance(cells, BadRow):
        return 0
    named = [(heading(cell), cell) for cell in cells[:MOST_COLUMNS] if cell.strip()]
    roles = {each.role for each, _ in named}
    if any(asks(cell) and each.role == "question?" and len(cell.split()) > 3 for each, cell in named):
        return 0
    if roles.intersection(QUESTIONS) and (roles.intersection(KEYS) or any(h.words == "a" for h, _ in named)):
        return 2
    known = {each.role for each, _ in named if len(each.words) > 1} & {"question", *KEYS[:3], *CHOICES}
    asking = any(asks(cell) or len(cell.split()) > 4 for each, cell in named if not each.role)
    return int(len(named) > 1 and bool(known - {"wrong"}) and not asking)


def header_at(lines: Sequence[Line]) -> tuple[int, int]:
    """The best row's fitness, and its index."""
    scored = [(_fitness(cells), at) for at, (_, cells) in enumerate(lines[:HEADER_WITHIN_ROWS])]
    # A partial header is believed only above the first question.
    first = next((at for _, at in scored if _has_question(lines[at][1])), len(scored))
    return max(
        (each for each in scored if each[0] == 2 or each[1] <= first), key=lambda e: e[0], default=(0, 0)
    )


def _has_question(cells: list[str] | BadRow) -> bool:
    return isinstance(cells, list) and len(cells) > 1 and any(map(asks, cells))


def sheets(grids: Sequence[Sequence[Line]]) -> list[Sheet]:
    """Beside a sheet with a header, or else with questions, those without are notes or scores."""
    if sum(map(len, grids)) > MOST_QUESTIONS + 1000:
        too_many()
    found = [(*header_at(lines), lines) for lines in grids]
    best = max((fitness for fitness, _, _ in found), default=0)
    if not best:
        found = [each for each in found if any(_has_question(cells) for _, cells in each[2])] or found
    return [_headed(lines, at) if best else _bare(lines) for fitness, at, lines in found if fitness == best]


def _width(cells: list[str]) -> int:
    width = max((at + 1 for at, cell in enumerate(cells) if cell.strip()), default=0)
    return too_wide() if width > MOST_COLUMNS else width


def _headed(lines: Sequence[Line], at: int) -> Sheet:
    header = lines[at][1]
    assert isinstance(header, list)
    width = _width(header)
    named = [heading(cell) for cell in header[:width]]
    rows = _without_repeats(header, lines[at + 1 :])
    widths = [_width(cells) for _, cells in rows if isinstance(cells, list)]
    spilt = share(lambda each: each > width, widths)
    lists = [n for n, each in enumerate(named) if each.role in ("wrong", "options") and not each.label]
    # A list may run on over several cells under its one heading.
    if lists and spilt > (0 if lists[-1] == width - 1 and named[-1].words.endswith("s") else 0.5):
        start, after = lists[-1], width - 1 - lists[-1]
        header = header[:start] + [header[start]] * (max(widths) - width) + header[start:width]
        rows = [(place, _stretched(_unshifted(cells), len(header), after)) for place, cells in rows]
    elif spilt > 0.5:
        header = header[: max(widths)]
    else:
        return Sheet(header[:width], [(place, _within(cells, len(header))) for place, cells in rows])
    return Sheet(header, [(place, _within(cells, len(header))) for place, cells in rows])


def _without_repeats(header: list[str], rows: Sequence[Line]) -> list[Line]:
    """Each round may have the header again, and not quite the same."""
    at = next((at for at, cell in enumerate(header) if heading(cell).role in QUESTIONS), None)
    part = slice(None) if at is None else slice(at, at + 1)
    name = same("".join(header[part]))
    return [row for row in rows if isinstance(row[1], BadRow) or same("".join(row[1][part])) != name]


def _stretched(cells: list[str] | BadRow, width: int, after: int) -> list[str] | BadRow:
    """So that the last `after` cells stand under their headings, however short the list before them."""
    if isinstance(cells, BadRow) or not after:
        return cells
    end = _width(cells)
    return cells[: end - after] + [""] * (width - end) + cells[end - after : end]


_SPILT = "has more columns than the {}; put quotes round text that holds the separator"


def _within(cells: list[str] | BadRow, width: int, like: str = "header") -> list[str] | BadRow:
    return (
        BadRow(_SPILT.format(like)) if isinstance(cells, list) and "".join(cells[width:]).strip() else cells
    )


def _unshifted(cells: list[str] | BadRow) -> list[str] | BadRow:
    """A question that was cut at its own comma goes on after a space."""
    cut = isinstance(cells, list) and any(cell.startswith(" ") and cell.endswith("?") for cell in cells[1:])
    return BadRow(_SPILT.format("header")) if cut else cells


def _bare(lines: Sequence[Line]) -> Sheet:
    widths = Counter(_width(cells) for _, cells in lines if isinstance(cells, list))
    width = max(widths, key=lambda each: (each > 1, widths[each]), default=0)
    if 2 * widths[1] > widths.total() + 1:
        return Sheet(
            [""], [(place, _within(cells, 1, "other rows")) for place, cells in lines]
        )  # Only punctuation.
    start = next((at for at, (_, c) in enumerate(lines) if isinstance(c, BadRow) or _width(c) > 1), 0)
    rows = [(place, _within(_unshifted(cells), width, "other rows")) for place, cells in lines[start:]]
    first = rows[0][1] if rows else []
    # A header in a language that we do not know is a row of short names above the questions.
    if isinstance(first, list) and len(rows) > 1:
        names = not any(asks(cell) or is_bare(cell) or len(cell.split()) > 2 for cell in first)
        below = [cells for _, cells in rows[1:50] if isinstance(cells, list)]
        if names and share(lambda cells: any(asks(c) or len(c.split()) > 3 for c in cells), below) > 0.7:
            return Sheet(first[:width], rows[1:])
    return Sheet([""] * width, rows)
