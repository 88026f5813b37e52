"""A question that is brought back stays back."""

from tests.support.process import Running, run
from voice_host.ports.history import History
from voice_host.storage.records import load_record


def test_undo_and_restore_last_through_restarts_and_reach_a_running_host(tmp_path, home):
    def thrown_out():
        return load_record(home, History, []).thrown_out

    def next_questions(host):
        asked = []
        for _ in range(3):
            host.type("pass")
            asked.append(host.type("one")["question"])
        return asked

    (tmp_path / "mine.csv").write_text("question,answer\nWho is it?,Ann\nWhere is it?,Rome\n")
    run("packs", "add", tmp_path / "mine.csv").check_returncode()
    with Running(tmp_path, "play", "film", "--text", "--players", "Ann", "--own-dice") as host:
        host.next()
        for text in ("only mine", "no board", "skip", "usual game"):
            host.type(text)
        bad = host.type("one")["question"]
        host.type("throw out the question")
    assert thrown_out() == {bad}

    with Running(tmp_path, "resume", "--text") as host:
        host.next()
        host.type("undo")
        assert not thrown_out()
        host.type("throw out the question")
        assert bad not in next_questions(host)
        run("packs", "restore", bad).check_returncode()
        assert bad in next_questions(host)

    with Running(tmp_path, "resume", "--text") as host:
        host.next()
        assert bad in next_questions(host)
    assert not thrown_out()
