"""Vosk drops words that its model does not know, so each needs a stand-in that sounds like it."""

import struct
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from anyascii import anyascii
from rapidfuzz import fuzz, process

from voice_host.locales.en.sounds import likeness

CLOSE_ENOUGH = 0.7
_SYMBOL_TABLE = struct.pack("<i", 2125658996)


class Lexicon:
    def __init__(self, folder: Path, knows: Callable[[str], bool]) -> None:
        self._folder, self.knows = folder, knows
        self._stand_ins: dict[str, str | None] = {}

    def stand_in(self, word: str) -> str | None:
        """The word itself, known words that sound like it, or None."""
        if word not in self._stand_ins:
            self._stand_ins[word] = self._find(word)
        return self._stand_ins[word]

    def _find(self, word: str) -> str | None:
        plain = anyascii(word).lower()
        for spelling in (word, plain, plain.replace("'", "")):
            if spelling and self.knows(spelling):
                return spelling
        halves = [(word[:at], word[at:]) for at in range(1, len(word))]
        pairs = [
            pair for pair in halves if all(len(anyascii(half)) > 2 and self.knows(half) for half in pair)
        ]
        if pairs:
            return " ".join(max(pairs, key=lambda pair: min(map(len, pair))))
        latin = _is_latin(word)
        near = process.extract(
            plain if latin and word.isalpha() else word, self._words[latin], scorer=fuzz.ratio, limit=200
        )
        score, best = max(((likeness(word, each), each) for each, _, _ in near), default=(0, ""))
        return best if score >= CLOSE_ENOUGH else None

    @cached_property
    def _words(self) -> dict[bool, list[str]]:
        """By whether they are in Latin letters. Searching another script takes long and finds nothing."""
        listing, grammar = self._folder / "graph" / "words.txt", self._folder / "graph" / "Gr.fst"
        if listing.exists():
            words = [line.split()[0] for line in listing.read_text("utf-8").splitlines() if line.strip()]
        else:
            words = _symbols(grammar.read_bytes()) if grammar.exists() else []
        return {
            latin: [word for word in words if word.isalpha() and _is_latin(word) == latin]
            for latin in (True, False)
        }


def _is_latin(word: str) -> bool:
    return word < "ɐ"


def _symbols(fst: bytes) -> list[str]:
    """Small models list their words only in the grammar's OpenFst symbol table."""
    at = fst.find(_SYMBOL_TABLE, 0, 1000)
    if at < 0:
        return []
    (name_length,) = struct.unpack_from("<i", fst, at + 4)
    at += 8 + name_length
    _, count = struct.unpack_from("<qq", fst, at)
    at += 16
    words = []
    for _ in range(count):
        (length,) = struct.unpack_from("<i", fst, at)
        words.append(fst[at + 4 : at + 4 + length].decode("utf-8", "replace"))
        at += 4 + length + 8
    return words
