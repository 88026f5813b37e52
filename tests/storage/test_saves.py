import json
import os
import shutil
from random import Random

import pytest

from tests.support.content import FIXTURES, shared
from tests.support.party import Party, film
from tests.support.process import Running, run
from tests.support.saves import CHECK, newest_unfinished, replay, store_of
from voice_host.engine.actions import require
from voice_host.errors import UserError
from voice_host.ports.effects import ContinueSave, SaveUndo
from voice_host.ports.history import History
from voice_host.ports.settings import Settings
from voice_host.storage import save_format
from voice_host.storage.records import load_record
from voice_host.storage.saves import Saves


def keep(home, party):
    before = set(home.glob("saves/*.jsonl"))
    store = store_of(home)
    store.keep(party.stores)
    store.close()
    (path,) = set(home.glob("saves/*.jsonl")) - before
    return path


def test_the_version_1_film_save_opens_whole():
    replayed = replay((FIXTURES / "save-film-v1.jsonl").read_bytes())
    state = replayed.match.rules.view(replayed.match.state)
    assert not replayed.damaged_line
    assert (state["winner"], [player["name"] for player in state["players"]]) == ("Ann", ["Ann", "Jiří"])


def test_the_version_1_settings_open_whole(home):
    home.mkdir()
    (home / "settings.json").write_bytes((FIXTURES / "settings-v1.json").read_bytes())
    assert load_record(home, Settings, []) == Settings(
        1.3,
        0.8,
        brief=True,
        wake_word="jarvis",
        vosk_model="/srv/vosk",
        level="easier",
        packs="alone",
        pack="film night",
    )


def test_a_save_cut_at_any_byte_opens_at_its_last_whole_step(home):
    data = keep(home, film().until("answer")).read_bytes()
    for size in range(data.index(b"\n"), len(data)):
        replayed = replay(data[:size])
        assert not replayed.damaged_line
        assert len(replayed.match.steps) == data[: size + 1].count(b"\n") - 1


def test_play_goes_on_after_a_cut(home):
    party = film().until("answer")
    path = keep(home, party)
    path.write_bytes(path.read_bytes()[:-20])
    store_of(home, newest_unfinished(home, [])).keep([ContinueSave(), SaveUndo()])
    assert len(replay(path.read_bytes()).match.steps) == len(party.match.steps) - 2


def test_a_damaged_save_is_kept_aside_and_opens_at_its_last_good_step(home):
    path = keep(home, film().until("answer"))
    lines = path.read_bytes().splitlines(keepends=True)
    damaged = b"".join([*lines[:3], b"\xff oops\n", *lines[4:]])
    path.write_bytes(damaged)
    notices = []
    assert len(newest_unfinished(home, notices).match.steps) == 2
    assert "damaged at line 4" in notices[0]
    assert path.with_name(f"{path.name}.damaged-1").read_bytes() == damaged


@pytest.mark.parametrize("fault", [KeyError, ValueError, RuntimeError])
@pytest.mark.parametrize("from_step", [0, 2])
def test_a_fault_of_ours_leaves_a_good_save_alone(home, fault, from_step):
    def check(match, closely):
        if len(match.steps) >= from_step:
            raise fault

    data, notices = (path := keep(home, film())).read_bytes(), []
    assert Saves(home, check).newest_unfinished(notices) is None
    assert "left it as it was" in notices[0] and not list(home.glob("saves/*damaged*"))
    assert path.read_bytes() == data


@pytest.mark.parametrize("from_step", [0, 2])
def test_a_save_that_the_rules_refuse_stays_whole_for_a_release_that_mends_them(home, from_step):
    def check(match, closely):
        require(len(match.steps) < from_step, "a mistaken rule")

    data = (path := keep(home, film())).read_bytes()
    for _ in range(2):
        store = store_of(home, Saves(home, check).newest_unfinished([]))
        store.keep([ContinueSave()])
        store.close()
    assert path.read_bytes() == data and len(list(home.glob("saves/*damaged*"))) == 1


@pytest.mark.parametrize("game", ["film", "party", "zombie"])
@pytest.mark.parametrize("name", [b'""', b'" "', b'"?"'])
def test_a_player_who_cannot_be_named_is_damage(home, game, name):
    data = keep(home, Party(game, ("Ann", "Ben", "Cy"))).read_bytes()
    assert replay(data.replace(b'"Ben"', name)).damaged_line == 1


