"""Whose turn comes next in the party game, and when a last round ends it."""

from dataclasses import replace

from voice_host.games.party.rules.position import Party, Phase, Task, Team
from voice_host.quiz.records import Playoff, playoff_of


def start_turn(party: Party, seat: int) -> Party:
    party = replace(party, turn=seat, ring=None, draw=None, term=None, swapped=False)
    return replace(
        party, phase={Task.QUESTION: Phase.ROLL, Task.FINAL: Phase.PICK_RING}.get(party.task, Phase.TERM)
    )


def with_team(party: Party, seat: int, team: Team) -> Party:
    return replace(party, teams=(*party.teams[:seat], team, *party.teams[seat + 1 :]))


def next_turn(party: Party) -> Party:
    if party.house.closing and party.ends_round(party.turn, party.starter):
        return play_off(party, playoff_of(party.scores))
    return start_turn(party, party.after(party.turn))


def play_off(party: Party, playoff: Playoff) -> Party:
    party = replace(party, playoff=playoff, ring=None, draw=None, term=None)
    return replace(party, phase=Phase.OVER) if playoff.settled else start_turn(party, playoff.turn)
