"""Manners and faults of the speech loop, with the real command on a virtual sound card."""

import signal
from pathlib import Path

import numpy as np
import pytest

from tests.support import tone_model
from tests.support.process import Running, complaint, run
from tests.support.room import VirtualRoom
from tests.support.speech import hurry, reply, said


@pytest.mark.parametrize(("echo_ms", "rate"), [(30, 48_000), (600, 44_100)])
def test_the_host_never_takes_its_own_voice_or_noise_for_a_reply(echo_ms, rate, tmp_path):
    with (
        VirtualRoom(echo_ms, rate) as room,
        Running(tmp_path, "play", "film", "--players", "Ann,Ben", env=room.env) as host,
    ):
        assert host.next()["replies"][:2] == ["options", "outright"]
        assert "outright?" in host.named("say")[-1]["text"]
        room.play(np.random.default_rng(1).normal(0, 0.1, 32_000))
        assert host.next("heard", seconds=2) is None
        assert reply(host, room, "read the options")["kind"] == "dice"


def test_stop_talking_cuts_the_host_short_and_ctrl_c_saves(room, tmp_path):
    run("play", "film", "--text", "--players", "Ann,Ben", typed="options\nyou roll\n")
    with Running(tmp_path, "resume", env=room.env) as host:
        host.next()
        stop = np.pad(said("Computer, stop talking"), (16_000, 0))  # Made first, while the host can wait.
        reply(host, room, "Teach us", wait=False)
        assert "The board" in host.next("say")["text"]
        prompts = len(host.named("prompt"))
        while len(host.named("prompt")) == prompts:
            room.play(stop)
            host.next(seconds=1)
        state = host.named("prompt")[-1]["state"]
        assert not any("choose a corner" in event["text"] for event in host.named("say"))
        host.process.send_signal(signal.SIGINT)
        assert (host.process.wait(60), host.output) == (0, "")
    with Running(tmp_path, "resume", "--text") as host:
        assert host.next()["state"] == state


def test_a_sound_card_that_vanishes_and_returns_keeps_the_game(room, home, tmp_path):
    hurry(home)
    with Running(tmp_path, "play", "film", "--players", "Ann,Ben", env=room.env) as host:
        state = host.next()["state"]
        room.unplug()
        assert host.next(seconds=4) is None
        room.plug_in()
        assert host.next()["state"] == state
        assert reply(host, room, "read the options")["kind"] == "dice"


def test_the_light_set_up_loads_neither_whisper_nor_piper(room, home, tmp_path):
    hurry(home)
    light = "--recogniser", "vosk", "--voice", "pyttsx3", "--vosk-model", tone_model.write(tmp_path / "vosk")
    with Running(
        tmp_path,
        "play",
        "film",
        "--players",
        "Ann",
        *light,
        env=room.env | {"VOICE_HOST_MODELS": str(tmp_path / "none")},
    ) as host:
        assert host.next()["kind"] == "asking"
        room.play(said("Options"))
        host.next(seconds=3)
        loaded = Path(f"/proc/{host.process.pid}/maps").read_text()
    assert "libvosk" in loaded
    assert not any(name in loaded for name in ("/whisper-", "/piper/"))
    assert not (tmp_path / "none").exists()


@pytest.mark.skipif(Path("/dev/snd").exists(), reason="this machine has a sound card")
def test_no_microphone_gets_one_sentence(tmp_path):
    assert "cannot find a microphone" in complaint(run(env={"PULSE_SERVER": f"unix:{tmp_path}/none"}))
