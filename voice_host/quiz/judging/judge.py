"""Judging an answer: right, wrong, or ask again.

The right answer and the wrong ones are weighed by the same rules, so being asked again tells a
player nothing about which is which.
"""

import re
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from itertools import pairwise

from voice_host.locales.en.asking import AnswerKind
from voice_host.locales.en.dates import DATE_ORDERS, has_unsettled_date, with_months_named
from voice_host.locales.en.normalise import Words, is_number, words
from voice_host.locales.en.options import split_option
from voice_host.locales.en.small_talk import answer_trimmings, is_gibberish, is_talk
from voice_host.locales.en.vocabulary import FIRST_NAMES, entries, pattern, word_set
from voice_host.ports.hearing import LISTED_CONFIDENCE, UNLISTED_CONFIDENCE, Transcript
from voice_host.quiz.judging import pairs, values
from voice_host.quiz.judging.key import AnswerKey
from voice_host.quiz.judging.resemblance import Grade, Resemblance, core, resemblance
from voice_host.understanding.prompt import Claim

LONGEST_ANSWER = 40


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNSURE = "unsure"


class Basis(Enum):
    EXACT = auto()
    LISTED = auto()
    """It is, or is plainly a twin of, the answer or a wrong option."""
    UNLISTED = auto()
    WHICH = auto()
    """More than one answer, or too little of one."""
    NO_SUCH_OPTION = auto()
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


_WHICH = Judgement(Verdict.UNSURE, Basis.WHICH)
_UNCLEAR = Judgement(Verdict.UNSURE, Basis.UNCLEAR)
_TALK = Judgement(Verdict.UNSURE, Basis.TALK)
_CORRECTIONS = entries("corrections")
_DENIALS = entries("denials")
_TURNS = _CORRECTIONS + _DENIALS + entries("or")


def judge(key: AnswerKey, heard: Transcript) -> Judgement:
    """A date whose order is open is judged both ways, and gets a verdict only if they agree."""
    if not any(map(has_unsettled_date, (heard.text, *key.accepted, *key.wrong))):
        return _judge(key, heard)
    one, other = (
        _judge(key.dated(order), replace(heard, text=with_months_named(heard.text, order), also=()))
        for order in DATE_ORDERS
    )
    return one if one.verdict is other.verdict else Judgement(Verdict.UNSURE, Basis.UNSETTLED_DATE)


def _judge(key: AnswerKey, heard: Transcript) -> Judgement:
    """A Claim has been picked out by the classifier; anything else is first cut down by rule."""
    said = words(heard.text)
    if not said or len(said) > LONGEST_ANSWER or (said[-2:] == ("know", "it") and len(said) < 5):
        return _TALK
    valued = _by_value(key, heard)
    if not valued and pattern("markup").search(heard.text) and not _exact(key, said):
        return _UNCLEAR
    judgement = valued or _vetted(
        key,
        heard,
        _exact(key, said)
        or (_WHICH if _is_list(key, heard.text) else _judge_choice(key, _claim(key, heard.text))),
    )
    if not isinstance(heard, Claim) and not (judgement.taken_as or valued) and is_talk(said):
        return _TALK
    # "Timothy Chalamet" and "Timothée Chalamet" are rival ways to hear a sound, but one answer.
    alike = [
        each
        for each in heard.also
        if judgement.taken_as and judge(key, replace(each, confidence=1)).taken_as == judgement.taken_as
    ]
    if heard.confidence + sum(each.confidence for each in alike) < (
        LISTED_CONFIDENCE if judgement.taken_as else UNLISTED_CONFIDENCE
    ):
        return judgement if judgement is _TALK else _UNCLEAR
    if judgement.basis is Basis.UNLISTED and key.options:
        return Judgement(Verdict.UNSURE, Basis.UNLISTED)
    return judgement


def _points_at_option(key: AnswerKey, text: str) -> bool:
    place, rest = split_option(answer_trimmings(words(text))[-1], len(key.options))
    return place is not None and not rest and place < len(key.options) and not values.is_value(text)


def _by_value(key: AnswerKey, heard: Transcript) -> Judgement | None:
    """Exactly one answer's value, or all the parts of one."""
    text = heard.text
    if _points_at_option(key, text):
        return None
    names = [
        name
        for name, forms in key.written.items()
        if any(values.same_value(text, form, key.question) for form in forms)
    ]
    if not names and key.wanted is not AnswerKind.TITLE and len(_split(key, words(text), _TURNS)) == 1:
        names = [name for name, forms in key.written.items() if any(pairs.has_all(text, f) for f in forms)]
    return _vetted(key, heard, _taken(key, names[0], Basis.EXACT)) if len(names) == 1 else None


