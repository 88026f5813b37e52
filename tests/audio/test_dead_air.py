"""A slow answer is announced by a short sound."""

import pytest

from tests.support.simulated_table import SimulatedTable
from tests.support.simulated_time import SimulatedScheduler
from tests.support.speech import hurry
from voice_host.audio.chimes import chime
from voice_host.audio.dead_air import PATIENCE_SECONDS, SLOW_SECONDS, DeadAir
from voice_host.ports.effects import Chime


@pytest.mark.parametrize(
    ("recognising", "rendering", "sounds"), [(2, 0, 1), (0, 2, 1), (2, 2, 1), (0.1, 0.1, 0)]
)
def test_a_slow_answer_is_announced_once_before_it_is_ready(recognising, rendering, sounds, home):
    hurry(home)
    with SimulatedTable("play", "film", "--players", "Ann,Ben", "--seed", 1, echo=None) as table:
        table.next()
        table.pace.recognising, table.pace.rendering = recognising, rendering
        asked = table.seat("Ann").says("What can I say")
        answered = table.next("say")["t"]
    meanwhile = table.played(since=asked, until=answered)
    assert len(meanwhile) == pytest.approx(sounds * len(chime(Chime.HEARD, 16_000)), abs=320)


def test_where_recognising_was_slow_the_sound_comes_at_once_and_otherwise_not_at_all():
    scheduler, sounds = SimulatedScheduler(), []
    air = DeadAir(lambda: sounds.append(scheduler.now()), scheduler)

    def sounds_in_a_reply(seconds):
        """How long after its start each came."""
        sounds.clear()
        air.new_reply()
        started = scheduler.now()
        with air.recognising():
            scheduler.sleep(seconds)
        scheduler.sleep(5)
        return [round(each - started, 3) for each in sounds]

    assert sounds_in_a_reply(0.1) == sounds_in_a_reply(0.1) == []
    assert sounds_in_a_reply(3 * SLOW_SECONDS) == [PATIENCE_SECONDS]
    assert sounds_in_a_reply(0.1) == [0]
