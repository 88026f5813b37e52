"""At the simulated table, which echoes the host into its microphone."""

from tests.support.content import CARDS
from tests.support.simulated_table import SimulatedTable
from tests.support.speech import hurry, sensible

WRONG_EVERY = 5


def play_to_the_end(table, player, prompt):
    """Returns, for each question, whether the first try was judged as it should be."""
    first_tries = []
    while not table.named("over"):
        assert len(table.named("prompt")) < 600
        if prompt["kind"] != "answer":
            prompt = player.replies(sensible(prompt))
            continue
        card, judged = CARDS[prompt["question"]], len(table.named("verdict"))
        right = len(first_tries) % WRONG_EVERY != 1
        if player.is_heard(card.answer if right else card.wrong[0], card.say):
            prompt = table.next()
        verdicts = [event["verdict"] for event in table.named("verdict")[judged:]]
        first_tries.append(verdicts == ["right" if right else "wrong"])
        if prompt.get("question") == card.id:
            prompt = player.replies("table decides")
        if prompt["kind"] == "ruling":
            prompt = player.replies("yes" if right else "no")
    return first_tries


def test_a_spoken_game_goes_from_the_greeting_to_a_winner(home):
    hurry(home)
    with SimulatedTable("--seed", 39) as table:
        robert = table.seat("Robert")
        assert table.next()["kind"] == "menu"
        assert robert.replies("The film quiz")["kind"] == "names"
        prompt = robert.replies("My name is Robert")
        assert [player["name"] for player in prompt["state"]["players"]] == ["Robert"]
        robert.replies("Yes")
        first_tries = play_to_the_end(table, robert, robert.replies("Let's make it a short game"))
        assert table.named("over")[0]["state"]["winner"] == "Robert"
        assert any("Film Expert" in event["text"] for event in table.named("say"))
        assert sum(first_tries) >= len(first_tries) - 1, first_tries
