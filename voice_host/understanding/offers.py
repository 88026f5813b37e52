"""Everything that may be said now: the prompt's replies, and the commands that work anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import TypeVar

from msgspec import structs

from voice_host.language.content import Content
from voice_host.language.phrases import Phrases
from voice_host.locales.en.normalise import Words, words
from voice_host.locales.en.vocabulary import word_set
from voice_host.ports.hearing import Hints
from voice_host.ports.intents import LISTED, PLAYER
from voice_host.understanding.prompt import Choice, Form, Miss, Offer, Prompt, Refuse
from voice_host.understanding.slots import Filling, People, form_rows

T = TypeVar("T")
MOST_HINTS = 10
NOBODY = People()


def intents_of(offer: Offer) -> tuple[str, ...]:
    return (offer.name,) if isinstance(offer, Form) else tuple(each.name for each in offer.phrases.intents)


@dataclass(frozen=True)
class Offers:
    content: Content
    prompt: Prompt
    anytime: Sequence[Offer] = ()
    people: People = NOBODY
    preferences: Sequence[str] = ()
    """Intents that shape what a move leads to, such as the level of the next question."""

    @cached_property
    def all(self) -> list[Offer]:
        return [*self.prompt.choices, *(() if self.prompt.listening.asleep else self.anytime)]

    def of_kind(self, kind: type[T]) -> list[T]:
        return [each for each in self.all if isinstance(each, kind)]

    def is_reply(self, offer: Offer) -> bool:
        return id(offer) in self._replies

    @cached_property
    def _replies(self) -> set[int]:
        return set(map(id, self.prompt.choices))

    def named(self, name: str) -> Choice | None:
        """The choice that a phrase belongs to here, for a key or a button."""
        templates = self.content.phrases.templates(name)
        found = self._by_intent.get(name, [])
        if form := next((each for each in found if isinstance(each, Form) and not each.free), None):
            plain = [each for each in templates if "{" not in each]
            settled = Filling(self.content, name, list(form_rows(self.content, form))).settle({})
            return Choice(Phrases(plain[:1]), settled[0]) if settled and plain else None
        for choice in found:
            if isinstance(choice, Choice) and templates[0] in choice.phrases:
                return structs.replace(choice, phrases=Phrases(templates[:1]))
        return None

    @cached_property
    def _by_intent(self) -> dict[str, list[Offer]]:
        offers: dict[str, list[Offer]] = {}
        for offer in self.all:
            for name in intents_of(offer):
                offers.setdefault(name, []).append(offer)
        return offers

    def commands(self, names: Sequence[str]) -> dict[str, Choice]:
        """Those of the named choices that would do something here."""
        found = {name: self.named(name) for name in names}
        return {
            name: each for name, each in found.items() if each and not isinstance(each.meaning, Miss | Refuse)
        }

    def mask(self, said: Words) -> str | None:
        """The placeholder that the classifier gets for these words, if any."""
        return LISTED if self.prompt.listed(said) else PLAYER if said in self._names else None

    @cached_property
    def _names(self) -> set[Words]:
        """But "will you roll" is not about Will."""
        ways = {words(way) for seat in self.people.ways for way in seat}
        return {way for way in ways if not word_set("conversation").issuperset(way)}

    @cached_property
    def hints(self) -> Hints:
        own = self.prompt.hints or Hints(likely=tuple(self.prompt.replies[:MOST_HINTS]))
        phrases = chain.from_iterable(each.phrases for each in self.all if not isinstance(each, Form))
        return Hints(own.likely, (*own.phrases, *phrases), own.respellings, own.free)

    def wake_hints(self, wake_word: str) -> Hints:
        hints = self.hints
        likely, phrases = (*hints.likely, wake_word), (*hints.phrases, wake_word)
        return replace(hints, likely=likely, phrases=phrases, wake_word=wake_word)
