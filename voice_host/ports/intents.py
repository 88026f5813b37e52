"""What passes between understanding and the learned classifier."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import NamedTuple

TALK = "talk"
PLAYER, LISTED = "<player>", "<listed>"
"""They stand for a player's name and for an answer on the card, so that neither outweighs the verb."""


class Tag(IntEnum):
    """The part that a word plays in a command."""

    NONE = 0
    WHO = 1
    WHOM = 2
    VALUE = 3
    """The first word of an answer, a new name, a number or any other part."""
    MORE = 4
    """A later word of the same value."""
    DENIED = 5


class Link(IntEnum):
    """How a word stands to the clause before it."""

    GOES_ON = 0
    STARTS = 1
    """The first word of a clause that asks for something else."""
    REMARK = 2
    """A word of a remark about a name, after which the clause goes on: "Mia, who's seven, and Ben"."""


class Guess(NamedTuple):
    scores: Mapping[str, float]
    """A logit for each intent, and for TALK."""
    tags: tuple[Tag, ...]
    links: tuple[Link, ...]


Classifier = Callable[[tuple[str, ...]], Guess]
"""From lower-case words."""
