"""What the judge knows beyond the card: the things that the bank names, and a dictionary."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from anyascii import anyascii

from voice_host.locales.en.normalise import Words, words
from voice_host.locales.en.vocabulary import word_set
from voice_host.ports.dictionary import Dictionary, Sense
from voice_host.quiz.cards import Card

KIND_DEPTH = 3
"""A grizzly is a brown bear, and that is a bear. Further up, everything is an object."""
_NOT_IN_A_NAME = re.compile(r"^(?:an?|the) |\bthe |[^a-z0-9]")


def _spelling(name: str) -> str:
    """Much rougher than `words`, which would take a second over the whole bank."""
    return _NOT_IN_A_NAME.sub("", (name if name.isascii() else anyascii(name)).lower())


class Knowledge:
    def __init__(self, cards: Sequence[Card] = (), dictionary: Dictionary | None = None) -> None:
        self._cards, self._dictionary = cards, dictionary

    @cached_property
    def _things(self) -> dict[str, tuple[str, ...]]:
        """Every name in the bank, with the cards on which it is a right answer."""
        things: dict[str, tuple[str, ...]] = {}
        for card in self._cards:
            for name in map(_spelling, (card.answer, *card.aliases)):
                things[name] = (*things.get(name, ()), card.id)
            for name in map(_spelling, (*card.wrong, *card.near_misses)):
                things.setdefault(name, ())
        return things

    @cached_property
    def _photos(self) -> list[Card]:
        return [card for card in self._cards if card.asks_title]

    @cached_property
    def _films(self) -> set[str]:
        titles = (title for card in self._photos for title in (card.answer, *card.wrong, *card.near_misses))
        return set(map(_spelling, titles))

    def film_of(self, text: str) -> Card | None:
        """The card that asks for the title of the photo whose description `text` opens with."""
        return next((card for card in self._photos if text.startswith(card.description)), None)

    def is_film(self, said: Words) -> bool:
        return _spelling(" ".join(said)) in self._films

    def in_bank(self, said: Words) -> bool:
        return _spelling(" ".join(said)) in self._things

    def is_known(self, said: Words) -> bool:
        return self.in_bank(said) or bool(self.senses(said))

    def share_a_card(self, one: Words, other: Words) -> bool:
        """Some question takes both. That need not make them one thing, but they are no rivals."""
        mine, theirs = (self._things.get(_spelling(" ".join(each)), ()) for each in (one, other))
        return not set(mine).isdisjoint(theirs)

    def senses(self, said: Words) -> tuple[Sense, ...]:
        if not self._dictionary or not said or word_set("conversation").issuperset(said):
            return ()
        return self._dictionary.senses(" ".join(said)) or self._dictionary.senses("-".join(said))

    def is_common(self, said: Words) -> bool:
        """The dictionary has it without a capital, at least as its second sense."""
        return any(sense.words[0].islower() for sense in self.senses(said)[:2])

    def are_synonyms(self, one: Words, other: Words) -> bool:
        return not _ids(self.senses(one)).isdisjoint(_ids(self.senses(other)))

    def share_a_root(self, one: Words, other: Words) -> bool:
        """Baker and bakes, Italy and Italian."""
        related = {id for sense in self.senses(one) for id in sense.related}
        same_start = one[-1][:3] == other[-1][:3]  # The link is between senses, and so between all synonyms.
        return same_start and not related.isdisjoint(_ids(self.senses(other)))

    def is_kind_of(self, narrow: Words, broad: Words) -> bool:
        wanted, found = _ids(self._nouns(broad)), self._nouns(narrow)
        for _ in range(KIND_DEPTH):
            found = [self._dictionary.sense(id) for id in _broader(found) if self._dictionary]
            if not wanted.isdisjoint(_ids(found)):
                return True
        return False

    def are_rivals(self, one: Words, other: Words) -> bool:
        """Two of a kind, as London and Paris are."""
        mine, theirs = self._nouns(one)[:2], self._nouns(other)[:2]
        return not _broader(mine).isdisjoint(_broader(theirs)) and not self.are_synonyms(one, other)

    def definitions(self, said: Words) -> list[Words]:
        """Of its two commonest senses as a noun, each with its synonyms."""
        return [words(" ".join((*sense.words, sense.definition))) for sense in self._nouns(said)[:2]]

    def _nouns(self, said: Words) -> list[Sense]:
        return [sense for sense in self.senses(said) if sense.is_noun]


def _ids(senses: Iterable[Sense]) -> set[str]:
    return {sense.id for sense in senses}


def _broader(senses: Iterable[Sense]) -> set[str]:
    return {id for sense in senses for id in sense.broader}
