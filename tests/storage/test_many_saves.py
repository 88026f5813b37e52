"""A data folder with many saved games: what is replayed, what is said, and that each can be reached."""

import os
import re

import pytest

from tests.support.content import FIXTURES
from tests.support.party import Party, film, zombie
from tests.support.random_play import saved
from tests.support.saves import CHECK
from voice_host.ports.effects import SaveClock
from voice_host.storage.save_index import SaveIndex
from voice_host.storage.saves import Saves
from voice_host.storage.store import Store

FILM = saved(film(names=("Ann", "Guest")))
FINISHED = (FIXTURES / "save-film-v1.jsonl").read_bytes()


def fill(home, saves):
    """The first is the oldest."""
    (home / "saves").mkdir(parents=True)
    for at, data in enumerate(saves):
        (path := home / "saves" / f"{at}.jsonl").write_bytes(data)
        os.utime(path, (at, at))


def numbered(count):
    return [FILM.replace(b"Guest", b"Guest %d" % at) for at in range(count)]


@pytest.fixture
def replayed():
    return set()


@pytest.fixture
def saves(home, replayed):
    def check(match, closely):
        replayed.add(match)
        CHECK(match, closely)

    return Saves(home, check)


@pytest.fixture
def party(home, saves):
    at_menu = Party(None)
    at_menu.host.session.saved = store = Store(home, saves)
    yield at_menu
    store.close()


def test_only_the_games_that_are_read_out_are_replayed(home, party, replayed):
    fill(home, numbered(300))
    for asked, first in (("which games are saved", 299), ("older games", 294)):
        replayed.clear()
        assert re.findall(r"Guest (\d+)", party.say(asked)) == [str(first - at) for at in range(5)]
        assert len(replayed) == 6  # The last shows that there are more.


@pytest.mark.parametrize("count", [1, 5, 6, 10, 13])
def test_every_game_is_read_out_once_and_the_oldest_can_be_chosen(home, party, count):
    fill(home, numbered(count))
    heard = party.say("which games are saved")
    for _ in range((count - 1) // 5):
        assert "older games" in party.said
        heard += party.say("older games")
    assert "older games" not in party.said
    assert re.findall(r"Guest (\d+)", heard) == [str(at) for at in reversed(range(count))]
    assert "no older ones" in party.say("older games")
    party.say(f"number {(count - 1) % 5 + 1}")
    assert party.match.state.players[1].name == "Guest 0"


def test_the_game_just_left_for_the_menu_is_listed_and_can_be_gone_back_to(home, saves):
    fill(home, numbered(5))
    party = film(names=("Cy", "Dee"))
    party.host.session.saved = store = Store(home, saves)
    store.keep(party.stores)
    assert "Cy" not in party.say("which games are saved")
    party.say("no", "new game", "yes")
    assert party.kind == "menu"
    assert "Number one: the film quiz, with Cy and Dee" in party.say("which games are saved")
    assert re.findall(r"Guest (\d+)", party.say("older games")) == ["0"]
    party.say("no", "which games are saved")
    for reply in ("one", "roll"):
        party.say(reply)
        store.keep(party.response.stores)
    store.close()
    assert next(saves.unfinished())[1].state == party.match.state


def test_going_back_to_one_kind_of_game_replays_no_other(home, party, replayed):
    fill(home, [saved(zombie()), *numbered(100)])
    assert "Welcome back to Zombie Cinema" in party.say("go back to zombie cinema")
    assert {match.rules.name for match in replayed} == {"zombie"}


def test_a_list_replays_a_finished_game_only_once(home, party, replayed):
    fill(home, [*numbered(7), FINISHED, FINISHED])
    first = party.say("which games are saved")
    replayed.clear()
    assert party.say("no", "which games are saved") == first
    assert not any(match.over for match in replayed)


def test_a_start_replays_only_the_game_that_it_offers(home, saves, replayed):
    fill(home, numbered(100))
    file = saves.newest_unfinished([])
    file.release()
    assert saves.last_time(file) == {"film": file.match.state}
    assert len(replayed) == 1


def test_many_saves_that_cannot_be_opened_take_three_sentences(home, saves):
    newer = re.sub(rb'"version":\d+', b'"version":99', FILM)
    fill(home, [FILM, *[newer] * 40])
    notices = []
    saves.newest_unfinished(notices).release()
    assert len(notices) == 3 and "38 more saved games" in notices[1]


def test_a_step_reads_the_index_only_if_another_host_has_played_since(home, saves, monkeypatch):
    mine, theirs = Store(home, saves), Store(home, saves)
    mine.keep(film().stores)
    theirs.keep(zombie().stores)
    mine.keep([SaveClock(1, "clock")])
    assert "film" in SaveIndex(home / "saves").newest_first()[0][0].name
    monkeypatch.setattr(SaveIndex, "note", lambda *_, **__: pytest.fail("the index was read"))
    mine.keep([SaveClock(2, "clock")])
    mine.close()
    theirs.close()
