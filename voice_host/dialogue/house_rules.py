"""Asking for the house rules that every game has, and confirming them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import structs

from voice_host.dialogue.clock import duration
from voice_host.dialogue.compere import Compere, Lasting
from voice_host.dialogue.enrolment import colours, given
from voice_host.dialogue.register import stored_needs, storing, taken_name
from voice_host.engine.actions import Action, Illegal
from voice_host.engine.house_rules import (
    AutoRoll,
    Join,
    LastRound,
    Leave,
    NoLimit,
    Rename,
    Reseat,
    SitOut,
    StopNow,
)
from voice_host.engine.people import Needs, SetNeeds
from voice_host.engine.position import Limit, S
from voice_host.engine.rules import Rules
from voice_host.language.names import free_colour, names_in, seat, seat_named, ways_to_name
from voice_host.language.phrases import Phrases
from voice_host.locales.en.durations import seconds_in
from voice_host.locales.en.normalise import words
from voice_host.ports.lines import Line, line
from voice_host.understanding.prompt import Choice, Form, Meaning, Offer, Opener, Play, Refuse, Tell

KEYS = (
    "table.add_someone",
    "table.remove",
    "table.sit_out",
    "table.back",
    "table.change_places",
    "table.last_round",
    "table.stop_now",
    "table.limit",
    "table.more_minutes",
    "table.no_limit",
)
USUAL_MINUTES = (5, 10, 15, 20, 30, 45, 60)
_UNDONE = {
    Join: "join",
    Leave: "leave",
    SitOut: "sit_out",
    Reseat: "seats",
    Rename: "names",
    Limit: "time",
    LastRound: "last_round",
    NoLimit: "time",
    StopNow: "stop_now",
}


class HouseCompere(Compere[S]):
    """A compere with the house rules. A game overrides the parts that it does in its own way."""

    rules: Rules[S]

    def attempt(self, state: S, *actions: Action) -> Play | Refuse:
        """For actions whose refusals are the names of lines: the game's own, unless they say whose."""
        after = state
        try:
            for action in actions:
                after = self.rules.apply(after, action)
        except Illegal as illegal:
            name = "" if illegal.seat is None else state.players[illegal.seat].called
            return Refuse(
                line(str(illegal) if "." in str(illegal) else self.rules.named(str(illegal)), name=name)
            )
        if taken := taken_name(state, after):
            return Refuse(line("table.name_taken", name=taken), complete=True)
        return Play(*actions)

    def same_players(self) -> Meaning | None:
        names = self.context.last_players
        if len(names) in (allowed := self.rules.players):
            return Play(*given(names))
        unfit = line("table.wrong_count", count=len(names), fewest=min(allowed), most=max(allowed))
        return Refuse(unfit) if names else None

    def seated(self, state: S) -> dict[int, Sequence[str]]:
        return {each: ways_to_name(state.players, each) for each in state.seats}

    def joining(self, state: S, join: Join) -> Meaning:
        return self.attempt(state, join)

    def leaving(self, state: S, who: int) -> Meaning:
        return self.attempt(state, Leave(who))

    def coming_and_going(self, state: S) -> list[Offer]:
        players = self.seated(state)
        last_seats = {each.name: at for at, each in enumerate(state.players)}
        here = {each.name for each in state.present}
        gone = {at: (name,) for name, at in last_seats.items() if name not in here}

        def add(after: int | None, name: str) -> Meaning:
            known = next((each for each, ways in players.items() if words(name) in map(words, ways)), None)
            if known is not None:
                return self.attempt(state, SitOut(known, out=False))
            left = [at for at, ways in gone.items() if ways[0].casefold() == name.casefold()]
            if left:
                return self.joining(state, Join(state.players[left[0]], after, was=left[0]))
            return self.joining(state, Join(seat([name], state.present)[0], after))

        def rename(who: int, name: str) -> Meaning:
            return self.attempt(
                state, Rename(who, seat([name], [state.players[each] for each in players if each != who])[0])
            )

        def back(who: int) -> Meaning:
            return (
                self.attempt(state, SitOut(who, out=False))
                if who in players
                else self.joining(state, Join(state.players[who], was=who))
            )

        colour = free_colour([way for ways in players.values() for way in ways])
        return [
            Form("table.sit_out", {"name": players}, lambda who: self.attempt(state, SitOut(who))),
            Form("table.back", {"name": {**players, **gone}}, back, personal=False),
            Choice(self.phrases("table.add_someone"), add(None, colour)),
            Form(
                "table.add",
                {"whom": {**players, None: self.phrases("table.last_seat")}},
                add,
                {"whom": None},
                free=True,
            ),
            Form("table.remove", {"name": players}, lambda who: self.leaving(state, who)),
            Form("table.rename", {"name": players}, rename, free=True),
        ]

    def people(self, state: S) -> dict[str, Sequence[str]]:
        """Players, teams and their members, by the names that their needs go by."""
        people = {state.name_of(each): ways for each, ways in self.seated(state).items()}
        return people | {name: (name,) for each in state.seats for name in state.members_at(each)}

    def needs_of(self, state: S, name: str) -> Needs:
        """The settings come first: a game that has just begun or been resumed knows less than they do."""
        return stored_needs(self.context.settings, name) or state.house.needs.of(name)

    def setting_needs(self, state: S, name: str, **changes: Any) -> Play | Refuse:
        was = self.needs_of(state, name)
        needs = structs.replace(was, **changes)
        if needs == was:
            return Refuse(line("table.so_already"), complete=True)
        return self.attempt(state, SetNeeds(name, needs, was))

    def cannot_see(self, state: S) -> Form:
        def note(name: str) -> Meaning:
            if self.needs_of(state, name).blind:
                return Tell(line(self.rules.named("for_blind"), name=name))
            return self.setting_needs(state, name, blind=True)

        return Form("table.blind", {"name": self.people(state)}, note)

    def can_see(self, state: S) -> Form:
        sees = partial(self.setting_needs, state, blind=False)
        return Form("table.sees", {"name": self.people(state)}, sees)

    def house_choices(self, state: S) -> list[Offer]:
        phrases, players, seats = self.phrases, self.seated(state), state.seats

        def move(who: int, whom: int) -> Meaning:
            order = [each for each in seats if each != who]
            order.insert(order.index(whom) + 1 if whom != who else seats.index(who), who)
            return self.attempt(state, Reseat(tuple(order)))

        def change_places(who: int, whom: int) -> Meaning:
            return self.attempt(
                state, Reseat(tuple({who: whom, whom: who}.get(each, each) for each in seats))
            )

        def read_order(text: str) -> Meaning | None:
            named = [seat_named(words(name), list(players.values()), spoken=True) for name in names_in(text)]
            order = tuple(seats[at] for at in named if at is not None)
            if sorted(order) == sorted(seats):
                return self.attempt(state, Reseat(order))
            return Refuse(line("table.whole_order"), complete=True) if order else None

        return [
            *self.coming_and_going(state),
            self.cannot_see(state),
            self.can_see(state),
            Opener(phrases("table.order"), read_order),
            Form("table.reseat", {"who": players, "whom": players}, move),
            Form("table.change_places", {"who": players, "whom": players}, change_places),
            *self.ending_choices(state),
        ]

    def ending_choices(self, state: S) -> list[Offer]:
        phrases = self.phrases
        return [
            Choice(phrases("table.stop_now"), self.stopping(state)),
            Choice(phrases("table.last_round"), self.attempt(state, LastRound())),
            Choice(phrases("table.no_limit"), self.attempt(state, NoLimit())),
            Choice(phrases("table.rule_last_round"), Tell(line(self.rules.named("about_last_round")))),
            Choice(phrases("table.time_of_day"), Refuse(line("table.no_time_of_day"), complete=True)),
            timed(phrases("table.finish_in", "table.set_time"), 60, partial(self.limiting, state)),
            timed(phrases("table.more_time"), 60, partial(self.extending, state)),
            Form(
                "table.more_minutes",
                {"count": {each: (str(each),) for each in USUAL_MINUTES}},
                lambda count: self.extending(state, 60 * count),
            ),
            Form(
                "table.limit",
                {"count": {each: phrases("table.minutes", count=str(each)) for each in USUAL_MINUTES}},
                lambda count: self.limiting(state, 60 * count),
            ),
        ]

    def who_is_next(self, state: S, turn: int) -> Choice:
        return Choice(
            self.phrases("table.who_is_next"),
            Tell(line("table.next", name=state.players[state.after(turn)].called)),
        )

    def stopping(self, state: S) -> Meaning:
        return self.attempt(state, StopNow())

    def limiting(self, state: S, seconds: int) -> Meaning:
        return self.attempt(state, Limit(seconds, self.context.spent + seconds))

    def extending(self, state: S, seconds: int) -> Meaning:
        left = max(state.house.limit.until - self.context.spent, 0) if state.house.limit else 0
        return self.limiting(state, 60 * round(left / 60) + seconds)

    def lasting(self, before: S, action: Action, after: S, /) -> Lasting:
        if isinstance(action, AutoRoll):
            return Lasting(settings={"say_roll": not action.on}, settings_if_undone={"say_roll": action.on})
        if isinstance(action, SetNeeds):
            # It may be said before the names are settled, when the position does not know how things were.
            was = storing(self.context.settings, {action.name: action.was})
            return Lasting(settings_if_undone={"levels": was.levels, "needs": was.needs})
        return Lasting()

    def confirm(self, before: S, action: Action, after: S) -> Iterator[Line]:
        players = before.players
        match action:
            case Join(player):
                neighbour = after.players[after.from_seat(len(players))[-1]]
                yield from (
                    line("table.joined", name=player.called, after=neighbour.called),
                    *colours([player], after.present),
                )
            case Leave(who):
                yield line("table.left", name=players[who].called)
            case SitOut(who, out):
                yield line("table.sits_out" if out else "table.is_back", name=players[who].called)
            case Reseat():
                yield line("table.reseated", names=[each.called for each in after.present])
            case Rename(who, player):
                yield line("table.renamed", name=players[who].called, new=player.called)
            case SetNeeds(name, needs) if "blind" in action.changes:
                yield line(self.rules.named("for_blind") if needs.blind else "table.sees", name=name)
            case AutoRoll(on):
                yield line("table.rolls_unasked" if on else "table.waits_for_roll")
            case Limit(seconds):
                yield line(self.rules.named("limited"), time=duration(seconds))
            case LastRound(by_clock):
                if by_clock:
                    yield line("table.limit_up")
                yield line(self.rules.named("closing"))
            case StopNow():
                yield line("table.stopping")
            case NoLimit():
                yield line("table.played_out")


def timed(phrases: Phrases, unit: int, meaning: Callable[[int], Meaning]) -> Opener:
    """A command that ends in a length of time. `unit` is that of a bare number."""
    return Opener(
        phrases, lambda text: None if (seconds := seconds_in(text, unit)) is None else meaning(seconds)
    )


def undid_house_rule(action: Action) -> Line | None:
    return line(f"table.undid_{_UNDONE[type(action)]}") if type(action) in _UNDONE else None
