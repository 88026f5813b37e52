"""A small seeded share of `scripts/bench accuracy`, and the listener in rooms with echo."""

import copy
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.support import acoustics
from tests.support.content import BANK, CARDS, CONTENT
from tests.support.echo_room import EchoRoom
from tests.support.engines import piper
from tests.support.party import film, zombie
from tests.support.speech import said
from voice_host.audio.capture import Capture
from voice_host.audio.echo import over_echo
from voice_host.audio.playback import Playback
from voice_host.audio.speech_finder import FRAME, SpeechFinder
from voice_host.cli.evaluate import Evaluator
from voice_host.errors import UserError
from voice_host.models import speed
from voice_host.ports.effects import Chime, Say
from voice_host.ports.frontend import Fault
from voice_host.ports.hearing import UNLISTED_CONFIDENCE, Expectation, Hints
from voice_host.ports.settings import Settings
from voice_host.quiz.cards import Card

HANKS = Card("", 1, "Who plays Forrest Gump?", "Tom Hanks", wrong=("Kevin Costner", "Brad Pitt"))


@pytest.fixture
def checks(whisper):
    return Evaluator(CONTENT, Settings(), lambda: whisper)


def test_answers_across_the_table_are_judged_and_babble_is_not(checks):
    rng = np.random.default_rng(1)
    cards = [card for card in BANK if card.wrong][::150]
    talk = np.concatenate([said(card.question, card.say) for card in cards[:3]])

    def verdict(card, text):
        wet = acoustics.across_the_table(said(text, card.say), rng)
        return checks.answer(
            card, acoustics.in_noise(wet, acoustics.babble(talk, len(wet) + 16_000, rng), 25)
        )["verdict"]

    right = [verdict(card, card.answer) for card in cards]
    assert right.count("right") >= len(cards) - 1
    assert "wrong" not in right
    assert "right" not in [verdict(card, card.wrong[0]) for card in cards[:6]]
    for card in cards[:4]:
        assert checks.answer(card, acoustics.babble(talk, 40_000, rng) / 10)["verdict"] == "unsure"


def test_a_slow_speaker_is_not_cut_off(checks, whisper):
    first, last = (acoustics.trimmed(said(word)) for word in ("Tom", "Hanks"))
    samples = np.concatenate([first, np.zeros(19_000, np.float32), last])
    asking = checks.asking(HANKS)
    (heard,) = Capture(whisper, asking.pause).recording(samples, asking.invited())
    assert "Hanks" in heard.text


def test_finding_speech_starts_no_threads():
    finder, frame = SpeechFinder(), np.random.default_rng(1).normal(0, 0.1, FRAME).astype(np.float32)

    def started():
        before = set(Path("/proc/self/task").iterdir())
        finder.is_speech(frame, under_way=False)
        return set(Path("/proc/self/task").iterdir()) - before

    with ThreadPoolExecutor(1) as listener:
        assert listener.submit(started).result(timeout=60) == set()


def at_options():
    return film(typed=False).until(lambda party: "Number two" in party.said)


def test_an_answer_is_taken_over_the_options_but_the_hosts_own_are_not(whisper):
    party, room = at_options(), EchoRoom("speakerphone", whisper, piper())
    assert not any(map(party.host.notices, room.perform(party.response)))
    assert any(map(party.host.notices, room.perform(party.response, said("Number one"), "Number two")))


@pytest.mark.parametrize("kind", ["loud", "loud across the table"])
def test_the_host_reading_out_the_right_answer_loudly_does_not_answer_itself(kind, whisper, checks):
    party, voice = at_options(), piper()
    card = CARDS[party.response.afterwards[-1].fields["question"]]
    answer = Say(f"{card.answer}.", card.say)
    alone = np.concatenate([*Playback(voice).sounds(answer, Settings(), 16_000)])
    assert checks.answer(card, alone)["verdict"] == "right"  # From a player it would count.
    response = replace(
        party.response, script=[answer, *party.response.script[-4:-1], answer, Chime.LISTENING]
    )
    assert not EchoRoom(kind, whisper, voice).perform(response)


def test_an_echo_whose_delay_jumps_is_no_interruption_but_a_player_still_is(whisper):
    party, room = at_options(), EchoRoom("loud", whisper, piper(), busy=True)
    for _ in range(3):
        assert not room.perform(party.response)
    heard = room.perform(party.response, said("Stop talking"), "Number two")
    assert any(map(party.host.notices, heard))


