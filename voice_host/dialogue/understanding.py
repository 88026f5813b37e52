"""From a transcript to a meaning, given what is legal now.

Invariant: the templates come first, so what they take means the same with or without the classifier.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from voice_host.dialogue.content import Content
from voice_host.dialogue.learned import Learned
from voice_host.dialogue.parts import Filling, People, form_rows
from voice_host.dialogue.prompt import (
    Ambiguous,
    Choice,
    Form,
    Meaning,
    Miss,
    Offer,
    Opener,
    Play,
    Prompt,
    Refuse,
    Strength,
)
from voice_host.language import wake
from voice_host.language.names import possible_names
from voice_host.language.phrases import Matcher, Phrases
from voice_host.locales.en.normalise import words
from voice_host.locales.en.small_talk import command_trimmings, is_conversation, is_thinking
from voice_host.locales.en.vocabulary import pattern
from voice_host.ports.hearing import COMMAND_CONFIDENCE, Hints, Transcript
from voice_host.ports.intents import Classifier

MOST_HINTS = 10
LIKELY_TALK = 0.6
NOBODY = People()


class Understanding:
    def __init__(
        self,
        content: Content,
        prompt: Prompt,
        anytime: Sequence[Offer] = (),
        people: People = NOBODY,
        classifier: Classifier | None = None,
    ) -> None:
        self.prompt, self._content, self._people = prompt, content, people
        self.entries = entries = [*prompt.choices, *(() if prompt.listening.asleep else anytime)]
        self._choices = [each for each in entries if isinstance(each, Choice)]
        self._openers = [each for each in entries if isinstance(each, Opener)]
        self._forms = [each for each in entries if isinstance(each, Form)]
        self._classifier = classifier
        self._learned = classifier and Learned(classifier, content, prompt, entries, people)

    @cached_property
    def _matcher(self) -> Matcher[Meaning]:
        return Matcher((choice.phrases, choice.meaning) for choice in self._choices)

    def _fillings(self, form: Form, text: str) -> Iterator[Filling]:
        for free in possible_names(text) if form.free else ("",):
            rows = list(form_rows(self._content, form, free))
            yield Filling(self._content, form.name, rows, self._people if form.personal else NOBODY)

    def named(self, name: str) -> Choice | None:
        """The choice that a phrase belongs to here, for a key or a button."""
        if form := next((each for each in self._forms if each.name == name and not each.free), None):
            plain = [each for each in self._content.phrases.templates(name) if "{" not in each]
            settled = Filling(self._content, name, list(form_rows(self._content, form)), NOBODY).settle({})
            return Choice(Phrases(plain[:1]), settled[0]) if settled and plain else None
        said = Phrases(self._content.phrases.templates(name)[:1])
        found = (
            each for each in self._choices if name in dict(each.phrases.intents) and said[0] in each.phrases
        )
        return next((replace(each, phrases=said) for each in found), None)

    def commands(self, names: Sequence[str]) -> dict[str, Choice]:
        """Those of the named choices that would do something here."""
        found = {name: self.named(name) for name in names}
        return {
            name: each for name, each in found.items() if each and not isinstance(each.meaning, Miss | Refuse)
        }

    def hints(self) -> Hints:
        own = self.prompt.hints or Hints(likely=tuple(self.prompt.replies[:MOST_HINTS]))
        phrases = [phrase for each in self.entries if not isinstance(each, Form) for phrase in each.phrases]
        return Hints(own.likely, (*own.phrases, *phrases), own.respellings, own.free)

    def wake_hints(self, wake_word: str) -> Hints:
        hints = self.hints()
        return Hints(
            (*hints.likely, wake_word), (*hints.phrases, wake_word), hints.respellings, hints.free, wake_word
        )

    def of(self, heard: Transcript, *, called: bool = False) -> Meaning:
        """`called`: the wake word went with it."""
        return self._of(self._likeliest(heard), called)

    def _likeliest(self, heard: Transcript) -> Transcript:
        """Another way of hearing it wins only if it is expected here and the first is not."""
        if not heard.also or self._is_listed(heard):
            return heard
        return next(
            (each for each in heard.also if self._is_listed(each) and isinstance(self._of(each), Play)), heard
        )

    def _of(self, heard: Transcript, called: bool = False) -> Meaning:
        if heard.is_murmur:
            return Miss(talk=True)
        reading, strength = self.prompt.reader(heard) if self.prompt.reader else (None, None)
        if reading and strength is Strength.CERTAIN:
            return reading
        clear = heard.confidence >= COMMAND_CONFIDENCE
        if clear and (meaning := self._matcher.exact(heard) or self._opened(heard.text)):
            return meaning
        vetted = bool(self._learned and self.prompt.reads)
        if reading and strength is Strength.GOOD and not self.prompt.reads:
            return reading
        said = words(heard.text)
        if clear and (meaning := self._formed(heard)):
            return meaning
        thinking = Miss(talk=True, thinking=True) if is_thinking(said) else None
        if clear and not thinking and strength is not Strength.GOOD and (meaning := self._nearly(heard)):
            return meaning
        if reading and strength is Strength.GOOD and not vetted:
            return reading
        if not self._learned or not (clear or vetted):
            return (
                thinking or reading or Miss(talk=len(said) > 5 or (len(said) > 2 and is_conversation(said)))
            )
        meaning, talk = self._learned.read(heard, called=called)
        if (
            isinstance(reading, Play | Refuse)
            and not vetted
            and talk < LIKELY_TALK
            and isinstance(meaning, Miss)
        ):
            return reading
        return thinking if thinking and isinstance(meaning, Miss) else meaning

    def _formed(self, heard: Transcript) -> Meaning | None:
        said = frozenset(words(heard.text))
        # Filling a form is slow, and most sentences lack its words.
        near = (form for form in self._forms if self._content.phrases.might_be(form.name, said))
        return next(
            filter(
                None,
                (
                    each.from_template(heard, own=any(form is entry for entry in self.prompt.choices))
                    for form in near
                    for each in self._fillings(form, heard.text)
                ),
            ),
            None,
        )

    def _nearly(self, heard: Transcript) -> Meaning | None:
        """A phrase after a false start, or with a slip in it."""
        start, *rest = pattern("correction").split(heard.text)
        corrected = rest and words(start) and len(words(heard.text)) < 8
        return (
            self._matcher.exact(replace(heard, text=rest[-1])) if corrected else None
        ) or self._matcher.close(heard)

    def is_listed(self, heard: Transcript) -> bool:
        """One of the choices, or something on the question's card."""
        return self._is_listed(self._likeliest(heard))

    def _is_listed(self, heard: Transcript) -> bool:
        reader = self.prompt.question is not None and self.prompt.reader
        return bool(self._matcher.exact(heard) or (reader and reader(heard)[1] is not Strength.WEAK))

    def own(self, heard: Transcript) -> Meaning:
        """Only a move at this very prompt: "Help!" may be a character's cry."""
        classifier = self._classifier if self.prompt.listening.seconds else None
        meaning = Understanding(self._content, self.prompt, (), self._people, classifier).of(heard)
        refused = (
            isinstance(meaning, Refuse)
            and self.prompt.reader
            and self.prompt.reader(heard)[1] is Strength.GOOD
        )
        return meaning if isinstance(meaning, Play) or refused or asks_more(meaning) else Miss(talk=True)

    def calls(self, heard: Transcript, wake_word: str) -> list[tuple[str, str]]:
        found = wake.calls(heard, wake_word)
        # The wake word may be the answer itself, or part of it.
        return [] if found and self._is_certain(heard) else found

    def _is_certain(self, heard: Transcript) -> bool:
        return bool(self.prompt.reader and self.prompt.reader(heard)[1] is Strength.CERTAIN)

    def around_call(self, heard: Transcript, before: str, after: str) -> tuple[str, Meaning] | None:
        """The command that goes with a wake word, where other talk may come before and after both."""
        sentences = re.split(r"(?<=[.!?]) ", after)
        tried = [" ".join(sentences[:count]) for count in range(len(sentences), 0, -1)]
        if not words(after):
            tried = [re.split(r"[.!?] ", before.strip(" ,.!?"))[-1]]
        refused = None
        for text in tried:
            if words(text) and not isinstance(
                meaning := self.of(replace(heard, text=text), called=True), Miss
            ):
                if not isinstance(meaning, Refuse | Ambiguous):
                    return text, meaning
                refused = text, meaning  # Fewer sentences may yet make a whole command.
        return refused

    def _opened(self, text: str) -> Meaning | None:
        for opener in self._openers:
            if opener.whole and (found := opener.read(text)):
                return found
        # The free text is cut from the words as given, since names keep their accents and capitals.
        for gap in reversed(list(re.finditer(r"[\s,:]+", text.strip()))[:10]):
            openings = command_trimmings(words(text.strip()[: gap.start()]))
            rest = text.strip()[gap.end() :].strip(" .!?")
            for opener in self._openers:
                if (
                    rest
                    and any(words(phrase) in openings for phrase in opener.phrases)
                    and (found := opener.read(rest))
                ):
                    return found
        return None


def asks_more(meaning: Meaning) -> bool:
    return isinstance(meaning, Ambiguous) and bool(meaning.options)
