"""An utterance, or one clause of it, analysed once: its words, its parts, and what it denies or hedges."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from voice_host.locales.en.normalise import Words, words
from voice_host.locales.en.small_talk import answer_trimmings, is_gibberish, is_thinking
from voice_host.locales.en.vocabulary import pattern, word_set
from voice_host.ports.hearing import Transcript
from voice_host.ports.intents import LISTED, PLAYER, TALK, Classifier, Guess, Tag
from voice_host.understanding.tokens import Mask, Token, masked


def chances(scores: Mapping[str, float]) -> dict[str, float]:
    """Logits as probabilities, the likeliest first."""
    total = sum(map(math.exp, scores.values()))
    return {name: math.exp(scores[name]) / total for name in sorted(scores, key=lambda name: -scores[name])}


@dataclass(frozen=True)
class Sentence:
    heard: Transcript
    mask: Mask
    classifier: Classifier | None
    speaker: str | None = None
    """Whom "I" stands for: the player who had been asked when the sentence began."""

    @property
    def text(self) -> str:
        return self.heard.text

    @cached_property
    def words(self) -> Words:
        return words(self.text)

    @cached_property
    def tokens(self) -> list[Token]:
        return masked(self.text, self.mask)

    @cached_property
    def card_hidden(self) -> str:
        """The text with Xs over whatever is on the card, so that no pattern finds the "no" of "Dr. No"."""
        hidden = self.text
        for token in self.tokens:
            if token.word == LISTED:
                hidden = hidden[: token.start] + "X" * (token.end - token.start) + hidden[token.end :]
        return hidden

    @cached_property
    def guess(self) -> Guess:
        """The encoder runs only when this is first asked for, so a stock phrase never waits for it."""
        assert self.classifier
        return self.classifier(tuple(token.word for token in self.tokens))

    @cached_property
    def gist(self) -> str:
        """The likeliest request of all, whether or not it is legal now."""
        if not self.classifier:
            return ""
        return max(self.guess.scores.keys() - {TALK}, key=self.guess.scores.__getitem__)

    @cached_property
    def talk(self) -> float:
        """The chance that it would ask nothing of the host at any prompt."""
        return chances(self.guess.scores)[TALK]

    @cached_property
    def is_thinking(self) -> bool:
        return is_thinking(self.words)

    @cached_property
    def opening_no(self) -> str:
        """The "No, no," that it starts with, if any. "No idea" and "no problem" refuse nothing."""
        found = pattern("opening_no").match(self.text)
        return found[0] if found else ""

    @property
    def opening_yes(self) -> str:
        """Likewise, unless "but" or "no" takes it back."""
        found = pattern("opening_yes").match(self.text)
        return found[0] if found else ""

    @property
    def runs_on(self) -> bool:
        """It has a comma or an "and" with a few words after it."""
        return any(token.word == "," or token.word in word_set("conjunctions") for token in self.tokens[1:-2])

    @property
    def is_remark(self) -> bool:
        """Enough of real words to be something that one person says to another."""
        return len(self.words) > 1 and not is_gibberish(self.words)

    @property
    def names_a_player(self) -> bool:
        return any(token.word == PLAYER for token in self.tokens)

    @property
    def is_first_person(self) -> bool:
        return not word_set("first_person").isdisjoint(self.words)

    @cached_property
    def runs(self) -> list[tuple[Tag, list[Token]]]:
        """Neighbouring words that play one part. Each value is a run of its own."""
        runs: list[tuple[Tag, list[Token]]] = []
        if not self.classifier:
            return runs
        for token, tag in zip(self.tokens, self.guess.tags, strict=True):
            part = Tag.VALUE if tag is Tag.MORE else tag
            if runs and runs[-1][0] is part and tag is not Tag.VALUE:
                runs[-1][1].append(token)
            else:
                runs.append((part, [token]))
        return runs

    def written(self, run: list[Token]) -> str:
        return self.text[run[0].start : run[-1].end]

    def tagged(self, *wanted: Tag) -> list[str]:
        return [self.written(run) for tag, run in self.runs if tag in wanted]

    @property
    def affirmed(self) -> str:
        return " ".join(self.tagged(Tag.NONE, Tag.WHO, Tag.WHOM, Tag.VALUE))

    @property
    def denies(self) -> bool:
        return Tag.DENIED in self.guess.tags

    def may_retract(self, start: int = 0) -> bool:
        """From `start` on, it holds a negation that nothing marked accounts for: "Jaws? I doubt it"."""
        runs = [(tag, [token for token in run if token.start >= start]) for tag, run in self.runs]
        unmarked = [run for tag, run in runs if run and tag is Tag.NONE]
        rest = " ".join(self.card_hidden[run[0].start : run[-1].end] for run in unmarked)
        around = pattern("no_retraction").sub("", " ".join(words(rest)))
        denies = any(run and tag is Tag.DENIED for tag, run in runs)
        return not denies and bool(pattern("retraction").search(around))

    @property
    def claim(self) -> str:
        """The marked words, or else whatever is on the card."""
        marked = [run for tag, run in self.runs if tag is Tag.VALUE]
        listed = [[each] for tag, run in self.runs if tag is Tag.NONE for each in run if each.word == LISTED]
        return ", ".join(map(self.with_signs, marked or listed))

    @property
    def is_inquiry(self) -> bool:
        """ "Who is Carl Sagan?", but not "What about Carl Sagan?"."""
        is_on_card = self.tokens[:1] and self.tokens[0].word == LISTED  # Who Framed Roger Rabbit.
        return not is_on_card and bool(pattern("inquiry").match(" ".join(self.words)))

    @property
    def is_personal(self) -> bool:
        """It speaks of those at the table, beyond an "I think"."""
        return not word_set("personal").isdisjoint(answer_trimmings(self.words)[-1])

    @property
    def is_title(self) -> bool:
        """Written as one, with nothing from the card or the table in it: "Master and Commander"."""
        major = [each for each in self.tokens if each.word not in word_set("minor_in_titles")]
        return (
            any(each.start for each in major)
            and all(each.word not in (",", LISTED, PLAYER) for each in major)
            and all(self.text[each.start].isupper() or self.text[each.start].isdigit() for each in major)
            and self.text.lstrip()[0].isupper()
            and not self.text.isupper()
        )

    def with_signs(self, run: list[Token]) -> str:
        """The classifier is not shown signs, and may leave out a "minus", but they belong to the value."""
        start, end = run[0].start, run[-1].end
        before = pattern("sign_before").search(self.text[:start])
        after = pattern("sign_after").match(self.text, end)
        return self.text[before.start() if before else start : after.end() if after else end]
