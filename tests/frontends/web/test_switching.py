"""Turning the table page on and off by voice."""

import json
import subprocess
import sys
from urllib.error import URLError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.party import Party, at_briefing, film
from tests.support.scripted import play_typing
from tests.support.stage import tap, with_screen
from voice_host.frontends.web import access, server
from voice_host.ports.frontend import KeyPress
from voice_host.ports.lines import line
from voice_host.ports.settings import Settings
from voice_host.storage.records import load_record


@pytest.fixture
def address(monkeypatch):
    def give(address):
        for module in (access, server):
            monkeypatch.setattr(module, "home_address", lambda: address)

    return give


class Switch:
    on = False

    def could_be_reached(self):
        return True

    def turn_on(self):
        self.on = True
        return lambda: line("session.join", address="here,", code="1")


def with_switch(party):
    party.host.session.page = switch = Switch()
    return switch


def said(events):
    heard = max(at for at, event in enumerate(events) if event.name == "heard")
    return " ".join(event.fields["text"] for event in events[heard:] if event.name == "say")


def test_the_page_is_served_on_request_and_hangs_up_when_turned_off(tmp_path, address):
    address("192.168.1.7")
    events, log = [], tmp_path / "events.jsonl"

    def get(path):
        logged = map(json.loads, log.read_text().splitlines())
        url = urlsplit([each["url"] for each in logged if each["event"] == "screen"][-1])
        return build_opener(ProxyHandler({})).open(
            f"http://127.0.0.1:{url.port}/{path}?{url.query}", timeout=30
        )

    def lines():
        yield "Show the table page, please"
        how = said(events).removeprefix("All right, it is on. ").partition("To hear that again")[0]
        assert "192 dot 168 dot 1 dot 7, colon" in how and "The code is" in how
        with get("state") as state:
            assert json.load(state)["game"] == "film"
        yield "show the table page"
        assert said(events).startswith(how)
        with get("events") as stream:
            yield "turn off the table page"
            yield "yes"
            assert b"event: layout" in stream.read1()
            with pytest.raises(URLError, match="refused"):
                get("state")
        yield "show the table page"
        with get("state") as state:
            assert state.status == 200

    assert play_typing(lines(), "play", "film", "--port", 0, "--events", log, events=events) == 0


@pytest.mark.parametrize("box", [True, False])
def test_only_a_box_remembers_that_it_is_on(home, address, box):
    address("192.168.1.7")
    arguments = ["play", "--port", 0, *(["--box"] if box else [])]
    play_typing(["show the table page"], *arguments)
    assert load_record(home, Settings, []).screen is box
    play_typing(["turn off the table page"], *arguments)
    assert not load_record(home, Settings, []).screen


@pytest.mark.parametrize(("flags", "cure"), [(["--box"], "network cable"), ([], "localhost")])
def test_with_no_network_the_host_says_what_to_do(home, address, flags, cure):
    address(None)
    events = []
    play_typing(["show the table page"], "play", "--port", 0, *flags, events=events)
    assert "not on a network" in said(events) and cure in said(events)
    assert not load_record(home, Settings, []).screen


def test_a_box_that_starts_with_no_network_keeps_its_advice_until_it_is_asked(address):
    address(None)
    events = []
    play_typing(["screen code"], "play", "--port", 0, "--box", "--screen", events=events)
    first = next(event.fields["text"] for event in events if event.name == "say")
    assert "no network yet" in first and "cable" not in first
    assert "network cable" in said(events)


@pytest.mark.parametrize(
    "words", ["turn on the screen", "we want to use our phones", "how do I get it on the TV", "screen code"]
)
def test_other_wordings_need_a_yes(words):
    party = Party(None, ())
    switch = with_switch(party)
    assert "Shall I turn it on" in party.say(words)
    party.say("no")
    assert not switch.on and party.kind == "menu"
    assert "The code is" in party.say(words, "yes") and party.kind == "menu"


def test_talk_and_near_misses_turn_nothing_on(learned):
    party = film(classifier=learned).until("move")
    switch = with_switch(party)
    for talk in (
        "show the table plate",
        "don't show the table page",
        "put the telly on, yes",
        "show the table",
    ):
        party.speak(talk)
        assert not switch.on, talk
        party.say("no")


def test_the_keys_reach_it():
    party = Party(None, ())
    switch = with_switch(party)

    def press(key):
        return party.take(party.host.press(KeyPress(key)))

    listed = next(page for page in map(press, [0] * 5) if ": table page." in page)
    press(int(listed.partition(": table page.")[0][-1]))
    press(1)
    assert switch.on


def test_a_term_that_a_phone_held_can_be_heard_once_the_page_is_off():
    party = with_screen(at_briefing(typed=False))
    tap(party, 0, page="phone", who="Ann")
    assert party.response.secret
    assert "ears" in party.say("turn off the table page", "yes", "the term again")
    party.say("ready")
    assert party.secrets and not party.response.secret and not party.host.session.phone


def test_play_loads_no_server_until_it_is_wanted():
    check = "import sys, voice_host.cli.play; sys.exit(bool({'aiohttp', 'ifaddr'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], timeout=120).returncode == 0
