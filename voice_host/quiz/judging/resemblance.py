"""How one phrase stands to one form of an answer.

No single threshold works: "alien" is 91 % of "aliens" and wrong, "sir sha ronan" is 77 % of
"Saoirse Ronan" and right. So the words that two phrases share are set aside, and what differs is
weighed by what it is: a number, a plural, a first name, or only another spelling of the same sound.
"""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from voice_host.locales.en.asking import AnswerKind
from voice_host.locales.en.normalise import Words, is_number, words
from voice_host.locales.en.sounds import begin_alike, likeness, sound
from voice_host.locales.en.vocabulary import FIRST_NAMES, NUMBER_SOUNDS, SHORT_NAMES, word_set


class Grade(IntEnum):
    OTHER = 0
    TWIN = 1
    """Close, and plainly something else: Rocky II for Rocky III."""
    PART = 2
    """Too little to tell: Tom for Tom Hanks."""
    AKIN = 3
    """Perhaps the same thing, in other words."""
    NEAR = 4
    """Perhaps the same thing, misheard."""
    LIKELY = 5
    """A slip, or the answer with a word or two more, unless that makes the name of another thing."""
    SAME = 6
    EXACT = 7


class Resemblance(NamedTuple):
    grade: Grade
    score: float = 0.0


SAME_SOUND = 0.8
NEAR_SOUND = 0.56
_OPENERS = word_set("openers")
_LINKS = word_set("links")
_HONOURS = word_set("honours")
_COMPARISONS = word_set("comparisons")
_PLACING = word_set("placing")
_KINDS = word_set("kinds")
_PARTICLES = word_set("particles")
_OPPOSITES = word_set("opposites")
_MONTHS = word_set("months")


@lru_cache(maxsize=8192)
def core(said: Words) -> Words:
    """Without the words that people drop or add freely: articles, "part", a leading "in"."""
    kept = [
        re.sub(r"(?<=\d)(st|nd|rd|th)$", "", word) for word in said if word not in ("the", "part", "episode")
    ]
    while len(kept) > 1 and kept[0] in _OPENERS:
        del kept[0]
    return tuple(kept) or said


def form_words(form: str) -> Words:
    return core(words(re.sub(r"\s\(.*\)$", "", form)))


def resemblance(said: Words, form: Words, wanted: AnswerKind, asked: frozenset[str]) -> Resemblance:
    """`said` and `form` are cores; `asked` holds the question's own words, which prove nothing."""
    if not said or not form:
        return Resemblance(Grade.OTHER)
    if "".join(said) == "".join(form):
        return Resemblance(Grade.SAME, 1.1)
    extra = [word for word in said if word not in form]
    missing = [word for word in form if word not in said]
    if _COMPARISONS.intersection(extra) and any(map(is_number, form)):
        return Resemblance(Grade.TWIN)
    if _is_a_relative(form, extra, missing):
        return Resemblance(Grade.TWIN)
    if not _OPPOSITES.isdisjoint(extra) and not missing:
        return Resemblance(Grade.NEAR, 0.6)
    if any(map(is_number, extra + missing)) and (by_number := _by_number(said, form, extra, missing, wanted)):
        return by_number
    if not extra or not missing:
        return _by_overlap(said, form, extra, missing, wanted, asked)
    if _singular(said) == _singular(form):
        # Aliens is another film, but no long title differs from another by so little.
        return Resemblance(Grade.TWIN if wanted is AnswerKind.TITLE and len(form) < 3 else Grade.SAME, 0.95)
    if wanted is AnswerKind.THING and stems(said) == stems(form) and form[0] not in FIRST_NAMES:
        return Resemblance(Grade.LIKELY, 0.85)
    named = wanted is AnswerKind.PERSON or (wanted is AnswerKind.THING and form[0] in FIRST_NAMES)
    if named and (by_name := _by_name(said, form)):
        return by_name
    return _by_sound(said, form, extra, missing, wanted, asked)


def _is_a_relative(form: Words, extra: list[str], missing: list[str]) -> bool:
    """Senior for Junior, or George H. W. Bush for George W. Bush."""
    has_initial = any(len(word) == 1 and word.isalpha() for word in form[1:-1]) and form[0] in FIRST_NAMES
    another_initial = any(len(word) <= 2 and word not in _LINKS and word.isalpha() for word in extra)
    return {"junior", "senior"} <= {*extra, *missing} or (has_initial and another_initial)


def _singular(phrase: Words) -> Words:
    return tuple(re.sub(r"(?<=..[^s])s$", "", word) for word in phrase)


