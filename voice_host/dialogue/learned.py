"""The stage behind the templates: what a sentence in people's own words most likely means here.

Invariant: only intents that are legal at this prompt are scored, beside table talk. The more a mistake
would cost, the surer the classifier must be; when it is less sure the host checks back, or lets it pass.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from voice_host.dialogue.content import Content
from voice_host.dialogue.parts import Filling, People, Row, Ways, choice_row, form_rows
from voice_host.dialogue.prompt import (
    Ambiguous,
    Choice,
    Claim,
    Form,
    Meaning,
    Miss,
    Offer,
    Opener,
    Play,
    Prompt,
    Refuse,
    Strength,
    Tell,
    offer,
)
from voice_host.language.names import is_a_name, tidy_names
from voice_host.language.sentence import Sentence, tokens
from voice_host.locales.en.normalise import Words, words
from voice_host.locales.en.small_talk import is_gibberish
from voice_host.locales.en.vocabulary import word_set
from voice_host.ports.hearing import LISTED_CONFIDENCE, Transcript
from voice_host.ports.intents import LISTED, PLAYER, TALK, Classifier, Tag
from voice_host.ports.lines import line

SURE_TO_ACT, SURE_IN_A_STORY = 0.58, 0.85
MOST_TALK, MOST_TALK_IF_CHEAP, MOST_TALK_IN_A_STORY = 0.07, 0.25, 0.03
WORTH_CHECKING, WORTH_WEIGHING, SURELY_TALK = 0.3, 0.03, 0.9
CALLED, RECOGNISED = 2.0, 3.0
"""Logits: against talk after the wake word, and for a sentence that the prompt's reader knows."""
ANYTIME, REFUSED, UNASKED = 1.0, 2.0, 0.8
"""Logits against a command that is no reply to the prompt, one that is illegal now, and talk."""
_TELLING = ("session.repeat", "session.help", "session.time_left")
_CHEAP = ("table.yes", "table.no", "session.faster", "session.slower", "session.louder", "session.quieter")
LONGEST_SENTENCE, LONGEST_UNMARKED, MOST_SUGGESTED = 45, 4, 3


@dataclass(frozen=True)
class Candidate:
    meaning: Meaning
    text: str
    """The host's own words for it."""
    chance: float
    claimed: bool
    harmless: bool
    cheap: bool
    """A change of the voice, or the yes or no that was just asked for."""


def intents_of(entry: Offer) -> list[str]:
    return [entry.name] if isinstance(entry, Form) else [intent.name for intent in entry.phrases.intents]


