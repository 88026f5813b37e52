"""Proposes what a sentence in people's own words means, by the classifier.

Only intents that are legal at this prompt are scored, beside table talk.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from voice_host.language.names import is_a_name, tidy_names
from voice_host.ports.intents import TALK, Tag
from voice_host.ports.lines import line
from voice_host.understanding.claims import Settled, settled_on
from voice_host.understanding.offers import Offers, intents_of
from voice_host.understanding.policy import Proposal, Stake
from voice_host.understanding.prompt import (
    Ambiguous,
    Choice,
    Claim,
    Form,
    Later,
    Meaning,
    Miss,
    Opener,
    Play,
    Reader,
    Refuse,
    Strength,
    Tell,
)
from voice_host.understanding.sentence import Sentence, chances
from voice_host.understanding.slots import Filling, Row, Ways, choice_row, form_rows

CALLED, RECOGNISED = 2.0, 3.0
"""Logits: against talk when the host was addressed, and for a reply that the prompt's reader knows."""
FAMILIAR = {Strength.GOOD: RECOGNISED, Strength.FAIR: RECOGNISED / 2}
ANYTIME, REFUSED, UNASKED = 1.0, 2.0, 0.8
"""Logits against a command that is no reply to the prompt, one that is illegal now, and talk."""
WORTH_WEIGHING, MAY_BE_RETRACTED = 0.03, 0.5
CLEAR_OF_DENIAL = 2.0
"""Logits by which an answer must lead a denial, to be judged without a check."""
LONGEST_UNMARKED = 4
CANNOT, DENIAL = "session.cannot", "quiz.denial"
BARE_REPLIES = ("table.yes", "table.no", "table.skip", "table.go")
"""They mean nothing at a prompt that nobody has heard."""
_NEWS = ("session.repeat", "session.help", "session.time_left")
_CHEAP = ("table.yes", "table.no", "session.faster", "session.slower", "session.louder", "session.quieter")


def same(one: Meaning, other: Meaning) -> bool:
    if isinstance(one, Play) and isinstance(other, Play):
        return one.actions == other.actions
    return one is other or (isinstance(one, Miss) and one == other)


