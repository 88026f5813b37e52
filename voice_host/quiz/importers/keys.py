"""How a file's keys name the right option. It is settled over the whole file, never by one row."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from voice_host.quiz.importers.entry import BadRow, same
from voice_host.quiz.importers.records import Unreadable
from voice_host.quiz.importers.shapes import LETTERS, is_bare, label_of, marks


def _holds(text: str, part: str) -> bool:
    return part.casefold() in text.casefold() and bool(
        re.search(rf"(?i)(?<!\w){re.escape(part)}(?!\w)", text)
    )


@dataclass
class Keyed:
    key: list[str]
    """Several texts if several options are right."""
    options: list[str]

    @cached_property
    def marks(self) -> list[str]:
        found = [marks(each) for each in self.key]
        return [mark for each in found for mark in each] if all(found) else []

    @cached_property
    def readings(self) -> dict[str, list[int]]:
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
    def could_be_answer(self) -> bool:
        """A letter or a bare number among names is a key that has gone wrong."""
        # A list that was not cut up, or a key with words around it.
        if any(_holds(self.key[0], each) for each in self.options if len(each) > 3) or (
            len(self.options) == 1 and _holds(self.options[0], self.key[0])
        ):
            return False
        digits = any(map(str.isdigit, "".join(self.options)))
        return self.numeric or not (self.marks or (is_bare(self.key[0]) and not digits))

    @property
    def numeric(self) -> bool:
        """Its options are numbers, so a digit may be an answer in its own right."""
        return all(is_bare(each) for each in self.options if each)


class Keys:
    def __init__(self, rows: Sequence[Keyed], told: str, *, counted: bool, by_place: bool) -> None:
        """`counted`: people numbered these options, so from 1. `by_place`: the heading asks for a number."""
        self._told, self.note = told, ""
        # In a short file, the one key that is lost may have been the 0.
        lost = any(any(row.options) and not row.readings and len("".join(row.key)) < 20 for row in rows)
        counted = counted and (by_place or len(rows) >= 10 or not lost)
        rows = [row for row in rows if row.key and any(row.options)]
        pointing = [row for row in rows if row.readings and "text" not in row.readings]
        by_text = sum(list(row.readings) == ["text"] for row in rows)
        # Where no key is among its options, they are only the wrong ones.
        foreign = sum(not row.readings and row.could_be_answer for row in rows)
        plainly = sum(not row.numeric or "letter" in row.readings for row in pointing)
        self._apart = not (told or by_text or plainly) and foreign > 0 and 2 * foreign >= len(pointing)
        if by_text > len(pointing) and not plainly:
            pointing = []  # A number that is not among the numbers on offer is a slip.
        self._by_text = by_text > 0
        self._by_place = not self._apart and (bool(pointing) or (by_place and not by_text))
        self._lettered = any("letter" in row.readings for row in pointing)
        self._base = ""
        if not (told or self._apart or (self._by_text and not pointing)):
            self._base = self._settle_base(pointing if self._by_text else rows, counted)
        unread = sum(not row.readings for row in rows)
        if not (told or self._apart) and unread > max(len(rows) / 2, 2):
            raise Unreadable(
                "has answers that are mostly not among their options; "
                "name the columns with --answer COLUMN and --options COLUMNS or --wrong COLUMNS"
            )

    def _settle_base(self, rows: Sequence[Keyed], counted: bool) -> str:
        bases = [{"from-0", "from-1"} & set(row.readings) for row in rows]
        if not any(bases):
            return ""
        only = Counter(way for ways in bases if len(ways) == 1 for way in ways)
        (best, most), (_, fewest), *_ = [*only.most_common(), ("", 0), ("", 0)]
        if most > 9 * fewest:  # One slip does not unsettle a long file.
            return best
        if not self._by_place:
            return "from-1"
        if counted and not most:
            self.note = "Its keys are taken to count the options from 1; if they do not, give --keys from-0."
            return "from-1"
        raise Unreadable(
            "does not show whether its keys count the options from 0 or from 1; "
            "give --keys from-0 or --keys from-1"
        )

    def answers(self, row: Keyed) -> tuple[list[str], list[str]] | None:
        """The right options and the wrong ones; None if the key is itself the answer."""
        if self._told == "first":
            return row.options[:1], row.options[1:]
        if self._apart and len(row.options) == 1 and row.options[0].endswith("?"):
            raise BadRow("has more of its question where the options should be")
        if not row.key or self._apart:
            return None
        key = ", ".join(row.key)[:80]
        if not any(row.options):
            digits = "".join(row.marks).isdigit()
            if (
                row.marks
                and self._by_place
                and not self._by_text
                and (self._base if digits else self._lettered)
            ):
                raise BadRow(f"gives option {key} as right, but has no options")
            return None
        ways = (self._told,) if self._told else ("text", "letter", self._base)
        readings = {way: places for way, places in row.readings.items() if way in ways}
        if len({tuple(places) for places in readings.values()}) > 1:
            if self._by_text == self._by_place:
                raise BadRow(
                    f"is ambiguous: {key} could be an option's number or its text; "
                    "give --keys text or --keys from-1"
                )
            readings = {way: places for way, places in readings.items() if (way == "text") == self._by_text}
        if not readings:
            raise BadRow(f"gives {key} as right, which is not one of its options")
        places = next(iter(readings.values()))
        wrong = [option for at, option in enumerate(row.options) if at not in places]
        return [row.options[at] for at in places], wrong
