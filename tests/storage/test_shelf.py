import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.content import FIXTURES
from tests.support.packs import FACES, QUIZ, picture, write
from voice_host.errors import UserError
from voice_host.quiz.importers.reading import read_pack
from voice_host.storage import pack_adding, pack_images
from voice_host.storage.pack_adding import AnswersDiffer, Arrival, NameTaken
from voice_host.storage.shelf import Shelf

MENDED = [QUIZ[0], ("Who directed Jaws?", "George Lucas"), QUIZ[2]]


@pytest.fixture
def shelf(home):
    return Shelf(home)


@pytest.fixture
def add(shelf, tmp_path):
    def add(name, rows, uploaded=False, **told):
        cards = read_pack(write(tmp_path / "quiz.csv", rows)).cards
        return pack_adding.add(shelf, Arrival(name, cards, folder=None if uploaded else tmp_path), told, [])

    return add


def answers(shelf):
    return {name: [card.answer for card in cards] for name, cards in shelf.packs([]).items()}


def pictures(shelf, name):
    return [pack_images.stored(shelf.home, card.image).read_bytes() for card in shelf.packs([])[name]]


def files(home):
    return {path: path.read_bytes() for path in home.rglob("[!.]*") if path.is_file()}


def test_a_pack_keeps_the_questions_that_it_shares_with_one_that_is_removed(shelf, add):
    add("draft", QUIZ[1:])
    add("final", QUIZ)
    shelf.remove("draft", [])
    assert answers(shelf) == {"final": [answer for _, answer in QUIZ]}


def test_a_question_that_a_file_repeats_is_stored_each_time(shelf, tmp_path):
    cards = read_pack(write(tmp_path / "quiz.csv", QUIZ)).cards
    pack_adding.add(shelf, Arrival("quiz", [*cards, cards[0]]), {}, [])
    assert shelf.packs([])["quiz"] == (*cards, cards[0])


def test_the_same_file_again_changes_nothing_even_if_its_name_was_numbered(add, home):
    add("quiz", QUIZ[:1])
    add("quiz", QUIZ[1:], taken="beside")
    before = files(home)
    again = [add("quiz", QUIZ[:1]), add("quiz", QUIZ[1:]), add("quiz", QUIZ[:1], taken="replace")]
    assert [(each.name, each.changed) for each in again] == [("quiz", 0), ("quiz 2", 0), ("quiz", 0)]
    assert files(home) == before


def test_nothing_is_written_while_a_question_is_open(add, home):
    add("quiz", QUIZ)
    before = files(home)
    with pytest.raises(NameTaken):
        add("quiz", FACES)
    with pytest.raises(AnswersDiffer):
        add("other", [(*MENDED[1], ""), *FACES])
    assert files(home) == before


def test_cards_that_differ_only_in_their_picture_are_different_cards(shelf, add):
    add("ann", [("Who is this?", "Ann", "1.png")])
    add("ann again", [("Who is this?", "Ann", "2.png")])
    add("ben", [("Who is this?", "Ben", "3.png")])
    assert len({cards[0].id for cards in shelf.packs([]).values()}) == 3


def test_an_id_does_not_depend_on_what_the_picture_is_called(tmp_path):
    ids = set()
    for name in ("a.png", "b.png"):
        (tmp_path / name).write_bytes(picture("1.png"))
        (path := tmp_path / f"{name}.csv").write_text(f"question,answer,image\nWho is this?,Ann,{name}\n")
        shelf = Shelf(tmp_path / f"home of {name}")
        pack_adding.add(shelf, Arrival("quiz", read_pack(path).cards, folder=tmp_path), {}, [])
        ids.add(shelf.packs([])["quiz"][0].id)
    assert len(ids) == 1


def test_a_replaced_or_removed_pack_comes_back_with_its_pictures(shelf, add):
    add("faces", FACES)
    add("faces", QUIZ, taken="replace")
    shelf.remove("faces", [])
    newer, older = shelf.removed([])
    pack_adding.bring_back(shelf, older.id, {}, [])
    assert pictures(shelf, "faces") == [picture(name) for _, _, name in FACES]
    assert shelf.removed([]) == [newer]


def test_an_upload_keeps_the_stored_pictures(shelf, add):
    add("faces", FACES)
    assert not add("faces", FACES, uploaded=True).changed
    edited = [FACES[2], ("Who is this?", "Benjamin", FACES[1][2]), FACES[0]]
    add("faces", edited, uploaded=True, taken="replace")
    assert pictures(shelf, "faces") == [picture(name) for _, _, name in edited]


def test_an_upload_never_takes_another_questions_picture(shelf, add):
    add("quiz", FACES)
    added = add("quiz", [("Which dog is this?", "Lassie", FACES[0][2])], uploaded=True, taken="replace")
    assert shelf.packs([])["quiz"][0].image == "" and "without a picture: 1 question" in added.news


@pytest.mark.parametrize(("keep", "chosen"), [("new", "George Lucas"), ("stored", "Steven Spielberg")])
def test_only_the_chosen_answer_is_played_and_the_other_can_come_back(shelf, add, keep, chosen):
    add("night", QUIZ)
    add("night 1", MENDED, keep=keep)
    assert [cards[1].answer for cards in shelf.packs([]).values()] == [chosen, chosen]
    assert not add("night", QUIZ).changed and not add("night 1", MENDED).changed
    (correction,) = shelf.overruled([])
    shelf.bring_back_answer(correction.was.id, [])
    assert {cards[1].answer for cards in shelf.packs([]).values()} == {correction.was.answer} != {chosen}
    assert [pack.cards[1].answer for pack in shelf.stored([]).values()] == [QUIZ[1][1], MENDED[1][1]]


