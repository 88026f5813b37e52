"""The rules of the party game."""

from dataclasses import replace
from typing import Any

from voice_host.engine.actions import (
    DIE,
    Enrol,
    Illegal,
    Members,
    Roll,
    Seat,
    SetTime,
    Teach,
    UseDice,
    require,
    shown,
)
from voice_host.engine.rules import Rules
from voice_host.games.party.rules.house_rules import by_house_rule
from voice_host.games.party.rules.position import (
    CAREER,
    HOURGLASSES,
    LADDER,
    SETTING_UP,
    TEAMS,
    Begin,
    Brief,
    DrawTerm,
    Go,
    Party,
    PartyAction,
    PartyHouseAction,
    Perform,
    Phase,
    PlayOn,
    StandIns,
    Stop,
    SwapTerm,
    Task,
    Team,
)
from voice_host.games.party.rules.turns import next_turn, play_off, start_turn, with_team
from voice_host.quiz.aids import Hint
from voice_host.quiz.cards import RINGS, Answer, AskTable, AskWith, Draw, Judged, Overrule, PickRing, ThrowOut
from voice_host.quiz.records import tallied


def apply(party: Party, action: PartyAction) -> Party:
    match action:
        case UseDice(own) if party.phase is not Phase.OVER:
            party = replace(party, own_dice=own)
        case StandIns(wanted) if party.phase not in (Phase.NAMES, Phase.OVER):
            party = replace(party, stand_ins=frozenset(wanted))
        case SetTime(seconds) if party.phase is not Phase.OVER:
            require(seconds in HOURGLASSES, "bad_time")
            require(seconds != party.seconds, "same_time")
            party = replace(party, seconds=seconds)
        case _ if isinstance(action, PartyHouseAction):
            party = by_house_rule(party, action)
        case _:
            party = _set_up(party, action) if party.phase in SETTING_UP else _play(party, action)
    return _next_choice(party) if party.phase in SETTING_UP[1:] else party


def _set_up(party: Party, action: PartyAction) -> Party:
    match action, party.phase:
        case Enrol(players), Phase.NAMES if len(players) <= max(TEAMS):
            return replace(party, players=players)
        case Seat(), Phase.NAMES if len(party.players) in TEAMS:
            return replace(party, phase=Phase.MEMBERS, teams=(Team(),) * len(party.players))
        case Members(names), Phase.MEMBERS:
            return replace(party, members=(*party.members, names))
        case AskWith(options), _:
            return replace(party, options=options)
        case Teach(wanted), _:
            return replace(party, taught=wanted)
        case Begin(seat), Phase.FIRST_TEAM if seat in party.seats:
            return start_turn(replace(party, starter=seat), seat)
    raise Illegal(f"{type(action).__name__} is not possible in the {party.phase} phase")


def _next_choice(party: Party) -> Party:
    while len(party.members) in set(range(len(party.players))) - set(party.seats):
        party = replace(party, members=(*party.members, ()))
    if len(party.members) < len(party.players):
        return replace(party, phase=Phase.MEMBERS)
    chosen = {
        Phase.ASKING: party.options,
        Phase.DICE: party.own_dice,
        Phase.STAND_INS: party.stand_ins,
        Phase.LESSON: party.taught,
    }
    return replace(party, phase=next((phase for phase in chosen if chosen[phase] is None), Phase.FIRST_TEAM))


def _play(party: Party, action: PartyAction) -> Party:
    match action, party.phase:
        case Roll(value), Phase.ROLL if value in DIE:
            return replace(party, phase=Phase.DRAW, ring=value, rolls=party.rolls + 1)
        case PickRing(ring), Phase.PICK_RING if ring in RINGS:
            return replace(party, phase=Phase.DRAW, ring=ring)
        case Draw() as draw, Phase.DRAW:
            return replace(party, phase=Phase.ANSWER, draw=draw, pile=party.pile.without(draw, party.ring))
        case Hint(), Phase.ANSWER if party.draw:
            final = party.task is Task.FINAL or bool(party.playoff)
            aids, draw = party.aids.with_hint(
                party.turn, party.draw, options=bool(party.options), final=final
            )
            return replace(party, aids=aids, draw=draw)
        case AskTable(), Phase.ANSWER:
            return replace(party, phase=Phase.RULING)
        case (Answer(right), Phase.ANSWER | Phase.RULING) | (
            Perform(right),
            Phase.PERFORMING | Phase.GUESS | Phase.FOUL,
        ):
            return _attempt(party, right)
        case ThrowOut(answered=False), Phase.ANSWER | Phase.RULING:
            return _throw_out(party)
        case ThrowOut(answered=True), _ if party.judged and party.judged.before.draw:
            return _throw_out(_back_to(party, party.judged))
        case Overrule(), _ if party.judged:
            return _overrule(party, party.judged)
        case DrawTerm() as term, Phase.TERM:
            return replace(party, phase=Phase.BRIEFING, term=term, terms=party.terms | {term.id})
        case Brief(), Phase.BRIEFING:
            return replace(party, phase=Phase.BRIEFED)
        case SwapTerm(for_child=True), Phase.BRIEFING | Phase.BRIEFED:
            return replace(party, phase=Phase.TERM, term=None)
        case SwapTerm(), Phase.BRIEFED if not party.swapped:
            return replace(party, phase=Phase.TERM, term=None, swapped=True)
        case (Go(), Phase.BRIEFED) | (PlayOn(), Phase.GUESS | Phase.FOUL):
            return replace(party, phase=Phase.PERFORMING)
        case Stop(foul), Phase.PERFORMING:
            return replace(party, phase=Phase.FOUL if foul else Phase.GUESS)
    raise Illegal(f"{type(action).__name__} is not possible in the {party.phase} phase")


