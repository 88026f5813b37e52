"""Judging an answer: right, wrong, or ask again.

The evidence gives each answer on the card its odds against "something else". The likeliest outcome gets
its verdict if it is likely enough. The right answer and the wrong ones are weighed by the same rules, so
being asked again tells a player nothing about which is which.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import partial
from itertools import permutations

from voice_host.locales.en.asking import AnswerKind
from voice_host.locales.en.dates import DATE_ORDERS, has_unsettled_date, with_months_named, with_year_of
from voice_host.locales.en.normalise import Words, is_number, words
from voice_host.locales.en.options import mentions_option
from voice_host.locales.en.small_talk import answer_trimmings, is_gibberish, is_talk
from voice_host.locales.en.vocabulary import FIRST_NAMES, pattern
from voice_host.ports.hearing import LISTED_CONFIDENCE, UNLISTED_CONFIDENCE, Transcript
from voice_host.quiz.judging.evidence import CLEARLY_HEARD, fits, place_named
from voice_host.quiz.judging.guesses import guesses_in
from voice_host.quiz.judging.key import AnswerKey
from voice_host.quiz.judging.meaning import is_a_description
from voice_host.quiz.judging.resemblance import Grade, Resemblance, core
from voice_host.understanding.prompt import Claim

LONGEST_ANSWER = 40
ODDS = {Grade.EXACT: 1e6, Grade.SAME: 400, Grade.LIKELY: 200, Grade.NEAR: 1, Grade.AKIN: 1, Grade.PART: 1}
"""That the words mean an answer which they fit so well, and not something else."""
CLOSER = 12
"""Between two good fits, a score that is higher by 0.1 is about three times as likely."""


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNSURE = "unsure"


class Basis(Enum):
    EXACT = auto()
    LISTED = auto()
    """It is, or is plainly a twin of, the answer or a wrong option."""
    KNOWN = auto()
    """It is not on this card, but the bank has it."""
    UNLISTED = auto()
    WHICH = auto()
    """More than one answer, or too little of one."""
    OTHER_WORDS = auto()
    """It may be a way of describing something on the card."""
    NOT_AN_OPTION = auto()
    NO_SUCH_OPTION = auto()
    FILM = auto()
    """It names a film, where a photo's question asks for something else."""
    UNCLEAR = auto()
    TALK = auto()
    UNSETTLED_DATE = auto()
    """The verdict hangs on whether a date such as 9/11/2001 begins with the day or the month."""


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    basis: Basis
    taken_as: str = ""
    """The answer or wrong option that it was taken for."""
    chance: float = 1.0
    """That the likeliest outcome is what the player meant."""
    fit: Grade = Grade.OTHER
    """How well the words fit the right answer."""

    @property
    def may_be_right(self) -> bool:
        """There is no verdict, and the words come close enough for the table to rule on them."""
        said_another_way = self.basis in (Basis.OTHER_WORDS, Basis.UNSETTLED_DATE)
        return self.verdict is Verdict.UNSURE and (said_another_way or self.fit >= Grade.PART)


_DOUBTS = {Grade.PART: Basis.WHICH, Grade.AKIN: Basis.OTHER_WORDS, Grade.NEAR: Basis.UNCLEAR}


def judge(key: AnswerKey, heard: Transcript) -> Judgement:
    """A date whose order is open is judged both ways, and gets a verdict only if they agree."""
    heard = _reworded(heard, partial(with_year_of, key.accepted[0]))
    if not any(map(has_unsettled_date, (heard.text, *key.accepted, *key.wrong))):
        return _decide(key, heard)

    def read(key_order: str, said_order: str) -> Judgement:
        said = _reworded(replace(heard, also=()), partial(with_months_named, order=said_order))
        return _decide(key.dated(key_order), said)

    readings = [read(order, order) for order in DATE_ORDERS]
    if not all(each.taken_as for each in readings):
        # The player may not write dates as the card's author does.
        readings += [read(*orders) for orders in permutations(DATE_ORDERS)]
    if len({each.verdict for each in readings}) > 1:
        return Judgement(Verdict.UNSURE, Basis.UNSETTLED_DATE, chance=0.5)
    return readings[0]


def _reworded(heard: Transcript, change: Callable[[str], str]) -> Transcript:
    """The sentence around a claim is evidence too, so it must say the same."""
    if isinstance(heard, Claim):
        return replace(heard, text=change(heard.text), whole=change(heard.whole))
    return replace(heard, text=change(heard.text))


def _decide(key: AnswerKey, heard: Transcript) -> Judgement:
    best, doubt = _likeliest(key, heard)
    # "Timothy Chalamet" and "Timothée Chalamet" are rival ways to hear a sound, but one answer.
    rivals = [(each.confidence, _likeliest(key, each)[0]) for each in heard.also if best.taken_as]
    chance = heard.confidence * best.chance
    chance += sum(weight * each.chance for weight, each in rivals if each.taken_as == best.taken_as)
    needed = LISTED_CONFIDENCE if best.taken_as else UNLISTED_CONFIDENCE
    if best.taken_as in key.near_misses:
        needed = CLEARLY_HEARD  # It sounds like the answer, and a hint may have pulled the answer towards it.
    if chance >= needed or best.basis is Basis.TALK:
        return replace(best, chance=chance)
    basis = doubt if heard.confidence >= needed else Basis.UNCLEAR
    return Judgement(Verdict.UNSURE, basis, chance=chance, fit=best.fit)


