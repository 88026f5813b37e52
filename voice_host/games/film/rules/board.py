"""The film board: a loop of spaces, and a path of two from each corner to the centre."""

from functools import cached_property

from msgspec import Struct

from voice_host.quiz.cards import RINGS

CORNER = 0


class Side(Struct, frozen=True, forbid_unknown_fields=True):
    corner: str
    inward: tuple[int, int]
    rings: tuple[int, ...]
    """The question spaces clockwise from this corner to the next."""


class Board(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    sides: tuple[Side, ...]

    def __post_init__(self) -> None:
        if set(self.track) != {CORNER, *RINGS} or any(CORNER in side.rings for side in self.sides):
            raise ValueError("the track needs a corner and each of the rings 1 to 6, and no other number")
        if any(ring not in RINGS for side in self.sides for ring in side.inward):
            raise ValueError("an inward space needs a ring from 1 to 6")
        if len({side.corner for side in self.sides}) < len(self.sides):
            raise ValueError("two corners have the same name")

    @cached_property
    def track(self) -> tuple[int, ...]:
        """Each space's ring, or CORNER, clockwise."""
        return tuple(ring for side in self.sides for ring in (CORNER, *side.rings))

    @cached_property
    def corners(self) -> dict[int, Side]:
        spaces = (space for space, ring in enumerate(self.track) if ring == CORNER)
        return dict(zip(spaces, self.sides, strict=True))

    def step(self, space: int, steps: int) -> int:
        """Negative steps go anticlockwise."""
        return (space + steps) % len(self.track)

    def nearest(self, space: int, ring: int) -> int:
        """The steps to the nearest space of a ring, or to a CORNER; clockwise if two are as near."""
        track = self.track
        ways = (way * distance for distance in range(len(track)) for way in (1, -1))
        return next(steps for steps in ways if track[(space + steps) % len(track)] == ring)