def stems(phrase: Words) -> Words:
    """Italy and Italian, swim and swimming."""
    endings = r"(?<=\w{4})(ians?|ans?|ese|ish|ing|ed|ers?|ic|al|ism|ists?|ia|es|[aesy])$"
    return tuple(re.sub(r"(.)\1$", r"\1", re.sub(endings, "", word)) for word in phrase)


def _by_number(
    said: Words, form: Words, extra: list[str], missing: list[str], wanted: AnswerKind
) -> Resemblance | None:
    given, needed = [word for word in extra if is_number(word)], [word for word in missing if is_number(word)]
    if len(said) == len(form) == 1 and re.fullmatch(r"(19|20)\d\ds?", form[0]) and said[0] == form[0][2:]:
        return Resemblance(Grade.SAME, 0.9) if wanted is not AnswerKind.TITLE else None
    if given and needed:
        alike = len(said) == len(form) == 1 or len(extra) < len(said)
        return Resemblance(Grade.TWIN if alike else Grade.OTHER)
    if len(given) == len(extra) and len(needed) == len(missing):
        shared_year = any(re.fullmatch(r"\d{4}", word) for word in said if word in form)
        if (shared_year and wanted is not AnswerKind.TITLE) or given == ["1"]:
            return Resemblance(Grade.SAME, 0.85)
        if given and re.fullmatch(r"(19|20)\d\d", given[0]) and wanted is not AnswerKind.TITLE:
            return Resemblance(Grade.SAME, 0.85)
        return Resemblance(Grade.TWIN)
    if len(extra) == len(missing) == 1 and NUMBER_SOUNDS.get(extra[0]) == missing[0]:
        return Resemblance(Grade.SAME, 0.9)
    sequel = wanted is AnswerKind.TITLE and given == [said[-1]] and len(said) > 1
    if sequel and likeness(" ".join(said[:-1]), " ".join(form)) >= NEAR_SOUND:
        return Resemblance(Grade.TWIN)
    if needed and len(extra) < len(said) and not _MONTHS.intersection(missing):
        return Resemblance(Grade.TWIN if wanted is AnswerKind.TITLE else Grade.PART)
    return None


def _by_overlap(
    said: Words, form: Words, extra: list[str], missing: list[str], wanted: AnswerKind, asked: frozenset[str]
) -> Resemblance:
    """One phrase holds all the words of the other."""
    shared = [word for word in said if word in form and word not in _LINKS]
    differing = [word for word in extra + missing if word not in _LINKS]
    if not shared:
        return Resemblance(Grade.OTHER)
    if not differing:
        return Resemblance(Grade.SAME, 0.95)
    if asked.issuperset(shared) and not asked.issuperset(form):
        return Resemblance(Grade.PART)
    if wanted is AnswerKind.TITLE:
        # The sequel to a film that the question names is still another film.
        if extra and set(differing) <= asked | {"film", "movie"} and said[: len(form)] != form:
            return Resemblance(Grade.SAME, 0.85)
        credited = said[: len(form)] == form and said[len(form) :][:1] in (
            ("by",),
            ("starring",),
            ("directed",),
        )
        if credited or (extra and word_set("works").issuperset(differing)):
            return Resemblance(Grade.SAME, 0.85)
        return Resemblance(Grade.TWIN if extra else Grade.PART)
    if asked.issuperset(differing) or _HONOURS.issuperset(differing):
        return Resemblance(Grade.SAME if _PLACING.isdisjoint(extra) else Grade.LIKELY, 0.9)
    if wanted is AnswerKind.THING and _KINDS.issuperset(differing) and said[0] == form[0]:
        return Resemblance(Grade.SAME, 0.8)
    if extra:
        if asked.issuperset(form):
            return Resemblance(Grade.NEAR, 0.6)  # Then it is the other words that answer.
        if wanted is AnswerKind.PERSON and FIRST_NAMES.intersection(said[said.index(form[-1]) + 1 :]):
            return Resemblance(Grade.PART)  # A second person follows the first.
        if wanted is AnswerKind.PERSON and len(form) == 1 and said[0] == form[0] and form[0] in FIRST_NAMES:
            return Resemblance(Grade.NEAR, 0.6)
        if wanted is AnswerKind.PERSON and said[-1] == form[-1] and len(form) == 1:
            return Resemblance(Grade.SAME, 0.8)  # The card gives only the surname.
        return Resemblance(Grade.LIKELY, 0.8) if len(differing) <= 3 else Resemblance(Grade.NEAR, 0.6)
    if wanted is AnswerKind.NUMBER:
        complete = all(word in said for word in form if is_number(word) and len(word) == 4)
        return (
            Resemblance(Grade.SAME, 0.8)
            if complete and any(map(is_number, said))
            else Resemblance(Grade.PART)
        )
    name = tuple(word for word in form if word not in _HONOURS) or form
    if wanted is AnswerKind.PERSON or form[0] in FIRST_NAMES:
        return (
            Resemblance(Grade.SAME, 0.85)
            if name[-1] in said and "and" not in form
            else Resemblance(Grade.PART)
        )
    # "Crown" will do for the Iron Crown, but "York" is not New York.
    head = said[-1] == form[-1] and len(said[-1]) > 2 and _PLACING.isdisjoint(differing)
    enough = len(shared) >= 2 * len(differing) or (head and len(shared) >= len(differing))
    enough = enough and ("and" in said or "and" not in form)
    return Resemblance(Grade.SAME, 0.8) if enough else Resemblance(Grade.PART)


