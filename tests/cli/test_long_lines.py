"""A line past the limit is refused, and the next is read."""

from tests.support.process import complaint, json_lines, run

HUGE = "blah " * 400_000


def test_a_typed_line_past_the_limit_is_refused_whole_and_play_goes_on(tmp_path):
    lines = [HUGE, "zombie cinema".ljust(1001), "ž" * 1000 + "\r", "", "party game".ljust(1000), HUGE]
    result = run("--text", "--events", tmp_path / "events", typed="\n".join(lines))
    events = json_lines((tmp_path / "events").read_text())
    games = [each["state"]["game"] for each in events if each["event"] == "prompt"]
    assert games == [None] * 5 + ["party"] * 2
    assert (result.returncode, result.stdout.count("more than 1000 characters")) == (0, 3)


def test_judge_names_a_row_past_the_limit_and_judges_the_rest(tmp_path):
    rows = [f"Who?\tAnn\t{HUGE}", f"{HUGE}\tAnn\tAnn", f"Who?\tAnn\t{'a' * 1001}", "Who?\tAnn\tAnn"]
    (tmp_path / "said.tsv").write_text("\n".join(["question\tanswer\tsaid", *rows]))
    result = run("judge", tmp_path / "said.tsv")
    assert json_lines(result.stdout) == [
        *[{"verdict": "unsure", "heard": ""}] * 3,
        {"verdict": "right", "heard": "Ann"},
    ]
    assert [each.split()[1] for each in result.stderr.splitlines()] == ["2", "3", "4"]


def test_judge_refuses_a_file_past_the_limit(tmp_path):
    with (tmp_path / "said.tsv").open("wb") as file:
        file.truncate(21 * 2**20)
    assert "20 MB" in complaint(run("judge", tmp_path / "said.tsv"))
