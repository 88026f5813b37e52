"""Whole sentences to learn from: single ones, several run together, and names with a remark among them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from random import Random

from scripts.training import sentences
from voice_host.ports.intents import TALK, Link, Tag

JOINERS = [
    *["and", ", and", ",", ""] * 4,
    *[", but", "but", ", oh and", "oh and", ", and also", ", also", ", then", "and then", ", so", ", plus"],
]
LONGEST_PART, TWICE_OVER = 11, 0.14
ATTEMPTS = {"quiz.answer", "quiz.denial", "quiz.hedge", "quiz.thinking", "quiz.pass", "talk.guess", "talk"}
"""Two of these in a row are one train of thought."""
PERSONAL = ("quiz.child", "table.blind", "table.newcomer", TALK)
STORY_ENDINGS = ("zombie.close", "zombie.close", "zombie.done", "zombie.action", "zombie.challenges")
_SIDES = "challenges accepts withdraws allies supports renounces nobody_else sacrifices".split()
CONFLICT = ("table.roll", *(f"zombie.{name}" for name in _SIDES))
_ABOUT_ONE = re.compile(r"\{(?:who|other)\}(?=('s| is| has| can't| aged?) [^{]*(\{(age|years)\}[^{]*)?$)")


@dataclass(frozen=True)
class Example:
    intent: str | None
    """None where the parts have different ones."""
    words: tuple[str, ...]
    tags: tuple[Tag, ...]
    links: tuple[Link, ...]


def _goes_on(before: str, intent: str, text: str) -> bool:
    both_talk = before.startswith(TALK) and intent.startswith(TALK)
    return both_talk or (before == intent and "{" not in text)


class Examples:
    def __init__(self, written: list[tuple[str, str]], seed: int) -> None:
        self._random, self._fill = Random(seed), sentences.Filler(written, seed)
        self._short = defaultdict(list)
        for intent, text in written:
            if len(text.split()) <= LONGEST_PART or intent == "talk.story":
                self._short[intent].append(text)
        self._commands = [name for name in self._short if not name.startswith(TALK)]
        # The common commands come up more often, but the rare ones are not drowned.
        self._shares = [len(self._short[name]) ** 0.6 for name in self._commands]
        self._remarks = {
            name: sorted({_ABOUT_ONE.sub("", text) for text in self._short[name] if _ABOUT_ONE.match(text)})
            for name in PERSONAL
        }

    def single(self, intent: str, text: str) -> Example:
        words, tags = zip(*self._fill(intent, text), strict=True)
        return Example(intent, words, tags, (Link.GOES_ON,) * len(words))

    def in_parts(self, parts: list[tuple[str, str]], joiners: list[str] | None = None) -> Example:
        """Talk that follows talk is no new clause, and nor is a request that is made twice over."""
        tagged, links, before = [], [], None
        bare = self._random.random() < 0.35  # As from a recogniser that gives no commas.
        for intent, text in parts:
            joiner = self._random.choice(joiners or [",", ""]).split() if tagged else []
            clause = [*((word, Tag.NONE) for word in joiner), *self._fill(intent, text, opens=not tagged)]
            clause = [each for each in clause if each[0] != ","] if bare else clause
            first = next((at for at, (word, _) in enumerate(clause) if word != ","), None)
            starts = before and not _goes_on(before, intent, text)
            links += [Link.STARTS if starts and at == first else Link.GOES_ON for at in range(len(clause))]
            tagged, before = tagged + clause, intent
        words, tags = zip(*tagged, strict=True)
        return Example(None if Link.STARTS in links else parts[0][0], words, tags, tuple(links))

    def joined(self) -> Example:
        random = self._random
        if random.random() < TWICE_OVER:
            intent = random.choices(self._commands, self._shares)[0]
            if len(plain := [text for text in self._short[intent] if not sentences.SLOT.search(text)]) > 1:
                return self.in_parts(
                    [(intent, text) for text in random.sample(plain, 2)], [",", "", ", so", ", and"]
                )
        while True:
            intents = self._intents()
            distinct = len(set(intents)) == len(intents) and sum(name in ATTEMPTS for name in intents) < 2
            if distinct or set(intents) <= {TALK, "talk.story"}:
                return self.in_parts([(name, random.choice(self._short[name])) for name in intents], JOINERS)

    def _intents(self) -> list[str]:
        random, chance = self._random, self._random.random()
        one, two, three = random.choices(self._commands, self._shares, k=3)
        if chance < 0.09:
            return [*["talk.story"] * random.randint(1, 2), random.choice(STORY_ENDINGS)]
        if chance < 0.15:
            return [random.choice((TALK, "talk.story"))] * 2
        if chance < 0.23:
            return random.sample([TALK, one], 2)
        if chance < 0.35:
            return [random.choice(("table.yes", "table.yes", "table.no")), one]
        if chance < 0.47:
            return random.sample(CONFLICT, random.randint(2, 3))
        return [one, two, three] if chance < 0.53 else [one, two]

    def with_remark(self) -> Example:
        """ "Ann, Mia who's seven, and Ben"."""
        random = self._random
        intent = random.choice(("table.names", "table.names", "table.names", "table.add"))
        text = random.choice([*self._short[intent], *["{news}"] * 50])
        example = self.single(intent, text)
        tagged = list(zip(example.words, example.tags, example.links, strict=True))
        starts = [at for at, tag in enumerate(example.tags) if tag is Tag.VALUE]
        remarked = random.sample(starts, min(len(starts), random.choice((1, 1, 1, 2))))
        for start in sorted(remarked, reverse=True):
            end = start + 1
            while end < len(example.tags) and example.tags[end] is Tag.MORE:
                end += 1
            if random.random() < 0.08:
                tagged[start:start] = self._remark("{age} year old")
            else:
                comma = [(",", Tag.NONE, Link.GOES_ON)] if random.random() < 0.5 else []
                closing = comma if tagged[end:] and tagged[end][0] != "," else []
                tagged[end:end] = [*comma, *self._remark(self._remark_text()), *closing]
        return Example(intent, *map(tuple, zip(*tagged, strict=True)))

    def _remark_text(self) -> str:
        random = self._random
        text = random.choice(self._remarks[random.choice(("quiz.child", *PERSONAL))])
        return text if text.startswith(" age") else random.choice(("who", "who", "who", "she", "he")) + text

    def _remark(self, text: str) -> list[tuple[str, Tag, Link]]:
        return [(word, Tag.NONE, Link.REMARK) for word, _ in self._fill("quiz.child", text, opens=False)]
