import random

import pytest

from tests.support.party import Party, film, zombie
from voice_host.ports.frontend import Command, KeyPress, Tap


def press(party, *keys):
    for key in keys:
        party.take(party.host.press(KeyPress(key), party.now))
    return party.said


def choose(party, text):
    """As a player would: through the lists until it is read out."""
    said = press(party, Command.LIST)
    for _ in range(8):
        for key in range(1, 10):
            if f"Key {key}: {text}." in said:
                return press(party, key)
        said = press(party, 0)
    raise AssertionError(f"no key for {text}")


@pytest.mark.parametrize("game", [1, 2, 3])
@pytest.mark.long
def test_each_game_is_played_from_the_menu_to_its_end_by_numbers_alone(game):
    party, rng = Party(None, (), typed=False), random.Random(1)
    press(party, game)
    for _ in range(3000):
        if party.kind == "after_game":
            break
        if party.kind == "answer":
            choose(party, "the table decides")
        else:
            press(party, rng.randint(1, min(len(party.prompt["replies"]), 9)) if party.match.set_up else 1)
    assert party.last("over")


def test_keys_set_the_number_of_players_and_take_sides():
    party = Party("zombie", (), typed=False)
    choose(party, "5 players")
    assert len(party.state["players"]) == 5
    party = zombie(typed=False)
    press(party, 1)
    choose(party, "Dee challenges Cy")
    choose(party, "Ben supports Dee")
    assert party.state["conflict"]["sides"]["Ben"] == ["support", "Dee"]


def test_single_keys_repeat_undo_and_pause():
    party = film(typed=False).until("roll")
    press(party, Command.LIST)
    state, rolled = party.state, press(party, 1)
    assert press(party, Command.REPEAT) == rolled
    press(party, Command.UNDO, Command.PAUSE)
    assert (party.kind, party.state) == ("paused", state)
    press(party, Command.PAUSE)
    assert party.kind == "roll"
    assert press(party, 7).startswith("That key does nothing here. Key 1: roll.")


@pytest.mark.parametrize("kind", ["names", "roll", "answer"])
def test_volume_keys_do_what_the_words_do(kind):
    def party():
        return Party("film", ()) if kind == "names" else film().until(kind)

    for key, word in ((Command.LOUDER, "louder"), (Command.QUIETER, "quieter")):
        keyed, spoken = party(), party()
        before = keyed.host.session.settings.volume
        assert press(keyed, key) == spoken.say(word)
        assert keyed.host.session.settings.volume == spoken.host.session.settings.volume != before
        assert keyed.kind == kind


def test_the_button_opens_the_hosts_ears_during_a_story():
    party = zombie(typed=False)
    press(party, 1)
    assert not party.response.listen.seconds
    assert press(party, Command.TALK) == ""
    assert party.response.listen.seconds


def test_a_stale_or_doubled_tap_does_nothing():
    party = film().until("roll")
    tap = Tap("session.undo", party.response.listen.prompt)
    assert party.host.tap(tap)
    assert party.host.tap(tap) is None


def test_the_box_returns_to_its_menu_and_shuts_down_only_when_that_is_confirmed():
    party = film(names=("Ann",))
    party.host.session.box = True
    party.until("menu")
    assert party.match.over
    assert "play again" in party.prompt["replies"]
    party.say("shut down", "no")
    assert (party.kind, party.response.ends) == ("menu", False)
    party.say("switch off", "yes")
    assert party.response.shuts_down


def test_the_first_number_key_brings_word_of_the_list_once():
    party = film(typed=False).until("roll")
    assert "Plus reads out the keys" in press(party, 1)
    assert "Plus" not in press(party, 1)


@pytest.mark.parametrize(
    "between", [Command.LIST, Command.REPEAT, Command.HUSH, Command.LOUDER, Command.TALK, 0, 9]
)
def test_a_question_for_a_part_stands_until_it_is_answered(between):
    party = film(names=("Ann", "Ben", "Cy"), typed=False).until("answer")
    assert "Key 3: Cy. Minus to cancel." in choose(party, "someone is leaving")
    press(party, between)
    assert party.kind == "check_back"
    assert "Cy" in press(party, 3) and [each["name"] for each in party.state["players"]] == ["Ann", "Ben"]


@pytest.mark.parametrize("words", ["repeat", "help", "slower"])
def test_a_question_for_a_part_is_asked_again_after_an_aside(words):
    party = film(names=("Ann", "Ben", "Cy")).until("answer")
    asked = party.say("someone is leaving")
    assert party.say(words).endswith(asked)
    party.say("Cy")
    assert len(party.state["players"]) == 2


def test_a_question_for_a_part_can_be_called_off():
    party = film(names=("Ann", "Ben", "Cy"), typed=False).until("answer")
    state = party.state
    for call_off in (lambda: press(party, Command.UNDO), lambda: party.say("never mind")):
        choose(party, "someone is leaving")
        call_off()
        assert (party.kind, party.state) == ("answer", state)


def test_a_page_of_keys_lasts_until_the_prompt_is_heard_again():
    party = film(typed=False).until("answer")
    page = press(party, 0)
    assert press(party, Command.HUSH, Command.REPEAT) == page
    press(party, 1)
    assert party.kind == "ruling"
    party = film(typed=False).until("roll")
    press(party, 0, Command.LOUDER, 1)
    assert party.kind != "roll"


def test_a_count_is_its_own_key_and_a_long_list_has_pages():
    party = Party("zombie", (), typed=False)
    press(party, 4)
    assert len(party.state["players"]) == 4
    party = film(typed=False).until("roll")
    choose(party, "change the number of hints")
    assert "Hints for each player: 1." in press(party, 1)
    choose(party, "move a figure")
    press(party, 1)
    choose(party, "20")
    assert party.state["players"][0]["space"] == 20


def test_keys_swap_a_card_and_make_a_sacrifice():
    party = Party("zombie", ("Ann", "Ben", "Cy"), typed=False).until("character")
    cards = party.state["players"][0]["cards"]
    choose(party, "swap my trait card")
    assert party.state["players"][0]["cards"] != cards
    party.until("framing").say("move Ann on two")
    spaces = [each["space"] for each in party.state["players"]]
    choose(party, "a sacrifice")
    while party.kind == "check_back":
        press(party, 1)
    assert [each["space"] for each in party.state["players"]] == [spaces[0] - 1, spaces[1] + 1, spaces[2]]


def test_a_performer_hears_the_term_again_by_key():
    party = Party("party", ("Red", "Blue")).until("briefed")
    choose(party, "say the term again")
    assert party.secrets
