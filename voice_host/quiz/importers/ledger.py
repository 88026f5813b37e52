"""Accounting for every line: one that no card and no omission claims is named, whatever its reader did."""

import re
from collections.abc import Iterable
from itertools import groupby

from voice_host.quiz.importers.entry import clean
from voice_host.quiz.importers.records import Lines, Omission, Place

LONGEST_LIST = 5
"""More harmless lines in a row than this are named in one sentence."""
_EMPTY = re.compile(r'[\s,;|"]*')
_REMARK = re.compile(r"\s*(#|//|\$CATEGORY|```|~~~|\W*$)")
_UNCLAIMED = "is not part of any question"


def account(name: str, lines: Lines, used: list[Place], omissions: list[Omission]) -> list[list[str]]:
    """Sentences on what may be a lost question, and on what is harmless."""
    places = [*used, *(each.place for each in omissions)]
    claimed = {(place.sheet, number) for place in places if not place.item for number in place.lines}
    named, begun = list(omissions), set()
    for (sheet, number), text in lines.items():
        if (sheet, number) in claimed:
            begun.add(sheet)
        elif not _EMPTY.fullmatch(text):
            is_title = sheet not in begun and "?" not in text
            named.append(Omission(Place([number], sheet), _UNCLAIMED, is_title or bool(_REMARK.match(text))))
    named.sort(key=lambda each: (each.place.sheet, list(each.place.lines[:1])))
    problems = [_sentence(each, lines) for each in named if not each.harmless]
    notes = _notes([each for each in named if each.harmless], lines)
    return [[f"{name}: {sentence}" for sentence in sentences] for sentences in (problems, notes)]


def _notes(harmless: list[Omission], lines: Lines) -> Iterable[str]:
    for (sheet, cause), group in groupby(harmless, lambda each: (each.place.sheet, each.cause)):
        run = list(group)
        if len(run) > LONGEST_LIST:
            numbers = [number for each in run for number in each.place.lines]
            run = [Omission(Place(numbers, sheet), cause)]
        yield from (_sentence(each, lines) for each in run)


def _sentence(omission: Omission, lines: Lines) -> str:
    place, numbers = omission.place, sorted(set(omission.place.lines))
    where = f"line {numbers[0]} of sheet {place.sheet}" if place.sheet else f"line {numbers[0]}"
    if place.item:
        return f"{where}, {place.item} {omission.cause}."
    if len(numbers) > 1:
        return f"{where} {omission.cause}; lines {_ranges(numbers)} are left out."
    if omission.cause == _UNCLAIMED:
        return f"{where} {omission.cause}: “{clean(lines[place.sheet, numbers[0]][:60])}”."
    return f"{where} {omission.cause}."


def _ranges(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda e: e[1] - e[0])]
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