@dataclass(frozen=True)
class Learned:
    offers: Offers
    reader: Reader | None

    def propose(self, sentence: Sentence, *, called: bool) -> tuple[list[Proposal], float]:
        """The proposals, and the chance that it was only talk."""
        prompt, logits = self.offers.prompt, sentence.guess.scores
        scores = {name: logits[name] + prior for name, prior in self._priors.items() if name in logits}
        if called:
            scores[TALK] -= CALLED
        if prompt.reads in scores:
            scores[prompt.reads] += self._familiarity(sentence) or self._put_forward(sentence).attempt
        likely = chances(scores)
        talk = likely.pop(TALK)
        # Beside a request that cannot be met, the nearest one that can is still worth finding.
        least = WORTH_WEIGHING * sum(chance for name, chance in likely.items() if name != CANNOT)
        proposals: list[Proposal] = []
        for name, chance in likely.items():
            if chance >= least and (settled := self._settle(name, sentence)):
                _add(proposals, self._proposal(name, chance, *settled, sentence))
        # It hardly matters which of two ways of telling the same news is taken.
        news = [at for at, each in enumerate(proposals) if each.stake is Stake.NEWS]
        if news and proposals[news[0]].chance == max(each.chance for each in proposals):
            proposals[news[0]] = replace(proposals[news[0]], chance=sum(proposals[at].chance for at in news))
        return proposals, talk

    def _proposal(
        self, name: str, chance: float, meaning: Meaning, wording: str, sentence: Sentence
    ) -> Proposal:
        claimed, stake = name == self.offers.prompt.reads, Stake.MOVE
        if name in (*_CHEAP, CANNOT):
            stake = Stake.CHEAP
        elif name in _NEWS or isinstance(meaning, Tell | Later | Refuse | Miss | Ambiguous):
            stake = Stake.NEWS
        elif claimed:
            stake = Stake.LISTED if self._is_known(sentence) else Stake.UNLISTED
        if claimed and stake is not Stake.NEWS and self._is_doubtful(sentence):
            chance = min(chance, MAY_BE_RETRACTED)
        used = wording if claimed else sentence.text
        return Proposal(meaning, chance, used, (name,), claimed or name in self._replies, stake, wording)

    def _is_doubtful(self, sentence: Sentence) -> bool:
        """The speaker may be taking the reply back, ruling it out, or only asking about it."""
        if sentence.may_retract(self._put_forward(sentence).start):
            return True
        if self.offers.prompt.question is None or self._is_title(sentence):
            return False
        # Without the bonus for a familiar answer, which "drop Jaws" would earn too.
        scores = sentence.guess.scores
        return sentence.is_inquiry or scores[self.offers.prompt.reads] - scores[DENIAL] < CLEAR_OF_DENIAL

    def _is_known(self, sentence: Sentence) -> bool:
        """A wrong guess that names a real thing is taken as readily as the right one."""
        reply = sentence.heard if self.offers.prompt.question is None else self._claim(sentence)
        return bool(reply and self.reader and self.reader(reply)[1] is not Strength.WEAK)

    def _is_title(self, sentence: Sentence) -> bool:
        """The classifier sees no capitals, and "Father Knows Best" reads like talk without them."""
        return self.offers.prompt.question is not None and sentence.is_title

    @cached_property
    def _replies(self) -> set[str]:
        return {name for offer in self.offers.prompt.choices for name in intents_of(offer)}

    @cached_property
    def _priors(self) -> dict[str, float]:
        """People mostly reply to what was asked, and seldom ask for what would be refused."""
        priors: dict[str, float] = {}
        for offer in self.offers.all:
            prior = 0 if self.offers.is_reply(offer) else -ANYTIME
            if isinstance(offer, Choice) and isinstance(offer.meaning, Refuse):
                prior = -REFUSED
            priors |= {name: max(prior, priors.get(name, prior)) for name in intents_of(offer)}
        if self.offers.prompt.unheard:
            priors = {name: prior for name, prior in priors.items() if name not in BARE_REPLIES}
        return priors | {self.offers.prompt.reads: 0, TALK: -UNASKED}

    def _settle(self, name: str, sentence: Sentence) -> tuple[Meaning, str] | None:
        """The meaning that an intent has with this sentence's parts, and the host's words for it."""
        if name == self.offers.prompt.reads:
            return self._claimed(sentence)
        content, rows, reply = self.offers.content, list[Row](), name in self._replies
        speaker = self.offers.people.me if reply else sentence.speaker
        for offer in (each for each in self.offers.all if name in intents_of(each)):
            if isinstance(offer, Form):
                new_name = _new_name(sentence) if offer.free else ""
                if new_name is None:
                    return Miss(line(f"{name}_how")), ""
                rows += form_rows(content, offer, new_name)
                speaker = speaker if offer.personal or self.offers.people.sure else None
                continue
            for intent in (each for each in offer.phrases.intents if each.name == name):
                # Before anyone has given a name, a person's slot has no words to be filled with.
                slots = {slot: ways for slot, ways in intent.slots.items() if ways}
                if isinstance(offer, Choice):
                    rows.append(choice_row(offer, slots))
                else:
                    rows.append(_opened(offer, slots, sentence.text if offer.whole else sentence.claim))
        return Filling(content, name, rows).from_sentence(sentence, speaker, reply=reply)

    def _put_forward(self, sentence: Sentence) -> Settled:
        if self._is_title(sentence):
            return Settled(sentence.text)
        if self.offers.prompt.question is None:
            return Settled(sentence.claim)
        return settled_on(sentence, self.offers.prompt.question_text)

    def _claim(self, sentence: Sentence) -> Claim | None:
        """The words that the prompt's reader is given."""
        heard, text = sentence.heard, self._put_forward(sentence).text
        if not text and sentence.denies:
            return None
        if not text and len(sentence.tokens) > LONGEST_UNMARKED and not self._familiarity(sentence):
            return None
        values = tuple(sentence.tagged(Tag.VALUE))
        return Claim(
            text or heard.text, heard.confidence, heard.spoken, heard.also, whole=heard.text, values=values
        )

    def _familiarity(self, sentence: Sentence) -> float:
        """Logits for a reply, if the prompt's reader knows the sentence as it stands."""
        if not self.reader or sentence.denies:
            return 0
        if self._is_title(sentence):
            return RECOGNISED
        may_be_aside = sentence.is_personal or sentence.is_inquiry or "," in sentence.text
        if self.offers.prompt.question is not None and may_be_aside:
            return 0  # "Be an angel, put the kettle on" holds an answer too.
        return FAMILIAR.get(self.reader(sentence.heard)[1], 0)

    def _claimed(self, sentence: Sentence) -> tuple[Meaning, str]:
        assert self.reader
        if not (claim := self._claim(sentence)):
            return Miss(talk=True), ""
        (meaning, strength), (whole, whole_strength) = self.reader(claim), self.reader(sentence.heard)
        # The marked words may be too few: "Hanks" of "Tom Hanks" is enough, "Tom" is not.
        too_few = strength is Strength.WEAK and not isinstance(meaning, Play) and not sentence.denies
        if (
            too_few
            and whole_strength is Strength.GOOD
            and isinstance(whole, Play)
            and " or " not in claim.text
        ):
            return whole, claim.text
        return meaning, claim.text


def _add(proposals: list[Proposal], new: Proposal) -> None:
    """Intents that come to the same thing here share their chances."""
    for at, each in enumerate(proposals):
        if same(each.meaning, new.meaning):
            proposals[at] = replace(each, chance=each.chance + new.chance, intents=each.intents + new.intents)
            return
    proposals.append(new)


def _new_name(sentence: Sentence) -> str | None:
    names = tidy_names(sentence.claim.split(","))
    if len(names) > 1:
        names = [each for each in names if is_a_name(each) and each in sentence.text]
    return names[0] if len(names) == 1 else None


def _opened(opener: Opener, slots: Mapping[str, Ways], text: str) -> Row:
    example = opener.phrases[0] if opener.phrases else ""
    missing = Miss(line("session.part_missing", opening=example) if example else None)
    return Row(
        slots,
        lambda: (opener.read(text) if text else None) or missing,
        lambda: opener.wording(text) if opener.wording else f"{example} {text}".strip(),
    )
