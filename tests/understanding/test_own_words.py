"""The learned stage, with the real encoder. `scripts/bench understanding` has the full figures."""

from random import Random

import pytest

from tests.support.content import CONTENT, ROOT
from tests.support.moments import Trial, rows
from tests.support.party import Party, film, zombie
from tests.support.process import run
from voice_host.cli.answer_sheet import SheetRow
from voice_host.cli.evaluate import Evaluator
from voice_host.games.film.rules.position import Variant, Vary
from voice_host.ports.intents import TALK, Guess, Link, Tag
from voice_host.ports.settings import Settings

CHECKS = ROOT / "training/en/checks/tuning"


def names(party):
    return [each["name"] for each in party.state["players"]]


def narrating(**more):
    party = zombie(("Tom", "Eva", "Cy", "Dee"), **more)
    party.say("start the scene")
    return party


@pytest.mark.long
def test_a_seeded_sample_of_everyday_sentences_and_table_talk(learned):
    trial, table = Trial(CHECKS, learned), Random(1).sample(rows(CHECKS / "utterances.tsv"), 160)
    commands = trial.shares([row for row in table if row["means"]])
    # A floor against regressions: a sample this small is four points off either way.
    assert commands["understood"] >= 80 and commands["something else"] <= 2
    assert trial.shares([row for row in table if not row["means"]])["changed"] <= 2


@pytest.mark.parametrize(
    ("answer", "said", "verdict"),
    [
        ("His rug|rug", "they pee on his rug", "right"),
        ("Berlin", "Berlin, Germany", "right"),
        ("Jaws", "oh that has to be Jaws, my dad loves it", "right"),
        ("whip", "Indy's whip", "right"),
        ("Jaws", "I nearly said Jaws", "unsure"),
        ("Jaws", "Moby Dick", "wrong"),
        ("Jaws", "Master and Commander", "wrong"),
        ("Jaws", "Oh My God", "unsure"),
        ("Jaws", "I'm going to say The Perfect Storm", "wrong"),
        ("Jaws", "it can't be Jaws", "unsure"),
        ("Jaws", "Jaws? I doubt it", "unsure"),
        ("Jaws", "Jaws ain't it", "unsure"),
        ("Jaws", "Jaws? Don't be silly", "unsure"),
        ("Jaws", "Jaws can go", "unsure"),
        ("Jaws", "drop Jaws", "unsure"),
        ("Jaws", "No to Jaws", "unsure"),
        ("elephant", "He's no elephant", "unsure"),
        ("Jaws", "no no Jaws", "right"),
        ("Jaws", "Jaws no doubt", "right"),
        ("No Time to Die", "it's No Time to Die", "right"),
        ("You Are Not You", "you are not you", "right"),
        ("There Is No You", "I think it's There Is No You", "right"),
        ("The Beatles", "The Beatles, weren't they?", "right"),
        ("No Country for Old Men", "It was No Country for Old Men", "right"),
        ("Dr. No", "Dr. No I think", "right"),
        ("Jaws", "Has to be Jaws", "right"),
        ("Jaws", "Jaws, if I'm not mistaken", "right"),
        ("Jaws", "who wants more pizza", "unsure"),
        ("Jaws", "I haven't a clue", "wrong"),
        ("September 11, 2001", "it was 9/11/2001", "unsure"),
    ],
)
def test_an_answer_is_found_in_a_sentence_and_must_be_affirmed(learned, answer, said, verdict):
    evaluator = Evaluator(CONTENT, Settings(), None)
    assert (
        evaluator.judge(SheetRow("What is it?", tuple(answer.split("|")), ("Orca",), said, None))["verdict"]
        == verdict
    )


def test_names_are_taken_from_sentences_and_a_sentence_is_never_a_name(learned):
    party = Party(names=(), classifier=learned)
    party.say("is this thing on")
    assert names(party) == []
    party.say("I'm Ann and this is Ben, and that's Dev")
    assert names(party) == ["Ann", "Ben", "Dev"]
    party.say("it's Deb, not Dev", "you forgot Xiomara", "Ben isn't playing")
    assert names(party) == ["Ann", "Deb", "Xiomara"]


