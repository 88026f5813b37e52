"""Finding the wake word, and telling a call from a mention."""

import re
from dataclasses import replace

from voice_host.locales.en.normalise import words
from voice_host.locales.en.sounds import likeness, sound
from voice_host.locales.en.vocabulary import word_set
from voice_host.ports.hearing import WAKE_CONFIDENCE, Transcript

HALF_HEARD_CALL, HALF_HEARD_COMMAND = 0.1, 0.25


def calls(heard: Transcript, wake_word: str) -> list[tuple[str, str]]:
    """What was said before and after each call. "She smashes the computer" holds none."""
    return calls_in(heard.text, wake_word) if heard.confidence >= WAKE_CONFIDENCE else []


def calls_in(text: str, wake_word: str) -> list[tuple[str, str]]:
    tokens = list(re.finditer(r"[\w'’]+", text))
    size = len(wake_word.split())
    found = []
    for at in range(len(tokens) - size + 1):
        start, end = tokens[at].start(), tokens[at + size - 1].end()
        before, after = text[:start], text[end:]
        if _is_wake_word(text[start:end], wake_word) and not _is_mention(before):
            found.append((before, after.lstrip(" ,.!?:;-")))
    return found


def agreed_call(heard: Transcript, wake_word: str) -> tuple[Transcript, str, str] | None:
    """The likeliest transcript with words after the wake word, and its text before and after that word.

    Its confidence is the sum of all the transcripts that agree with it.
    A recogniser may leave out the talk before a call, the wake word, or the command. Those are no rivals.
    """
    if not heard.also:
        return None  # One transcript alone is for `calls` to judge.
    ways = (heard, *heard.also)
    for way in ways:
        found = calls_in(way.text, wake_word) if way.confidence >= HALF_HEARD_CALL else []
        if not found or not (command := words(found[-1][1])):
            continue
        chance = sum(each.confidence for each in ways if words(each.text)[-len(command) :] == command)
        if chance >= HALF_HEARD_COMMAND:  # Below that, a hint may have put the command there.
            chance += sum(each.confidence for each in ways if words(each.text) == words(wake_word))
        agreed = replace(heard, text=way.text, confidence=chance, also=())
        return (agreed, *found[-1]) if chance >= WAKE_CONFIDENCE else None
    return None


def _is_wake_word(said: str, wake_word: str) -> bool:
    if said.lower().endswith("s") and not wake_word.lower().endswith("s"):
        return False
    return likeness(said, wake_word) >= (1 if len(sound(wake_word)) < 6 else 0.9)


def _is_mention(before: str) -> bool:
    clause = words(re.split(r"[,.!?;:]", before)[-1])
    return bool(clause) and (
        clause[-1] in word_set("mentions") or bool(word_set("determiners").intersection(clause[-2:]))
    )


def unfit_wake_word(word: str) -> bool:
    """Short sounds turn up in any talk."""
    return not re.fullmatch(r"[^\W\d_]+( [^\W\d_]+)?", word) or len(sound(word)) < 4