def _attempt(party: Party, success: bool) -> Party:
    was = party.teams[party.turn]
    team = Team(was.space + success, _performances(party) + bool(party.term))
    judged = Judged(replace(party, judged=None), success)
    party = replace(
        party,
        judged=judged,
        tallies=tallied(
            party.tallies, party.turn, success, party.scores, party.scores | {party.turn: team.space}
        ),
    )
    if party.playoff:
        return play_off(party, party.playoff.after(success))
    party = with_team(replace(party, ring=None, draw=None, term=None, swapped=False), party.turn, team)
    if team.space == len(LADDER):
        return replace(party, phase=Phase.OVER)
    return next_turn(party)


def _performances(party: Party) -> int:
    """If the team has changed during a task, the rotation goes on from whoever performed it."""
    count, members = party.teams[party.turn].performances, party.members_at(party.turn)
    if party.term and party.term.performer in members:
        return count + (members.index(party.term.performer) - count) % len(members)
    return count


def _back_to(party: Party, judged: Judged[Party]) -> Party:
    """Cards seen since then stay used, and what the table has chosen since stays chosen."""
    kept = (
        "own_dice",
        "stand_ins",
        "left_out",
        "seconds",
        "pile",
        "terms",
        "house",
        "aids",
        "players",
        "members",
    )
    return replace(judged.before, **{name: getattr(party, name) for name in kept})


def _overrule(party: Party, judged: Judged[Party]) -> Party:
    seat, overruled = judged.before.turn, _attempt(_back_to(party, judged), not judged.right)
    if Phase.OVER in (party.phase, overruled.phase) or party.playoff or overruled.playoff:
        return overruled
    return with_team(
        replace(party, judged=overruled.judged, tallies=overruled.tallies), seat, overruled.teams[seat]
    )


def _throw_out(party: Party) -> Party:
    assert party.draw is not None
    return replace(party, phase=Phase.DRAW, draw=None, pile=party.pile.throwing_out(party.draw.card))


def view(party: Party) -> dict[str, Any]:
    players = shown(party.players, party.members)
    for seat, (player, team) in enumerate(zip(players, party.teams, strict=False)):
        step, task = len(CAREER) + 1, None
        if team.space < len(LADDER):
            step, task = LADDER[team.space][0], party.task_at(team.space)
        stand_ins = [each.value for each in Task if (seat, each) in (party.stand_ins or ())]
        player |= {
            "tasks_done": team.space,
            "step": step,
            "task": task and task.value,
            "stand_ins": stand_ins,
        }
    playing = None if party.phase in SETTING_UP else party.players[party.turn].name
    winners = [party.players[seat].name for seat in party.winners]
    in_use = {
        "winners": winners,
        "performer": party.term and party.performer(party.turn),
        "ladder": party.left_out and [party.task_at(space).value for space in range(len(LADDER))],
        "spared": list(party.spared),
        "playoff": party.playoff and [party.players[seat].name for seat in party.playoff.tied],
    }
    return {
        "game": "party",
        "phase": party.phase.value,
        "options": party.options,
        "own_dice": party.own_dice,
        "time_limit": party.seconds,
        **party.shown(players, host_rolls=not party.own_dice),
        "turn": playing,
        "ring": party.ring,
        "question": party.draw.card.id if party.draw else None,
        "swapped": party.swapped,
        "winner": winners[0] if len(winners) == 1 else None,
        **party.aids.shown(party),
        **{name: value for name, value in in_use.items() if value},
    }


RULES = Rules("party", TEAMS, Party(), PartyAction, apply, view, SETTING_UP)
