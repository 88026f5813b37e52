"""How to listen at a prompt: what to expect, and how long to wait when a voice stops."""

from dataclasses import dataclass, replace
from functools import cached_property

from voice_host.language import wake
from voice_host.locales.en.normalise import Words, words
from voice_host.locales.en.small_talk import answer_trimmings
from voice_host.locales.en.vocabulary import word_set
from voice_host.ports.hearing import Expectation, Hints, Transcript
from voice_host.understanding.addressing import own_calls
from voice_host.understanding.prompt import Ambiguous, Choice, Miss, Refuse
from voice_host.understanding.understanding import Understanding

WHOLE_REPLY_SECONDS = 0.22
HALF_A_REPLY_SECONDS = 1.5
"""Long enough for "Tom... Hanks"."""
INTERRUPTION_SECONDS = 0.35
LONGEST_HALF = 5
MOST_GLANCES = 3


@dataclass(frozen=True)
class Endpointing:
    understanding: Understanding
    wake_word: str

    @cached_property
    def _wake_hints(self) -> Hints:
        return self.understanding.offers.wake_hints(self.wake_word)

    def invited(self) -> Expectation:
        prompt = self.understanding.prompt
        return Expectation(
            self.understanding.offers.hints,
            prompt.listening.pause,
            0 if prompt.listening.shouts else MOST_GLANCES,
        )

    def uninvited(self) -> Expectation:
        """Most of what is heard is talk, so it gets one glance at most, and a story none."""
        listening = self.understanding.prompt.listening
        return Expectation(self._wake_hints, listening.pause, 0 if listening.story else 1)

    def interrupting(self, stop: str) -> Expectation:
        hints = self._wake_hints
        replies = (
            hints.likely if self.understanding.prompt.listening.takes_early_replies else (self.wake_word,)
        )
        return Expectation(replace(hints, likely=(*replies, stop), free=False), INTERRUPTION_SECONDS)

    def pause(self, heard: Transcript, invited: bool = True) -> float:
        """Shorter if what was said so far is a whole reply, longer if it is half of one."""
        if not invited and not wake.calls(heard, self.wake_word):
            return self.understanding.prompt.listening.pause
        understanding, prompt = self.understanding, self.understanding.prompt
        question = prompt.question is not None
        if found := own_calls(understanding, heard, self.wake_word):
            heard = replace(heard, text=found[-1][1])
        said = words(heard.text)
        if not said:
            return prompt.listening.pause
        meaning, bare = understanding.read(heard).meaning, answer_trimmings(said)[-1]
        if prompt.reader and not question:
            return prompt.listening.pause  # Names and sentences have no known end.
        others = [
            phrase
            for choice in prompt.choices
            if isinstance(choice, Choice) and choice.meaning is not meaning
            for phrase in choice.phrases
        ]
        # Whatever is on the card counts, right or wrong, so that the wait gives nothing away.
        may_go_on = _opens(bare, (*others, *(prompt.hints.phrases if prompt.hints else ())))
        if understanding.is_listed(heard) and not isinstance(meaning, Miss | Refuse | Ambiguous):
            if not may_go_on:
                return WHOLE_REPLY_SECONDS
            if not question:
                return prompt.listening.pause
        unsure = isinstance(meaning, Miss) and (meaning.thinking or not meaning.talk)
        unsure = unsure or isinstance(meaning, Ambiguous) or (question and len(bare) == 1)
        if len(said) <= LONGEST_HALF and (may_go_on or unsure or said[-1] in word_set("dangling")):
            return max(prompt.listening.pause, HALF_A_REPLY_SECONDS)
        return prompt.listening.pause


def _opens(said: Words, phrases: tuple[str, ...]) -> bool:
    whole = [answer_trimmings(words(phrase))[-1] for phrase in phrases]
    return bool(said) and any(len(each) > len(said) and each[: len(said)] == said for each in whole)
