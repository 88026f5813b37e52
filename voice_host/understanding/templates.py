"""Proposes what a sentence means by the host's own phrases. It needs no model."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from voice_host.language.names import possible_names
from voice_host.language.phrases import Matcher
from voice_host.locales.en.normalise import words
from voice_host.locales.en.small_talk import command_trimmings
from voice_host.locales.en.vocabulary import pattern
from voice_host.understanding.offers import Offers, intents_of
from voice_host.understanding.policy import Proposal
from voice_host.understanding.prompt import Choice, Form, Meaning, Offer, Opener
from voice_host.understanding.sentence import Sentence
from voice_host.understanding.slots import Filling, form_rows

PHRASE, OPENER, FORM, SLIP = 0.99, 0.98, 0.96, 0.95
"""How far each way of matching is trusted."""
LONGEST_OPENING, LONGEST_CORRECTION = 10, 7


@dataclass(frozen=True)
class Templates:
    offers: Offers

    @cached_property
    def _matcher(self) -> Matcher[Meaning]:
        return Matcher((each.phrases, each.meaning) for each in self.offers.of_kind(Choice))

    def _proposal(self, offer: Offer, meaning: Meaning, chance: float, sentence: Sentence) -> Proposal:
        return Proposal(meaning, chance, sentence.text, intents_of(offer), self.offers.is_reply(offer))

    def _chosen(self, meaning: Meaning | None, chance: float, sentence: Sentence) -> Proposal | None:
        choice = next((each for each in self.offers.of_kind(Choice) if each.meaning is meaning), None)
        return self._proposal(choice, choice.meaning, chance, sentence) if choice else None

    def phrase(self, sentence: Sentence) -> Proposal | None:
        return self._chosen(self._matcher.exact(sentence.heard), PHRASE, sentence)

    def opener(self, sentence: Sentence) -> Proposal | None:
        """The free text is cut from the words as given, since names keep their accents and capitals."""
        text = sentence.text.strip()
        for opener in self.offers.of_kind(Opener):
            if opener.whole and not opener.phrases.intents and (meaning := opener.read(text)):
                return self._proposal(opener, meaning, OPENER, sentence)
        for gap in reversed(list(re.finditer(r"[\s,:]+", text))[:LONGEST_OPENING]):
            openings, rest = command_trimmings(words(text[: gap.start()])), text[gap.end() :].strip(" .!?")
            for opener in self.offers.of_kind(Opener) if rest else ():
                opens = any(words(phrase) in openings for phrase in opener.phrases)
                if opens and (meaning := opener.read(rest)):
                    return self._proposal(opener, meaning, OPENER, sentence)
        return None

    def form(self, sentence: Sentence) -> Proposal | None:
        content, said = self.offers.content, frozenset(sentence.words)
        for form in self.offers.of_kind(Form):
            # Filling a form is slow, and most sentences lack its words.
            if not content.phrases.might_be(form.name, said):
                continue
            for new_name in possible_names(sentence.text) if form.free else ("",):
                filling = Filling(content, form.name, list(form_rows(content, form, new_name)))
                reply = self.offers.is_reply(form)
                speaker = self.offers.people.me if reply else sentence.speaker
                if meaning := filling.from_template(
                    sentence, speaker if form.personal or self.offers.people.sure else None, reply=reply
                ):
                    return self._proposal(form, meaning, FORM, sentence)
        return None

    def slip(self, sentence: Sentence) -> Proposal | None:
        """A phrase after a false start, or with a slip of the ear or the finger in it."""
        start, *rest = pattern("correction").split(sentence.text)
        meaning = None
        if rest and words(start) and len(sentence.words) <= LONGEST_CORRECTION:
            meaning = self._matcher.exact(replace(sentence.heard, text=rest[-1]))
        corrected = self._chosen(meaning, SLIP, sentence)
        # "You roll, no lesson" corrects nothing, and the classifier knows that.
        if corrected and (corrected.reply or not sentence.classifier):
            return corrected
        return self._chosen(self._matcher.close(sentence.heard), SLIP, sentence)
