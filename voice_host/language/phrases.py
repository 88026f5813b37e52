"""Command phrases: templates from the content, and matching what was said against them."""

import re
from collections.abc import Iterable, KeysView, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from hassil import parse_sentence, sample_expression
from rapidfuzz import fuzz, process

from voice_host.errors import UserError
from voice_host.locales.en.normalise import Words, is_number, words
from voice_host.locales.en.small_talk import command_trimmings
from voice_host.locales.en.sounds import likeness, sound
from voice_host.locales.en.vocabulary import NUMBER_SOUNDS, word_set
from voice_host.ports.hearing import Transcript

T = TypeVar("T")
MOST_KEPT = 2000


class Intent(NamedTuple):
    """A phrase's name, and the words that may fill each of its slots."""

    name: str
    slots: Mapping[str, tuple[str, ...]]


class Phrases(tuple[str, ...]):
    """Ways to say one thing. They remember what they were made from, so that a choice can be named."""

    intents: tuple[Intent, ...]

    def __new__(cls, texts: Iterable[str] = (), intents: Iterable[Intent] = ()) -> "Phrases":
        phrases = super().__new__(cls, texts)
        phrases.intents = tuple(intents)
        return phrases

    def __add__(self, more: "Phrases") -> "Phrases":  # type: ignore[override]
        return Phrases((*self, *more), self.intents + more.intents)

    @cached_property
    def normalised(self) -> KeysView[str]:
        return _normalised(self)

    @property
    def first(self) -> "Phrases":
        return Phrases(self[:1], self.intents)

    @property
    def wording(self) -> "Phrases":
        """Only the words to suggest, for a command that a form understands."""
        return Phrases(self[:1])

    def meant(self, name: str, /, **slots: str | Iterable[str]) -> "Phrases":
        """The same words, but for the classifier this intent alone."""
        return Phrases(self, meant(name, **slots).intents)


def meant(name: str, /, **slots: str | Iterable[str]) -> Phrases:
    """An intent with no words of its own, which only the classifier finds."""
    return Phrases((), [Intent(name, _as_tuples(slots))])


def _as_tuples(slots: Mapping[str, str | Iterable[str]]) -> dict[str, tuple[str, ...]]:
    return {slot: (said,) if isinstance(said, str) else tuple(said) for slot, said in slots.items()}


class Phrasebook:
    """Templates such as "(roll|throw) [the dice]", by name. Slots are filled as plain text."""

    def __init__(self) -> None:
        self._phrases: dict[str, tuple[str, ...]] = {}
        self._filled: dict[object, Phrases] = {}
        self._by_prefix: dict[str, tuple[str, ...]] = {}

    def add(self, name: str, templates: Sequence[str]) -> None:
        expressions = [parse_sentence(template).expression for template in templates]
        phrases = (phrase for each in expressions for phrase in sample_expression(each, expand_lists=False))
        self._phrases[name] = tuple(" ".join(phrase.split()) for phrase in phrases)
        self._by_prefix.clear()

    def __contains__(self, name: str) -> bool:
        return name in self._phrases

    def starting(self, prefix: str) -> tuple[str, ...]:
        if prefix not in self._by_prefix:
            self._by_prefix[prefix] = tuple(name for name in self._phrases if name.startswith(prefix))
        return self._by_prefix[prefix]

    def templates(self, name: str) -> tuple[str, ...]:
        """The phrases with their slots still open."""
        return self._phrases.get(name) or self(name)

    def might_be(self, name: str, said: frozenset[str]) -> bool:
        """Whether the words hold all that one of the templates has outside its slots."""
        return any(needed <= said for needed in _fixed_words(self.templates(name)))

    def __call__(self, /, *names: str, **slots: str | Iterable[str]) -> Phrases:
        """Every phrase for the names; the first is the one that the host suggests."""
        # Every prompt asks for a few hundred of these, and most have no slots.
        values = _as_tuples(slots) if slots else {}
        key = (names, *values.items()) if slots else names
        if (phrases := self._filled.get(key)) is None:
            if len(self._filled) > MOST_KEPT:
                self._filled.clear()
            phrases = self._filled[key] = self._fill(names, values)
        return phrases

    def _fill(self, names: Sequence[str], values: Mapping[str, tuple[str, ...]]) -> Phrases:
        fillings = [dict(zip(values, filling, strict=True)) for filling in product(*values.values())]
        try:
            templates = [phrase for name in names for phrase in self._phrases[name]]
            texts = dict.fromkeys(phrase.format_map(each) for phrase in templates for each in fillings)
        except (LookupError, ValueError) as error:
            raise UserError(
                f"The phrase {names[0]} is missing or broken; restore the content folder, or reinstall."
            ) from error
        return Phrases(texts, (Intent(name, values) for name in names))


