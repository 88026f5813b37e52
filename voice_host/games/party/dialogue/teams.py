"""Who performs, who gets stand-ins, and corrections on the ladder."""

from collections.abc import Iterator
from functools import partial

from voice_host.dialogue.clock import duration
from voice_host.dialogue.house_rules import HouseCompere
from voice_host.engine.actions import Action, SetTime
from voice_host.games.party.dialogue.careers import standing, team
from voice_host.games.party.rules.position import (
    SEEN,
    DropOut,
    LeaveOut,
    Party,
    Performer,
    Phase,
    Shift,
    Spare,
    StandIns,
    Task,
    Unspare,
)
from voice_host.language.names import people
from voice_host.ports.lines import Line, line
from voice_host.quiz.aids import Regroup
from voice_host.quiz.members import Who, everybody
from voice_host.understanding.prompt import Choice, Form, Meaning, Offer, Play, Refuse, Tell


def stand_ins_for(compere: HouseCompere[Party], party: Party, *those: Who) -> Meaning:
    teams = {(who, task) for who in those if isinstance(who, int) for task in SEEN}
    people = tuple(who for who in those if isinstance(who, str) and who not in party.spared)
    wanted = teams.union(party.stand_ins or ())
    actions: list[Action] = [Spare(people, too=True)] if people else []
    if teams and frozenset(wanted) != party.stand_ins:
        actions.append(StandIns(tuple(sorted(wanted))))
    return compere.attempt(party, *actions) if actions else Refuse(line("party.same_stand_ins"))


def _blind(compere: HouseCompere[Party], party: Party, name: str) -> tuple[Action, ...]:
    noted = compere.setting_needs(party, name, blind=True)
    return noted.actions if isinstance(noted, Play) else ()


def blind_with_stand_ins(compere: HouseCompere[Party], party: Party, name: str) -> Meaning:
    return compere.attempt(party, *_blind(compere, party, name), Spare((name,), too=True))


def _cannot_watch(compere: HouseCompere[Party], party: Party, name: str) -> Meaning:
    """ "He can mime, but he cannot see anybody else's"."""
    actions = [*_blind(compere, party, name)]
    if name in party.spared:
        actions.append(Unspare(name))
    if party.phase is Phase.STAND_INS:
        actions.append(StandIns(()))
    return compere.attempt(party, *actions) if actions else Refuse(line("party.same_stand_ins"))


def _no_stand_ins_for(compere: HouseCompere[Party], party: Party, who: Who) -> Meaning:
    if isinstance(who, str):
        return compere.attempt(party, Unspare(who))
    others = tuple(sorted(each for each in party.stand_ins or () if each[0] != who))
    actions: list[Action] = [Unspare(name) for name in party.names_at(who) if name in party.spared]
    if len(others) < len(party.stand_ins or ()):
        actions.append(StandIns(others))
    return compere.attempt(party, *actions) if actions else Refuse(line("party.same_stand_ins"))


def choices(compere: HouseCompere[Party], party: Party) -> list[Offer]:
    phrases, teams = compere.phrases, {each: people(party)[each] for each in party.seats}
    mine = party.members_at(party.turn)
    now = party.performer(party.turn) if party.teams else None
    counts = {count: (str(count),) for count in range(1, 5)}

    def shift(way: int, seat: int, count: int) -> Meaning:
        return compere.attempt(party, Shift(seat, way * count))

    def leave_out(*tasks: Task) -> Meaning:
        # It is also a reply to "would anyone rather not mime or draw?".
        settled = [StandIns(())] if party.phase is Phase.STAND_INS and Task.DRAW in tasks else []
        return compere.attempt(party, LeaveOut(tuple(sorted(set(tasks)))), *settled)

    return [
        Choice(phrases("party.no_trivia"), leave_out(*party.left_out, Task.QUESTION)),
        Choice(phrases("party.no_drawing"), leave_out(*party.left_out, Task.DRAW)),
        Choice(phrases("party.all_tasks"), leave_out()),
        Form("party.cannot_watch", {"name": compere.people(party)}, partial(_cannot_watch, compere, party)),
        Form(
            "party.no_stand_ins_for",
            {"name": everybody(compere, party)},
            partial(_no_stand_ins_for, compere, party),
            personal=False,
        ),
        Form(
            "party.stand_ins",
            {"name": everybody(compere, party)},
            lambda who: stand_ins_for(compere, party, who),
            personal=False,
        ),
        Form(
            "party.performer",
            {"name": {at: (name,) for at, name in enumerate(mine)}},
            lambda at: compere.attempt(party, Performer(at)),
        ),
        Choice(
            phrases("party.next_performer"),
            compere.attempt(party, Performer(mine.index(now) + 1 if now in mine else 0))
            if mine
            else Tell(line("party.any_performer")),
        ),
        *(
            Form(name, {"name": teams, "count": counts}, partial(shift, way), {"count": 1})
            for name, way in (("party.move_on", 1), ("party.move_back", -1))
        ),
    ]


def _freed(before: Party, after: Party) -> list[str]:
    """The teams that have given up their stand-ins for miming, while others keep theirs."""
    gone = set(before.stand_ins or ()) - set(after.stand_ins or ())
    return [team(after, seat) for seat, task in sorted(gone) if task is Task.MIME and after.stand_ins]


def confirm(before: Party, action: Action, after: Party) -> Iterator[Line]:
    match action:
        case Regroup() if lone := [team(after, at) for at in after.seats if len(after.members_at(at)) == 1]:
            yield line("party.lone_member", name=lone[0])
        case DropOut(seat):
            yield line("party.dropped_out", name=team(before, seat))
        case LeaveOut(()):
            yield line("party.all_tasks")
        case LeaveOut(tasks):
            yield from (line(f"party.without_{task}") for task in tasks if task not in before.left_out)
        case Unspare(name):
            yield line("party.stand_ins_off_for", names=name)
        case StandIns() if freed := _freed(before, after):
            yield line("party.stand_ins_off_for", names=freed)
        case SetTime(seconds):
            yield line("party.hourglass_set", time=duration(seconds))
        case Spare(names) if names:
            yield line("party.stand_ins_for", names=after.spared)
            yield line("party.may_mime", name=names[0])
        case Spare(()) if not after.stand_ins and before.members == after.members:
            yield line("party.stand_ins_off")
        case StandIns(wanted) if set(wanted) < set(before.stand_ins or ()) and (wanted or before.spared):
            yield line("party.drawing_again")
        case StandIns(()) if before.stand_ins:
            yield line("party.stand_ins_off")
        case StandIns(wanted) if new := set(wanted).difference(before.stand_ins or ()):
            kinds = {task for _, task in new}
            key = (
                "stand_ins_for"
                if len(kinds) > 1
                else "no_drawing_for"
                if Task.DRAW in kinds
                else "no_miming_for"
            )
            yield line(
                f"party.{key}", names=[team(after, each) for each in sorted({each for each, _ in new})]
            )
        case Shift(each):
            yield line("party.corrected", now=standing(after, each))
