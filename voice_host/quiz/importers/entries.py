"""A sheet's rows as entries, once its layout is known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from voice_host.quiz.importers.clues import unasked
from voice_host.quiz.importers.entry import RING_NAMES, BadRow, Entry, clean, same
from voice_host.quiz.importers.keys import Keyed, Keys
from voice_host.quiz.importers.layout import Layout, listed
from voice_host.quiz.importers.records import Cell, Sheet, Told, texts
from voice_host.quiz.importers.shapes import YES, marks, options_within, share, unticked

_ROLES = (
    "aliases",
    "alternatives",
    "ring",
    "category",
    "level",
    "description",
    "image",
    "say",
    "tags",
    "type",
)
_TYPED_IN = re.compile(r"(?i)fill|blank|short|typ(e|ing)|text input")


class Entries:
    def __init__(self, sheet: Sheet, told: Told) -> None:
        self._sheet, self._layout = sheet, (layout := Layout(sheet, told))
        self._columns = {role: layout.named(role) for role in _ROLES}
        self._columns["asks_title"] = [at for at, name in enumerate(sheet.headings) if name == "asks_title"]
        self._commas = len(layout.wrong) == 1 and layout.one_column_has_commas(layout.wrong[0])
        self._headed = {same(sheet.headings[at]): place for place, at in enumerate(layout.options)}
        self._rows: list[tuple[str, tuple[Sequence[Cell], str, Keyed] | BadRow]] = []
        used = (*layout.question, *layout.key, *layout.options, *layout.wrong)
        for place, cells in sheet.rows:
            if isinstance(cells, BadRow):
                self._rows.append((place, cells))
                continue
            cells = [*cells, *[""] * (len(sheet.headings) - len(cells))]
            # Kahoot's sheet numbers its empty rows.
            if not sheet.grid or any(texts(cells[at]) for at in used):
                self._rows.append((place, (cells, *self._keyed(cells))))
        name = sheet.headings[layout.key[0]].lower() if layout.key else ""
        columns = [sheet.headings[at] for at in layout.options]
        self.keys = Keys(
            [row[2] for _, row in self._rows if not isinstance(row, BadRow)],
            told.keys,
            counted=self._is_counted(columns) and not re.search("ind|idx", name),
            by_place=bool(re.search("choose at least|index", name)),
        )

    def _is_counted(self, columns: list[str]) -> bool:
        layout = self._layout
        labels = [layout.headings[at].label for at in layout.options]
        if self._sheet.grid and layout.numbers_its_options:
            return True
        if len(columns) > 1:
            return labels[0] == "1" or (self._sheet.grid and labels[0] == "a")
        cells = [row[0][at] for _, row in self._rows if not isinstance(row, BadRow) for at in layout.options]
        return self._sheet.grid and share(lambda cell: re.search(r"[|;\n]", str(cell)), cells) > 0.5

    def _keyed(self, cells: Sequence[Cell]) -> tuple[str, Keyed]:
        layout = self._layout
        question = " ".join(next(filter(None, (texts(cells[at]) for at in layout.question)), []))
        key = [clean(text) for at in layout.key for text in texts(cells[at]) if text.strip()]
        options = layout.options_in(cells) if layout.options else []
        if layout.flagged:
            flags = ["".join(cells[at]).strip().lower() for at in layout.key]
            key = [option for option, flag in zip(options, flags, strict=False) if flag in YES]
        elif layout.ticked:
            key = [unticked(each) for each in options if unticked(each) != each]
            options = list(map(unticked, options))
        elif layout.replies:
            key = list(map(unasked, key))
        elif not any(options) and key and (marks(key[0]) or key[0][1:2] in (")", ".")):
            question, options = options_within(question)
        elif any(options) and not key and _TYPED_IN.search(self._one(cells, "type")):
            key, options = list(filter(None, options)), []  # Quizizz lists what may be typed as options.
        elif len(key) == 1 and len(self._headed) > 1 and same(key[0]) in self._headed and not marks(key[0]):
            key = key if key[0] in options else [options[self._headed[same(key[0])]]]
        return question, Keyed(key, options)

    def __iter__(self) -> Iterator[tuple[str, Entry | BadRow]]:
        found = [(place, self._tried(row)) for place, row in self._rows]
        described = [entry for _, entry in found if isinstance(entry, Entry) and entry.description]
        # A description that gives the answer away is an explanation, and no photo.
        if share(lambda entry: same(entry.answer) in same(entry.description), described) > 0.5:
            return ((at, e if isinstance(e, BadRow) else replace(e, description="")) for at, e in found)
        return iter(found)

    def _tried(self, row: tuple[Sequence[Cell], str, Keyed] | BadRow) -> Entry | BadRow:
        try:
            return row if isinstance(row, BadRow) else self._entry(*row)
        except BadRow as bad:
            return bad

    def _one(self, cells: Sequence[Cell], role: str) -> str:
        return next((cell for at in self._columns[role] if isinstance(cell := cells[at], str) and cell), "")

    def _several(self, cells: Sequence[Cell], columns: list[int], *, commas: bool = False) -> list[str]:
        if len(columns) == 1 and (self._sheet.grid or commas):
            return listed(cells[columns[0]], commas=commas)
        return [text for at in columns for text in texts(cells[at])]

    def _entry(self, cells: Sequence[Cell], question: str, keyed: Keyed) -> Entry:
        grid, columns = self._sheet.grid, self._columns
        spelt = [form for key in keyed.key for form in (key.split("|") if grid else [key])]
        right, wrong = self.keys.answers(keyed) or (spelt, keyed.options)
        category = clean(self._one(cells, "category")).lower() if grid else ""
        return Entry(
            question,
            right[0] if right else "",
            wrong=[*wrong, *self._several(cells, self._layout.wrong, commas=self._commas)],
            aliases=[*right[1:], *self._several(cells, columns["aliases"] + columns["alternatives"])],
            ring=self._one(cells, "ring") or (category if category in RING_NAMES else ""),
            level=self._one(cells, "level"),
            description=self._one(cells, "description"),
            image=self._one(cells, "image"),
            asks_title=self._one(cells, "asks_title").lower() == "true",
            say=dict(pair.partition("=")[::2] for pair in self._several(cells, columns["say"])),
            tags=[text for at in columns["tags"] for text in texts(cells[at])],
        )
