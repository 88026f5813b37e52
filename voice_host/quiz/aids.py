"""House rules for games with questions: hints, a level for one player, and who is in each team."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from msgspec import structs

from voice_host.engine.actions import Action, require
from voice_host.quiz.cards import Draw

HINTS = range(10)
Level = Literal["", "easier", "mixed", "harder", "child"]


class Hint(Action, frozen=True, tag="hint"):
    pass


class SetHints(Action, frozen=True, tag="hints"):
    count: int


class SetLevel(Action, frozen=True, tag="level"):
    name: str
    level: Level
    was: Level = ""


class Regroup(Action, frozen=True, tag="regroup"):
    members: tuple[tuple[str, ...], ...]


class Rest(Action, frozen=True, tag="rest"):
    """A member of a team sits out, or is back."""

    name: str
    out: bool = True


@dataclass(frozen=True)
class Aids:
    hints: int = 2
    used: tuple[int, ...] = ()
    """A seat for each hint given."""
    levels: tuple[tuple[str, Level], ...] = ()
    """As asked for in this game. They last, so it is the settings that the deck goes by."""
    resting: frozenset[str] = frozenset()

    def in_turn(self, members: tuple[str, ...], turns: int) -> str:
        """The member whose turn it is, passing over those who sit out."""
        ahead = [members[(turns + at) % len(members)] for at in range(len(members))]
        return min(ahead, key=self.resting.__contains__, default="")

    def left(self, seat: int) -> int:
        return max(self.hints - self.used.count(seat), 0)

    def with_choice(self, action: SetHints | SetLevel | Rest) -> "Aids":
        if isinstance(action, Rest):
            require(action.out != (action.name in self.resting), "table.so_already")
            return replace(self, resting=self.resting ^ {action.name})
        if isinstance(action, SetLevel):
            require(action.level not in (action.was, dict(self.levels).get(action.name)), "quiz.same_level")
            return replace(self, levels=tuple((dict(self.levels) | {action.name: action.level}).items()))
        require(action.count in HINTS and action.count != self.hints, "quiz.same_hints")
        return replace(self, hints=action.count)

    def with_hint(self, seat: int, draw: Draw, *, options: bool, final: bool) -> tuple["Aids", Draw]:
        require(not final, "quiz.no_final_hint")
        require(self.left(seat), "quiz.no_hints_left", seat)
        hinted = structs.replace(draw, hints=draw.hints + 1)
        enough = (
            hinted.hints == 1 if draw.hints_a_letter else len(hinted.removed(options)) < len(draw.card.wrong)
        )
        require(enough, "quiz.no_more_hints")
        return replace(self, used=(*self.used, seat)), hinted

    def shown(self) -> dict[str, Any]:
        used = {"hints_used": len(self.used), "levels": dict(self.levels), "resting": sorted(self.resting)}
        return {name: value for name, value in used.items() if value} | (
            {} if self.hints == Aids.hints else {"hints": self.hints}
        )


def regrouped(now: tuple[tuple[str, ...], ...], action: Regroup) -> tuple[tuple[str, ...], ...]:
    names = [name.casefold() for team in action.members for name in team]
    require(len(action.members) == len(now), "table.no_such_player")
    require(len(set(names)) == len(names), "table.in_two_teams")
    require(action.members != now, "table.same_names")
    return action.members
