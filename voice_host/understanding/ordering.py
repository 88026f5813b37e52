"""Which of a sentence's requests to do first, and which of the others are left to do after it."""

from dataclasses import dataclass, replace

from voice_host.language.phrases import Matcher
from voice_host.ports.intents import Tag
from voice_host.understanding.clauses import saying
from voice_host.understanding.learned import BARE_REPLIES, same
from voice_host.understanding.offers import Offers, intents_of
from voice_host.understanding.policy import Proposal
from voice_host.understanding.prompt import Change, Later, Play
from voice_host.understanding.reading import ClauseReader, Reading, answers_check, asks_more, is_doable
from voice_host.understanding.sentence import Sentence

DOUBTFUL_REQUEST = 0.4
"""A part that is as likely as this to be talk gets no benefit of the doubt, and no check-back."""
LONGEST_BARE = 4
ASKING_FOR_HELP = ("quiz.hint", "quiz.ask_table", "quiz.throw_out", "session.repeat")
_LEAVING = ("pause", "stop_listening", "quit", "shut_down", "new_game", "discard", "switch_to")
LEAVING = tuple(f"session.{name}" for name in _LEAVING)


@dataclass(frozen=True)
class _Doable:
    part: Sentence
    reading: Reading
    proposal: Proposal

    @property
    def intent(self) -> str:
        return next(iter(self.proposal.intents), "")


@dataclass(frozen=True)
class Ordering:
    offers: Offers
    reader: ClauseReader
    called: bool = False
    """The wake word went with the sentence."""
    several: bool = True
    """It plainly holds a request beside the one that is being read."""
    declined: str = ""
    """What the table has just said no to, in the host's words."""

    def first(self, parts: list[Sentence]) -> Reading | None:
        """None if no part can be done at this prompt."""
        doable = [each for each in map(self._doable, parts) if each]
        if not doable:
            return None
        if len(one_thought := self._one_thought(doable)) > 1:
            joined = saying(one_thought[0], ", ".join(each.text for each in one_thought))
            return self.first([joined, *(each for each in parts if each not in one_thought)])
        chosen = min(doable, key=self._turn)
        others = [each for each in parts if each is not chosen.part]
        if any(self._leads_up_to(chosen, each) for each in doable):
            return self.first(others)
        echoes = [each.part for each in doable if self._echoes(each, chosen)]
        return replace(chosen.reading, rest=tuple(each.heard for each in others if each not in echoes))

    def _doable(self, part: Sentence) -> _Doable | None:
        prompt = self.offers.prompt
        if prompt.unheard and len(part.words) <= LONGEST_BARE and is_bare_reply(self.offers, part):
            return None
        firm = not part.classifier or part.talk < DOUBTFUL_REQUEST
        # Whoever makes two requests in one breath is hardly talking to somebody else.
        addressed = self.several and firm and self._fits_here(part) and not prompt.listening.narrating
        reading = self.reader.read(part, called=self.called or addressed, declined=self.declined)
        if not reading.proposal or (asks_more(reading.meaning) and self.several and not firm):
            return None
        found = _Doable(part, reading, reading.proposal)
        return found if is_doable(reading.meaning) or answers_check(prompt, reading) else None

    def _fits_here(self, part: Sentence) -> bool:
        """A part that is meant for a later prompt must not be pressed into a meaning at this one."""
        legal = {self.offers.prompt.reads, *(name for each in self.offers.all for name in intents_of(each))}
        return not part.classifier or part.gist in legal

    def _one_thought(self, doable: list[_Doable]) -> list[Sentence]:
        """ "I don't know, Jaws" is one change of mind, and "just me, I'm Ann" is one list of names.

        A list that names a team is that team's, and stays apart.
        """
        claims = [each for each in doable if is_claim(self.offers, each.reading)]
        if all(each.part.names_a_player for each in claims):
            return []
        return [
            each.part
            for each in doable
            if (not each.part.names_a_player if each in claims else _is_move_in_reply(each.proposal))
        ]

    def _turn(self, each: _Doable) -> int:
        """Parts are done in this order, and otherwise as they were spoken."""
        if answers_check(self.offers.prompt, each.reading):
            return 0
        if isinstance(each.proposal.meaning, Later) or (each.intent in LEAVING and not each.proposal.reply):
            return 4
        if isinstance(each.proposal.meaning, Change) or each.intent in self.offers.preferences:
            return 1
        return 3 if asks_more(each.reading.meaning) else 2

    def _leads_up_to(self, opening: _Doable, other: _Doable) -> bool:
        """ "No, it's Dave and not Dev" is only a correction, and "no idea, give us a clue" is no pass."""
        if opening.intent == "quiz.pass":
            return other.intent in ASKING_FOR_HELP
        says_no = opening.part.opening_no and is_bare_reply(self.offers, opening.part)
        corrects = other.proposal.reply and not same(other.proposal.meaning, opening.proposal.meaning)
        return bool(says_no) and corrects and not answers_check(self.offers.prompt, opening.reading)

    def _echoes(self, each: _Doable, chosen: _Doable) -> bool:
        """ "Yes, that's everyone" says one thing twice, but "Ann has a four and Ben has a four" does not."""
        alike = same(each.proposal.meaning, chosen.proposal.meaning)
        return alike and self._fits_here(each.part) and not each.part.tagged(Tag.VALUE)


def _is_move_in_reply(proposal: Proposal) -> bool:
    return proposal.reply and isinstance(proposal.meaning, Play)


def is_claim(offers: Offers, reading: Reading) -> bool:
    """An answer, or a list of names."""
    return bool(offers.prompt.reads and reading.proposal and offers.prompt.reads in reading.proposal.intents)


def is_bare_reply(offers: Offers, part: Sentence) -> bool:
    stock = Matcher([(offers.content.phrases(*BARE_REPLIES), True)]).exact(part.heard)
    return bool(stock) or part.gist in BARE_REPLIES
