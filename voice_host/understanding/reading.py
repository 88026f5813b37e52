"""Reading one clause: each source proposes meanings, and the policy decides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from voice_host.locales.en.small_talk import is_conversation
from voice_host.ports.hearing import COMMAND_CONFIDENCE, LISTED_CONFIDENCE, Transcript
from voice_host.ports.lines import line
from voice_host.understanding.claims import settled_by_rule
from voice_host.understanding.learned import CANNOT, Learned
from voice_host.understanding.offers import Offers
from voice_host.understanding.policy import Decision, Proposal, Stake, decide
from voice_host.understanding.prompt import (
    Ambiguous,
    Choice,
    Meaning,
    Miss,
    Play,
    Prompt,
    Refuse,
    Strength,
    offer,
)
from voice_host.understanding.sentence import Sentence
from voice_host.understanding.templates import Templates

CERTAIN, GOOD, WEAK, HUNCH = 1.0, 0.97, 0.9, 0.2
"""How far the prompt's own reader is trusted. Beside the classifier, a weak reading is only a hunch."""
LIKELY_TALK, SURELY_TALK = 0.5, 0.9
WORTH_SUGGESTING, MOST_SUGGESTED, NEAR_ENOUGH = 0.08, 3, 0.6
LONGEST_COMMAND = 45
CLAUSES_KEPT = 64
"""A clause is read when the voice stops, when the pause is over, and at each step of putting it in order."""


@dataclass(frozen=True)
class Reading:
    text: str
    meaning: Meaning | None
    """None for the wake word alone."""
    aside: bool = False
    """Typed, but meant for the table: it gets a new prompt and nothing else."""
    proposal: Proposal | None = None
    """The one that is acted on or checked."""
    rest: tuple[Transcript, ...] = ()
    """The sentence's other parts, to be read once this one is done."""
    speaker: str | None = None
    """Whom "I" stands for in those, if the voice has told."""


def asks_more(meaning: Meaning | None) -> bool:
    return isinstance(meaning, Ambiguous) and bool(meaning.options)


def answers_check(prompt: Prompt, reading: Reading) -> bool:
    """A yes or a no to the host's own "did you mean?"."""
    intents = reading.proposal.intents if reading.proposal else ()
    return prompt.kind == "check_back" and not {"table.yes", "table.no"}.isdisjoint(intents)


def is_doable(meaning: Meaning | None) -> bool:
    return asks_more(meaning) or not isinstance(meaning, Miss | Refuse | Ambiguous | None)


