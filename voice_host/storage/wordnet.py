"""Princeton's WordNet 3, read where it lies. `man wndb` describes the files.

Its indexes are sorted, and a sense's id is its place in a file, so nothing is loaded beforehand.
NLTK's reader would take seconds to start, and over 100 MB.
"""

import os
import re
from bisect import bisect_left
from functools import lru_cache
from pathlib import Path

from voice_host.ports.dictionary import Sense

DEBIAN_FOLDER = "/usr/share/wordnet"
COMMONEST = {"n": 4, "v": 2, "a": 2}
"""How many senses count. Rarer ones would make "cat" a word for a whip."""
_FILES = {"n": "noun", "v": "verb", "a": "adj"}
_ENDINGS = {
    "n": (("s", ""), ("es", ""), ("ies", "y"), ("men", "man")),
    "v": (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "a": (),
}


def installed_wordnet() -> "WordNet | None":
    """WNSEARCHDIR is WordNet's own name for its folder."""
    folder = Path(os.environ.get("WNSEARCHDIR", DEBIAN_FOLDER))
    needed = (name for part in _FILES.values() for name in (f"index.{part}", f"data.{part}", f"{part}.exc"))
    return WordNet(folder) if all(os.access(folder / name, os.R_OK) for name in needed) else None


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.senses = lru_cache(maxsize=2048)(self._senses)
        self.sense = lru_cache(maxsize=2048)(self._sense)

    def _senses(self, phrase: str) -> tuple[Sense, ...]:
        word, ids = phrase.replace(" ", "_"), []
        for part, name in _FILES.items():
            bases = [word, *self._entry(f"{name}.exc", word)]
            bases += [word.removesuffix(end) + base for end, base in _ENDINGS[part] if word.endswith(end)]
            for base in dict.fromkeys(bases):
                if entry := self._entry(f"index.{name}", base):
                    places = entry[-int(entry[1]) :]
                    ids += [part + place for place in places[: COMMONEST[part]]]
        return tuple(map(self.sense, dict.fromkeys(ids)))

    def _sense(self, id: str) -> Sense:
        with (self._folder / f"data.{_FILES[id[0]]}").open("rb") as file:
            file.seek(int(id[1:]))
            head, _, gloss = file.readline().decode("latin-1").partition(" | ")
        fields = head.split()
        words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
        links = re.findall(r" (\S+) (\d{8}) ([nva]) ", head)
        return Sense(
            id,
            is_noun=id[0] == "n",
            words=tuple(word.partition("(")[0].replace("_", " ") for word in words),
            broader=tuple(part + place for link, place, part in links if link in ("@", "@i")),
            related=tuple(part + place for link, place, part in links if link in ("+", "\\")),
            definition=gloss.partition('"')[0].strip(" ;\n"),
        )

    def _entry(self, name: str, word: str) -> list[str]:
        """The fields after `word` on its line of a sorted file."""
        wanted = f"{word} ".encode()
        with (self._folder / name).open("rb", buffering=512) as file:

            def line_from(place: int) -> bytes:
                file.seek(max(place - 1, 0))
                if place:
                    file.readline()
                return file.readline() or b"\xff"

            line = line_from(bisect_left(range(file.seek(0, os.SEEK_END)), wanted, key=line_from))
        return line.decode("latin-1").split()[1:] if word and line.startswith(wanted) else []
