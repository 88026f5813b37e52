"""Spoken answers to the bank's questions, in two parts that share no question: one to tune on, one never."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from anyascii import anyascii

from scripts.benchmarks import voices
from scripts.benchmarks.common import part_of, recordings
from tests.support import acoustics
from tests.support.content import BANK
from voice_host.audio.files import read_audio
from voice_host.locales.en.asking import AnswerKind, wanted
from voice_host.locales.en.spoken import spoken
from voice_host.ports.speech import RATE, Samples
from voice_host.quiz.cards import Card

FILLERS = ("{}.",) * 7 + ("Um, {}.", "I think it's {}.", "It's {}.", "Is it {}?", "{}, I think.")
TWINS = """
    Top Gun/Top Hat, Aliens/Alien, Rocky III/Rocky II, Toy Story 2/Toy Story 3, Star Wars/Star Trek,
    Batman Begins/Batman Returns, Mad Max/Mad Men, The Lion King/The Fisher King, Rain Man/Iron Man,
    The Godfather/The Godmother, Die Hard/Spy Hard, Blade Runner/Maze Runner, Cars/Jaws, Scream 2/Scream,
    Taxi Driver/Baby Driver, American Beauty/American Psycho, Black Swan/Black Rain, Shrek/Shrek 2,
    Jurassic Park/Jurassic World, Finding Nemo/Finding Dory, Before Sunrise/Before Sunset, Heat/Speed,
    Superman/Spider-Man, The Sixth Sense/The Fifth Element, Alien/Aliens, The Pianist/The Piano,
    Wall Street/Mean Streets, Ocean's Eleven/Ocean's Twelve, Iron Man 2/Iron Man 3, Casino/Casino Royale,
    Tom Hanks/Tom Cruise, Jane Fonda/Henry Fonda, Michael Douglas/Kirk Douglas, Tom Hardy/Tom Holland,
    Audrey Hepburn/Katharine Hepburn, Ridley Scott/Tony Scott, Chris Pratt/Chris Pine, Spike Lee/Ang Lee,
    Emma Stone/Sharon Stone, Bill Paxton/Bill Pullman, Ben Affleck/Casey Affleck, Sam Mendes/Sam Raimi,
    David Lynch/David Lean, Gene Kelly/Grace Kelly, Kate Winslet/Kate Hudson, John Ford/John Wayne,
    Wes Anderson/Wes Craven, James Dean/James Caan, Ryan Gosling/Ryan Reynolds, Al Pacino/Al Jolson
"""
"""The answer, then what is said instead. The first thirty are titles."""
COUNTS = {"right": 110, "foreign": 40, "wrong option": 30, "unlisted": 40, "noise": 50}


@dataclass(frozen=True)
class Clip:
    kind: str
    decibels: int
    card: Card
    text: str
    voice: str
    samples: Samples
    written: str = ""
    """`text` as it is spelled, and not as it is pronounced."""


def replies(part: str) -> Iterator[tuple[str, Card, str, str]]:
    """The kind of reply, the question, the words, and how they are pronounced."""
    rng = np.random.default_rng(1)
    pools = {
        kind: [
            card
            for card in BANK
            if part_of(card.answer) == part
            and wanted(card.question, card.answer) is kind
            and card.answer[0].isupper()
        ]
        for kind in (AnswerKind.TITLE, AnswerKind.PERSON)
    }
    cards = [card for pool in pools.values() for card in pool]
    rng.shuffle(cards)
    foreign = [card for card in cards if spoken(card.answer, card.say) != spoken(card.answer)]
    usual = iter(card for card in cards if card not in foreign)
    for kind, count in COUNTS.items():
        for card in foreign[:count] if kind == "foreign" else [next(usual) for _ in range(count)]:
            pool = pools[wanted(card.question, card.answer)]
            others = [each for each in pool if each.answer not in (card.answer, *card.aliases, *card.wrong)]
            other = others[rng.integers(len(others))]
            text = {"wrong option": card.wrong[0], "unlisted": other.answer}.get(kind, card.answer)
            yield kind, card, text, spoken(text, card.say + other.say)
    for at, pair in enumerate(TWINS.split(",")):
        answer, twin = pair.strip().split("/")
        if part_of(pair.strip()) == part:
            like = pools[AnswerKind.TITLE if at < 30 else AnswerKind.PERSON][at]
            question = "Which film is it?" if at < 30 else "Who is it?"
            yield "twin", Card("", 1, question, answer, wrong=like.wrong), twin, spoken(twin)


class Table:
    """A voice across the table, and other people's babble."""

    def __init__(self, data: Path, part: str, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        talk = [read_audio(path) for path, _ in recordings(data, "talk", part)[::-1][:24]]
        self._talk = np.concatenate([each / each.std() for each in talk])
        self._noises = [read_audio(path) for path, _ in recordings(data, "noise")]

    def hears(self, dry: Samples, decibels: float) -> Samples:
        wet = acoustics.across_the_table(dry, self.rng) * self.rng.uniform(0.1, 0.7)
        return acoustics.in_noise(wet, acoustics.babble(self._talk, len(wet) + RATE, self.rng), decibels)

    def varied(self, dry: Samples) -> Samples:
        """Another length of throat, and another pace with it."""
        return soxr.resample(dry, RATE * self.rng.uniform(0.92, 1.08), RATE)

    def noise(self, at: int) -> Samples:
        count = int(RATE * self.rng.uniform(1.5, 4))
        noise = acoustics.stretch(self._noises[at % 2], count, self.rng)
        noise = acoustics.babble(self._talk, count, self.rng) if at % 4 < 2 else noise
        return np.float32(self.rng.uniform(0.003, 0.06) * noise / noise.std())


def clips(data: Path, part: str, seed: int = 2) -> Iterator[Clip]:
    """Another `seed` gives the same voices and answers, with other fillers, pace, echoes and babble."""
    table, speakers = Table(data, part, seed), voices.TUNING if part == "tuning" else voices.HELD_OUT
    for at, (kind, card, written, words) in enumerate(replies(part)):
        if kind == "noise":
            yield Clip(kind, 0, card, "", "", table.noise(at))
            continue
        voice, filler = speakers[at % len(speakers)], str(table.rng.choice(FILLERS))
        text = filler.format(anyascii(words))
        dry = table.varied(voices.say(voice, text))
        for decibels in (25, 10):
            yield Clip(kind, decibels, card, text, voice, table.hears(dry, decibels), filler.format(written))