def test_a_choice_outlasts_the_pack_that_won_but_not_both_packs(shelf, add):
    add("night", QUIZ)
    add("night 1", MENDED, keep="new")
    shelf.remove("night 1", [])
    assert answers(shelf)["night"][1] == "George Lucas"
    shelf.remove("night", [])
    add("fresh", QUIZ)
    assert answers(shelf)["fresh"][1] == "Steven Spielberg"


@pytest.mark.parametrize(
    ("stored", "new", "conflict"),
    [
        ("Who directed Jaws?,Spielberg,,", "who directed  JAWS,Lucas,,", True),
        ("Who directed Jaws?,Spielberg,,Scott", "Who directed Jaws?,Lucas,,Mann", True),
        ("Which of these is red?,Mars,,Venus", "Which of these is red?,Venus,,Mars", True),
        ("Which of these is red?,Mars,,Venus", "Which of these is red?,Blood,,Milk", False),
        ("Who made Amadeus?,Miloš Forman,,", "Who made Amadeus?,milos forman.,,", False),
        ("Who made Amadeus?,Miloš Forman,Forman,", "Who made Amadeus?,Forman,,", False),
    ],
)
def test_what_counts_as_another_answer(shelf, tmp_path, stored, new, conflict):
    asked = False
    for name, row in (("stored", stored), ("new", new)):
        (path := tmp_path / "quiz.csv").write_text(f"question,answer,aliases,wrong 1\n{row}\n")
        try:
            pack_adding.add(shelf, Arrival(name, read_pack(path).cards), {}, [])
        except AnswersDiffer:
            asked = True
    assert asked == conflict


FILES = st.dictionaries(st.sampled_from("abc"), st.sampled_from(["Ann", "Ben", "Cy"]), min_size=1)
STEPS = st.tuples(st.sampled_from(["one", "two"]), st.none() | FILES, st.integers(0, 2), st.integers(0, 1))


@settings(max_examples=40)
@given(st.lists(STEPS, max_size=5))
def test_whatever_is_done_no_card_is_lost_and_a_question_has_one_answer(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("shelf")
    shelf, ever = Shelf(folder), set()
    for name, quiz, taken, keep in steps:
        if quiz is None:
            if name in shelf.packs([]):
                shelf.remove(name, [])
            continue
        rows = [(f"Who is {letter}?", answer) for letter, answer in quiz.items()]
        cards, told = read_pack(write(folder / "quiz.csv", rows)).cards, {}
        while True:
            try:
                pack_adding.add(shelf, Arrival(name, cards), told, [])
                break
            except NameTaken as unsettled:
                told |= unsettled.ways[taken % len(unsettled.ways)].told
            except AnswersDiffer as unsettled:
                told |= unsettled.ways[keep].told
        ever |= set(cards)
        playing = {(card.text, card.answer) for held in shelf.packs([]).values() for card in held}
        assert len(playing) == len(dict(playing))
    packs = [*shelf.stored([]).values(), *(each.pack for each in shelf.removed([]))]
    assert {card for pack in packs for card in pack.cards} == ever


@pytest.mark.parametrize("typed", ["*", "", "?", "quiz 1.5", "quiz 1*", "quiz", "old/quiz 1.csv", ".csv"])
def test_a_name_never_falls_back_on_another_pack(shelf, add, typed):
    add("my questions", QUIZ[:1])
    add("quiz 1", QUIZ[1:])
    with pytest.raises(UserError, match="no pack called"):
        shelf.remove(typed, [])
    assert shelf.remove("Quiz_1.CSV", []) == "quiz 1"


def test_the_version_1_pack_opens_whole(shelf, home):
    shutil.copytree(FIXTURES / "packs-v1", home / "packs")
    (path,) = (FIXTURES / "packs-v1").iterdir()
    cards = shelf.packs([])["film night"]
    assert [card.id for card in cards] == [card["id"] for card in json.loads(path.read_text())["cards"]]
    assert cards[0].aliases == ("Forman",)
    shelf.remove("Film_Night.csv", [])
    pack_adding.bring_back(shelf, shelf.removed([])[0].id, {}, [])
    assert shelf.packs([]) == {"film night": cards}


@pytest.mark.parametrize("uploaded", [False, True])
def test_a_version_1_picture_keeps_its_id_when_its_file_is_added_again(shelf, add, home, uploaded):
    shutil.copytree(FIXTURES / "packs-v1-pictures", home / "packs")
    before = shelf.packs([])["faces"]
    assert not add("faces", FACES, uploaded).changed
    add("faces", [(*QUIZ[0], ""), *FACES], uploaded, taken="replace")
    assert shelf.packs([])["faces"][1:] == before


def test_the_version_2_packs_open_whole(shelf, home):
    shutil.copytree(FIXTURES / "packs-v2", home)
    assert answers(shelf)["night"] == answers(shelf)["night 1"] == [answer for _, answer in MENDED]
    assert pictures(shelf, "faces") == [picture(name) for _, _, name in FACES]
    assert list(shelf.stored([])["faces"].pictures) == [name for _, _, name in FACES]
    assert [each.pack.name for each in shelf.removed([])] == ["draft"]


def test_a_damaged_pack_is_kept_aside(shelf, home):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "quiz.json").write_text("{")
    notices = []
    assert shelf.packs(notices) == {} and "quiz.json.damaged-1" in notices[0]


def test_what_a_newer_release_stored_is_never_written_over(add, home):
    add("night", QUIZ)
    add("other", FACES)
    for path in (home / "corrections.json", *home.glob("packs/other-*.json")):
        path.write_text('{"version": 99}')
    before = files(home)
    with pytest.raises(UserError, match="newer Voice Host"):
        add("night 1", MENDED, keep="new")
    with pytest.raises(UserError, match="cannot be opened"):
        add("other", QUIZ)
    assert files(home) == before