def test_a_newer_save_is_refused_untouched(home):
    path = keep(home, film())
    path.write_bytes(newer := path.read_bytes().replace(b'"version":3', b'"version":4'))
    notices = []
    assert newest_unfinished(home, notices) is None
    assert "newer" in notices[0] and path.read_bytes() == newer


def test_resume_looks_past_a_finished_game_but_the_offer_does_not(home):
    os.utime(keep(home, film(names=("Old", "Timer"))), (1, 1))
    keep(home, film().until("after_game"))
    assert newest_unfinished(home, [], only_latest=True) is None
    assert newest_unfinished(home, []).match.state.players[0].name == "Old"


def test_a_game_in_play_is_not_opened_by_a_second_host(home):
    store = store_of(home)
    store.keep(film().stores)
    notices = []
    assert newest_unfinished(home, notices) is None
    assert "another Voice Host" in notices[0]


def test_a_failing_disk_is_reported_once_and_caught_up_with(home):
    home.write_text("a file in the folder's way")
    party, store = film(), store_of(home)
    assert store.keep(party.stores).name == "session.cannot_save"
    party.say("roll")
    assert store.keep(party.response.stores) is None
    home.unlink()
    assert store.keep([]).name == "session.saving_again"
    store.close()
    assert newest_unfinished(home, []).match.state == party.match.state


@pytest.mark.parametrize("text", ["", "{", "[]"])
def test_damaged_settings_are_kept_aside(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    notices = []
    assert load_record(home, Settings, notices) == Settings()
    assert "damaged" in notices[0] and (home / "settings.json.damaged-1").read_text() == text


def test_newer_settings_are_refused(home):
    home.mkdir()
    (home / "settings.json").write_text('{"version": 4}')
    with pytest.raises(UserError, match="newer"):
        load_record(home, Settings, [])


def test_the_version_1_zombie_save_opens_whole():
    replayed = replay((FIXTURES / "save-zombie-v1.jsonl").read_bytes())
    state = replayed.match.rules.view(replayed.match.state)
    assert not replayed.damaged_line
    assert (state["phase"], state["setting"], state["players"][0]["character"]) == ("over", "a ferry", "Rick")


def test_the_version_1_party_save_opens_whole():
    replayed = replay((FIXTURES / "save-party-v1.jsonl").read_bytes())
    state = replayed.match.rules.view(replayed.match.state)
    assert not replayed.damaged_line
    assert (state["phase"], state["players"][0]["members"], replayed.match.clock) == (
        "performing",
        ["Ann", "Ben"],
        20,
    )


@pytest.mark.parametrize(
    ("name", "variants"), [("swaps", ["clockwise", "swaps", "teams"]), ("no-board", ["no-board"])]
)
def test_the_version_1_saves_of_variants_open_whole(name, variants):
    match = replay((FIXTURES / f"save-film-{name}-v1.jsonl").read_bytes()).match
    assert match.over and sorted(match.state.variants) == variants


def test_the_version_1_history_opens_whole(home):
    home.mkdir()
    (home / "history.json").write_bytes((FIXTURES / "history-v1.json").read_bytes())
    assert load_record(home, History, []) == History(
        frozenset({"am-0001", "task-001-mime"}), frozenset({"cr-0002"})
    )


def test_one_bad_setting_falls_back_alone_and_is_named_once(home):
    home.mkdir()
    text = '{"version": 1, "speed": 30, "wake_word": "jarvis", "output": "jabra"}'
    (home / "settings.json").write_text(text)
    notices = []
    for _ in range(2):
        assert load_record(home, Settings, notices) == Settings(wake_word="jarvis", output="jabra")
    assert len(notices) == 1 and "for speed made no sense" in notices[0]
    assert (home / "settings.json.damaged-1").read_text() == text


def newest_name(home):
    file = newest_unfinished(home, [])
    file.release()
    return file.match.state.players[0].name


def test_tonights_game_is_the_newest_though_the_clock_went_back(home):
    old = keep(home, film(names=("Old", "Timer")))
    os.utime(keep(home, film()), (1, 1))
    assert newest_name(home) == "Ann"
    store = store_of(home, Saves(home, CHECK).open(old, []))
    store.keep([ContinueSave(), SaveUndo()])
    store.close()
    os.utime(old, (0, 0))
    assert newest_name(home) == "Old"


def test_saves_from_before_the_index_keep_their_order_behind_later_ones(home):
    first, second = (keep(home, film(names=(name,))) for name in ("First", "Second"))
    (home / "saves" / "index.json").unlink()
    os.utime(first, (4e9, 4e9))
    os.utime(second, (3e9, 3e9))
    assert newest_name(home) == "First"
    keep(home, film())
    assert newest_name(home) == "Ann"


def test_a_finished_game_is_not_replayed_at_every_start(home):
    keep(home, film())
    for number in range(30):
        (home / "saves" / f"{number}.jsonl").write_bytes((FIXTURES / "save-film-v1.jsonl").read_bytes())
    assert newest_name(home) == "Ann"
    looked_at = set()
    Saves(home, lambda match, _: looked_at.add(match)).newest_unfinished([])
    assert len(looked_at) == 1


def test_going_back_to_the_offer_takes_the_lock_and_the_game_as_it_now_stands(tmp_path):
    run("play", "film", "--players", "Ann,Ben", "--text", typed="options\n")
    with Running(tmp_path, "play", "film", "--text") as host:
        host.next()
        host.type("new game")
        host.type("undo")
        with Running(tmp_path, "resume", "--text") as other:
            other.next()
            state = other.type("own dice")["state"]
            assert host.type("continue")["kind"] == "unfinished" and "another Voice Host" in host.output
        assert host.type("continue")["state"] == state
        assert "another Voice Host" in run("resume", "--text").stderr


@pytest.mark.parametrize("number", [1, 3, 5])
def test_a_save_that_makes_no_sense_is_kept_and_gives_no_traceback(number, home):
    data = shared(f"damaged/damaged-{number}.jsonl").read_bytes()
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "game.jsonl").write_bytes(data)
    result = run("--text", typed="continue\nroll\npass\n")
    assert (result.returncode, result.stderr) == (0, "") and "damaged" in result.stdout
    assert (home / "saves" / "game.jsonl.damaged-1").read_bytes() == data