def _vetted(key: AnswerKey, heard: Transcript, judgement: Judgement) -> Judgement:
    """The words may fit an answer that the value rules out, or that is only half there."""
    if not judgement.taken_as or _points_at_option(key, heard.text):
        return judgement
    forms = key.written[judgement.taken_as]
    # The classifier may have left the "minus" or the other half out of its claim.
    for text in dict.fromkeys((heard.text, heard.whole if isinstance(heard, Claim) else "")):
        against = [
            form for form in forms if values.contradicts(text, form) or pairs.has_a_wrong_part(text, form)
        ]
        fitting = [form for form in forms if form not in against]
        if text and against and not any(_is_like(key, text, form) for form in fitting):
            return Judgement(Verdict.WRONG, Basis.UNLISTED if key.options else Basis.LISTED)
    return (
        _WHICH if all(values.lacks_the_day(heard.text, form, key.question) for form in forms) else judgement
    )


def _is_like(key: AnswerKey, text: str, form: str) -> bool:
    alone = AnswerKey(key.question, (form,), respellings=key.respellings)
    return values.same_value(text, form, key.question) or bool(
        _judge_choice(alone, _claim(alone, text)).taken_as
    )


def _claim(key: AnswerKey, text: str) -> Words:
    """What is put forward: the last thing said ("Cruise, no, Hanks"), unless it is denied."""
    *earlier, said = _split(key, words(text), _CORRECTIONS)
    if (
        earlier
        and not _exact(key, said)
        and len("".join(answer_trimmings(said)[-1])) < (1 if key.options else 2)
    ):
        return () if said or words(text)[-1] == "no" else earlier[-1]
    before, *denied = _split(key, said, _DENIALS)
    clauses = [words(each) for each in pattern("between_clauses").split(text.strip(" ,.!?"))]
    # "Hanks, not Cruise", but not "Hanks, I doubt it".
    if denied and not is_talk(denied[-1]) and _judge_choice(key, before).taken_as:
        return before
    if denied:  # "Not Cruise, Hanks" names an answer after all.
        return clauses[-1] if answer_trimmings(denied[-1][: -len(clauses[-1]) or None])[-1] else ()
    # "The poet is Neruda", "Titanic (1997)". What follows a colon may be another film's subtitle.
    *frame, last = pattern("frame").split(re.sub(r"(?<=\w)\s*\([^()]*\)\W*$", "", text))
    named = any(key.mentioned(words(" ".join(frame)))) or (":" in text and key.wanted is AnswerKind.TITLE)
    return words(last) if _exact(key, words(last)) and not (named or earlier or "or" in said) else said


def _is_list(key: AnswerKey, text: str) -> bool:
    """Several guesses with nothing between them to say which stands."""
    said = words(text)
    if len(_split(key, said, _CORRECTIONS + _DENIALS)) > 1:
        return False
    years = {word for word in said if re.fullmatch(r"(19|20)\d\d", word)}
    if len(years) > max(1, *(sum(word in years for word in form) for form in key.forms[key.accepted[0]])):
        return key.wanted is AnswerKind.NUMBER and word_set("spans").isdisjoint(said)
    guesses = [bare for part in text.split(",") if (bare := answer_trimmings(words(part))[-1])]
    known = {word for form in key.names for word in form}
    short = key.wanted is AnswerKind.PERSON and not key.options and all(len(guess) <= 2 for guess in guesses)
    return short and len({known.isdisjoint(guess) for guess in guesses}) > 1


def _judge_choice(key: AnswerKey, said: Words) -> Judgement:
    if exact := _exact(key, said):
        return exact
    bare = answer_trimmings(said)[-1]
    if not bare:
        return _TALK
    alternatives = [_judge_single(key, part) for part in _split(key, bare, entries("or")) if part]
    if len(alternatives) > 1:
        same = alternatives[0].taken_as and len({each.taken_as for each in alternatives}) == 1
        return alternatives[0] if same else _WHICH
    return _judge_single(key, said)


