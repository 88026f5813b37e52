"""How a file's keys name the right option. It is settled over the whole file, never by one row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from voice_host.quiz.importers.entry import same
from voice_host.quiz.importers.records import Doubt, Unreadable, Unusable
from voice_host.quiz.importers.shapes import LETTERS, NO, YES, is_bare, label_of, marks

_LABELS = {
    "text": "It is the answer itself",
    "letter": "It is an option's letter",
    "from-1": "The first option is 1",
    "from-0": "The first option is 0",
}


def _holds(text: str, part: str) -> bool:
    return part.casefold() in text.casefold() and bool(
        re.search(rf"(?i)(?<!\w){re.escape(part)}(?!\w)", text)
    )


@dataclass
class KeyedOptions:
    key: list[str]
    """Several texts if several options are right."""
    options: list[str]

    @cached_property
    def marks(self) -> list[str]:
        found = [marks(each) for each in self.key]
        return [mark for each in found for mark in each] if all(found) else []

    @cached_property
    def meanings(self) -> dict[str, list[int]]:
        """The right options, by each way in which the key can be read."""
        if not self.key or not any(self.options):
            return {}
        found = {"text": [self._place_of(each) for each in self.key]}
        if self.marks and all(mark in LETTERS for mark in self.marks):
            found["letter"] = [LETTERS.index(mark) for mark in self.marks]
        elif self.marks and all(mark.isdigit() for mark in self.marks):
            found |= {f"from-{base}": [int(mark) - base for mark in self.marks] for base in (0, 1)}
        elif found["text"] == [-1]:
            found["letter"] = [self._labelled(self.key[0])]
        return {
            way: places
            for way, places in found.items()
            if all(0 <= at < len(self.options) and self.options[at] for at in places)
        }

    def _place_of(self, text: str) -> int:
        if text in self.options:
            return self.options.index(text)
        plain = [same(each).rstrip(".") for each in (text, *self.options)]
        return plain.index(plain[0], 1) - 1 if plain[0] in plain[1:] else -1

    def _labelled(self, key: str) -> int:
        """ "B) Paris" or "B (Paris), since...", where the letter and the text agree."""
        label, text = label_of(key.replace(" (", ") ", 1) if key[1:3] == " (" else key)
        at = int(label) - 1 if label.isdigit() else LETTERS.index(label)
        agree = label and at < len(self.options) and _holds(text, self.options[at])
        return at if agree and self._place_of(text) in (at, -1) else -1

    @property
    def numeric(self) -> bool:
        """Its options are numbers, so a digit may be an answer in its own right."""
        return all(is_bare(each) for each in self.options if each)


class KeyStyle:
    def __init__(self, rows: Sequence[KeyedOptions], told: str, *, from_one: bool) -> None:
        """`from_one`: the file's format says that keys count from 1."""
        rows = [row for row in rows if row.key and any(row.options)]
        self._told = told
        self._only_wrong = not told and _are_only_wrong(rows)
        self._ways = [told] if told else [] if self._only_wrong else _settle(rows, from_one)

    def right_places(self, row: KeyedOptions) -> list[int]:
        """Among the options, from 0. Empty if the key is itself the answer."""
        if self._told == "first":
            return [0] if row.options else []
        if self._only_wrong and len(row.options) == 1 and row.options[0].endswith("?"):
            raise Unusable("has more of its question where the options should be")
        if not row.key or self._only_wrong:
            return []
        key = ", ".join(row.key)[:80]
        if not any(row.options):
            pointing = {"from-0", "from-1"} if "".join(row.marks).isdigit() else {"letter"}
            if row.marks and "text" not in self._ways and pointing.intersection(self._ways):
                raise Unusable(f"gives option {key} as right, but has no options")
            return []
        # A key that spells its option out, or gives its letter, is clear in a file of any style.
        ways = [way for way in (*self._ways, "text", "letter") if way in row.meanings]
        if not ways:
            raise Unusable(f"gives {key} as right, which is not one of its options")
        places = row.meanings[ways[0]]
        if len(set(places)) == sum(map(bool, row.options)) > 1:
            raise Unusable("marks every option as right, as a poll does")
        return places


def _are_only_wrong(rows: Sequence[KeyedOptions]) -> bool:
    """Where no key is among its options, and none plainly points at one, the options are the wrong ones."""
    foreign = 0
    for row in rows:
        key, digits = row.key[0], any(map(str.isdigit, "".join(row.options)))
        if list(row.meanings) == ["text"] or "letter" in row.meanings or (row.meanings and not row.numeric):
            return False
        # Not a key gone wrong: a stray number, words around an option, or a list that was not cut up.
        stray = not row.numeric and (row.marks or (is_bare(key) and not digits) or key.lower() in YES + NO)
        wordy = any(_holds(key, each) for each in row.options if len(each) > 3)
        uncut = len(row.options) == 1 and _holds(row.options[0], key)
        foreign += not (row.meanings or stray or wordy or uncut)
    return 3 * foreign >= len(rows) > 0


def _settle(rows: Sequence[KeyedOptions], from_one: bool) -> list[str]:
    """The ways that the file bears out. They agree on every row, or the user is asked."""
    if sum(not row.meanings for row in rows) > max(len(rows) / 2, 2):
        raise Unreadable("has answers that are mostly not among their options; check its headings")
    pointing = [row for row in rows if row.meanings and "text" not in row.meanings]
    spelt = sum(list(row.meanings) == ["text"] for row in rows)
    if spelt > len(pointing) and all(row.numeric for row in pointing):
        return ["text"]  # A number that is not among the numbers on offer is a slip.
    fits = {way: {at for at, row in enumerate(rows) if way in row.meanings} for way in _LABELS}
    # A way is out if another explains far more rows, so that one slip does not unsettle a long file.
    beaten = [way for way in fits if any(len(f - fits[way]) > 9 * len(fits[way] - f) for f in fits.values())]
    ways = [way for way in fits if fits[way] and way not in beaten]
    if from_one and "from-1" in ways:
        return ["from-1"]
    if from_one and "from-0" in ways:
        ways.insert(0, "from-1")
    clash = any(len({tuple(row.meanings[way]) for way in ways if way in row.meanings}) > 1 for row in rows)
    if clash or {"from-0", "from-1"} <= set(ways):
        raise Doubt("how does a key name the right option?", {_LABELS[way]: {"keys": way} for way in ways})
    return ways