@cache
def _fixed_words(templates: tuple[str, ...]) -> set[frozenset[str]]:
    return {
        frozenset(words(re.sub(r"\{\w+\}", " ", template))) - frozenset(NUMBER_SOUNDS)
        for template in templates
    }


@lru_cache(MOST_KEPT)
def _normalised(phrases: tuple[str, ...]) -> KeysView[str]:
    """An ordered set. Most commands have the same phrases at every prompt."""
    return dict.fromkeys(" ".join(said) for said in map(words, phrases) if said).keys()


class Matcher(Generic[T]):
    """Whole utterances against phrases. Where two entries share a phrase, the earlier has it."""

    def __init__(self, entries: Iterable[tuple[Phrases, T]]) -> None:
        self._entries = list(entries)

    @cached_property
    def _known(self) -> dict[str, T]:
        known: dict[str, T] = {}
        for phrases, meaning in self._entries:
            for phrase in phrases.normalised:
                known.setdefault(phrase, meaning)
        return known

    def exact(self, heard: Transcript) -> T | None:
        for stage in command_trimmings(words(heard.text)):
            ways = (stage, _once(stage), _with_numbers(stage) if heard.spoken else stage)
            for said in dict.fromkeys(ways):
                text = " ".join(said)
                for phrases, meaning in self._entries:
                    if text in phrases.normalised:
                        return meaning
        return None

    def close(self, heard: Transcript) -> T | None:
        """A slip of the ear or the finger, if only one meaning is anywhere near."""
        said = _once(command_trimmings(words(heard.text))[-1])
        text = " ".join(said)
        near = process.extract(text, list(self._known), scorer=fuzz.ratio, limit=20, score_cutoff=50)
        ranked = sorted(
            ((_closeness(said, tuple(phrase.split())), phrase) for phrase, _, _ in near), reverse=True
        )
        if not ranked:
            return None
        score, phrase = ranked[0]
        rival = next((other for other, each in ranked if self._known[each] is not self._known[phrase]), 0)
        enough = 1 if len(sound(phrase)) < 4 else 0.8
        if not heard.spoken and fuzz.ratio(text, phrase) < 80:
            return None  # It may sound alike, but nobody typed it by a slip.
        return self._known[phrase] if score >= enough and score - rival >= 0.08 else None


def _closeness(said: Words, phrase: Words) -> float:
    extra, missing = (
        [word for word in said if word not in phrase],
        [word for word in phrase if word not in said],
    )
    if any(is_number(word) or word in word_set("opposites") for word in extra + missing):
        return 0
    whole = likeness(" ".join(said), " ".join(phrase))
    # In a long phrase the one word that differs may be the one that matters, such as a name.
    return (
        whole if not extra or not missing else min(whole, likeness(" ".join(extra), " ".join(missing)) + 0.2)
    )


def _once(said: Words) -> Words:
    """ "Yes, yes" is "yes"."""
    for size in range(1, len(said) // 2 + 1):
        if said == said[:size] * (len(said) // size):
            return said[:size]
    return said


def heard_number(word: str) -> int | None:
    word = NUMBER_SOUNDS.get(word, word)
    return int(word) if word.isdecimal() and len(word) < 5 else None


def _with_numbers(said: Words) -> Words:
    return (*said[:-1], NUMBER_SOUNDS.get(said[-1], said[-1])) if said else said