def _judge_single(key: AnswerKey, said: Words) -> Judgement:
    bare = answer_trimmings(said)[-1]
    place, rest = split_option(bare, len(key.options))
    if place is not None and not rest:
        if place < len(key.options):
            return _taken(key, key.options[place], Basis.LISTED)
        if key.wanted is not AnswerKind.NUMBER or not is_number(bare[0]):
            return Judgement(Verdict.UNSURE, Basis.NO_SUCH_OPTION)
    if (
        place is not None
        and rest
        and place < len(key.options)
        and (named := _judge_words(key, rest)).taken_as
    ):
        if named.taken_as == key.options[place]:
            return named
        return whole if (whole := _judge_words(key, said)).taken_as and bare[0] == "a" else _WHICH
    return _judge_words(key, said)


def _judge_words(key: AnswerKey, said: Words) -> Judgement:
    if exact := _exact(key, said):
        return exact
    stages = answer_trimmings(said)
    bare = core(stages[-1])
    if not bare:
        return _TALK
    if len(set(key.mentioned(bare))) > 1:
        return _WHICH
    ranked = sorted(((_best(key, stages, forms), name) for name, forms in key.forms.items()), reverse=True)
    (best, name), runner_up = ranked[0], ranked[1][0] if len(ranked) > 1 else Resemblance(Grade.OTHER)
    if best.grade is Grade.SAME:
        if runner_up.grade is Grade.SAME and best.score - runner_up.score < 0.08:
            return _WHICH
        return _taken(key, name, Basis.LISTED)
    if best.grade is Grade.NEAR:
        return _UNCLEAR
    if best.grade is Grade.PART or (
        key.wanted is AnswerKind.PERSON and len(bare) == 1 and bare[0] in FIRST_NAMES
    ):
        return _WHICH
    if best.grade is Grade.TWIN:
        return Judgement(Verdict.WRONG, Basis.LISTED)
    numeric = all(any(map(is_number, form)) for forms in key.forms.values() for form in forms)
    if is_gibberish(bare) or (key.wanted is AnswerKind.NUMBER and numeric and not any(map(is_number, bare))):
        return _UNCLEAR
    return Judgement(Verdict.WRONG, Basis.UNLISTED)


def _best(key: AnswerKey, stages: list[Words], forms: frozenset[Words]) -> Resemblance:
    asked = frozenset(words(key.question))
    tried = {core(stage) for stage in (stages[0], *stages[-3:])}
    found = {form: max(resemblance(said, form, key.wanted, asked) for said in tried) for form in forms}
    # A short form must not rescue what the full one rules out: Jane Fonda holds "Fonda" too.
    first_name_given = len(core(stages[-1])) > 1 and key.wanted is not AnswerKind.NUMBER
    doubts = [
        form
        for form in forms
        if found[form].grade is Grade.TWIN
        or (first_name_given and form[-1:] == stages[-1][-1:] and found[form].grade is Grade.NEAR)
    ]
    return max(found[form] for form in forms if not any(set(form) < set(doubt) for doubt in doubts))


def _exact(key: AnswerKey, said: Words) -> Judgement | None:
    for stage in answer_trimmings(said):
        names = [name for name, forms in key.forms.items() if stage and _spells(core(stage), forms)]
        if len(names) > 1:
            # "The Fly" and "Fly" may both be on offer.
            names = [name for name in names if words(name) == stage] or names
        if len(names) == 1:
            return _taken(key, names[0], Basis.EXACT)
        if names:
            return _WHICH
    return None


def _spells(said: Words, forms: frozenset[Words]) -> bool:
    return any("".join(said) == "".join(form) for form in forms)


def _split(key: AnswerKey, said: Words, markers: tuple[str, ...]) -> list[Words]:
    """Cut at each marker, but not at the "no" of "Dr. No" or the "or" of "Dead or Alive"."""
    in_titles = {pair for forms in key.forms.values() for form in forms for pair in pairwise(form)}
    in_titles |= {("no", "doubt"), ("no", "question")}
    parts: list[Words] = []
    start = at = 0
    while at < len(said):
        marker = next((m for m in map(str.split, markers) if list(said[at : at + len(m)]) == m), None)
        if marker and said[max(at - 1, 0) : at + 1] not in in_titles and said[at : at + 2] not in in_titles:
            parts.append(said[start:at])
            start = at = at + len(marker)
        else:
            at += 1
    return [*parts, said[start:]]


def _taken(key: AnswerKey, name: str, basis: Basis) -> Judgement:
    return Judgement(Verdict.RIGHT if name == key.accepted[0] else Verdict.WRONG, basis, name)