def _likeliest(key: AnswerKey, heard: Transcript) -> tuple[Judgement, Basis]:
    """The likeliest outcome if the words were heard right, and what speaks against it."""
    if not 0 < len(words(heard.text)) <= LONGEST_ANSWER:
        return Judgement(Verdict.UNSURE, Basis.TALK), Basis.TALK
    guesses = guesses_in(key, heard.text)
    # An outcome is an answer on the card, or a guess that is none of them.
    chances: dict[str | Words, float] = defaultdict(float)
    judgements: dict[str | Words, Judgement] = {}
    to_answer = Grade.OTHER
    for guess in guesses:
        found = fits(key, replace(heard, text=guess))
        if key.accepted[0] in found:
            to_answer = max(to_answer, found[key.accepted[0]].grade)
        grade = max((fit.grade for fit in found.values()), default=Grade.OTHER)
        total = 1 + sum(map(_odds, found.values()))
        chances[words(guess)] += 1 / total / len(guesses)
        judgements[words(guess)] = _something_else(key, guess, grade)
        for name, fit in found.items():
            chances[name] += _odds(fit) / total / len(guesses)
            exact = fit.grade is Grade.EXACT and guess == heard.text and not _may_deny(key, name, guess)
            judgements[name] = _on_card(key, name, exact=exact)
    outcome = max(chances, key=chances.__getitem__)
    on_card = chances[outcome] >= LISTED_CONFIDENCE and judgements[outcome].taken_as
    # A claim has been told from talk already.
    if not on_card and not isinstance(heard, Claim) and is_talk(words(heard.text)):
        return Judgement(Verdict.UNSURE, Basis.TALK, fit=to_answer), Basis.TALK
    doubt = _DOUBTS.get(grade, Basis.WHICH) if len(guesses) == 1 else Basis.WHICH
    return replace(judgements[outcome], chance=chances[outcome], fit=to_answer), doubt


def _odds(fit: Resemblance) -> float:
    closeness = math.exp(CLOSER * (fit.score - 0.8)) if fit.grade >= Grade.LIKELY else 1
    return ODDS.get(fit.grade, 0) * closeness


def _may_deny(key: AnswerKey, name: str, guess: str) -> bool:
    """A "no" is dropped as padding, which is right for "No, Hanks" but not for "He's no Hanks"."""
    if "no" not in words(guess):
        return False
    is_in_the_answer = any("no" in form for form in key.forms[name])
    return not is_in_the_answer and bool(pattern("denial").search(guess))


def _on_card(key: AnswerKey, name: str, *, exact: bool) -> Judgement:
    if key.options and name in key.near_misses:
        return Judgement(Verdict.UNSURE, Basis.NOT_AN_OPTION)
    verdict = Verdict.RIGHT if name == key.accepted[0] else Verdict.WRONG
    return Judgement(verdict, Basis.EXACT if exact else Basis.LISTED, name)


def _something_else(key: AnswerKey, guess: str, grade: Grade) -> Judgement:
    """What a guess comes to if it is nothing on the card. `grade`: that of its best fit."""
    said = core(answer_trimmings(words(guess))[-1])
    if basis := _no_answer(key, guess, said, grade):
        return Judgement(Verdict.UNSURE, basis)
    if grade is Grade.TWIN:
        return Judgement(Verdict.WRONG, Basis.LISTED)
    if key.options:
        return Judgement(Verdict.UNSURE, Basis.NOT_AN_OPTION)
    return Judgement(Verdict.WRONG, Basis.KNOWN if key.knowledge.in_bank(said) else Basis.UNLISTED)


def _no_answer(key: AnswerKey, guess: str, said: Words, grade: Grade) -> Basis | None:
    """Why these words are no attempt at this question, if they are not."""
    if not said:
        return Basis.TALK
    if key.is_another_question(said):
        return Basis.FILM
    counts = key.wanted is AnswerKind.NUMBER
    points = place_named(key, guess) is not None or mentions_option(said)
    if points and not (counts and is_number(said[0])):
        return Basis.NO_SUCH_OPTION
    if key.wanted is AnswerKind.PERSON and len(said) == 1 and said[0] in FIRST_NAMES:
        return None if key.is_first_name else Basis.WHICH
    if is_a_description(key, said):
        return Basis.OTHER_WORDS
    numeric = counts and all(any(map(is_number, form)) for form in key.names)
    # "Nineteen ninety-five, no, four" puts no year forward.
    stump = counts and re.fullmatch(r"\d{4}", key.accepted[0]) and len("".join(said)) == 1
    garbled = is_gibberish(said) or pattern("markup").search(guess) or stump
    if garbled or (numeric and grade is Grade.OTHER and not any(map(is_number, said))):
        return Basis.UNCLEAR
    return None
