"""The manners that hold all session."""

import gc
import weakref

import pytest

from tests.support.party import Party, film
from voice_host.games.catalogue import GAMES
from voice_host.ports.effects import Chime, DiscardSave
from voice_host.ports.settings import Settings

KINDS = [
    "names",
    "confirm_names",
    "asking",
    "dice",
    "lesson",
    "corner",
    "roll",
    "move",
    "answer",
    "ring",
    "after_game",
]
ASIDES = (
    "repeat; what can I say; more help; whose turn; score; where am I; rules; stop talking; faster; slower; "
    "louder; quieter; be brief; be chatty; computer"
).split("; ")


@pytest.mark.parametrize("kind", KINDS)
def test_asides_work_at_every_prompt_and_change_nothing(kind):
    party = Party(names=()).until(kind)
    prompt = party.prompt
    for command in ASIDES:
        said = party.say(command)
        assert said and party.host._misses == 0, command
        if party.kind == "check_back":  # After the game, nobody has been asked anything.
            assert (kind, command) == ("after_game", "where am I")
            party.say("Red")
        assert party.prompt == prompt, command


@pytest.mark.parametrize("kind", KINDS[1:])
def test_nonsense_costs_nothing(kind):
    party = Party(names=()).until(kind)
    prompt = party.prompt
    party.say("xyzzy plugh", "", "???", "{name} {0} %s", "blah " * 200)
    assert party.prompt == prompt


@pytest.mark.parametrize(
    ("kind", "reply", "key", "value"),
    [
        ("confirm_names", "yep, that's us", "phase", "asking"),
        ("dice", "I'll roll", "own_dice", True),
        ("dice", "we have our own dice", "own_dice", True),
        ("lesson", "no thanks, we know the rules", "phase", "corners"),
        ("corner", "I'll take north, no, south", "turn", "Blue"),
        ("move", "the first one", "roll", None),
    ],
)
def test_replies_are_taken_as_people_say_them(kind, reply, key, value):
    party = Party(names=()).until(kind)
    party.say(reply)
    assert party.state[key] == value


def test_two_misses_bring_an_easier_way():
    party = film().until(lambda party: party.kind == "answer" and party.card.ring < 6)
    assert "Just say number one" not in party.say("asdf")
    assert "Just say number one" in party.say("asdf")


def test_silence_gets_one_reminder_and_then_patience():
    party = film(typed=False)
    assert "Take your time" in party.take(party.host.silence(party.response.listen.prompt))
    assert party.host.silence(party.response.listen.prompt) is None


def test_the_wake_word_is_needed_unless_the_host_has_just_asked():
    party = film(typed=False)
    assert party.speak("Roll.", invited=False) is None
    party.speak("So anyway, that was my week. Computer, roll.", invited=False)
    assert (party.kind, party.last("heard")["text"]) == ("move", "roll.")


def test_the_wake_word_alone_only_invites_a_reply():
    party = film(typed=False)
    prompt = party.prompt
    assert party.speak("Computer.", invited=False) == ""
    assert (party.prompt, party.chimes) == (prompt, [Chime.LISTENING])
    assert party.response.listen.seconds


def test_table_talk_draws_no_reply_and_is_not_logged():
    party = film("outright", typed=False).until("answer")
    for talk in (
        "Um...",
        "Oh, I know this one.",
        "Could you pass me the crisps?",
        "He was in that other thing.",
    ):
        assert party.speak(talk) is None


def test_a_late_transcript_cannot_answer_the_next_prompt():
    party = film(typed=False)
    old = party.response.listen.prompt
    party.say("roll")
    assert party.speak("Clockwise.", prompt=old) is None


def test_over_its_own_voice_the_host_takes_stop_but_never_its_own_words():
    party = film(typed=False)
    over = {"invited": False}
    assert party.speak("Stop talking.", over=("Say be brief, or stop talking.",), **over) is None
    assert party.speak("Computer, continue.", over=("To go on, say: computer, continue.",), **over) is None
    assert party.speak("Stop!", over=("The board is a loop.",), **over) == ""
    assert party.speak("Computer, stop.", over=("Start with the word computer.",), **over) == ""


def test_an_answer_may_cut_the_options_short_but_talk_and_guesses_off_the_card_may_not():
    party = film(typed=False).until(lambda party: "Number two" in party.said)
    options = next(
        item.text for item in party.response.script[1:] if "Number two" in getattr(item, "text", "")
    )
    over = {"invited": False, "prompt": party.response.listen.prompt, "over": (options,)}
    for talk in ("Pass the crisps, please.", "Plan Nine from Outer Space.", "Score."):
        assert party.speak(talk, **over) is None
    assert party.speak(party.card.answer, **over)
    assert party.last("verdict") == {"verdict": "right"}


