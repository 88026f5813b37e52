"""A file's records as drafts of cards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from voice_host.locales.en.cross_references import in_words, lacks_its_order
from voice_host.locales.en.dates import DAY_FIRST, MONTH_FIRST, has_unsettled_date, orders_shown
from voice_host.quiz.importers import shapes
from voice_host.quiz.importers.columns import ColumnRoles
from voice_host.quiz.importers.entry import RING_NAMES, Draft, clean, same
from voice_host.quiz.importers.keys import KeyedOptions, KeyStyle
from voice_host.quiz.importers.records import (
    Cell,
    Doubt,
    Omission,
    Place,
    Record,
    Table,
    Told,
    Unusable,
    texts,
)
from voice_host.quiz.importers.shapes import COMMAS, listed, marks, share

_TYPED_IN = re.compile(r"(?i)fill|blank|short|typ(e|ing)|text input|open.?ended")
_NO_KEY = re.compile(r"(?i)(.*[ _])?(poll|survey|word.?cloud|brainstorm\w*|slide|jumble|reorder|matching)")
# The key's heading in Kahoot's and Blooket's sheets, or one that says "1-4".
_COUNTS_FROM_ONE = re.compile(r"(?i)choose at least|correct answer\(s\)|\b1 ?(-|–|to) ?[2-8]\b")
_QUIZIZZ = {"question text", "question type", "option 1", "time in seconds"}


def drafts(tables: list[Table], told: Told) -> list[Draft | Omission]:
    """One for each record, at least. The order of dates is settled over them all."""
    parts = [part for table in tables if table.records for part in _Drafter(table, table.told or told)]
    found = [part for part in parts if isinstance(part, Draft)]
    shown = {
        order for each in found for text in (each.question, *each.answers) for order in orders_shown(text)
    }
    order = told.dates or (shown.pop() if len(shown) == 1 else "")
    # A date in a question alone decides no verdict, and is read out as its digits.
    if not order and any(has_unsettled_date(text) for each in found for text in each.answers):
        replies = {"The day": {"dates": DAY_FIRST}, "The month": {"dates": MONTH_FIRST}}
        raise Doubt("which comes first in a date?", replies)
    described = [each for each in found if each.description]
    # A description that gives the answer away is an explanation, and no photo.
    if share(lambda each: same(each.answer) in same(each.description), described) > 0.5:
        parts = [replace(part, description="") if isinstance(part, Draft) else part for part in parts]
    return [part.dated(order) if isinstance(part, Draft) else part for part in parts]


class _Drafter:
    def __init__(self, table: Table, told: Told) -> None:
        self._table, self._told = table, told
        self._roles = roles = ColumnRoles(table, told)
        self._others = {each.role: roles.free(each.role) for each in roles.all}
        self._by_heading = {same(each.title): at for at, each in enumerate(roles.options)}
        self._flagged = len(roles.key) == len(roles.options) > 1 and all(each.is_flags for each in roles.key)
        self._replies = self._wrong_has_commas = self._from_one = False
        for key in roles.key[:1]:
            # "Who is Nemo?" as an answer is Nemo, but one title may happen to begin so.
            self._replies = key.is_replies and (len(key.texts) > 2 or roles.question[0].asking < 0.5)
            if len(roles.wrong) == 1:  # Several in one cell, as opposed to one such as "Paris, Texas".
                fewest = 1 if roles.wrong[0].words.endswith("s") or told.wrong else 2
                lists = share(lambda text: len(COMMAS.findall(text)) >= fewest, roles.wrong[0].texts)  # noqa: B023
                self._wrong_has_commas = lists > 0.7 > share(COMMAS.search, key.texts)
            if table.grid and roles.options:
                numbered = all(shapes.label_of(text)[0] == "1" for text in roles.options[0].texts)
                quizizz = {each.words for each in roles.all} >= _QUIZIZZ
                self._from_one = numbered or quizizz or bool(_COUNTS_FROM_ONE.search(key.title))

    def __iter__(self) -> Iterator[Draft | Omission]:
        asked = [self._question_and_key(record.cells) for record in self._table.records]
        style = KeyStyle([keyed for _, keyed in asked], self._told.keys, from_one=self._from_one)
        for record, (question, keyed) in zip(self._table.records, asked, strict=True):
            try:
                yield self._draft(record, question, keyed, style)
            except Unusable as fault:
                filled = [text for cell in record.cells for text in texts(cell)]
                only_numbered = len(filled) == 1 and filled[0].isdigit()  # As Kahoot's empty rows are.
                yield Omission(record.place, str(fault), harmless=only_numbered)
        for column in self._roles.free("") if self._table.stacked else []:
            lines = [record.place.lines[column.at] for record in self._table.records]
            yield from (Omission(Place([line]), "is not needed", harmless=True) for line in lines)

    def _question_and_key(self, cells: Sequence[Cell]) -> tuple[str, KeyedOptions]:
        roles = self._roles
        question = " ".join(text for each in roles.question for text in texts(cells[each.at]))
        key = [clean(text) for each in roles.key for text in texts(cells[each.at]) if text.strip()]
        options = shapes.options_in([cells[each.at] for each in roles.options])
        if self._flagged:
            key = shapes.flagged(["".join(cells[each.at]) for each in roles.key])
        elif not roles.key:
            key, options = shapes.ticks(options), list(map(shapes.unticked, options))
        elif self._replies and not roles.options:
            key = list(map(shapes.unasked, key))
        elif not any(options) and key and (marks(key[0]) or key[0][1:2] in (")", ".")):
            question, options = shapes.options_within(question)
        elif _TYPED_IN.search(self._one(cells, "type")) and len(key) in (0, sum(map(bool, options))):
            key, options = list(filter(None, options)), []  # What may be typed is listed as options.
        elif key and same(key[0]) in self._by_heading and key[0] not in options and not marks(key[0]):
            key = options[self._by_heading[same(key[0])] :][:1]
        return question, KeyedOptions(key, options)

    def _one(self, cells: Sequence[Cell], role: str) -> str:
        found = (cells[each.at] for each in self._others.get(role, []))
        return next((cell for cell in found if isinstance(cell, str) and cell), "")

    def _several(self, cells: Sequence[Cell], *roles: str) -> list[str]:
        return self._texts([cells[each.at] for role in roles for each in self._others.get(role, [])])

    def _texts(self, cells: Sequence[Cell], *, commas: bool = False) -> list[str]:
        if len(cells) == 1 and (self._table.grid or commas):
            return listed(cells[0], commas=commas)
        return [text for cell in cells for text in texts(cell)]

    def _draft(self, record: Record, question: str, keyed: KeyedOptions, style: KeyStyle) -> Draft:
        cells, grid = record.cells, self._table.grid
        if _NO_KEY.fullmatch(kind := clean(self._one(cells, "type"))):
            raise Unusable(f"is of the type {kind}, which has no one right answer")
        places = style.right_places(keyed)
        options = in_words(keyed.options) if places else keyed.options
        spelt = [form for key in keyed.key for form in (key.split("|") if grid else [key])]
        right = [options[at] for at in places] or spelt
        wrong = [option for at, option in enumerate(options) if at not in places]
        wrong += self._texts([cells[each.at] for each in self._roles.wrong], commas=self._wrong_has_commas)
        if not question.strip() or not right:
            raise Unusable("has no answer" if question.strip() else "has no question")
        if not places and lacks_its_order([*right, *wrong]):
            raise Unusable("has an option that names others by letter, but does not give their order")
        category = clean(self._one(cells, "category")).lower() if grid else ""
        return Draft(
            record.place,
            question,
            right[0],
            wrong=wrong,
            aliases=[*right[1:], *self._several(cells, "aliases", "alternatives")],
            ring=self._one(cells, "ring") or (category if category in RING_NAMES else ""),
            level=self._one(cells, "level"),
            description=self._one(cells, "description"),
            image=self._one(cells, "image"),
            asks_title=self._one(cells, "asks title").lower() == "true",
            say=dict(pair.partition("=")[::2] for pair in self._several(cells, "say")),
            tags=self._several(cells, "tags"),
        )
