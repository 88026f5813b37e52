import numpy as np

from tests.support.process import complaint, run
from voice_host.audio.capture import Capture
from voice_host.locales.en.quantities import Amount, terms
from voice_host.ports.hearing import Expectation


def test_say_prints_the_spoken_form_even_of_a_text_that_opens_with_a_minus():
    assert run("say", "--text", "-7th").stdout == "minus seventh\n"


def test_say_refuses_an_empty_text():
    assert "nothing to say" in complaint(run("say", "--text", " "))


def test_say_speaks_the_whole_text_aloud(room, whisper, tmp_path):
    with room.recording("speaker", tmp_path / "speaker.raw") as recorded:
        result = run("say", "Who stole £500 from the bank?", env=room.env)
        room.play(np.zeros(8_000))  # The recorder lags behind the speaker.
        samples = recorded()
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    heard = " ".join(each.text for each in Capture(whisper).recording(samples, Expectation()))
    assert Amount(500, "pound") in terms(heard) and terms(heard)[-1] == "bank"
