"""What the other spoken tests rest on."""

import numpy as np

from tests.support import acoustics
from tests.support.simulated_card import Air, Echo
from tests.support.simulated_table import SimulatedTable
from tests.support.speech import HIGH_VOICE, hurry
from voice_host.ports.frontend import Command


def lively_start(home, monkeypatch):
    monkeypatch.setenv("VOICE_HOST_HOME", str(home))
    hurry(home)
    rng = np.random.default_rng(1)
    seats = [acoustics.across_the_table(np.ones(1, np.float32), rng) for _ in range(3)]
    echo = Echo(delay=0.1, gain=0.3, response=seats[0])
    with SimulatedTable("play", "film", "--players", "Ann,Ben", echo=echo, rate=16_000) as table:
        ann, ben = table.seat("Ann", HIGH_VOICE, response=seats[1]), table.seat("Ben", response=seats[2])
        ben.gain = 0.1
        table.background(rng.normal(0, 0.002, 16_000))
        table.next()
        ben.says("Pass the crisps", after=0.2)
        assert ann.replies("Read the options")["kind"] == "dice"
        table.types("own dice", after=1)
        table.presses(Command.REPEAT, after=1.5)
        table.until(lambda: len(table.named("heard")) == 3)
    return table


def test_a_lively_table_gives_the_same_events_and_the_same_sound_every_time(tmp_path, monkeypatch):
    first, second = (lively_start(tmp_path / name, monkeypatch) for name in ("first", "second"))
    assert first.events == second.events and np.array_equal(first.played(), second.played())


def test_sounds_and_the_echo_reach_the_microphone_when_they_should():
    air = Air(16_000, Echo(delay=0.05, gain=0.5, response=np.array([1, 0, 0.5], np.float32)), hiss=0, seed=1)
    air.add([0.25], at=0.01)
    air.add([0.5], at=0.01)
    air.sound_from_speaker(np.ones(1, np.float32))
    heard = np.concatenate([air.next_block(320) for _ in range(10)]).round(3)
    assert {int(at): heard[at] for at in np.flatnonzero(heard)} == {160: 0.75, 2400: 0.5, 2402: 0.25}