def test_a_second_try_is_heard_with_the_first_but_only_at_the_same_prompt(checks, whisper):
    rng, capture = np.random.default_rng(4), Capture(whisper)
    talk = np.concatenate([said(card.question, card.say) for card in BANK[:3]])
    expected = checks.asking(HANKS).invited()

    def heard(samples, expected=expected, again=False):
        return [*capture.recording(samples, expected, again=again)]

    for decibels in np.arange(8, -4, -0.5):
        wet = acoustics.across_the_table(said("Kevin Costner"), rng)
        noisy = acoustics.in_noise(wet, acoustics.babble(talk, len(wet) + 16_000, rng), decibels)
        first, *more = heard(noisy) or [None]
        if (
            first
            and not more
            and first.text.startswith("Kevin Costner")
            and 0.4 < first.confidence < UNLISTED_CONFIDENCE
        ):
            break
    (second,) = heard(noisy, again=True)
    assert second.text == first.text and second.confidence > first.confidence
    assert heard(noisy) == [first]
    assert heard(said("Brad Pitt"), again=True)[0].text.startswith("Brad Pitt")
    heard(noisy)
    heard(np.zeros(9, np.float32), again=True)
    heard(said("Yes"), Expectation(Hints(("yes", "no"))), again=True)
    assert heard(noisy, again=True) == [first]


@pytest.mark.parametrize("kind", ["speakerphone", "loud"])
def test_a_command_is_heard_through_the_beep_that_answers_the_wake_word(kind, whisper):
    party, room = zombie(typed=False), EchoRoom(kind, whisper, None)
    party.speak("Computer", invited=False)
    assert not any(map(party.host.notices, room.beep(party.response, np.zeros(1))))
    (heard,) = room.beep(party.response, said("whose turn is it"))
    assert "Ann's turn" in party.take(party.host.hear(heard))


def test_a_reply_is_not_heard_again_once_the_host_speaks(whisper):
    party, room = at_options(), EchoRoom("loopback", whisper, piper())
    room.perform(party.response)
    for _ in range(3):
        room.reply(acoustics.trimmed(said("Undo")))
        assert not any("undo" in each.transcript.text.lower() for each in room.perform(party.response))


def test_with_too_strong_an_echo_the_host_takes_turns_for_a_while(whisper, monkeypatch):
    party, room = at_options(), EchoRoom("overdriven", whisper, piper())
    for _ in range(3):
        assert not any(map(party.host.notices, room.perform(party.response)))
        if room._listener._over_echo.too_strong:
            break
    assert [post.line.name for post in room.posts if isinstance(post, Fault)] == ["session.taking_turns"]
    room.move_to("speakerphone")
    interruption = party.response, said("Number one"), "Number two"
    assert not room.perform(*interruption)
    quieter = copy.copy(room._listener._over_echo)
    quieter.host_begins(volume=0.8)
    assert room._listener._over_echo.too_strong and not quieter.too_strong
    monkeypatch.setattr(over_echo, "RETRY_SECONDS", 5)
    assert any(any(map(party.host.notices, room.perform(*interruption))) for _ in range(3))


@pytest.mark.parametrize(
    ("seconds", "has_vosk", "chosen"),
    [
        ({"base": 0.05, "small": 0.2}, True, "small"),
        ({"base": 0.1, "small": 0.6}, True, "base"),
        ({"base": 0.05}, True, "base"),
        ({"base": 0.3, "small": 0}, True, "base"),
        ({"base": 2, "tiny": 1}, True, "tiny"),
        ({"base": 6, "tiny": 3}, True, "vosk"),
        ({"base": 6, "tiny": 3}, False, "tiny"),
        ({"base": 6}, False, "base"),
    ],
)
def test_the_model_is_chosen_by_speed_and_remembered(seconds, has_vosk, chosen, tmp_path, monkeypatch):
    def timed(size):
        if size not in seconds:
            raise UserError("It cannot be fetched.")
        return seconds[size]

    monkeypatch.setenv("VOICE_HOST_MODELS", str(tmp_path))
    assert speed.remembered() is None
    assert speed.choose(timed, has_vosk=has_vosk, may_try_small=True) == speed.remembered() == chosen
