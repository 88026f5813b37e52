from tests.support.process import complaint, run
from tests.support.simulated_table import SimulatedTable
from voice_host.audio.capture import Capture
from voice_host.locales.en.quantities import Amount, terms
from voice_host.ports.hearing import Expectation


def test_say_prints_the_spoken_form_even_of_a_text_that_opens_with_a_minus():
    assert run("say", "--text", "-7th").stdout == "minus seventh\n"


def test_say_refuses_an_empty_text():
    assert "nothing to say" in complaint(run("say", "--text", " "))


def test_say_speaks_the_whole_text_aloud(whisper):
    with SimulatedTable("say", "Who stole £500 from the bank?") as table:
        assert (table.finish(), table.output) == (0, "")
    samples = table.played()
    heard = " ".join(each.text for each in Capture(whisper).recording(samples, Expectation()))
    assert Amount(500, "pound") in terms(heard) and terms(heard)[-1] == "bank"