def _by_name(said: Words, form: Words) -> Resemblance | None:
    if len(form) < 2:
        return None
    if len(said) > 1 and said[-1] == form[-1]:
        surname_size = 2 if said[-2] == form[-2] and min(len(said), len(form)) > 2 else 1
        mine, theirs = " ".join(said[:-surname_size]), " ".join(form[:-surname_size])
        first = max(likeness(mine, theirs), likeness(said[0], form[0]))
        if first == 1 or any({said[0], form[0]} <= names for names in SHORT_NAMES):
            return Resemblance(Grade.SAME, 0.85)
        shortened = form[0].startswith(said[0]) or said[0].startswith(form[0])
        if first >= SAME_SOUND or said[0] in _HONOURS or shortened:
            return Resemblance(Grade.LIKELY, 0.85)
        if said[0] in FIRST_NAMES and form[0] in FIRST_NAMES:
            return Resemblance(Grade.NEAR, 0.6) if first >= 0.7 else Resemblance(Grade.TWIN)
        if first >= 0.4 and said[0] not in FIRST_NAMES:
            return Resemblance(Grade.LIKELY, 0.8)
        other_person = said[0] in FIRST_NAMES and first < NEAR_SOUND
        return Resemblance(Grade.TWIN) if other_person else Resemblance(Grade.NEAR, 0.6)
    surname = " ".join(form[-2:] if form[-2] in _PARTICLES else form[-1:])
    alike = likeness(" ".join(said), surname)
    if alike >= NEAR_SOUND and alike > likeness(" ".join(said), " ".join(form)):
        slip = Grade.LIKELY if alike >= SAME_SOUND and len(sound(surname)) > 4 else Grade.NEAR
        return Resemblance(Grade.SAME if alike == 1 else slip, alike * 0.9)
    return None


def _by_sound(
    said: Words, form: Words, extra: list[str], missing: list[str], wanted: AnswerKind, asked: frozenset[str]
) -> Resemblance:
    mine, theirs = " ".join(extra), " ".join(missing)
    whole, rest = likeness(" ".join(said), " ".join(form)), likeness(mine, theirs)
    if whole == 1 or rest == 1:
        # Spelling by sound blurs vowels, which are most of a short word: Hat is not Hate.
        return Resemblance(Grade.SAME if len(sound(" ".join(form))) > 3 else Grade.NEAR, 0.95)
    # Banks is not Hanks, nor Godmother Godfather: a slip keeps the first sound and nearly all the others.
    slips = min(OSA.distance(sound(mine), sound(theirs)), OSA.distance(mine, theirs))
    if begin_alike(mine, theirs) and min(len(mine), len(theirs)) > 4 and rest >= NEAR_SOUND:
        if slips <= max(1, len(sound(theirs)) // 5):
            return Resemblance(Grade.LIKELY, max(whole, rest))
        if whole >= 0.85 and len(said) + len(form) > 2:
            return Resemblance(Grade.LIKELY, whole)
    if wanted is AnswerKind.PERSON and begin_alike(mine, theirs) and whole >= 0.95:
        return Resemblance(Grade.LIKELY, whole)  # Janet Lee.
    shared = [word for word in said if word in form and word not in _LINKS and word not in asked]
    if shared and wanted is not AnswerKind.TITLE and (asked | _LINKS).issuperset(missing):
        # The question's own word may be left out, but Beach Volleyball puts another in its place.
        replaced = len(said) == len(form) and said[:-1] == form[:-1]
        return Resemblance(Grade.NEAR, 0.6) if replaced else Resemblance(Grade.LIKELY, 0.8)
    if whole >= NEAR_SOUND and rest >= 0.5:
        return Resemblance(Grade.NEAR, whole)
    return Resemblance(Grade.TWIN if whole >= NEAR_SOUND else Grade.OTHER, whole)