def test_a_verdict_is_heard_out_before_the_next_roll():
    party = film(typed=False).until("answer")
    party.say("no idea")
    lines = [item.text for item in party.response.script if hasattr(item, "text")]
    over = {"invited": False, "prompt": party.response.listen.prompt}
    assert party.speak("Roll.", over=(lines[0],), **over) is None
    assert "Clockwise" in party.speak("Roll.", over=(lines[-1],), **over)


def test_the_first_line_after_each_likely_reply_is_foreseen():
    party = film(typed=False).until("roll")
    for _ in range(30):
        foreseen = [say.text for say in party.response.listen.rehearse]
        assert party.say(
            party.card.answer if party.kind == "answer" else party.prompt["replies"][0]
        ).startswith(tuple(foreseen))
        if party.match.over:
            break


def test_a_pause_needs_the_wake_word_and_returns_to_the_same_place():
    party = film(typed=False).until("answer")
    prompt = party.prompt
    party.say("pause", "pause")
    assert (party.kind, party.response.listen.seconds) == ("paused", 0)
    party.speak("Computer, continue.", invited=False)
    assert party.prompt == prompt


def test_after_stop_listening_only_the_way_back_is_heard():
    party = film(typed=False)
    assert "computer, start listening" in party.say("stop listening")
    assert party.speak("Computer, roll.", invited=False) is None
    assert party.speak("Computer, undo.", invited=False) is None
    party.speak("Computer, start listening.", invited=False)
    assert party.kind == "roll"


def test_quitting_is_confirmed():
    party = film()
    party.say("quit", "no")
    assert party.kind == "roll"
    assert "saved" in party.say("quit", "yes")
    assert party.response.ends


def test_discarding_is_confirmed():
    party = film()
    party.say("discard the game", "no")
    assert DiscardSave() not in party.stores
    party.say("discard the game", "yes")
    assert DiscardSave() in party.stores
    assert party.kind == "menu"


def test_settings_are_stored_and_stop_at_their_limits():
    party = film()
    party.say("faster", "be brief", "change the wake word to Jarvis", "yes")
    assert "as far as I can go" in party.say("louder", "louder", "louder")
    assert party.stores[-1] == Settings(speed=1.15, volume=1, brief=True, say_roll=True, wake_word="jarvis")
    assert party.speak("Computer, roll.", invited=False) is None
    assert party.speak("Jarvis, roll.", invited=False)


def test_a_step_is_taught_once_and_stock_lines_vary():
    party = film()
    asked = [party.said]
    for _ in range(3):
        party.until("answer")
        asked.append(party.say("pass"))
    assert ["Say roll" in said for said in asked] == [True, False, False, False]
    assert len({said.split(". ")[-1].replace("Ann", "Ben") for said in asked[1:]}) == 3


def test_undo_says_what_it_undid_and_never_buys_a_new_roll():
    party = film()
    name, before = party.state["turn"], party.state
    party.say("roll")
    rolled = party.state
    assert f"took back {name}'s roll" in party.say("undo")
    assert party.state == before
    party.say("roll")
    assert party.state == rolled


def test_the_menu_starts_a_game_and_undo_comes_back_to_it():
    party = Party(None)
    menu = party.prompt
    for reply, game in zip(menu["replies"], GAMES, strict=True):
        party.say(reply)
        assert party.state["game"] == game
        party.say("undo")
        assert party.prompt == menu


def test_there_is_nothing_to_undo_at_the_start():
    assert "nothing to undo" in Party().say("undo")


def test_names_are_read_back_and_can_be_mended():
    party = Party(names=())
    assert "Ann, Bill and Cy" in party.say("Ann, Bill and Cy")
    assert "Ann, Ben and Dee" in party.say("change Bill to Ben", "remove Cy", "add Dee")
    assert "Ann, Red and Dee" in party.say("give number two a colour")
    assert "Red, Blue and Green" in party.say("no", "three players")


def test_seven_names_are_too_many():
    party = Party(names=())
    assert "the most is 6" in party.say("Ann, Ben, Cy, Dee, Eve, Flo and Gus")
    assert party.kind == "names"


def test_a_name_is_only_ever_text():
    party = film(names=("{wake}", "(a|b) [c]"))
    assert "{wake}" in party.say("score")
    assert "(a|b) [c] is on space 8" in party.say("where is (a|b) [c]")


def test_a_past_prompt_is_freed_without_the_garbage_collector():
    party = film().until("answer")
    choices = weakref.ref(party.host._understanding.offers)
    gc.disable()
    try:
        party.say(party.card.answer)
        assert choices() is None
    finally:
        gc.enable()