class ClauseReader:
    def __init__(self, offers: Offers) -> None:
        reader = offers.prompt.reader and lru_cache(CLAUSES_KEPT)(offers.prompt.reader)
        self._offers, self._prompt, self._reader = offers, offers.prompt, reader
        self.templates, self._learned = Templates(offers), Learned(offers, reader)
        # Not an lru_cache of a method: that cycle would leave every prompt to the garbage collector.
        self._found_by_rule: dict[Sentence, Proposal | None] = {}

    def read(self, sentence: Sentence, *, called: bool, declined: str = "") -> Reading:
        """`declined`: what the table has just said no to, in the host's words."""
        if sentence.heard.is_murmur:
            return Reading(sentence.text, Miss(talk=True))
        proposals, talk = self._propose(sentence, called)
        proposals = [self._judged_if_unclear(each, sentence) for each in proposals]
        if declined:
            proposals = [each for each in proposals if each.wording != declined]
        listening = self._prompt.listening
        match decide(proposals, talk, story=listening.narrating and not called):
            case Decision.ACT, best:
                meaning = _cannot(best, proposals) if CANNOT in best.intents else best.meaning
            case Decision.CHECK, best if best.wording and is_doable(best.meaning) and not listening.shouts:
                meaning = self._check_back(best, proposals)
            case Decision.CHECK, best if best.stake is Stake.NEWS and best.chance > talk:
                meaning = best.meaning  # It changes nothing, or asks a question itself.
            case _:
                return Reading(sentence.text, self._miss(sentence, proposals, talk, called))
        return Reading(sentence.text, meaning, proposal=best)

    def strength(self, sentence: Sentence) -> Strength | None:
        return self._reader(self._reply(sentence))[1] if self._reader else None

    def whole(self, sentence: Sentence) -> Proposal | None:
        """A stock phrase, or a reply that the prompt's reader knows, which accounts for every word."""
        strength = self.strength(sentence)
        if strength is Strength.CERTAIN:
            return self._by_reader(sentence, CERTAIN)
        phrase = self.templates.phrase(sentence) if _is_clear(sentence) else None
        if not phrase and strength is Strength.GOOD and not self._is_vetted(sentence):
            return self._by_reader(sentence, GOOD)
        return phrase

    def by_rule(self, sentence: Sentence) -> Proposal | None:
        """The best of the sources that need no model."""
        if sentence not in self._found_by_rule:
            if len(self._found_by_rule) >= CLAUSES_KEPT:
                self._found_by_rule.clear()
            self._found_by_rule[sentence] = self._by_rule(sentence)
        return self._found_by_rule[sentence]

    def _by_rule(self, sentence: Sentence) -> Proposal | None:
        found = [self.whole(sentence)]
        if _is_clear(sentence) and not (found[0] and found[0].chance > GOOD):
            found += [self.templates.opener(sentence), self.templates.form(sentence)]
            if not any(found) and not sentence.is_thinking and self.strength(sentence) is not Strength.GOOD:
                found += self._unrefused([self.templates.slip(sentence)], sentence)
        return max(filter(None, found), key=lambda each: each.chance, default=None)

    def _judged_if_unclear(self, proposal: Proposal, sentence: Sentence) -> Proposal:
        """ "Number two" is matched as commands are, but a verdict hangs on it as on any other answer.

        The reader asks again, unless the other ways of hearing it add up to the same option.
        """
        if not (self._prompt.question and self._reader) or sentence.heard.confidence >= LISTED_CONFIDENCE:
            return proposal
        if any(each.label and each.meaning is proposal.meaning for each in self._offers.of_kind(Choice)):
            return self._by_reader(sentence, proposal.chance)
        return proposal

    def _is_vetted(self, sentence: Sentence) -> bool:
        """The classifier first finds which words are put forward as the reply."""
        return bool(sentence.classifier and self._prompt.reads)

    def _reply(self, sentence: Sentence) -> Transcript:
        if sentence.classifier or self._prompt.question is None:
            return sentence.heard
        return replace(sentence.heard, text=settled_by_rule(sentence))

    def _by_reader(self, sentence: Sentence, chance: float, stake: Stake = Stake.MOVE) -> Proposal:
        assert self._reader
        intents = (self._prompt.reads,)
        return Proposal(self._reader(self._reply(sentence))[0], chance, sentence.text, intents, True, stake)

    def _propose(self, sentence: Sentence, called: bool) -> tuple[list[Proposal], float]:
        """The proposals, and the chance that it was only talk."""
        if proposal := self.by_rule(sentence):
            return [proposal], 0
        if not sentence.classifier or not (_is_clear(sentence) or self._is_vetted(sentence)):
            if self._reader and not sentence.is_thinking:
                return [self._by_reader(sentence, WEAK)], 0
            size = len(sentence.words)
            return [], float(size > 5 or (size > 2 and is_conversation(sentence.words)))
        if not 0 < len(sentence.words) <= LONGEST_COMMAND:
            return [], 1
        proposals, talk = self._learned.propose(sentence, called=called)
        if self._reader and not self._is_vetted(sentence):
            hunch = self._by_reader(sentence, HUNCH, Stake.HUNCH)
            proposals += [hunch] if isinstance(hunch.meaning, Play | Refuse) else []
        return self._unrefused(proposals, sentence), talk

    def _unrefused(self, proposals: Sequence[Proposal | None], sentence: Sentence) -> list[Proposal]:
        """ "No" never confirms. Where the host asks "really?", no other intent may stand in for yes."""
        found = list(filter(None, proposals))
        if not sentence.opening_no or not (yes := self._offers.named("table.yes")):
            return found
        return [
            each
            for each in found
            if each.intents[:1] != ("table.yes",)
            and not (self._prompt.must_be_heard and each.meaning is yes.meaning)
        ]

    def _check_back(self, best: Proposal, proposals: Sequence[Proposal]) -> Ambiguous:
        phrases, claimed = self._offers.content.phrases, self._prompt.reads in best.intents
        name = f"{self._prompt.reads}_check" if claimed else "session.did_you_mean"
        others = [each for each in self._suggestions(proposals) if each != best.wording]
        no = Miss(declined=True, perhaps=others[:2])
        options = [offer(phrases("table.yes"), best.meaning), offer(phrases("table.no"), no)]
        return Ambiguous(line(name, text=best.wording.rstrip(".?!")), options)

    def _suggestions(self, proposals: Sequence[Proposal]) -> list[str]:
        return [
            each.wording
            for each in sorted(proposals, key=lambda each: -each.chance)
            if each.chance >= WORTH_SUGGESTING
            and each.wording
            and is_doable(each.meaning)
            and self._prompt.reads not in each.intents
        ]

    def _miss(self, sentence: Sentence, proposals: Sequence[Proposal], talk: float, called: bool) -> Miss:
        if sentence.is_thinking:
            return Miss(talk=True, thinking=True)
        if talk > LIKELY_TALK:
            return Miss(talk=True, chat=talk >= SURELY_TALK and sentence.is_remark and not called)
        return Miss(perhaps=self._suggestions(proposals)[:MOST_SUGGESTED])


def _is_clear(sentence: Sentence) -> bool:
    return sentence.heard.confidence >= COMMAND_CONFIDENCE


def _cannot(cannot: Proposal, proposals: Sequence[Proposal]) -> Meaning:
    """Names the nearest thing that the host can do, if one stands out. Otherwise the host adds its help."""
    others = [each for each in proposals if each is not cannot and each.stake is not Stake.HUNCH]
    nearest = max(others, key=lambda each: each.chance, default=None)
    if (
        nearest
        and nearest.wording
        and is_doable(nearest.meaning)
        and nearest.chance >= NEAR_ENOUGH * sum(each.chance for each in others)
    ):
        return Refuse(line("session.cannot_but", nearest=nearest.wording), complete=True)
    return cannot.meaning
