"""From a transcript to the things that it asks for, in the order in which to do them.

Invariant: a stock phrase means the same with or without the classifier, and reading changes nothing.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from voice_host.locales.en.vocabulary import pattern
from voice_host.ports.hearing import COMMAND_CONFIDENCE, Transcript
from voice_host.ports.intents import Classifier
from voice_host.understanding.clauses import clauses, saying
from voice_host.understanding.learned import DENIAL
from voice_host.understanding.offers import Offers, intents_of
from voice_host.understanding.ordering import Ordering, is_bare_reply, is_claim
from voice_host.understanding.prompt import Miss, Play, Strength
from voice_host.understanding.reading import LIKELY_TALK, ClauseReader, Reading, asks_more
from voice_host.understanding.sentence import Sentence

ANY_WORDS = ("quiz.answer", "quiz.thinking", "table.player")
HARDLY_TALK, MOSTLY_TALK = 0.25, 0.7
REASONING = (DENIAL, "quiz.hedge")


class Understanding:
    def __init__(self, offers: Offers, classifier: Classifier | None = None) -> None:
        self.offers, self.prompt, self._classifier = offers, offers.prompt, classifier
        self._clause = ClauseReader(offers)

    def read(self, heard: Transcript, *, called: bool = False) -> Reading:
        """The first thing to do. `called`: the wake word went with it."""
        whole = self._sentence(self._likeliest(heard))
        requests = self._requests(self._parts(whole))
        several = len(requests) > 1 and any(self._is_request(part, HARDLY_TALK) for part in requests)
        first = Ordering(self.offers, self._clause, called, several).first(requests)
        if first and is_claim(self.offers, first):
            # A remark beside an answer may bear on it ("Jaws. No, that's silly"), so then it is read whole.
            others = map(self._sentence, first.rest)
            if not any(self._is_plain_request(part) and part.gist not in REASONING for part in others):
                return self._clause.read(whole, called=called)
        elif not first or (len(requests) == 1 and asks_more(first.meaning)):
            reading = self._clause.read(whole, called=called)
            if not first or not isinstance(reading.meaning, Miss):
                return reading
        return replace(first, text=", ".join(part.text for part in requests))

    def next_part(
        self, rest: Sequence[Transcript], speaker: str | None, declined: str = ""
    ) -> Reading | None:
        """Of the parts that are left. `declined`: what the table has just said no to."""
        parts = [replace(self._sentence(each), speaker=speaker) for each in rest]
        return Ordering(self.offers, self._clause, declined=declined).first(parts)

    def leftover(self, part: Transcript) -> Reading | None:
        """A part that could not be done, unless it may be a mere remark, or only repeats a yes or a no."""
        sentence = self._sentence(part)
        reading = self._clause.read(sentence, called=True)
        # Any odd words sound like an answer or a name, so those are no sign of a request.
        vague = len(sentence.words) < 2 or sentence.gist in ANY_WORDS
        return reading if self._is_plain_request(sentence) and (reading.proposal or not vague) else None

    def only_replies(self) -> "Understanding":
        """Without the commands that work anywhere: "Help!" may be a character's cry."""
        return Understanding(replace(self.offers, anytime=()), self._classifier)

    def sure_of_speaker(self) -> "Understanding":
        people = replace(self.offers.people, sure=True)
        return Understanding(replace(self.offers, people=people), self._classifier)

    def is_listed(self, heard: Transcript) -> bool:
        """One of the choices, or something on the question's card."""
        return self._is_listed(self._likeliest(heard))

    def strength(self, heard: Transcript) -> Strength | None:
        return self._clause.strength(self._sentence(heard))

    def _is_listed(self, heard: Transcript) -> bool:
        on_card = self.prompt.question is not None and self.strength(heard) in (
            Strength.CERTAIN,
            Strength.GOOD,
        )
        return on_card or bool(self._clause.templates.phrase(self._sentence(heard)))

    def _likeliest(self, heard: Transcript) -> Transcript:
        """Another way of hearing it wins only if it is expected here and the first is not."""
        if not heard.also or self._is_listed(heard):
            return heard
        for other in filter(self._is_listed, heard.also):
            if isinstance(self._clause.read(self._sentence(other), called=False).meaning, Play):
                return other
        return heard

    def _sentence(self, heard: Transcript) -> Sentence:
        return Sentence(heard, self.offers.mask, self._classifier, self.offers.people.me)

    def _parts(self, sentence: Sentence) -> list[Sentence]:
        if not sentence.words or sentence.heard.confidence < COMMAND_CONFIDENCE:
            return [sentence]
        whole = self._clause.whole(sentence)
        if self.prompt.kind == "check_back":
            # The yes or the no is for the host's question, whatever follows it. "No board" is a command.
            if sentence.opening_no and not whole:
                return self._after(sentence, sentence.opening_no, "no")
            if sentence.opening_yes and not (whole and "table.yes" in whole.intents):
                return self._after(sentence, sentence.opening_yes, "yes")
        # The judge finds an answer among other words, and those may hold a request.
        if whole and not (self.prompt.question and self.prompt.reads in whole.intents and sentence.runs_on):
            return [sentence]
        if self.prompt.listening.narrating and (cue := self._closing_cue(sentence)):
            return [saying(sentence, sentence.text.removesuffix(cue)), saying(sentence, cue)]
        return clauses(sentence) if self._classifier else [sentence]

    def _after(self, sentence: Sentence, opening: str, reply: str) -> list[Sentence]:
        return [saying(sentence, reply), *self._parts(saying(sentence, sentence.text.removeprefix(opening)))]

    def _closing_cue(self, sentence: Sentence) -> str | None:
        """A last sentence that is the very reply that the host asked for, such as "Done"."""
        *before, last = pattern("between_sentences").split(sentence.text)
        phrase = self._clause.templates.phrase(saying(sentence, last)) if before else None
        return last if phrase and phrase.reply and not self.prompt.listening.shouts else None

    def _requests(self, parts: list[Sentence]) -> list[Sentence]:
        if len(parts) == 1:
            return []
        if not self.prompt.listening.narrating:
            return [part for part in parts if self._is_request(part, MOSTLY_TALK)]
        if self._closing_cue(saying(parts[0], " ".join(part.text for part in parts))) == parts[-1].text:
            closing, parts = parts[-1:], parts[:-1]
        else:
            closing = []
        # Out of its context a line of a story may sound like a command, so only those at the end count.
        families = {name.partition(".")[0] for each in self.prompt.choices for name in intents_of(each)}
        last = takewhile(
            lambda part: self._is_request(part) and part.gist.startswith(("session", "table", *families)),
            reversed(parts),
        )
        return [*list(last)[::-1], *closing]

    def _is_request(self, part: Sentence, talk_under: float = LIKELY_TALK) -> bool:
        if self._clause.by_rule(part):
            return True
        # A stray word, such as the "everyone" of "good game, everyone", says too little.
        says_enough = len(part.words) > 1 or (part.words and part.gist == self.prompt.reads)
        return bool(self._classifier and says_enough and part.talk < talk_under)

    def _is_plain_request(self, part: Sentence) -> bool:
        return self._is_request(part, HARDLY_TALK) and not is_bare_reply(self.offers, part)
