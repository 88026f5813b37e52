"""Telling several guesses from one answer that has a comma or an "or" in it."""

import re

from voice_host.locales.en.asking import AnswerKind
from voice_host.locales.en.normalise import Words, is_number, words
from voice_host.locales.en.small_talk import answer_trimmings
from voice_host.locales.en.vocabulary import word_set
from voice_host.quiz.judging.evidence import exact_fits
from voice_host.quiz.judging.key import AnswerKey
from voice_host.quiz.judging.pairs import halves
from voice_host.quiz.judging.resemblance import core

_YEAR = re.compile(r"(19|20)\d\d")


def guesses_in(key: AnswerKey, text: str) -> list[str]:
    said = _bare(text)
    if exact_fits(key, text) or any(set(said) <= set(form) for form in key.names):
        return [text]
    if not any("or" in form for form in key.names) and len(choices := _cut(r"(?i)\bor\b", text)) > 1:
        return choices
    years = list(dict.fromkeys(filter(_YEAR.fullmatch, said)))
    is_span = not word_set("spans").isdisjoint(said) or any(set(years) <= set(form) for form in key.names)
    if len(years) > 1 and key.wanted is AnswerKind.NUMBER and not is_span:
        return years
    parts = _cut(r",(?!\d{3})", text)
    if len(parts) < 2 or any(halves(form) or form.count(",") > 1 for form in key.written[key.accepted[0]]):
        return [text]  # A list may be what was asked for.
    if len(parts) > 2 or _are_rivals(key, *map(_bare, parts)):
        return parts
    # "Jim Carrey, The Mask" is an answer and a remark, but "Paris, Texas" may be a name of its own.
    on_card = [part for part in parts if exact_fits(key, part)]
    is_whole = key.knowledge.in_bank(said) or not word_set("months").isdisjoint(said)
    return on_card if on_card and not is_whole else [text]


def _bare(text: str) -> Words:
    return core(answer_trimmings(words(text))[-1])


def _cut(between: str, text: str) -> list[str]:
    return [part for part in re.split(between, text) if _bare(part)]


def _are_rivals(key: AnswerKey, one: Words, other: Words) -> bool:
    """ "Hanks, Cruise" are two of a kind. "Oslo, Norway" and "Downey, Junior" are not."""
    if key.wanted is AnswerKind.TITLE:
        return key.knowledge.is_film(one) and key.knowledge.is_film(other)
    if key.wanted is AnswerKind.PERSON:
        names = len(one) <= 2 and len(other) <= 2 and word_set("honours").isdisjoint(other)
        return names and not key.knowledge.is_film(other)
    return all(map(is_number, (*one, *other))) or key.knowledge.are_rivals(one, other)
