"""What the judge may ask of a dictionary."""

from typing import NamedTuple, Protocol


class Sense(NamedTuple):
    """One meaning. Other senses are given by their ids."""

    id: str
    is_noun: bool
    words: tuple[str, ...]
    """Those that have this meaning, with their capitals."""
    broader: tuple[str, ...]
    """What it is a kind of, or an instance of."""
    related: tuple[str, ...]
    """Senses whose words have the same root: bake for baker, Italy for Italian."""
    definition: str


class Dictionary(Protocol):
    def senses(self, phrase: str) -> tuple[Sense, ...]:
        """The commonest meanings of a lower-case phrase, in any inflection."""

    def sense(self, id: str) -> Sense: ...
