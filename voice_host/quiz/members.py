"""The people in each team: adding, removing and renaming them, and saying who they are."""

from collections.abc import Iterator, Sequence
from functools import partial

from voice_host.dialogue.compere import me
from voice_host.dialogue.house_rules import HouseCompere
from voice_host.engine.house_rules import Rename, SitOut
from voice_host.engine.position import Position, S
from voice_host.language.names import free_colour, people, seat
from voice_host.ports.lines import Line, line
from voice_host.quiz.aids import Regroup, Rest
from voice_host.understanding.prompt import Choice, Form, Meaning, Offer, Tell

Who = int | str
"""A team's seat, or a member's name."""


def everybody(compere: HouseCompere[S], state: S) -> dict[Who, Sequence[str]]:
    named = [name for each in state.seats for name in state.members_at(each)]
    return {**dict(compere.seated(state).items()), **{name: (name,) for name in named}}


def choices(compere: HouseCompere[S], state: S) -> list[Offer]:
    everyone = everybody(compere, state)
    teams = {each: ways for each, ways in compere.seated(state).items() if each < len(state.members)}
    smallest = min(teams, key=lambda each: len(state.members[each]), default=0)

    def without(name: str) -> list[tuple[str, ...]]:
        return [tuple(each for each in names if each != name) for names in state.members]

    def remove(who: Who) -> Meaning:
        if isinstance(who, str):
            return compere.attempt(state, Regroup(tuple(without(who))))
        return compere.leaving(state, who)

    def add(to: int, name: str) -> Meaning:
        """Somebody who is in another team moves over."""
        name = next((each for each in map(str, everyone) if each.casefold() == name.casefold()), name)
        new = [(*names, name) if at == to else names for at, names in enumerate(without(name))]
        return compere.attempt(state, Regroup(tuple(new)))

    def rename(who: Who, name: str) -> Meaning:
        if isinstance(who, str):
            new = tuple(tuple(name if each == who else each for each in names) for names in state.members)
            return compere.attempt(state, Regroup(new, renamed=(who, name)))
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
            movable=[who for who in everyone if isinstance(who, str)],
        ),
        Form("table.remove", {"name": everyone}, remove, personal=False),
        Form("table.sit_out", {"name": everyone}, partial(sit, True), personal=False),
        Form("table.back", {"name": everyone}, partial(sit, False), personal=False),
        Form("table.rename", {"name": everyone}, rename, free=True, personal=False),
        Form(
            "table.my_team",
            {"name": {each: people(state)[each] for each in state.seats}},
            lambda each: Tell(roll_call(state, each)),
            {} if (asked := me(compere.context, state)) is None else {"name": asked},
        ),
    ]


def as_before(state: Position, last: Position | None) -> list[tuple[str, ...]] | None:
    """Each team's members, if the teams are those that the last game ended with."""
    if not last or [each.name for each in state.players or last.present] != [
        each.name for each in last.present
    ]:
        return None
    return [last.members_at(each) for each in last.seats]


def unsaid(state: Position, last: Position | None) -> list[tuple[str, ...]]:
    """The members if the table would rather not say. A team that had somebody with needs keeps its own."""
    before = {last.name_of(each).casefold(): last.members_at(each) for each in last.seats} if last else {}
    teams = []
    for team in state.players[len(state.members) :]:
        names = tuple(name for name in before.get(team.name.casefold(), ()) if name not in state.names)
        teams.append(names if last and any(last.house.needs.of(name) for name in names) else ())
    return teams


def roll_call(state: Position, at: int) -> Line:
    names = state.members_at(at)
    return line(
        "table.team_is" if names else "table.team_unnamed", name=state.players[at].called, names=names
    )


def regrouped(before: Position, after: Position) -> Iterator[Line]:
    return (
        roll_call(after, at)
        for at, names in enumerate(after.members)
        if names and names != before.members[at]
    )
