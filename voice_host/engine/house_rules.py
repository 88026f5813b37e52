"""House rules that every game has: who is at the table, and when the evening ends.

Invariant: a player keeps their seat's number for the whole game. Joining, leaving and changing places
alter only the order, so nothing else in a position is ever renumbered.
"""

from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from voice_host.engine.actions import Action, Player, require
from voice_host.engine.people import KnownNeeds, Recall

LIMITS = range(60, 4 * 3600 + 1)


class Join(Action, frozen=True, tag="join"):
    player: Player
    after: int | None = None
    was: int | None = None
    """The seat that they left, if they are coming back."""


class Leave(Action, frozen=True, tag="leave"):
    seat: int
    heir: int | None = None
    """Who plays on with what they leave, in a game that allows it."""


class SitOut(Action, frozen=True, tag="sit_out"):
    seat: int
    out: bool = True


class Reseat(Action, frozen=True, tag="reseat"):
    order: tuple[int, ...]


class Rename(Action, frozen=True, tag="rename"):
    seat: int
    player: Player


class AutoRoll(Action, frozen=True, tag="auto_roll"):
    on: bool


class Limit(Action, frozen=True, tag="limit"):
    seconds: int
    until: float
    """On the match's clock for time limits."""


class LastRound(Action, frozen=True, tag="last_round"):
    timed: bool = False

    @property
    def by_clock(self) -> bool:
        return self.timed


class NoLimit(Action, frozen=True, tag="no_limit"):
    """Calls off a time limit or a last round."""


HouseAction = Join | Leave | SitOut | Reseat | Rename | AutoRoll | Limit | LastRound | NoLimit | Recall


@dataclass(frozen=True)
class House:
    order: tuple[int, ...] = ()
    """Empty while it is the order of the names."""
    away: frozenset[int] = frozenset()
    auto_roll: bool = False
    limit: Limit | None = None
    closing: bool = False
    needs: KnownNeeds = field(default_factory=KnownNeeds)


class Seated:
    """For a position that has these fields. Only a game with teams needs `members`."""

    players: tuple[Player, ...]
    house: House
    members: tuple[tuple[str, ...], ...] = ()

    @property
    def seats(self) -> tuple[int, ...]:
        """Clockwise, without those who have left."""
        return self.house.order or tuple(range(len(self.players)))

    @property
    def present(self) -> tuple[Player, ...]:
        return tuple(self.players[seat] for seat in self.seats)

    def name_of(self, seat: int) -> str:
        """That which a player's needs go by. Namesakes are told apart by their colours."""
        player = self.players[seat]
        has_namesake = any(other != player and other.name == player.name for other in self.players)
        return player.called if has_namesake else player.name

    def names_at(self, seat: int) -> tuple[str, ...]:
        """A player's, or a team's and its members'."""
        return (self.name_of(seat), *(self.members[seat] if seat < len(self.members) else ()))

    @property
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


T = TypeVar("T", bound=Seated)


def with_needs(state: T, needs: KnownNeeds) -> T:
    return replace(state, house=replace(state.house, needs=needs))  # type: ignore[type-var]


def apply_house(state: T, action: HouseAction, allowed: range) -> T:
    """The part that is the same in every game. A refusal is the name of a line."""
    house, players, seats = state.house, state.players, state.seats
    if isinstance(action, Leave | SitOut | Rename):
        require(action.seat in seats, "table.no_such_player")
    if isinstance(action, Leave | SitOut):
        others = set(seats) - house.away - {action.seat}
        require(
            len(others) >= min(allowed) or (isinstance(action, SitOut) and not action.out),
            "table.too_few_left",
        )
    match action:
        case Join(player, after):
            require(len(seats) < max(allowed), "table.full")
            at = seats.index(after) + 1 if after in seats else len(seats)
            house, players = (
                replace(house, order=(*seats[:at], len(players), *seats[at:])),
                (*players, player),
            )
        case Leave(seat):
            house = replace(
                house, order=tuple(each for each in seats if each != seat), away=house.away - {seat}
            )
        case SitOut(seat, out):
            require(out != (seat in house.away), "table.out_already" if out else "table.in_already", seat)
            house = replace(house, away=house.away ^ {seat})
        case Reseat(order):
            require(sorted(order) == sorted(seats), "table.no_such_player")
            require(order != seats, "table.same_seats")
            house = replace(house, order=order)
        case Rename(seat, player):
            require(player.name != players[seat].name, "table.same_names")
            players = (*players[:seat], player, *players[seat + 1 :])
        case Recall():
            house = replace(house, needs=house.needs.after(action))
        case AutoRoll(on):
            require(on != house.auto_roll, "table.same_dice")
            house = replace(house, auto_roll=on)
        case Limit(seconds, until):
            require(seconds in LIMITS, "table.bad_limit")
            require(not house.limit or round(until) != round(house.limit.until), "table.same_limit")
            house = replace(house, limit=action, closing=False)
        case LastRound():
            require(not house.closing, "table.closing_already")
            house = replace(house, limit=None, closing=True)
        case NoLimit():
            require(house.limit or house.closing, "table.no_limit_already")
            house = replace(house, limit=None, closing=False)
    return replace(state, house=house, players=players)  # type: ignore[type-var]
