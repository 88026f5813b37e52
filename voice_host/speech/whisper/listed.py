"""The replies that hints list, and finding them in a reading, whole or misheard."""

import re
from functools import lru_cache
from typing import NamedTuple

from voice_host.locales.en.normalise import Words, words
from voice_host.locales.en.small_talk import answer_trimmings
from voice_host.locales.en.sounds import likeness
from voice_host.locales.en.spoken import number_words

NEAR_ENOUGH = 0.6
ARTICLES = ("the", "a", "an")
_NUMBERED = re.compile(r"(\w+ (\d)), (.+)")
_WORD = re.compile(r"\w[\w'’-]*")


class Gist(NamedTuple):
    replies: tuple[int, ...]
    """The hints that a text holds, by their places."""
    rest: Words
    """What else was said, without "um" and "I think"."""

    def is_near(self, other: "Gist") -> bool:
        """The same listed replies, and any other words at least sound alike."""
        if self.replies != other.replies or bool(self.rest) != bool(other.rest):
            return False
        return likeness(in_words(" ".join(self.rest)), in_words(" ".join(other.rest))) >= NEAR_ENOUGH


class Span(NamedTuple):
    likeness: float
    before: str
    after: str


class Listed:
    def __init__(self, likely: tuple[str, ...]) -> None:
        self.replies: list[str] = []
        """As written. "Number 2, Jaws" is two: either half will do."""
        self._places: dict[Words, int] = {}
        self._alone: dict[Words, int] = {}
        for place, hint in enumerate(likely):
            if numbered := _NUMBERED.fullmatch(hint):
                self._alone[(numbered[2],)] = place
            for part in filter(words, (numbered[1], numbered[3]) if numbered else (hint,)):
                self.replies.append(part)
                self._places.setdefault(_bare(words(part)), place)
        self._alone |= self._places
        self._longest_first = sorted(self._places, key=len, reverse=True)

    def gist(self, text: str) -> Gist:
        stages = answer_trimmings(words(text))
        for stage in map(_bare, stages):
            if stage in self._alone:
                return Gist((self._alone[stage],), ())
        said, found, rest = stages[0], [], list[str]()
        while said:
            reply = next((each for each in self._longest_first if said[: len(each)] == each), ())
            if reply:
                found.append(self._places[reply])
            else:
                rest.append(said[0])
            said = said[len(reply) or 1 :]
        return Gist(tuple(dict.fromkeys(found)), answer_trimmings(tuple(rest))[-1] or tuple(rest))


@lru_cache(maxsize=8)
def listed(likely: tuple[str, ...]) -> Listed:
    return Listed(likely)


def is_command(text: str, phrases: tuple[str, ...]) -> bool:
    """Names and titles do not count: a card's other names for its right answer are among the phrases."""
    return words(text) in _commands(phrases)


@lru_cache(maxsize=8)
def _commands(phrases: tuple[str, ...]) -> frozenset[Words]:
    return frozenset(words(each) for each in phrases if each[:1].islower() or each.startswith("I "))


def _bare(said: Words) -> Words:
    return said[1:] if len(said) > 1 and said[0] in ARTICLES else said


def nearest_span(reading: str, reply: str) -> Span:
    """The run of words that sounds most like `reply`, with any article before it."""
    found, sounds = list(_WORD.finditer(reading)), in_words(reply)
    spoken, size = [in_words(word[0]) for word in found], len(reply.split())
    has_article = words(reply) != _bare(words(reply))
    best = Span(0, "", "")
    for first in range(len(found)):
        start = found[first - (has_article and first > 0 and spoken[first - 1] in ARTICLES)].start()
        for last in range(first, min(first + size + 2, len(found))):
            if (alike := likeness(" ".join(spoken[first : last + 1]), sounds)) > best.likeness:
                best = Span(alike, reading[:start], reading[found[last].end() :])
    return best


@lru_cache(maxsize=4096)
def in_words(text: str) -> str:
    """Normalised, with small numbers spelled out, so that "for" sounds like "4"."""
    return " ".join(
        number_words(int(word)) if word.isdecimal() and len(word) < 3 else word for word in words(text)
    )
