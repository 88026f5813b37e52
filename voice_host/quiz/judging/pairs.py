"""Answers with several parts, such as Marx and Engels: each must be there, in any order."""

import re
from itertools import permutations

from voice_host.locales.en.asking import AnswerKind
from voice_host.locales.en.normalise import Words, words
from voice_host.locales.en.small_talk import answer_trimmings
from voice_host.locales.en.vocabulary import FIRST_NAMES, pattern
from voice_host.quiz.judging.resemblance import Grade, core, resemblance

MOST_PARTS = 4


def _parts(text: str) -> list[Words]:
    cut = pattern("between_parts").split(text)
    return [core(bare) for part in cut if (bare := answer_trimmings(words(part))[-1])]


def halves(form: str) -> list[Words]:
    parts = _parts(form) if re.search(r" (and|&) ", form) else []
    return parts if 1 < len(parts) <= MOST_PARTS else []


def _grade(said: Words, half: Words) -> Grade:
    person = len(half) > 1 and (half[0] in FIRST_NAMES or said == half[-1:])
    return resemblance(said, half, AnswerKind.PERSON if person else AnswerKind.THING, frozenset()).grade


def has_all(said: str, form: str) -> bool:
    given, needed = _parts(said), halves(form)
    # A recogniser may leave out the commas.
    run = tuple(word for part in given for word in part)
    if len(needed) > 2 and any(run == sum(order, ()) for order in permutations(needed)):
        return True
    if len(given) != len(needed) or not needed or len(set(given)) < len(given):
        return False
    return any(all(map(_is_same, order, needed)) for order in permutations(given))


def _is_same(said: Words, half: Words) -> bool:
    return _grade(said, half) >= Grade.LIKELY and len(said) <= len(half) + 1


def has_a_wrong_part(said: str, form: str) -> bool:
    """One of them is left out of a list, or something else stands in its place or is added."""
    given, needed = _parts(said), halves(form)
    if not needed or len(given) < 2:
        return False
    known = (Grade.PART, Grade.LIKELY, Grade.SAME)
    fits = [[_grade(part, half) in known for half in needed] for part in given]
    heard = set(words(said))
    if words(said).count("and") >= len(needed) and sum(not any(row) for row in fits) == 1 < len(given) - 1:
        return True
    return any(not any(row[at] for row in fits) and half[-1] not in heard for at, half in enumerate(needed))
