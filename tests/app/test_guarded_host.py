from itertools import count
from random import Random

import pytest

from tests.support import party as parties
from tests.support.party import Party, at_briefing, film
from tests.support.random_play import saved
from tests.support.saves import replay
from voice_host.app.guarded_host import RETRY_CLOCK_SECONDS, GuardedHost
from voice_host.dialogue import timekeeping
from voice_host.dialogue.session import Session
from voice_host.dialogue.turn_taking import Host


@pytest.fixture(autouse=True)
def guarded(monkeypatch):
    monkeypatch.setattr(parties, "Host", lambda session: GuardedHost(Host(session)))


def broken(*_, **__):
    raise RuntimeError


@pytest.mark.parametrize("game", ["film", "party", "zombie"])
def test_wherever_an_input_fails_it_is_taken_back_whole(game, monkeypatch):
    party, random, faults = Party(game, ("Ann", "Ben", "Cy")), Random(1), 0
    for _ in range(60):
        before = party.state, party.match.state, len(party.match.steps), party.host.session.history
        stored, calls, fails_at = len(party.stores), count(), random.randrange(8)
        method = random.choice(["say", "words", "understanding"])

        def failing(*arguments, real=getattr(Session, method), calls=calls, fails_at=fails_at):  # noqa: B008
            return (broken if next(calls) == fails_at else real)(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(Session, method, failing)
            reply = random.choice([*party.prompt["replies"] * 4, "undo"])
            said = party.say(reply)
        if "went wrong" in said:
            faults += 1
            assert (party.state, party.match.state, len(party.match.steps)) == before[:3]
            assert party.host.session.history == before[3] and len(party.stores) == stored
    assert faults > 10 and len(party.match.steps) > 5
    assert replay(saved(party)).match.state == party.match.state


def test_the_last_prompt_stands_when_no_new_one_can_be_made(monkeypatch):
    party = film().until("answer")
    prompt = party.prompt
    with monkeypatch.context() as patch:
        patch.setattr(Session, "understanding", broken)
        assert "The game is where it was" in party.say(party.card.answer)
        assert "say undo" in party.say(party.card.answer)
        assert party.last("heard")["text"] == party.card.answer
        assert party.prompt == prompt and not any(event.name == "verdict" for event in party.events)
    party.say(party.card.answer)
    assert party.last("verdict")["verdict"] == "right"


def test_a_failing_clock_is_mentioned_once_and_time_still_runs_out(monkeypatch):
    party = at_briefing().until(lambda party: party.state["phase"] == "performing")
    with monkeypatch.context() as patch:
        patch.setattr(timekeeping, "tick", broken)
        (said,) = party.wait(200).values()
        assert "went wrong" in said and party.kind != "time_up"
    party.wait(RETRY_CLOCK_SECONDS)
    assert party.kind == "time_up"


def test_the_end_of_input_ends_the_evening_even_if_the_goodbye_fails(monkeypatch):
    party = film()
    monkeypatch.setattr(Session, "say", broken)
    assert party.host.leave(0).ends
