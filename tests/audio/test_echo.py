import numpy as np
import pytest

from tests.support.speech import said
from voice_host.audio.echo.canceller import Echo
from voice_host.audio.echo.own_voice import LEAST_NEW_DB, new_db

HOST = "The board is a loop of questions in six subjects, and you need one token from each of them"


def through(echo, played, captured):
    for at in range(0, len(played) - 320, 320):
        echo.played(played[at : at + 320])
        echo.captured(captured[at : at + 320])


@pytest.mark.parametrize("delay", [800, 12_000])
def test_the_delay_of_the_echo_is_measured_and_the_echo_taken_out(delay):
    played, echo = said(HOST), Echo()
    player = np.pad(said("Stop talking"), (32_000, len(played)))[: len(played)]
    returned = np.pad(played, (delay, 0))[: len(played)]
    through(echo, played, returned + player)
    assert echo.seconds_to_return(at_least=9) == pytest.approx(delay / 16_000, abs=0.01)
    stretch = slice(30_000, 50_000)
    left = echo.without_echo(30_000, 20_000) - player[stretch]
    assert left.std() < returned[stretch].std() / 4


def test_the_echo_is_taken_out_just_after_its_delay_has_jumped():
    played, echo = said(HOST), Echo()
    player = np.pad(said("Stop"), (56_000, len(played)))[: len(played)]
    returned = np.concatenate(
        [np.pad(played, (2200, 0))[:48_000], np.pad(played, (1600, 0))[48_000 : len(played)]]
    )
    through(echo, played[:72_000], returned + player)
    stretch = slice(56_000, 70_000)
    left = echo.without_echo(56_000, 14_000) - player[stretch]
    assert left.std() < returned[stretch].std() / 4


@pytest.mark.parametrize("jump", [300, 2500])
@pytest.mark.parametrize("sound", ["nothing", "hiss", "player"])
def test_only_a_player_is_new_sound_when_the_delay_has_jumped(jump, sound):
    played, echo = said(HOST), Echo()
    returned = np.concatenate([np.pad(played, (2000, 0))[:54_000], np.pad(played, (2000 + jump, 0))[54_000:]])
    if sound == "hiss":
        returned[58_000:70_000] += np.random.default_rng(1).normal(0, 0.1, 12_000)
    elif sound == "player":
        returned[56_000 : 56_000 + len(said("Stop"))] += said("Stop")
    through(echo, played[:72_000], returned)
    stretch = 50_000, 20_000
    captured, echoes_at = echo.with_echo(*stretch)
    new = new_db(captured, echo.without_echo(*stretch), echo.source(*stretch), echoes_at)
    assert (new > LEAST_NEW_DB) == (sound == "player"), new


def test_a_late_callback_does_not_move_the_delay():
    played, echo = said(HOST), Echo()
    returned = np.pad(played, (2000, 0))
    for at in range(0, len(played) - 640, 640):
        echo.captured(returned[at : at + 640])
        echo.played(played[at : at + 640])
    echo.seconds_to_return(at_least=9)
    assert echo.delay == 2000


def test_with_no_echo_the_drivers_latency_stands():
    played, echo = said(HOST), Echo()
    through(echo, played, np.random.default_rng(1).normal(0, 0.01, len(played)).astype(np.float32))
    assert echo.seconds_to_return(at_least=0.2) == 0.2
