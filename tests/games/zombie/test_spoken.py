import numpy as np

from tests.support.process import run
from tests.support.simulated_table import SimulatedTable
from tests.support.speech import HIGH_VOICE, LOW_VOICE, hurry, said

TALK = (
    "Help, somebody stop them, we have to escape",
    "She smashes the computer with a chair",
    "They are at the window now",
)


def test_a_spoken_scene_with_a_conflict_and_talk_around_the_commands(home, tmp_path):
    hurry(home)
    set_up = "you roll\nno\nskip\ndone\ndone\ndone\nAlice\nstart the scene\n"
    run("play", "zombie", "--players", "Alice,Robert,Lucy", "--seed", 1, "--text", typed=set_up)
    with SimulatedTable("resume") as table:
        alice = table.seat("Alice")
        robert, lucy = table.seat("Robert", LOW_VOICE), table.seat("Lucy", HIGH_VOICE)
        assert table.next()["kind"] == "narration"
        lines = len(table.named("say"))
        for talk in TALK:
            assert not alice.is_heard(talk, within=1)
        assert table.next("heard", seconds=2) is None and len(table.named("say")) == lines

        alice.says(np.concatenate([said("He grabs the keys"), said("Computer, Alice challenges Robert")]))
        assert table.next()["state"]["conflict"]["challenged"] == "Robert"
        assert robert.replies("Robert accepts")["kind"] == "sides"
        assert lucy.replies("Lucy supports Alice")["kind"] == "roll"
        assert alice.replies("Roll the dice")["kind"] == "outcome"
        assert not alice.is_heard(TALK[2], within=1)
        assert alice.replies("Computer, close the scene")["state"]["turn"] == "Robert"

    kept = " ".join(path.read_text() for path in tmp_path.rglob("*") if path.is_file()).lower()
    assert not any(word in kept for word in ("smashes", "grabs", "at the window"))
