"""The real library, with a model whose words are notes. scripts/check-vosk uses one that knows speech."""

import pytest

from tests.support import tone_model
from tests.support.tone_model import sung
from voice_host.errors import UserError
from voice_host.ports.hearing import Hints
from voice_host.speech.vosk.recogniser import Vosk


@pytest.fixture(scope="module")
def vosk(tmp_path_factory):
    return Vosk(tone_model.write(tmp_path_factory.mktemp("vosk")))


def hear(vosk, notes, hints):
    recognition = vosk.begin(hints)
    recognition.feed(sung(*notes.split()))
    return recognition.finish()


def test_each_prompt_has_its_own_grammar(vosk):
    for word in ("yes", "no"):
        heard = hear(vosk, word, Hints(phrases=("yes", "no")))
        assert heard.text == word and heard.confidence > 0.9
    assert "yes" not in hear(vosk, "yes", Hints(phrases=("Tom Hanks",))).text


def test_free_speech_needs_no_grammar(vosk):
    assert hear(vosk, "star tom no", Hints(free=True)).text == "star tom no"


def test_speech_that_the_grammar_has_no_words_for_is_nothing_to_act_on(vosk):
    assert 0 < hear(vosk, "[unk]", Hints(phrases=("yes", "no"))).confidence < 0.25


def test_a_reply_with_an_unknown_part_is_doubted(vosk):
    heard = hear(vosk, "[unk] yes", Hints(phrases=("yes", "no")))
    assert heard.text == "yes" and heard.confidence < 0.3


@pytest.mark.parametrize(("written", "notes"), [("Thom Hanks", "tom hanks"), ("Stargate", "star gate")])
def test_a_word_outside_the_lexicon_gets_a_sound_alike_and_comes_back_as_itself(vosk, written, notes):
    hints = Hints(phrases=(written, "no"))
    assert notes in vosk.grammar(hints).phrases
    assert hear(vosk, notes, hints).text == written.lower()


def test_a_phrase_with_a_hopeless_word_is_left_out_whole(vosk):
    assert vosk.grammar(Hints(phrases=("Tom qqqxqqq", "no"))).phrases == ("no", "[unk]")


def test_a_glance_gives_the_words_so_far_and_a_new_grammar_then_does_not_abort(vosk):
    recognition = vosk.begin(Hints(phrases=("Tom Hanks",)))
    recognition.feed(sung("tom"))
    assert recognition.glance().text == "tom"
    assert hear(vosk, "no", Hints(phrases=("yes", "no"))).text == "no"


def test_a_folder_without_a_model_is_explained(tmp_path):
    with pytest.raises(UserError, match="no Vosk model"):
        Vosk(tmp_path)


@pytest.mark.parametrize("name", ["am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst"])
@pytest.mark.parametrize("kept", [0, 0.5], ids=["empty", "cut"])
def test_a_damaged_model_of_the_users_own_is_explained(tmp_path, name, kept):
    path = tone_model.write(tmp_path) / name
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(UserError, match="no Vosk model"):
        Vosk(tmp_path)
