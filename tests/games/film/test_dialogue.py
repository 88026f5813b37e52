import pytest

from tests.support.content import BANK, CONTENT
from tests.support.party import film
from voice_host.games.film.rules.board import Board, Side
from voice_host.ports.effects import Chime
from voice_host.quiz.cards import Card
from voice_host.quiz.deck import Bank


def own_dice(how="options", **more):
    """Ann begins, on the north corner; Ben is on the east."""
    party = film(how, "own dice", **more)
    party.say("six", "one")
    return party


def with_cards(*cards):
    return CONTENT.with_kit(Bank((*cards, *(card for card in BANK if card.ring != 1))))


def test_a_roll_names_both_destinations_and_which_token_is_needed():
    party = own_dice()
    party.say("one", "clockwise")
    party.say(party.card.answer, "one", "clockwise", "pass")
    said = party.say("I rolled a two")
    assert "Clockwise is Creators, which you need. Anticlockwise brings World films, which you need." in said
    party.say("Creators", "pass", "one", "clockwise", "pass")
    assert "Anticlockwise is American films, which you have" in party.say("2")


def test_a_forced_move_is_not_asked_about():
    board = Board((Side("only", (1, 2), (1, 2, 3, 4, 5, 6, 1)),))
    party = own_dice(content=CONTENT.with_kit(board))
    party.say("four")
    assert (party.kind, party.state["ring"]) == ("answer", 4)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("Photos", "A roll of 1 does not take you to Photos"),
        ("the corner", "does not take you to a corner"),
        ("space 9", "does not take you to that space"),
        ("space 33", "from 1 to 28"),
        ("three spaces clockwise", "exactly 1"),
        ("go to the centre", "all six tokens"),
        ("roll", "no roll just now"),
    ],
)
def test_an_illegal_move_gets_its_reason_and_the_legal_choices(reply, reason):
    party = own_dice()
    party.say("one")
    before = party.state
    said = party.say(reply)
    assert reason in said and "Say American films or World films" in said
    assert party.state == before and Chime.TROUBLE in party.chimes


def test_an_impossible_roll_and_a_roll_out_of_turn_are_explained():
    party = own_dice()
    assert "one to six" in party.say("seven")
    assert "It is Ann's turn" in party.say("you roll", "Ben rolls")


@pytest.mark.parametrize(
    ("reply", "space"), [("Actors", 5), ("ring six", 7), ("space twenty", 20), ("join Ben", 10)]
)
def test_from_a_corner_a_player_names_a_ring_a_space_or_a_figure(reply, space):
    party = own_dice()
    party.say("one", "clockwise", "pass", "two", "clockwise", "pass", "six", "the corner", reply)
    assert party.state["players"][0]["space"] == space


def test_options_are_read_by_number_unless_answers_are_outright():
    for how, read in (("options", True), ("outright", False)):
        party = own_dice(how)
        said = party.say("one", "clockwise")
        assert all((option in said) == read for option in party.card.wrong)
        assert ("number three" in party.prompt["replies"]) == read


def test_a_photo_is_described_and_never_has_options():
    party = own_dice()
    said = party.say("six", "Photos")
    assert party.card.description in said
    assert party.prompt["replies"] == ["pass"]


def test_the_recogniser_is_hinted_with_the_decoys_too():
    party = own_dice("outright")
    party.say("one", "clockwise")
    card = party.card
    hinted = set(party.response.listen.invited.hints.likely)
    assert hinted - set(card.near_misses) == {card.answer, *card.wrong}


def test_a_wrong_verdict_says_what_was_heard_and_the_answer():
    party = own_dice("outright")
    party.say("one", "clockwise")
    answer = party.card.answer
    said = party.say("Zebra Crossing")
    assert "I heard: Zebra Crossing" in said and answer in said
    assert party.last("verdict") == {"verdict": "wrong"} and Chime.WRONG in party.chimes


@pytest.mark.parametrize(
    "title", ["Help!", "Up", "Yes Man", "Next", "Undo", "Computer Chess", "Quiz Show", "Pass"]
)
def test_a_title_that_is_also_a_command_works_as_an_answer(title):
    party = own_dice(
        "outright", content=with_cards(Card("t", 1, "Which film?", title, wrong=("Jaws", "Heat")))
    )
    party.say("one", "clockwise", title)
    assert party.last("verdict") == {"verdict": "right"}


def test_it_repeats_and_spells_an_option_but_spells_nothing_unspoken():
    card = Card("t", 1, "Who directed Amadeus?", "Miloš Forman", wrong=("Jiří Menzel", "Ivan Passer"))
    party = own_dice(content=with_cards(card))
    party.say("one", "clockwise")
    second = party.match.state.draw.order[1]
    assert party.say("repeat number two").startswith(f"Number two: {second}.")
    assert "F, O, R, M, A, N" in party.say("spell Foreman")
    party = own_dice("outright", content=with_cards(card))
    assert "only spell what I have read" in party.say("one", "clockwise", "spell Forman")


def test_the_table_can_overrule_by_name_and_is_told_if_there_is_no_need():
    party = own_dice()
    party.say("one", "clockwise", "pass")
    assert "already" in party.say("that was wrong")
    party.say("Ann was right")
    assert party.state["players"][0]["tokens"] == [1]


def test_the_win_can_be_overruled():
    party = film().until("after_game")
    assert "Film Expert" in party.said and party.last("over")["state"]["winner"]
    party.say("overrule")
    assert party.state["winner"] is None


def test_the_table_can_rule_when_the_host_cannot_hear():
    party = own_dice("outright")
    party.say("one", "clockwise")
    answer = party.card.answer
    assert "table decides" in party.say("asdf", "asdf")
    assert answer in party.say("table decides")
    party.say("yes")
    assert party.state["players"][0]["tokens"] == [1]


def test_a_ring_that_runs_out_is_reshuffled_without_what_was_thrown_out():
    cards = [
        Card(name, 1, "Which film?", name, wrong=("Jaws", "Heat")) for name in ("Rope", "Bambi", "Casino")
    ]
    party = own_dice(content=with_cards(*cards))
    party.say("one", "clockwise")
    bad = party.prompt["question"]
    party.say("throw out the question")
    party.say("pass", "three", "clockwise", "pass", "one", "the corner")
    assert "reshuffled" in party.say("American films")
    assert party.prompt["question"] != bad


def test_a_solo_win_reports_the_number_of_questions():
    party = film(names=("Ann",)).until("after_game")
    asked = sum(event.name == "verdict" for event in party.events)
    assert f"It took you {asked} questions" in party.said


def test_the_player_to_the_left_picks_the_final_ring():
    party = film(names=("Ann", "Ben", "Cy")).until("ring")
    left = {"Ann": "Ben", "Ben": "Cy", "Cy": "Ann"}[party.state["turn"]]
    assert f"{left}, you pick the ring" in party.said