@pytest.mark.parametrize(
    ("game", "said", "meant"),
    [
        ("film", "Carlos plus Mei", ["Carlos", "Mei"]),
        ("film", "Dad and Art", ["Dad", "Art"]),
        ("film", "Grandma, Pip, Buddy, Chip", ["Grandma", "Pip", "Buddy", "Chip"]),
        ("party", "popcorn, nachos", ["Popcorn", "Nachos"]),
        ("party", "Parents and Children", ["Parents", "Children"]),
        ("party", "it's boys against girls", ["Boys", "Girls"]),
    ],
)
def test_a_plain_list_gives_the_same_names_with_and_without_the_classifier(learned, game, said, meant):
    for classifier in (None, learned):
        party = Party(game, names=(), classifier=classifier)
        party.say(said)
        assert names(party) == meant


def test_a_remark_beside_a_list_is_no_name(learned):
    party = Party(names=(), classifier=learned)
    party.say("Right, Ann, Ben and Cy, obviously")
    assert names(party) == ["Ann", "Ben", "Cy"]


def test_i_means_the_player_who_was_asked_and_otherwise_the_host_asks_who():
    party = narrating()
    assert party.say("what are my cards").startswith("Who is asking?")
    assert party.say("Eva").startswith("Eva plays")
    assert party.say("I challenge Cy").startswith("Who challenges?")
    party.say("Tom")
    assert party.say("what are my cards").startswith("Cy plays")


def test_a_missing_part_is_asked_for():
    party = narrating()
    party.say("Tom challenges Eva", "accept")
    state = party.state
    assert party.say("ally") == "With whom? Tom or Eva?"
    assert party.state == state
    party.say("Eva")
    assert party.state["conflict"]["sides"] == {"Cy": ["ally", "Eva"]}


def test_negation_does_not_turn_a_reply_round(learned):
    party = narrating(classifier=learned)
    party.say("Tom challenges Eva", "I'm not backing down")
    assert party.kind == "sides"


@pytest.mark.parametrize(
    ("variants", "question", "answer"),
    [
        ((), "can I go backwards", "Yes, after each roll"),
        ((Variant.CLOCKWISE,), "am I allowed to move the other way round", "clockwise only"),
        ((), "what's special about the corner squares", "jump to any"),
        ((Variant.OUTER_TRACK,), "what do you have to do to win", "36 tokens"),
    ],
)
def test_a_single_rule_is_explained_for_the_variant_in_play(learned, variants, question, answer):
    assert answer in film(classifier=learned, choices=[*map(Vary, variants)]).say(question)


def test_a_question_never_gets_another_rule(learned):
    for classifier in (None, learned):
        assert "both sides" not in narrating(classifier=classifier).say("how do I draw a card?")


def test_every_rule_of_the_quiz_games_has_its_line():
    assert all(
        name in CONTENT.wordings
        for game in ("film", "party")
        for name in CONTENT.phrases.starting(f"{game}.rule_")
    )


def in_doubt(words):
    """A fault to order: even odds between a pause and talk."""
    return Guess(
        {TALK: 0, "session.pause": 0.1, "session.repeat": -1},
        (Tag.NONE,) * len(words),
        (Link.GOES_ON,) * len(words),
    )


@pytest.mark.parametrize(
    ("reply", "kind"), [("yes", "paused"), ("no", "answer"), ("the table decides", "ruling")]
)
def test_a_check_back_takes_yes_no_or_the_next_command(reply, kind):
    party = film(classifier=in_doubt).until("answer")
    state = party.state
    assert party.say("the kettle calls") == "Did you mean: pause the game?"
    assert (party.state, party.prompt["replies"]) == (state, ["yes", "no"])
    party.say(reply)
    assert party.kind == kind


def test_after_a_no_it_names_what_else_was_likely():
    party = film(classifier=in_doubt).until("answer")
    assert party.say("the kettle calls", "no") == "All right. You could say: repeat that."


def test_typed_play_runs_without_the_encoder_and_says_once_how_to_get_it(tmp_path):
    result = run(
        "film",
        "--text",
        typed="Ann and Ben\nyes\nblah blah\n",
        env={"VOICE_HOST_MODELS": str(tmp_path / "none")},
    )
    assert "I have Ann and Ben" in result.stdout
    assert (result.stdout + result.stderr).count("voice-host setup") == 1
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize("game", ["film", "party"])
def test_a_request_for_a_player_before_there_are_any_changes_nothing(game, learned):
    party = Party(game, (), classifier=learned)
    party.say("could she have a different question instead")
    assert (party.kind, party.state["players"]) == ("names", [])
