import numpy as np
import pytest

from tests.support.speech import said
from voice_host.locales.en.normalise import words
from voice_host.ports.hearing import LISTED_CONFIDENCE, Hints
from voice_host.speech.whisper import token_tree
from voice_host.speech.whisper.listed import listed
from voice_host.speech.whisper.sound import Sound

OPTIONS = ("Top Gun", "Tom Hanks", "Saoirse Ronan")


def test_texts_scored_together_score_as_they_do_alone(whisper, monkeypatch):
    def sound():
        return Sound(whisper._network, whisper._vocabulary, said("Tom Hanks"), OPTIONS)

    texts = (*OPTIONS, "Tom", "Top Gun, I think")
    alone = [sound().fit([text])[0].whole for text in texts]
    for most in (1000, 7):
        monkeypatch.setattr(token_tree, "MOST_ASKED", most)
        assert np.allclose([fit.whole for fit in sound().fit(texts)], alone, rtol=0.03, atol=0.3)


@pytest.mark.parametrize(
    "text",
    [
        "Top Hat",
        "Tom",
        "It is not Tom Hanks",
        "Top Gun or Tom Hanks",
        "Could you read the question again",
        "My name is Robert",
        "Who wants another cup of tea",
    ],
)
def test_free_speech_is_not_bent_into_a_hint(text, whisper):
    heard = whisper.transcribe(said(text), Hints(OPTIONS))
    assert words(heard.text) == words(text)


def test_a_hint_spells_a_hard_name(whisper):
    heard = whisper.transcribe(said("I think it's Seersha Ronan"), Hints(OPTIONS))
    assert "Saoirse Ronan" in heard.text and heard.confidence >= LISTED_CONFIDENCE
    assert heard.confidence + sum(each.confidence for each in heard.also) <= 1


@pytest.mark.parametrize(("seconds", "level"), [(0.001, 0.1), (2, 0), (2, 0.1), (31, 0.1)])
def test_silence_and_hiss_of_any_length_are_no_reply(seconds, level, whisper):
    samples = np.random.default_rng(1).normal(0, level, int(16_000 * seconds)).astype(np.float32)
    assert (
        whisper.transcribe(samples, Hints(("yes", "no", "<|endoftext|>", "?"))).confidence < LISTED_CONFIDENCE
    )


def test_every_way_to_name_a_numbered_option_has_one_gist():
    gist = listed(("number 1, The Fly", "number 2, Jaws")).gist
    assert len({gist(text) for text in ("Two", "Number two.", "Um, Jaws", "Number 2, Jaws")}) == 1
    assert len({gist(text) for text in ("Jaws", "Jaws 2", "Not Jaws", "Fly", "Jaws or The Fly")}) == 5
