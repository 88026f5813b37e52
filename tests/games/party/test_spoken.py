import numpy as np

from tests.support.content import CARDS
from tests.support.process import Running
from tests.support.saves import replay
from tests.support.simulated_table import SimulatedTable
from tests.support.speech import hurry
from voice_host.games.party.dialogue.terms import unsealed


def up_to_the_first_performance(folder, home):
    """Returns its term."""
    with Running(folder, "play", "party", "--players", "Red,Blue", "--seed", 1, "--text") as host:
        prompt = host.next()
        for text in ("skip", "usual game", "no", "Red", "roll"):
            prompt = host.type(text)
        for text in (CARDS[prompt["question"]].answer, "roll", "pass"):
            host.type(text)
    (save,) = home.glob("saves/*.jsonl")
    return unsealed(replay(save.read_bytes()).match.state.term)


def test_a_spoken_turn_from_the_briefing_to_the_guess(home, tmp_path):
    hurry(home)
    term = up_to_the_first_performance(tmp_path, home)
    with SimulatedTable("resume") as table:
        performer, guesser = table.seat("Ann"), table.seat("Ben")
        assert table.next()["kind"] == "briefing"
        assert performer.replies("We are ready")["kind"] == "briefed"
        assert performer.replies("Start the hourglass")["kind"] == "performing"
        for shout in (term.decoys[0], "No, that's not it"):
            table.wait(guesser.says(shout, term.respellings) + 0.5 - table.now)
        guesser.says(f"Is it {term.term}", term.respellings)
        assert table.next()["kind"] == "guess"
        assert performer.replies("Yes please")["state"]["players"][0]["tasks_done"] == 2
    assert not any(
        term.term.lower() in path.read_text().lower() for path in tmp_path.rglob("*") if path.is_file()
    )


def test_with_an_earbud_the_term_goes_there_and_only_the_term(home, tmp_path):
    hurry(home)
    up_to_the_first_performance(tmp_path, home)
    with SimulatedTable("resume", "--earbud", "earbud") as table:
        table.next()
        table.seat("Ann").replies("We are ready")
    assert not any(
        "ears" in event["text"] or "Everyone back" in event["text"] for event in table.named("say")
    )
    assert 0.2 < np.count_nonzero(np.abs(table.played("earbud")) > 0.002) / 16_000 < 2
