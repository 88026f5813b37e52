"""What a file leaves open and only its owner can settle."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass

from voice_host.errors import UserError


@dataclass(frozen=True)
class Way:
    """One way to read the file."""

    label: str
    """For a button or a numbered list: "Keys count from 1"."""
    example: str
    """What the file's first affected question becomes, read this way."""
    told: Mapping[str, str]
    """The fields of `Told` that choose this way. Each field is also a flag of `packs add`."""


class Unsettled(UserError):
    """The terminal and the page put the question. Where nobody can be asked, the message names the flags."""

    def __init__(self, question: str, ways: tuple[Way, ...]) -> None:
        self.question, self.ways = question, ways
        cures = ", or ".join(f"{_flags(way)} ({way.example})" for way in ways)
        super().__init__(f"{question} Say which with {cures}.")


def _flags(way: Way) -> str:
    return " ".join(f"--{name.replace('_', '-')} {shlex.quote(value)}" for name, value in way.told.items())
