"""From a transcript to the things that it asks for, in the order in which to do them.

Invariant: a stock phrase means the same with or without the classifier, and reading changes nothing.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from voice_host.language.phrases import Matcher
from voice_host.locales.en.normalise import Words, words
from voice_host.locales.en.vocabulary import word_set
from voice_host.ports.hearing import COMMAND_CONFIDENCE, Transcript
from voice_host.ports.intents import LISTED, PLAYER, Classifier, Tag
from voice_host.understanding.clauses import clauses, saying
from voice_host.understanding.learned import BARE_REPLIES, same
from voice_host.understanding.offers import Offers, intents_of
from voice_host.understanding.policy import Proposal
from voice_host.understanding.prompt import Change, Later, Miss, Play, Prompt, Strength
from voice_host.understanding.reading import LIKELY_TALK, ClauseReader, Reading, asks_more, is_doable
from voice_host.understanding.sentence import Sentence

HARDLY_TALK, MOSTLY_TALK = 0.25, 0.7
LONGEST_BARE = 4
REASONING = ("quiz.denial", "quiz.hedge")
_LEAVING = ("pause", "stop_listening", "quit", "shut_down", "new_game", "discard", "switch_to")
LEAVING = tuple(f"session.{name}" for name in _LEAVING)


def _is_other_reply(proposal: Proposal, prompt: Prompt) -> bool:
    return proposal.reply and isinstance(proposal.meaning, Play) and prompt.reads not in proposal.intents


class Understanding:
    def __init__(self, offers: Offers, classifier: Classifier | None = None) -> None:
        self.offers, self.prompt, self._classifier = offers, offers.prompt, classifier
        self._clause = ClauseReader(offers)

    def read(self, heard: Transcript, *, called: bool = False) -> Reading:
        """The first thing to do. `called`: the wake word went with it."""
        whole = self._sentence(self._likeliest(heard))
        requests = self._requests(self._parts(whole))
        several = len(requests) > 1 and any(self._is_request(part, HARDLY_TALK) for part in requests)
        first = self._first(requests, called=called, several=several)
        if first and self._is_claim(first):
            # A remark beside an answer may bear on it ("Jaws. No, that's silly"), so then it is read whole.
            others = map(self._sentence, first.rest)
            if not any(self._is_plain_request(part) and not self._is_reasoning(part) for part in others):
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
        return self._first(parts, called=False, several=True, declined=declined)

    def leftover(self, part: Transcript) -> Reading | None:
        """A part that could not be done, unless it may be a mere remark, or only repeats a yes or a no."""
        sentence = self._sentence(part)
        return self._clause.read(sentence, called=True) if self._is_plain_request(sentence) else None

    def only_replies(self) -> "Understanding":
        """Without the commands that work anywhere: "Help!" may be a character's cry."""
        return Understanding(replace(self.offers, anytime=()), self._classifier)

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
        return Sentence(heard, self._mask, self._classifier, self.offers.people.me)

    def _mask(self, said: Words) -> str | None:
        return LISTED if self.prompt.listed(said) else PLAYER if said in self._names else None

    @cached_property
    def _names(self) -> set[Words]:
        """But "will you roll" is not about Will."""
        ways = {words(way) for seat in self.offers.people.ways for way in seat}
        return {way for way in ways if not word_set("conversation").issuperset(way)}

    def _parts(self, sentence: Sentence) -> list[Sentence]:
        if (
            not sentence.words
            or sentence.heard.confidence < COMMAND_CONFIDENCE
            or self._clause.whole(sentence)
        ):
            return [sentence]
        if self.prompt.kind == "check_back" and sentence.opening_no:
            rest = saying(sentence, sentence.text.removeprefix(sentence.opening_no))
            return [saying(sentence, "no"), *self._parts(rest)]
        return clauses(sentence) if self._classifier else [sentence]

    def _requests(self, parts: list[Sentence]) -> list[Sentence]:
        if len(parts) == 1:
            return []
        if not self.prompt.listening.narrating:
            return [part for part in parts if self._is_request(part, MOSTLY_TALK)]
        # Out of its context a line of a story may sound like a command, so only those at the end count.
        families = {name.partition(".")[0] for each in self.prompt.choices for name in intents_of(each)}
        last = takewhile(
            lambda part: self._is_request(part) and part.gist.startswith(("session", "table", *families)),
            reversed(parts),
        )
        return list(last)[::-1]

    def _is_request(self, part: Sentence, talk_under: float = LIKELY_TALK) -> bool:
        return bool(
            self._clause.by_rule(part) or (self._classifier and part.words and part.talk < talk_under)
        )

    def _is_plain_request(self, part: Sentence) -> bool:
        return self._is_request(part, HARDLY_TALK) and not self._is_bare_reply(part)

    def _is_reasoning(self, part: Sentence) -> bool:
        return bool(self._classifier) and part.gist in REASONING

    def _is_bare_reply(self, part: Sentence) -> bool:
        stock = Matcher([(self.offers.content.phrases(*BARE_REPLIES), True)]).exact(part.heard)
        return bool(stock) or part.gist in BARE_REPLIES

    def _is_claim(self, reading: Reading) -> bool:
        """An answer, or a list of names."""
        return bool(self.prompt.reads and reading.proposal and self.prompt.reads in reading.proposal.intents)

    def _first(
        self, parts: list[Sentence], *, called: bool, several: bool, declined: str = ""
    ) -> Reading | None:
        """Of the parts that can be done now, the one to do first, with the others as its `rest`."""
        doable: list[tuple[Sentence, Reading, Proposal]] = []
        for part in parts:
            if not (self.prompt.unheard and self._is_bare_reply(part) and len(part.words) <= LONGEST_BARE):
                # Whoever makes two requests in one breath is hardly talking to somebody else.
                addressed = called or (
                    several and self._fits_here(part) and not self.prompt.listening.narrating
                )
                reading = self._clause.read(part, called=addressed, declined=declined)
                if reading.proposal and (is_doable(reading.meaning) or self._answers_check(reading.proposal)):
                    doable.append((part, reading, reading.proposal))
        claims = [part for part, reading, _ in doable if self._is_claim(reading) and not part.names_a_player]
        if claims:
            claims = [
                part for part, _, each in doable if part in claims or _is_other_reply(each, self.prompt)
            ]
        if len(claims) > 1:
            # "I don't know, Jaws" is one change of mind, and "just me, I'm Ann" is one list of names.
            joined = saying(claims[0], ", ".join(each.text for each in claims))
            merged = [joined, *(each for each in parts if each not in claims)]
            return self._first(merged, called=called, several=several)
        if not doable:
            return None
        part, reading, proposal = min(doable, key=lambda each: self._turn(*each[1:]))
        others = [each for each in parts if each is not part]
        corrects = any(other.reply and not same(other.meaning, proposal.meaning) for *_, other in doable)
        if corrects and part.opening_no and self._is_bare_reply(part) and not self._answers_check(proposal):
            # In "No, it's Dave and not Dev", the no only leads up to the correction.
            return self._first(others, called=called, several=several)
        # "Yes, that's everyone" says one thing twice, but "Ann has a four and Ben has a four" does not.
        echoes = [
            each
            for each, _, other in doable
            if same(other.meaning, proposal.meaning) and self._fits_here(each)
        ]
        rest = [each for each in others if each not in echoes or each.tagged(Tag.VALUE)]
        return replace(reading, rest=tuple(each.heard for each in rest))

    def _fits_here(self, part: Sentence) -> bool:
        """A part that is meant for a later prompt must not be pressed into a meaning at this one."""
        if not self._classifier:
            return True
        return part.gist == self.prompt.reads or any(
            part.gist in intents_of(each) for each in self.offers.all
        )

    def _answers_check(self, proposal: Proposal) -> bool:
        return self.prompt.kind == "check_back" and not {"table.yes", "table.no"}.isdisjoint(proposal.intents)

    def _turn(self, reading: Reading, proposal: Proposal) -> int:
        """Parts are done in this order, and otherwise as they were spoken."""
        intent = next(iter(proposal.intents), "")
        if self._answers_check(proposal):
            return 0
        if isinstance(proposal.meaning, Later) or (intent in LEAVING and not proposal.reply):
            return 4
        if isinstance(proposal.meaning, Change) or intent in self.offers.preferences:
            return 1
        return 3 if asks_more(reading.meaning) else 2
