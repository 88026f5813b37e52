"""The parts of a command: finding them in a sentence, and asking for one that is missing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from typing import Any

from msgspec import structs

from voice_host.language.content import Content
from voice_host.language.names import seat_named
from voice_host.language.patterns import openings
from voice_host.language.phrases import Phrases, meant
from voice_host.locales.en.normalise import Words, words
from voice_host.locales.en.options import counted
from voice_host.locales.en.small_talk import command_trimmings
from voice_host.locales.en.vocabulary import word_set
from voice_host.ports.intents import Tag
from voice_host.ports.lines import Either, line
from voice_host.understanding.prompt import Ambiguous, Choice, Form, Meaning, Refuse, offer
from voice_host.understanding.sentence import Sentence

PEOPLE = ("name", "who", "whom")
NEW = "new"
MOST_READ_OUT = 7
_ROLES = {"who": Tag.WHO, "give": Tag.WHO, "whom": Tag.WHOM, "take": Tag.WHOM}
Ways = tuple[str, ...]
"""The words for one value of a slot."""


@dataclass(frozen=True)
class People:
    ways: Sequence[Sequence[str]] = ()
    asked: int | None = None
    sure: bool = False
    """That seat is known to be the speaker, so "I" stands for it even where a guess would not do."""

    @property
    def me(self) -> str | None:
        return None if self.asked is None else self.ways[self.asked][0]


@dataclass(frozen=True, eq=False)
class Row:
    """One way to fill an intent's slots."""

    slots: Mapping[str, Ways]
    make: Callable[[], Meaning]
    text: Callable[[], str]
    usual: frozenset[str] = frozenset()
    """The slots in which it has the value that goes without saying."""
    values: Sequence[Any] = ()
    """What the form's `make` is given."""

    @cached_property
    def meaning(self) -> Meaning:
        return self.make()


def choice_row(choice: Choice, slots: Mapping[str, Ways]) -> Row:
    return Row(slots, lambda: choice.meaning, lambda: choice.phrases[0] if choice.phrases else "")


def form_rows(content: Content, form: Form, free: str = "") -> Iterator[Row]:
    parts = {**form.parts, NEW: {free: (free,)}} if form.free else form.parts

    def text(slots: Mapping[str, Ways]) -> str:
        return content.phrases.templates(form.name)[0].format_map(
            {slot: ways[0] for slot, ways in slots.items()}
        )

    for filling in product(*(values.items() for values in parts.values())):
        chosen = dict(zip(parts, filling, strict=True))
        slots = {slot: tuple(ways) for slot, (_, ways) in chosen.items()}
        usual = frozenset(slot for slot, value in form.usual.items() if chosen[slot][0] == value)
        values = [value for value, _ in filling]
        yield Row(slots, partial(form.make, *values), partial(text, slots), usual, values)


def values_of(rows: Sequence[Row], slot: str) -> list[Ways]:
    return list(dict.fromkeys(row.slots[slot] for row in rows if slot in row.slots))


def named(said: Words, values: Sequence[Ways], slot: str, *, spoken: bool) -> list[Ways]:
    """The values that are just these words."""
    exact = [ways for ways in values if said in map(words, ways)]
    if exact or slot not in PEOPLE:
        return exact
    seat = seat_named(said, values, spoken=spoken)
    return [] if seat is None else [values[seat]]


def within(text: str, values: Sequence[Ways]) -> list[Ways]:
    """The values with the longest words that the text holds."""
    said = f" {' '.join(counted(words(text)))} "
    sizes = {
        ways: max((len(words(way)) for way in ways if f" {' '.join(words(way))} " in said), default=0)
        for ways in values
    }
    return [ways for ways, size in sizes.items() if size and size == max(sizes.values())]


def _value(slot: str, values: Sequence[Ways], sentence: Sentence) -> list[Ways] | None:
    if marked := within(" ".join(sentence.tagged(_ROLES.get(slot, Tag.VALUE))), values):
        return marked
    if slot == "number" and not word_set("last").isdisjoint(words(sentence.affirmed)):
        return list(values[-1:])
    return None if slot in _ROLES else within(sentence.affirmed, values) or None


def _mine(values: Sequence[Ways], speaker: str | None) -> list[Ways]:
    return [ways for ways in values if speaker in ways]


