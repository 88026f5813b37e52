import json
from http.client import HTTPConnection
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.packs import EITHER_WAY, FACES, write
from tests.support.process import Running
from tests.support.stage import PHONE, check_access, picture
from voice_host.cli.main import main
from voice_host.storage.shelf import Shelf

QUIZ = "1. Who is <svg onload=alert(1)>?\nAnswer: <i>Nemo</i>\n2. Lost?\n"


@pytest.fixture
def host(tmp_path):
    game = ("play", "film", "--players", "Ann", "--minutes", 5, "--text", "--screen", "--port", 0)
    with Running(tmp_path, *game) as host:
        url = urlsplit(host.next("screen")["url"])
        host.port, host.key = url.port, parse_qs(url.query)["key"][0]
        host.next()
        yield host


def post(host, path, body, **headers):
    connection = HTTPConnection("127.0.0.1", host.port, timeout=60)
    connection.request("POST", path, body, headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


@pytest.fixture
def panel(host, browser):
    page = browser.new_page(viewport={"width": PHONE[0], "height": PHONE[1]})
    page.goto(f"http://127.0.0.1:{host.port}/?key={host.key}")
    page.locator("#identity").get_by_role("button", name="The whole table").click()
    page.locator("#tabs").get_by_text("More").click()
    page.get_by_text("Add a quiz").click()
    return page.locator(".upload")


def tap(panel, *names):
    for name in names:
        panel.get_by_role("button", name=name).click()


def paste(panel, text):
    panel.get_by_label("Or paste a quiz").fill(text)
    tap(panel, "Show the cards")


def looks_right(panel, name):
    assert "--" not in panel.inner_text() and "voice-host" not in panel.inner_text()
    check_access(panel.page)
    picture(panel.page, name)


def test_a_pasted_quiz_is_shown_as_text_added_on_a_tap_and_played_at_once(host, panel, home):
    paste(panel, QUIZ)
    expect(panel.locator("ol")).to_have_text("Who is <svg onload=alert(1)>?Answer: Nemo")
    assert "line 3 has no answer" in panel.inner_text() and not list(home.glob("packs/*.json"))
    panel.get_by_label("Its name").fill("Fish night")
    tap(panel, "Add this pack")
    expect(panel).to_contain_text("1 added")
    host.next()
    for text in ("only fish night", "usual game"):
        host.type(text)
    assert host.type("roll")["question"].startswith("pk-")


def test_what_is_open_is_asked_with_buttons_and_what_gives_way_can_come_back(host, panel, home):
    def answers():
        return {name: cards[0].answer for name, cards in Shelf(home).packs([]).items()}

    paste(panel, "1. Who directed Jaws?\nAnswer: Ridley Scott\n")
    tap(panel, "Add this pack")
    expect(panel).to_contain_text("1 added")
    paste(panel, EITHER_WAY)
    expect(panel.get_by_role("button", name="Answer: George Lucas")).to_be_visible()
    looks_right(panel, "upload-keys")
    tap(panel, "Answer: Steven Spielberg", "Add this pack", "Cancel", "Add this pack")
    expect(panel.get_by_role("button", name="Replace it")).to_be_visible()
    picture(panel.page, "upload-name")
    tap(panel, "Keep both")
    expect(panel.get_by_role("button", name="The stored answer “Ridley Scott”")).to_be_visible()
    looks_right(panel, "upload-answers")
    tap(panel, "The new answer")
    expect(panel).to_contain_text("Pack my questions 2: 2 added")
    assert answers() == {"my questions": "Steven Spielberg", "my questions 2": "Steven Spielberg"}

    Shelf(home).remove("my questions 2", [])
    panel.get_by_text("Bring back a pack").click()
    tap(panel, "The pack my questions 2", "The answer “Ridley Scott”")
    expect(panel).to_contain_text("“Ridley Scott” again")
    looks_right(panel, "upload-back")
    assert answers() == {"my questions": "Ridley Scott", "my questions 2": "Ridley Scott"}
    host.prints("The answer to a question in your packs has been changed.")


def test_the_host_announces_only_what_it_stored_and_pictures_stay(host, home, tmp_path):
    path = write(tmp_path / "faces.csv", FACES)
    assert main(["packs", "add", str(path)]) == 0
    before = Shelf(home).packs([])["faces"]
    replies = [
        json.loads(post(host, f"/packs?key={host.key}&add&{query}", body)[1])
        for query, body in [
            ("file=faces.csv", path.read_bytes()),
            ("name=faces", QUIZ),
            ("name=faces&taken=beside", QUIZ),
        ]
    ]
    assert "already" in replies[0]["added"] and "ways" in replies[1]
    host.prints("The pack faces 2 has been added")
    assert host.output.count("has been added") == 1
    assert Shelf(home).packs([])["faces"] == before and all(card.image for card in before)


@pytest.mark.parametrize("text", [" ", "a,b,c\n1,2,3\n", "Who?,Ann,Ben,Cy\n", "{}", "Just some words."])
def test_a_phone_is_never_told_to_use_a_flag_or_a_command(stage, text):
    url = urlsplit(stage.url)
    _, reply = post(url, f"/packs?{url.query}", text)
    assert reply and "--" not in reply and "voice-host" not in reply


def test_only_this_route_takes_a_large_body_and_only_with_the_key(host):
    quiz, path = "".join(f"Who is number {n}?,Ann,Ben\n" for n in range(300)), f"/packs?key={host.key}"
    assert json.loads(post(host, f"{path}&answer=2&wrong=3", quiz)[1])["count"] == 300
    assert post(host, "/packs", quiz)[0] == 403
    assert post(host, f"/reply?key={host.key}", quiz)[0] == 413
    assert post(host, path, "", **{"Content-Length": str(21 * 2**20)})[0] == 413