class Learned:
    def __init__(
        self,
        classifier: Classifier,
        content: Content,
        prompt: Prompt,
        entries: Sequence[Offer],
        people: People,
    ) -> None:
        self._classifier, self._content, self._prompt = classifier, content, prompt
        self._entries, self._people = entries, people

    def read(self, heard: Transcript, *, called: bool) -> tuple[Meaning, float]:
        """The meaning, and the chance that it was only talk."""
        if not words(heard.text) or len(words(heard.text)) > LONGEST_SENTENCE:
            return Miss(talk=True), 1
        found = tokens(heard.text, self._mask)
        guess = self._classifier(tuple(token.word for token in found))
        sentence, prompt = Sentence(heard.text, found, guess.tags), self._prompt
        scores = {
            name: guess.scores[name] + prior for name, prior in self._priors.items() if name in guess.scores
        }
        scores[TALK] -= CALLED * called
        known = False
        if prompt.reads in scores and prompt.reader and not sentence.tagged(Tag.DENIED):
            known = prompt.reader(heard)[1] is Strength.GOOD
            scores[prompt.reads] += RECOGNISED * (known or self._is_title(sentence))
        weights = {
            name: math.exp(scores[name]) for name in sorted(scores, key=scores.__getitem__, reverse=True)
        }
        total = sum(weights.values())
        talk = weights.pop(TALK) / total
        candidates = self._candidates(
            {name: weight / total for name, weight in weights.items()}, heard, sentence
        )
        meaning, said = self._decide(candidates, talk, called, sentence.may_retract, known), words(heard.text)
        if isinstance(meaning, Miss) and talk >= SURELY_TALK and len(said) > 1 and not is_gibberish(said):
            meaning = replace(meaning, chat=not called)
        return meaning, talk

    def _is_title(self, sentence: Sentence) -> bool:
        """The classifier sees no capitals, and "Father Knows Best" reads like talk without them."""
        return self._prompt.question is not None and sentence.is_title

    @cached_property
    def _priors(self) -> dict[str, float]:
        """People mostly reply to what was asked, and seldom ask for what would be refused."""
        priors: dict[str, float] = {}
        for at, entry in enumerate(self._entries):
            refused = isinstance(entry, Choice) and isinstance(entry.meaning, Refuse)
            prior = -REFUSED if refused else 0 if at < len(self._prompt.choices) else -ANYTIME
            priors |= {name: max(prior, priors.get(name, prior)) for name in intents_of(entry)}
        return priors | {self._prompt.reads: 0, TALK: -UNASKED}

    def _decide(
        self, candidates: Sequence[Candidate], talk: float, called: bool, may_retract: bool, known: bool
    ) -> Meaning:
        """`known`: the prompt's reader finds a reply in the whole sentence too."""
        perhaps = [
            each.text
            for each in candidates
            if each.text and not each.claimed and not isinstance(each.meaning, Miss | Refuse)
        ]
        miss = Miss(talk=talk > 0.5, perhaps=perhaps[:MOST_SUGGESTED] if talk < SURELY_TALK else ())
        if not candidates:
            return miss
        best, listening = candidates[0], self._prompt.listening
        # In a story nearly all that is said is talk.
        story = listening.story and not called and (listening.shouts or not listening.seconds)
        # It hardly matters which of two ways of telling the same news is taken.
        sure = sum(each.chance for each in candidates if each.harmless) if best.harmless else best.chance
        lenient = best.cheap or (best.claimed and known)
        most_talk = MOST_TALK_IN_A_STORY if story else MOST_TALK_IF_CHEAP if lenient else MOST_TALK
        if sure >= (SURE_IN_A_STORY if story else SURE_TO_ACT) and (
            best.harmless or (talk <= most_talk and not (best.claimed and may_retract))
        ):
            return best.meaning
        if best.chance < (SURE_TO_ACT if story else WORTH_CHECKING) or listening.shouts or miss.talk:
            return miss
        if isinstance(best.meaning, Miss | Refuse | Ambiguous) or not best.text:
            return best.meaning if best.chance > talk else miss
        phrases = self._content.phrases
        others = replace(
            miss,
            talk=False,
            reason=line("session.not_that"),
            perhaps=[each for each in perhaps if each != best.text][:2],
        )
        ask = line(
            f"{self._prompt.reads}_check" if best.claimed else "session.did_you_mean",
            text=best.text.rstrip(".?!"),
        )
        return Ambiguous(ask, [offer(phrases("table.yes"), best.meaning), offer(phrases("table.no"), others)])

    def _candidates(
        self, chances: dict[str, float], heard: Transcript, sentence: Sentence
    ) -> list[Candidate]:
        """Intents that come to the same thing here share their chances."""
        found, least = dict[object, Candidate](), WORTH_WEIGHING * sum(chances.values())
        for name, chance in chances.items():
            if chance >= least and (settled := self._settle(name, heard, sentence)):
                meaning = settled[0]
                key = (
                    repr(meaning.actions)
                    if isinstance(meaning, Play)
                    else repr(meaning)
                    if isinstance(meaning, Miss)
                    else id(meaning)
                )
                harmless = name in _TELLING or isinstance(meaning, Tell | Refuse | Miss | Ambiguous)
                same = found.get(
                    key, Candidate(*settled, 0, name == self._prompt.reads, harmless, name in _CHEAP)
                )
                found[key] = replace(same, chance=same.chance + chance)
        return sorted(found.values(), key=lambda each: -each.chance)

    def _settle(self, name: str, heard: Transcript, sentence: Sentence) -> tuple[Meaning, str] | None:
        text = sentence.claim
        if name == self._prompt.reads and (reader := self._prompt.reader):
            text = heard.text if self._is_title(sentence) else text
            if not text and (len(sentence.tokens) > LONGEST_UNMARKED or Tag.DENIED in sentence.tags):
                return Miss(talk=True), ""
            if sentence.passes_over_listed:
                # In a few words ("Indy's whip") the rest describes it. Only a listed reply passes such doubt.
                if len(sentence.tokens) <= LONGEST_UNMARKED:
                    doubted = replace(heard, confidence=min(heard.confidence, LISTED_CONFIDENCE))
                    meaning, strength = reader(doubted)
                    if strength is Strength.GOOD:
                        return meaning, heard.text
                return Ambiguous(line(f"{name}_unclear")), ""
            claim = Claim(text or heard.text, heard.confidence, heard.spoken, heard.also, whole=heard.text)
            claimed, whole = reader(claim), reader(heard)
            # The marked words may be too few: "Hanks" of "Tom Hanks" is enough, "Tom" is not.
            cut = (
                claimed[1] is Strength.WEAK
                and whole[1] is Strength.GOOD
                and isinstance(whole[0], Play)
                and not isinstance(claimed[0], Play)
            )
            return whole[0] if cut else claimed[0], text or heard.text
        rows, people = list[Row](), self._people
        for entry in self._entries:
            if isinstance(entry, Form):
                new = tidy_names(text.split(","))
                new = (
                    new if len(new) < 2 else [each for each in new if is_a_name(each) and each in heard.text]
                )
                if entry.name == name and entry.free and len(new) != 1:
                    return Miss(line(f"{name}_how")), ""
                if entry.name == name:
                    rows += form_rows(self._content, entry, "".join(new))
                    people = people if entry.personal else People()
                continue
            for slots in (intent.slots for intent in entry.phrases.intents if intent.name == name):
                rows.append(
                    choice_row(entry, slots) if isinstance(entry, Choice) else _opened(entry, slots, text)
                )
        own = any(name in intents_of(entry) for entry in self._prompt.choices)
        return Filling(self._content, name, rows, people).from_sentence(
            sentence, spoken=heard.spoken, own=own
        )

    @cached_property
    def _names(self) -> set[Words]:
        """But "will you roll" is not about Will."""
        ways = {words(way) for seat in self._people.ways for way in seat}
        return {way for way in ways if not word_set("conversation").issuperset(way)}

    def _mask(self, said: Words) -> str | None:
        return LISTED if self._prompt.listed(said) else PLAYER if said in self._names else None


def _opened(opener: Opener, slots: Mapping[str, Ways], text: str) -> Row:
    example = opener.phrases[0] if opener.phrases else ""
    missing = Miss(line("session.part_missing", opening=example) if example else None)
    return Row(
        slots,
        cache(lambda: (opener.read(text) if text else None) or missing),
        lambda: f"{example} {text}".strip(),
    )