class Filling:
    """From an intent's rows to the one that is meant, or to the question that would settle it."""

    def __init__(self, content: Content, name: str, rows: Sequence[Row]) -> None:
        self._content, self._name, self._rows = content, name, rows
        self._slots = list(dict.fromkeys(slot for row in rows for slot in row.slots))

    def from_sentence(
        self, sentence: Sentence, speaker: str | None, *, reply: bool
    ) -> tuple[Meaning, str] | None:
        """`reply`: to the prompt, and so the speaker's own unless it names another."""
        given: dict[str, list[Ways]] = {}
        for slot in self._slots:
            values = values_of(self._rows, slot)
            if slot in PEOPLE:
                found = self._person(slot, values, sentence, speaker, reply)
            else:
                found = _value(slot, values, sentence)
            if found is None and (denied := within(" ".join(sentence.tagged(Tag.DENIED)), values)):
                found = [ways for ways in values if ways not in denied]
            if found is not None:
                given[slot] = found
        return self.settle(given)

    def _person(
        self, slot: str, values: Sequence[Ways], sentence: Sentence, speaker: str | None, reply: bool
    ) -> list[Ways] | None:
        """None if the sentence does not say, and empty if it names a stranger."""
        alone = sum(each in PEOPLE for each in self._slots) == 1
        if spans := sentence.tagged(*((Tag.WHO, Tag.WHOM) if alone else (_ROLES.get(slot, Tag.WHOM),))):
            spoken = sentence.heard.spoken
            return [
                ways
                for span in spans
                for ways in named(words(span), values, slot, spoken=spoken) or within(span, values)
            ]
        mentioned = within(sentence.affirmed, values)
        if alone and reply and not sentence.is_first_person and len(mentioned) == 1:
            return mentioned
        if slot == "whom" and sentence.tagged(Tag.WHO) and sentence.is_first_person:
            return _mine(values, sentence.speaker) or None  # "Cy is on my side".
        if slot != "whom" and (reply or sentence.is_first_person):
            return _mine(values, speaker) or None
        return None

    def from_template(self, sentence: Sentence, speaker: str | None, *, reply: bool) -> Meaning | None:
        def read(slot: str, values: Sequence[Ways], said: Words) -> list[Ways] | None:
            if slot in PEOPLE and " ".join(said) in word_set("first_person"):
                return _mine(values, speaker)
            return named(said, values, slot, spoken=sentence.heard.spoken) or None

        readers = {slot: partial(read, slot, values_of(self._rows, slot)) for slot in self._slots}
        for stage in command_trimmings(sentence.words) if self._rows else ():
            for found, rest in openings(self._content.phrases.templates(self._name), stage, readers):
                given = {slot: ways for slot, ways in found.items() if ways and isinstance(ways, list)}
                if reply and "who" not in found and (mine := _mine(values_of(self._rows, "who"), speaker)):
                    given["who"] = mine
                complete = not rest and (NEW in found or NEW not in self._slots)
                if complete and (settled := self.settle(given)):
                    return settled[0]
        return None

    def settle(self, given: Mapping[str, Sequence[Ways]]) -> tuple[Meaning, str] | None:
        """The meaning, and the host's own words for it."""
        rows = [
            row
            for row in self._rows
            if all(row.slots[slot] in given[slot] for slot in given if slot in row.slots)
        ]
        most = max((len(given.keys() & row.slots.keys()) for row in rows), default=0)
        rows = [row for row in rows if len(given.keys() & row.slots.keys()) == most]
        usual = {slot for row in rows for slot in row.usual} - given.keys()
        rows = [row for row in rows if usual <= row.usual]
        # Of rows that are filled alike, the first is the prompt's own.
        distinct: dict[object, Row] = {}
        for row in rows:
            distinct.setdefault(tuple(row.slots.items()), row)
        rows = list(distinct.values())
        legal = [row for row in rows if not isinstance(row.meaning, Refuse)] or rows[:1]
        if not legal:
            return None
        open_slots = [
            slot for slot in legal[0].slots if len({ways[0] for ways in values_of(legal, slot)}) > 1
        ]
        if not open_slots or all(row.meaning is legal[0].meaning for row in legal):
            return legal[0].meaning, legal[0].text()
        return self._ask(open_slots[0], values_of(legal, open_slots[0]), given), ""

    def _ask(self, slot: str, values: Sequence[Ways], given: Mapping[str, Sequence[Ways]]) -> Ambiguous:
        options = [
            offer(self._replies(slot, ways), settled[0])
            for ways in values
            if (settled := self.settle({**given, slot: [ways]}))
        ]
        if all(len(each.phrases[0]) == 1 and each.phrases[0].isdecimal() for each in options):
            options = [structs.replace(each, number=int(each.phrases[0])) for each in options]
        return which(self._content, f"{self._name}_{slot}", options, people=slot in PEOPLE)

    def _replies(self, slot: str, ways: Ways) -> Phrases:
        if slot in PEOPLE:
            return _naming(self._content, ways)
        return Phrases(ways) + meant(self._name, **{slot: ways})


def _naming(content: Content, ways: Sequence[str]) -> Phrases:
    """Replies to "who?": a name, or as in "it's me, Ann"."""
    return Phrases((*ways, *content.phrases("table.its_me", name=ways))).meant("table.player", name=ways)


def which(content: Content, ask: str, options: Sequence[Choice], *, people: bool = True) -> Ambiguous:
    """`ask` names the question's line, if it has one of its own."""
    question = line(
        ask if ask in content.wordings else "session.which_person" if people else "session.which_one"
    )
    said = Either([each.phrases[0] for each in options])
    return Ambiguous(
        line(
            "session.which" if len(options) <= MOST_READ_OUT else "session.which_of_many",
            question=question,
            options=said,
        ),
        options,
    )


def mine(content: Content, people: People, meaning: Callable[[int], Meaning]) -> Meaning:
    """For "I" and "my": the player who was just asked something, or else whoever it turns out to be."""
    if people.asked is not None or len(people.ways) == 1:
        return meaning(people.asked or 0)
    options = [offer(_naming(content, ways), meaning(seat)) for seat, ways in enumerate(people.ways)]
    return which(content, "session.who_asks", options)