def changed(value, rng):
    """One part of it is dropped, or has another value."""
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.15:
            del value[key]
        else:
            value[key] = changed(value[key], rng)
        return value
    others = {bool: [not value], int: [-1, 0, 1, 2, 7, 99], str: ["", "?", "QQ=="], list: [[]]}
    return rng.choice(others.get(type(value), [None, -5]))


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("save-*.jsonl")), ids=lambda path: path.stem)
def test_whatever_value_is_changed_play_goes_on_forwards_and_back(fixture):
    rng = Random(1)
    for _ in range(int(os.environ.get("DAMAGED_SAVES", 15))):
        lines = [json.loads(text) for text in fixture.read_bytes().splitlines()[: rng.randint(1, 40)]]
        at = max(len(lines) - rng.randint(1, 5), 0)
        lines[at] = changed(lines[at], rng)
        try:
            match = replay("".join(f"{json.dumps(each)}\n" for each in lines).encode()).match
        except save_format.Newer:
            continue
        if match:
            party = Party(None, unfinished=match, resume=True)
            for turn in range(12):
                assert party.say("undo" if 3 < turn < 10 else rng.choice(party.prompt["replies"]))
                party.wait(1)


def test_the_version_2_data_folder_opens_whole(home):
    shutil.copytree(FIXTURES / "home-v2", home)
    notices = []
    settings, history = load_record(home, Settings, notices), load_record(home, History, notices)
    assert (settings.chatty, settings.levels) == (True, {"kim": "child"})
    assert [each.winners for each in history.results] == [("Ben",)]
    views = [
        (match := replay(path.read_bytes()).match).rules.view(match.state)
        for path in sorted(home.glob("saves/*.jsonl"))
    ]
    assert sorted([each["name"] for each in view["players"]] for view in views) == [
        ["Ann", "Ben"],
        ["Ann", "Kim"],
        ["Ben", "Cy", "Eve"],
        ["Lions", "Tigers"],
    ]
    assert newest_unfinished(home, notices).match.state.short and not notices
