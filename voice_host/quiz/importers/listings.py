"""Records from programs' own text files: OpenTriviaQA, Anki's export and IRC bots' question*answer."""

import re
from collections import Counter
from collections.abc import Iterator

from voice_host.quiz.importers import grid, separated
from voice_host.quiz.importers.entry import BadRow, clean, same
from voice_host.quiz.importers.records import Cell, Record, Sheet, sheet_of
from voice_host.quiz.importers.shapes import share, unnumbered

_QUESTION_MARK = re.compile(r"\s*#[Qq](\s|$)")
_ANKI = re.compile(r"#(separator|html|tags|columns|deck|notetype|(?:tags|deck|notetype|guid) column):(.*)")
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_BOT_MARKS = ("*", "`")
_RARE_MARKS = ("#", "~", "::", "=>", "->")
"""In a question, so they divide a line even where no question mark shows it."""
_AFTER_QUESTION = re.compile(r"\? ?([#~^@$%&=:/\\<>+]{1,3}|-+>|[→⇒])(?= ?\S)")
_CLOZE = re.compile(r"\{\{c\d+::(.{1,250}?)(?:::.{0,250}?)?\}\}")


def is_open_trivia_qa(lines: list[str]) -> bool:
    return any(map(_QUESTION_MARK.match, lines)) and any(line.lstrip().startswith("^") for line in lines)


def open_trivia_qa(lines: list[str]) -> Iterator[Record]:
    """A question after "#Q", perhaps over several lines; its answer after "^"; then lettered options."""
    lines = [line.strip() for line in lines]
    starts = [at for at, line in enumerate(lines) if _QUESTION_MARK.match(line)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        block, place = lines[start:end], f"line {start + 1}"
        key = next((at for at, line in enumerate(block) if line.startswith("^")), None)
        if key is None:
            yield place, BadRow("has no answer, which is a line that starts with ^")
            continue
        answer = clean(block[key][1:])
        options = [clean(line[2:]) for line in block[key + 1 :] if re.match(r"[A-Z]\s", line)]
        if options and answer and same(answer) not in map(same, options):
            yield place, BadRow(f"gives {answer} as right, which is not one of its options")
        else:
            yield place, {"question": " ".join(block[:key])[2:], "answer": answer, "wrong": options}


def is_anki(lines: list[str]) -> bool:
    return bool(_ANKI.fullmatch(next(filter(None, lines), "")))


def anki(lines: list[str]) -> Sheet:
    """Its opening lines name the separator and the columns that are not a card's sides."""
    told = {found[1]: found[2].strip(" ") for found in map(_ANKI.fullmatch, lines[:20]) if found}
    separator = _ANKI_SEPARATORS.get(told.get("separator", "tab").lower()) or told["separator"][:1] or "\t"
    rows = list(separated.split(["" if _ANKI.fullmatch(line) else line for line in lines], separator))
    named = {at: name.split()[0] for name, at in told.items() if name.endswith(" column")}
    sides = iter(("question", "answer"))
    headings = [named.get(str(at)) or next(sides, "notes") for at in range(1, len(named) + 8)]
    front, back = headings.index("question"), headings.index("answer")
    for at, (place, cells) in enumerate(rows):
        if isinstance(cells, list) and len(cells) > back:
            if gaps := _CLOZE.findall(cells[front]):
                cells[front], cells[back] = _CLOZE.sub("___", cells[front]), " and ".join(gaps)
            if re.search(r"<img |\[sound:", cells[front] + cells[back]):
                rows[at] = place, BadRow("needs a picture or a sound that is not in the file")
    return Sheet(headings, rows, grid=False)


def bot_sheet(lines: list[str]) -> Sheet | None:
    """A line for each question, divided by whatever mark the program's author chose."""
    lines = unnumbered(["" if line.startswith(("#", "//")) else line.strip() for line in lines])
    mark = _bot_mark([line[:2000] for line in lines[:200] if line])
    if not mark:
        return None
    rows = [(f"line {at}", _cut(line, mark)) for at, line in enumerate(lines, 1) if line]
    width, count = Counter(len(cells) for _, cells in rows).most_common(1)[0]
    # Accepted forms come in any number, but options and categories fill every line alike.
    if width > 2 + (mark in _BOT_MARKS) and count > 0.8 * len(rows):
        return grid.sheets([rows])[0]
    return sheet_of((place, _bot_fields(cells, mark)) for place, cells in rows)


def _bot_mark(top: list[str]) -> str:
    seen = Counter(found[1] for found in map(_AFTER_QUESTION.search, top) if found)
    for mark, count in seen.most_common(1):
        if count > 0.6 * len(top):
            return mark
    for mark in (*_BOT_MARKS, *_RARE_MARKS):
        # Not a sum, nor Markdown's emphasis, nor a mark in a table's cell.
        sign = re.escape(mark)
        text = rf"(?:(?!{sign})[^*`\t])"
        answer = rf"(?:(?!{sign})[^*`\t?])+"
        pattern = re.compile(rf"(?={text}* ){text}+(?<![,;|]){sign}(?![,;|]){answer}({sign}{answer})*")
        tabular = mark in _RARE_MARKS and share(re.compile(r"[;|]|,\S").search, top) > 0.6
        if not tabular and share(pattern.fullmatch, top) > (0.6 if mark in _BOT_MARKS else 0.9):
            return mark
    return ""


def _cut(line: str, mark: str) -> list[str]:
    """A question may hold a colon or a slash of its own."""
    end = re.search(rf"\? ?{re.escape(mark)}", line) if mark in tuple(":/=") else None
    if end:
        return [line[: end.start() + 1], *re.split(rf"(?<!\d){mark}|{mark}(?!\d\d\b)", line[end.end() :])]
    return line.split(mark)


def _bot_fields(cells: list[str], mark: str) -> dict[str, Cell] | BadRow:
    question, *answers = cells
    if "?" in "".join(answers) and "?" not in question:
        return BadRow(f"has a {mark} inside its question")
    return {"question": question, "answer": answers}
