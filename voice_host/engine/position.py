"""What every game's state has: who is at the table, and who may act.

Invariant: a player keeps their seat's number for the whole game. Joining, leaving and changing places
alter only the order, so nothing else in a position is ever renumbered.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from voice_host.engine.actions import Action, Player
from voice_host.engine.people import KnownNeeds


class Limit(Action, frozen=True, tag="limit"):
    seconds: int
    until: float
    """On the match's clock for time limits."""


@dataclass(frozen=True)
class House:
    order: tuple[int, ...] = ()
    """Empty while it is the order of the names."""
    away: frozenset[int] = frozenset()
    auto_roll: bool = False
    limit: Limit | None = None
    closing: bool = False
    needs: KnownNeeds = field(default_factory=KnownNeeds)


@dataclass(frozen=True, kw_only=True)
class Position:
    """A game's state adds its own fields to these, with a `phase` among them."""

    players: tuple[Player, ...] = ()
    members: tuple[tuple[str, ...], ...] = ()
    """Of each team, where they have been named."""
    house: House = House()

    @property
    def phase(self) -> str:
        """The first is "names", and the last is "over"."""
        raise NotImplementedError

    @property
    def active(self) -> Sequence[int]:
        """The seats that may act now. There may be several at once."""
        return ()

    @property
    def asked(self) -> int | None:
        """The one seat that the host has just asked something, and so the one that "I" means."""
        return self.active[0] if len(self.active) == 1 else None

    @property
    def winners(self) -> Sequence[int]:
        return ()

    @property
    def in_teams(self) -> bool:
        """A seat may have several voices."""
        return False

    def other_names(self, seat: int) -> tuple[str, ...]:
        """What else a seat answers to."""
        return self.members_at(seat)

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def seats(self) -> tuple[int, ...]:
        """Clockwise, without those who have left."""
        return self.house.order or tuple(range(len(self.players)))

    @property
    def present(self) -> tuple[Player, ...]:
        return tuple(self.players[seat] for seat in self.seats)

    def name_of(self, seat: int) -> str:
        """That which a player's needs go by. Namesakes are told apart by their colours."""
        return _own_names(self.players)[seat]

    def members_at(self, seat: int) -> tuple[str, ...]:
        return self.members[seat] if seat < len(self.members) else ()

    def names_at(self, seat: int) -> tuple[str, ...]:
        """A player's, or a team's and its members'."""
        return (self.name_of(seat), *self.members_at(seat))

    @cached_property
    def names(self) -> list[str]:
        return [name for seat in self.seats for name in self.names_at(seat)]

    def from_seat(self, seat: int) -> tuple[int, ...]:
        at = self.seats.index(seat) if seat in self.seats else 0
        return self.seats[at:] + self.seats[:at]

    def after(self, seat: int) -> int:
        """The next who is not sitting out."""
        first, *others = self.from_seat(seat)
        return next(each for each in (*others, first) if each not in self.house.away)

    def ends_round(self, seat: int, starter: int) -> bool:
        order = self.from_seat(starter)
        return order.index(self.after(seat)) <= order.index(seat)

    def shown(self, players: list[dict[str, Any]], *, host_rolls: bool = False) -> dict[str, Any]:
        """Each house rule is in the public state only while it is in use."""
        house = self.house
        used = {
            "auto_roll": house.auto_roll and host_rolls,
            "last_round": house.closing,
            "ends_after": house.limit and round(house.limit.until),
        }
        seated = [
            players[seat] | ({"sitting_out": True} if seat in house.away else {}) for seat in self.seats
        ]
        return {"players": seated} | {name: value for name, value in used.items() if value}


@lru_cache(64)
def _own_names(players: tuple[Player, ...]) -> tuple[str, ...]:
    """Every prompt asks for these many times, and the players seldom change."""
    bearers = Counter(player.name for player in set(players))
    return tuple(player.called if bearers[player.name] > 1 else player.name for player in players)


S = TypeVar("S", bound=Position)
