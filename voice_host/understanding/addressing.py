"""Whether an utterance was meant for the host, which part of it, and what it means.

Invariant: `Addressing.read` is the one way from an utterance to a meaning, and it changes nothing.
"""

import re
from dataclasses import dataclass, replace

from voice_host.language.phrases import Matcher, Phrases
from voice_host.language.wake import agreed_call, calls
from voice_host.locales.en.normalise import words
from voice_host.locales.en.small_talk import is_hedged
from voice_host.locales.en.vocabulary import pattern
from voice_host.ports.frontend import Utterance
from voice_host.ports.hearing import Transcript
from voice_host.understanding.prompt import Ambiguous, Meaning, Miss, Play, Refuse, Strength
from voice_host.understanding.reading import Reading, asks_more, is_doable
from voice_host.understanding.understanding import Understanding

LONGEST_MISS = 10
"""More words than this after a wake word are talk that it fell into, rather than a command."""
LONGEST_ENDING, LONGEST_SLIP = 8, 5


@dataclass(frozen=True)
class Addressing:
    understanding: Understanding
    number: int
    wake_word: str
    stop_phrases: Phrases
    woken: bool = False
    """The last thing heard was the wake word alone."""
    worn_out: bool = False
    """After many misses it is the room that the host is hearing, and saying sorry again would only annoy."""
    earlier: "Addressing | None" = None
    """The prompt just before, in the same position, if what began under it still counts."""
    asking: frozenset[str] = frozenset()
    """The host's lines that a reply may cut short."""

    def read(self, utterance: Utterance) -> Reading | None:
        heard = utterance.transcript
        if utterance.over:
            return self._interruption(utterance)
        if self.earlier and utterance.prompt == self.earlier.number:
            late = self.earlier.read(utterance)
            return late if late and isinstance(late.meaning, Play) else None
        # After the wake word alone, the command may have been said before the host could beep.
        went_on = self.woken and utterance.prompt == self.number - 1
        invited = went_on or (utterance.invited and utterance.prompt in (None, self.number))
        found = (
            own_calls(self.understanding, heard, self.wake_word) if invited else calls(heard, self.wake_word)
        )
        if found := found or self._cued(heard):
            reading = self._called(heard, *found[-1])
            return reading if reading and is_doable(reading.meaning) else self._half_heard(heard) or reading
        if not invited:
            return self._half_heard(heard) or self._end_of_narration(utterance)
        return self._spoken(heard) if heard.spoken else self._typed(heard)

    def _spoken(self, heard: Transcript) -> Reading | None:
        listening = self.understanding.prompt.listening
        if listening.story and not self.woken:
            return self._in_story(heard)
        reading = self.understanding.read(heard, called=self.woken)
        missed = isinstance(reading.meaning, Miss | Ambiguous)
        if missed and (is_talk(reading.meaning) or self.worn_out or listening.asleep):
            return None
        return reading if heard.text.strip() else Reading("", None)

    def _typed(self, heard: Transcript) -> Reading:
        """Typed narration and typed guesses are no more the host's business than spoken ones."""
        listening = self.understanding.prompt.listening
        if listening.cue and is_hedged(heard.text):
            return Reading("", Miss(talk=True), aside=True)
        if not heard.text.strip():
            return Reading(heard.text, None)
        reading = self.understanding.read(heard, called=self.woken)
        # A few words that mean nothing may be a mistyped command, which deserves a reply.
        long_miss = isinstance(reading.meaning, Miss) and len(words(heard.text)) > LONGEST_SLIP
        aside = listening.narrating and not self.woken and (is_talk(reading.meaning) or long_miss)
        return replace(reading, aside=aside)

    def _in_story(self, heard: Transcript) -> Reading | None:
        """Only a move at this very prompt counts."""
        reading = self.understanding.only_replies().read(heard)
        refused = isinstance(reading.meaning, Refuse) and self.understanding.strength(heard) is Strength.GOOD
        asks = asks_more(reading.meaning) and not self.worn_out
        return reading if isinstance(reading.meaning, Play) or refused or asks else None

    def _end_of_narration(self, utterance: Utterance) -> Reading | None:
        """ "...and that's the end of my scene" needs no wake word."""
        heard, prompt = utterance.transcript, self.understanding.prompt
        if (
            utterance.prompt != self.number
            or prompt.listening.ending not in words(heard.text)[-LONGEST_ENDING:]
        ):
            return None
        reading = self._in_story(heard)
        ends = (
            reading and isinstance(reading.meaning, Play) and prompt.listening.ending in words(reading.text)
        )
        return reading if ends else None

    def _half_heard(self, heard: Transcript) -> Reading | None:
        """A call that no one way of hearing is sure of counts if a command follows it."""
        agreed = agreed_call(heard, self.wake_word)
        command = self._around_call(*agreed) if agreed else None
        return command if command and not isinstance(command.meaning, Ambiguous) else None

    def _around_call(self, heard: Transcript, before: str, after: str) -> Reading | None:
        """The command that goes with a wake word, where other talk may come before and after both."""
        sentences = re.split(r"(?<=[.!?]) ", after)
        tried = [" ".join(sentences[:count]) for count in range(len(sentences), 0, -1)]
        if not words(after):
            tried = [re.split(r"[.!?] ", before.strip(" ,.!?"))[-1]]
        refused = None
        for text in filter(words, tried):
            reading = self.understanding.read(replace(heard, text=text), called=True)
            if not isinstance(reading.meaning, Miss | Refuse | Ambiguous):
                return reading
            if not isinstance(reading.meaning, Miss):
                refused = reading  # Fewer sentences may yet make a whole command.
        return refused

    def _cued(self, heard: Transcript) -> list[tuple[str, str]]:
        """A prompt's cue, such as "final answer", calls the host as the wake word does."""
        cue = self.understanding.prompt.listening.cue
        found = (
            cue
            and not heard.text.endswith("?")
            and re.search(pattern("around_cue").pattern.replace("CUE", cue), heard.text, re.IGNORECASE)
        )
        return [(heard.text[: found.start()], heard.text[found.end() :])] if found else []

    def _called(self, heard: Transcript, before: str, after: str) -> Reading | None:
        """Of the talk around a call, only the command is ever kept."""
        if self.understanding.prompt.listening.lead_in and words(before) and words(after):
            whole = replace(heard, text=f"{before.strip(' ,.')}. {after}")
            if self.understanding.strength(whole) is Strength.CERTAIN:
                return replace(self.understanding.read(whole, called=True), text=after)
        if command := self._around_call(heard, before, after):
            return command
        if self.understanding.prompt.listening.asleep and heard.spoken:
            return None if words(after) else Reading(self.wake_word, None)
        if (
            words(after)
            and len(words(before)) <= 2
            and (not heard.spoken or len(words(after)) <= LONGEST_MISS)
        ):
            miss = self.understanding.read(replace(heard, text=after), called=True).meaning
            maybe_talk = is_talk(miss) and heard.spoken
            return Reading(self.wake_word if maybe_talk else after, miss)
        return Reading(self.wake_word, None)

    def _interruption(self, utterance: Utterance) -> Reading | None:
        """Over its own voice the host takes only what is plainly for it, and never says that it missed."""
        heard, understanding = utterance.transcript, self.understanding
        own_words = set(words(" ".join(utterance.over)))
        if found := calls(heard, self.wake_word):
            if not own_words.issuperset(words(self.wake_word)):
                return self._called(heard, *found[-1])
            heard = replace(heard, text=found[-1][1], also=())  # The wake word may be the host's own.
        is_stop = Matcher([(self.stop_phrases, True)]).exact(heard)
        if found and not is_stop:
            return None
        reading = understanding.read(heard)
        meaning = reading.meaning
        if is_stop:
            # The host's own "stopped" may be heard as "stop".
            taken = callable(meaning) and not any(own.startswith(words(heard.text)) for own in own_words)
        else:
            asked = utterance.prompt == self.number and utterance.over[-1] in self.asking
            taken = asked and isinstance(meaning, Play) and understanding.is_listed(heard)
        return reading if taken else None


def own_calls(understanding: Understanding, heard: Transcript, wake_word: str) -> list[tuple[str, str]]:
    """The wake word is no call where it is the answer itself, or part of it."""
    found = calls(heard, wake_word)
    return [] if found and understanding.strength(heard) is Strength.CERTAIN else found


def is_talk(meaning: Meaning | None) -> bool:
    return isinstance(meaning, Miss) and meaning.talk
