"""Manners and faults of the speech loop, at the simulated table."""

import numpy as np
import pytest

from tests.support.process import run
from tests.support.simulated_card import Echo
from tests.support.simulated_table import SimulatedTable
from tests.support.speech import hurry

FILM = "play", "film", "--players", "Ann,Ben", "--seed", 1


@pytest.mark.parametrize(("delay", "rate"), [(0.03, 48_000), (0.6, 44_100)])
def test_the_host_never_takes_its_own_voice_or_noise_for_a_reply(delay, rate):
    with SimulatedTable(*FILM, echo=Echo(delay), rate=rate) as table:
        assert table.next()["replies"][:2] == ["options", "outright"]
        assert "outright?" in table.named("say")[-1]["text"]
        table.sounds(np.random.default_rng(1).normal(0, 0.1, 32_000))
        table.wait(4)
        assert not table.named("heard")
        assert table.seat("Ann").replies("read the options")["kind"] == "dice"


def test_stop_talking_cuts_the_host_short_and_ctrl_c_saves():
    run(*FILM, "--text", typed="options\nyou roll\n")
    with SimulatedTable("resume") as table:
        ann = table.seat("Ann")
        table.next()
        table.pace.rendering = 0.5  # Or the whole lesson would be synthesised before anyone could stop it.
        assert ann.is_heard("Teach us")
        assert "The board" in table.next("say")["text"]
        assert ann.is_heard("Computer, stop talking")
        state = table.next()["state"]
        assert not any("choose a corner" in event["text"] for event in table.named("say"))
        assert (table.ctrl_c(), table.output) == (0, "")
    with SimulatedTable("resume") as table:
        assert table.next()["state"] == state


def test_a_sound_card_that_vanishes_and_returns_keeps_the_game(home):
    hurry(home)
    with SimulatedTable(*FILM) as table:
        state = table.next()["state"]
        table.card.unplug()
        assert table.next(seconds=4) is None
        table.card.plug_in()
        assert table.next()["state"] == state
        assert table.seat("Ann").replies("read the options")["kind"] == "dice"
