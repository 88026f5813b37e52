"""The people in each team: adding, removing and renaming them, and saying who they are."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from voice_host.dialogue.house_rules import HouseCompere
from voice_host.dialogue.prompt import Choice, Form, Meaning, Offer, Tell
from voice_host.engine.actions import Action
from voice_host.engine.house_rules import Rename, SitOut
from voice_host.language.names import free_colour, seat, ways_to_name
from voice_host.ports.lines import Line, line
from voice_host.quiz.aids import Regroup, Rest

Who = int | str
"""A team's seat, or a member's name."""


def everybody(compere: HouseCompere[Any], state: Any) -> dict[Who, Sequence[str]]:
    named = [name for each in state.seats if each < len(state.members) for name in state.members[each]]
    return {**dict(compere.seated(state).items()), **{name: (name,) for name in named}}


def with_members(state: Any) -> list[tuple[str, ...]]:
    members = [*state.members, *[()] * len(state.players)]
    return [(*ways_to_name(state.players, at), *members[at]) for at in range(len(state.players))]


def choices(
    compere: HouseCompere[Any], state: Any, also: Callable[[str, str], list[Action]] = lambda *_: []
) -> list[Offer]:
    """`also`: what else must change when one name takes the place of another."""
    everyone = everybody(compere, state)
    teams = {each: ways for each, ways in compere.seated(state).items() if each < len(state.members)}
    smallest = min(teams, key=lambda each: len(state.members[each]), default=0)

    def regroup(drop: str = "", put: str = "", to: int | None = None) -> Meaning:
        """`put` takes the place of `drop`, or else goes at the end of team `to`."""
        new = [
            (
                *(each for name in names if (each := name if name != drop else put * (to is None))),
                *[put] * (at == to),
            )
            for at, names in enumerate(state.members)
        ]
        return compere.attempt(state, Regroup(tuple(new)), *also(drop, put))

    def add(to: int, name: str) -> Meaning:
        known = next((each for each in everyone if str(each).casefold() == name.casefold()), "")
        return regroup(str(known), str(known) or name, to)

    def rename(who: Who, name: str) -> Meaning:
        if isinstance(who, str):
            return regroup(who, name)
        return compere.attempt(
            state, Rename(who, seat([name], [state.players[each] for each in state.seats if each != who])[0])
        )

    def sit(out: bool, who: Who) -> Meaning:
        return compere.attempt(state, Rest(who, out) if isinstance(who, str) else SitOut(who, out))

    # While the members are being named, a forgotten one belongs to the team just given.
    usual = len(state.members) - 1 if len(state.members) < len(state.players) else smallest
    colour = free_colour([way for ways in everyone.values() for way in ways])
    return [
        Choice(compere.phrases("table.add_someone"), add(smallest, colour)),
        Form(
            "table.add",
            {"whom": {each: (*ways, *state.members[each]) for each, ways in teams.items()}},
            add,
            {"whom": usual},
            free=True,
        ),
        Form(
            "table.remove",
            {"name": everyone},
            lambda who: regroup(who) if isinstance(who, str) else compere.leaving(state, who),
            personal=False,
        ),
        Form("table.sit_out", {"name": everyone}, partial(sit, True), personal=False),
        Form("table.back", {"name": everyone}, partial(sit, False), personal=False),
        Form("table.rename", {"name": everyone}, rename, free=True, personal=False),
        Form(
            "table.my_team",
            {"name": {each: with_members(state)[each] for each in state.seats}},
            lambda each: Tell(roll_call(state, each)),
            {} if (asked := compere.me(state)) is None else {"name": asked},
        ),
    ]


def roll_call(state: Any, at: int) -> Line:
    names = state.members[at] if at < len(state.members) else ()
    return line(
        "table.team_is" if names else "table.team_unnamed", name=state.players[at].called, names=names
    )


def regrouped(before: Any, after: Any) -> Iterator[Line]:
    return (roll_call(after, at) for at, names in enumerate(after.members) if names != before.members[at])
