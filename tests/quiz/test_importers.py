"""One quiz in many shapes, and shapes that must be refused rather than guessed at."""

import datetime
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from tests.support.content import shared
from tests.support.quiz_files import (
    CHOICE,
    OPTIONS,
    OUTRIGHT,
    WITH_OPTIONS,
    WITHOUT,
    gist,
    lines,
    objects,
    read,
)
from voice_host.errors import UserError
from voice_host.quiz.importers.cell_formats import shown
from voice_host.quiz.importers.reading import read_pack


@pytest.mark.parametrize("data", WITH_OPTIONS, ids=range(len(WITH_OPTIONS)))
def test_options_and_their_key_are_found_in_any_shape(data):
    assert gist(data) == CHOICE


@pytest.mark.parametrize("data", WITHOUT, ids=range(len(WITHOUT)))
def test_questions_and_answers_are_found_in_any_shape(data):
    assert gist(data) == OUTRIGHT


@pytest.mark.parametrize(
    ("data", "flag", "told"),
    [
        (lines("", "{q},{a},{w[0]},{w[1]}"), "--answer", {"answer": "2", "wrong": "3,4"}),
        (
            objects(lambda q, a, w, **_: {"question": q, "answers": [a, *w]}),
            "--keys first",
            {"keys": "first"},
        ),
        (objects(lambda q, a, w, **_: {"q": q, "answer": a, "others": w}), "--wrong", {"wrong": "others"}),
        (lines("question,answer,x1,x2\n", "{q},{a},{w[0]},{w[1]}"), "--wrong", {"wrong": "x1,x2"}),
        (
            objects(lambda q, a, w, **_: {"question": q, "options": [w[0], a, w[1]], "answer": 1}),
            "--keys from-0",
            {"keys": "from-0"},
        ),
        (
            lines("question,x,note,y,source,z,answer\n", "{q},{o[0]},,{o[1]},,{o[2]},{k}"),
            "--options",
            {"options": "x,y,z"},
        ),
    ],
)
def test_an_ambiguous_file_is_refused_with_the_flag_that_settles_it(data, flag, told):
    with pytest.raises(UserError, match=flag):
        read(data)
    assert gist(data, **told) == CHOICE


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("question,answer\n200,Jaws\n400,Alien\n", "which column holds the questions"),
        (lines("question,answer\n", "{q},{i}"), "which are the right answers"),
        (lines("question,A,B,C,answer\n", "{q}," + OPTIONS + ",{i}").replace(",0", ",n/a"), "--keys from-0"),
        (lines("question,A,B,C,answer\n", "{q}," + OPTIONS + ",{n}00"), "not among their options"),
        (lines("", "{q},{q}"), "which column holds the questions"),
        (lines("question,A,B,C,answer\n", "{q}," + OPTIONS + ",{i}", "Which?,x,y,z,3"), "--keys from-0"),
        (lines("question,answer,wrong 1,wrong 2\n", "{q},{k},{w[0]},{w[1]}"), "which are the right answers"),
        (lines("question,answer\n", "{q},{a}\n{q},{w[0]}"), "which are the right answers"),
        (lines("question,answer\n", "{q},And which one won {n} times?"), "which are the right answers"),
        (lines("", "{q}*{a}*{w[0]}*{w[1]}"), "--keys first"),
        (lines("", "{q}\n{a}\n{w[0]}\n{w[1]}"), "--keys first"),
        (
            lines("", "{q} % {a} % x").replace("%", "¤") + "In Jaws, who is the chief? ¤ Brody",
            "no questions with answers",
        ),
        (
            "1. Who plays Rocky? Give the surname\n2. Who is lost? Be exact\n3. Where is Rick?",
            "no questions with answers",
        ),
        ("answer,question\nLost fish,Who is Nemo?\nBoxer,Who is Rocky?\n", "which column should I read out"),
        (lines("Question,Answer,Question,Answer\n", "{q},{a},{q},{a}"), "several columns"),
        (
            lines("question,answer,alternative 1,alternative 2\n", "{q},{a},{w[0]},{w[1]}"),
            "the right answers.* --wrong",
        ),
        (lines("question,options,answer\n", "{q},{o[0]} + {o[1]} + {o[2]},{a}"), "not among their options"),
        (
            "Who?\na) Me\nb) You\n= a\n\nWhere?\n= Here\n\nWhy?\na) So\nb) No\n= b\n\nHow?\n= So",
            "no questions",
        ),
        (
            lines(
                "question,answer1,correct1,answer2,correct2,answer3,correct3\n", "{q},{w[0]},0,{a},1,{w[1]},0"
            ),
            "flags for each option",
        ),
        (lines("", "MC\t{q}\t{w[0]}\tincorrect\t{a}\tcorrect\t{w[1]}\tincorrect"), "flags for each option"),
        (
            objects(lambda q, o, a, **_: {"q": q, "answers": [[x, x == a] for x in o]}),
            "no questions with answers",
        ),
        (
            objects(lambda q, o, a, **_: {"q": q, "answers": o, "correct": [x == a for x in o]}),
            "not among their options",
        ),
        (
            objects(lambda q, **_: q, lambda asked: {"questions": asked, "answers": ["Tuna", "Me", "Spain"]}),
            "apart from their answers",
        ),
        ("Dear Ann, how are you?\nI am well, thank you.\nBest wishes, Ben\n", "questions|answers"),
    ],
)
def test_a_reading_that_makes_no_sense_is_refused(data, cause):
    with pytest.raises(UserError, match=cause):
        read(data)


def test_rows_that_differ_from_the_rest_are_named():
    quoted = read("question,answer\nWho boxes?,Rocky\n'In Jaws, who is chief?',Brody")
    mixed = read(
        '[{"question": "Who boxes?", "correct": "Rocky"}, {"question": "Who digs?", "answer": "Andy"}]'
    )
    for pack in (quoted, mixed):
        assert [card.answer for card in pack.cards] == ["Rocky"] and len(pack.problems) == 1


def test_an_unknown_column_is_refused_with_those_there_are():
    with pytest.raises(UserError, match="no column clue; it has Q, A"):
        read(WITHOUT[0], question="clue")


def test_a_digit_may_be_the_answer_itself():
    rows = "How many dwarfs?,7,5,6\nHow many Godfather films?,3,2,4\nHow many Towers?,2,3,4\n"
    assert [card.answer for card in read("question,answer,option 1,option 2\n" + rows).cards] == list("732")


def test_options_may_be_numbers_of_any_size():
    assert gist('question,options,answer\nHow many Spartans?,"100,300",300')[0][1:] == ("300", ("100",))
    flagged = [{"question": "How many Towers?", "answers": {"1": False, "2": True, "3": False}}]
    assert gist(json.dumps(flagged))[0][1:] == ("2", ("1", "3"))


def test_a_question_need_not_ask():
    assert gist("The ship in Alien,Nostromo\nRosebud in Citizen Kane,A sled")[1][1] == "A sled"
    assert gist("5+5,10\n7+4,11") == [("5+5", "10", ()), ("7+4", "11", ())]


def test_a_question_about_a_picture_on_the_web_is_left_out():
    reading = read("Who is this? https://example.org/a.png:\n- Nemo\nWho is lost?:\n- Nemo\n")
    assert len(reading.cards) == 1 and "needs a picture" in reading.problems[0]


def test_jeopardy_is_turned_round_and_flashcards_are_not():
    assert gist("value,answer,question\n200,This fish is lost in Sydney,Who is Nemo?\n")[0][1] == "Nemo"
    assert gist("value,answer,question\n200,A fish lost in Sydney,Who is Nemo?\n")[0][1] == "Nemo"
    with pytest.raises(UserError, match="--question"):
        read(unsure := "answer,question\nA fish lost in Sydney,Who is Nemo?\n")
    assert gist(unsure, question="question")[0][0] == "Who is Nemo?"
    assert gist(unsure, question="answer")[0][0] == "A fish lost in Sydney"
    assert gist("question,answer\nGaffer,The head of lighting on a set\n")[0][0] == "Gaffer"


@pytest.mark.parametrize(
    "data",
    [
        "clue,answer\nA lost fish,Who is Nemo?\nA boxing man,Who is Rocky?",
        "category,answer,question\nFilm,A lost fish,Nemo\nFilm,A boxing man,Rocky",
        "points,answer,question\n100,A lost fish,Who is Nemo?\n200,A boxing man,Who is Rocky?",
        "Film,$100,A lost fish,Who is Nemo?\nFilm,$200,A boxing man,Who is Rocky?",
    ],
)
def test_short_clues_are_asked_and_replies_lose_their_question(data):
    assert gist(data) == [("A lost fish", "Nemo", ()), ("A boxing man", "Rocky", ())]


@pytest.mark.parametrize(
    ("data", "first"),
    [
        (
            "When is the train to Yuma?:3:10\nWho boxes?:Rocky:Balboa",
            ("When is the train to Yuma?", "3:10", ()),
        ),
        ("Name the ship in Alien.\nNostromo\nWho boxes?\nRocky", ("Name the ship in Alien.", "Nostromo", ())),
        (
            "question,answer\nWhich film has four bags?,What's Up Doc?",
            ("Which film has four bags?", "What's Up Doc?", ()),
        ),
        (
            "Who is lost?,Fish,Nemo\nWho forgets?,Fish,Dory\nWho boxes?,Men,Rocky\nWho digs?,Men,Andy",
            ("Who is lost?", "Nemo", ()),
        ),
        (
            "question;answers;correct\nDwarfs?;5|6|7;3\nYear of Jaws?;;1975\nOf Alien?;;1979",
            ("Dwarfs?", "7", ("5", "6")),
        ),
        ("Who is lost?\n1. Dory\n2. Nemo\n3. Gill\nAnswer: 2", ("Who is lost?", "Nemo", ("Dory", "Gill"))),
        ('{"Haifisch": {"answer": "Shark", "wrong": ["Pike"]}}', ("Haifisch", "Shark", ("Pike",))),
        ("question,answer\nWho is it?,slides/one.png\nWho is lost?,Nemo", ("Who is lost?", "Nemo", ())),
    ],
)
def test_the_first_card_of_an_awkward_file(data, first):
    assert gist(data)[0] == first


def test_gift_has_blanks_truths_numbers_and_escapes():
    reading = read(
        "The {=Wizard ~Witch} of Oz.\n\nIs 1 \\= 1? {T}\n\nYear? {#1975:2}\n\nPair {=a -> b =c -> d}"
    )
    assert [(card.question, card.answer) for card in reading.cards] == [
        ("The ___ of Oz.", "Wizard"),
        ("Is 1 = 1?", "True"),
        ("Year?", "1975"),
    ]
    assert "line 7 is a matching question" in reading.problems[0]


def test_tags_are_lower_case_and_split():
    assert read('question,answer,tags\nWho?,Me,"Kids, Czech|new; kids"').cards[0].tags == (
        "kids",
        "czech",
        "new",
    )


def test_only_tags_that_format_words_are_dropped():
    data = "question,answer\nWhat does <br> do in <i><b>HTML</b></i>?,<b>\nOne<br>two?,<script>x</script>"
    assert gist(data) == [("What does <br> do in HTML?", "<b>", ()), ("One two?", "<script>x</script>", ())]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.125, "0%", "13%"),
        (-1234.5, '"$"#,##0.00', "-$1,234.50"),
        (4000, "#,##0\\ [$€-1]", "4,000 €"),
        (1.75, "# ?/?", "1 3/4"),
        (7, "000", "007"),
        (42.195, '0.0 "km"', "42.2 km"),
        (32821, "[$-809]d\\ mmmm\\ yyyy;@", "9 November 1989"),
        (32821, "mm-dd-yy", "1989-11-09"),
        (32821.5, 'dd"/"mm"/"yyyy hh":"mm', "1989-11-09 12:00"),
        (25404 + 1217 / 1440, "d mmm yyyy h:mm", "20 Jul 1969 20:17"),
        (1565 / 1440, "[h]:mm", "26:05"),
        (1324 / 1440, "h:mm AM/PM", "10:04 PM"),
        (239.4 / 86400, "mm:ss.0", "03:59.4"),
        (0.1 + 0.2, "General", "0.3"),
    ],
)
def test_a_number_format_gives_what_the_cell_shows(value, code, text):
    assert shown(value, code) == text


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH])
def test_every_kind_of_cell_in_a_workbook_gives_its_text(epoch):
    book, xlsx = Workbook(), io.BytesIO()
    book.epoch = epoch
    rich = CellRichText("Citizen ", TextBlock(InlineFont(b=True), "Kane"))
    book.active.append({"B": "question", "AB": "answer"})
    for value in (datetime.date(1989, 11, 9), True, 1975, rich, "Two_x000D_lines"):
        book.active.append({"B": f"What is in row {book.active.max_row}?", "AB": value})
    book.save(xlsx)
    answers = [card.answer for card in read(xlsx.getvalue()).cards]
    assert answers == ["1989-11-09", "True", "1975", "Citizen Kane", "Two lines"]


def test_a_sheet_of_scores_is_passed_over():
    book, xlsx = Workbook(), io.BytesIO()
    book.active.append(["Who is lost?", "Nemo"])
    book.create_sheet().append(["Owls", 4])
    book.save(xlsx)
    assert gist(xlsx.getvalue()) == [("Who is lost?", "Nemo", ())]


def test_both_kinds_of_workbook_give_what_is_shown():
    book, xlsx, ods = Workbook(), io.BytesIO(), io.BytesIO()
    book.active["B2"], book.active["C2"], book.active["B3"], book.active["C3"] = "q", "a", "How wet?", 0.71
    book.active["C3"].number_format = "0%"
    book.save(xlsx)
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Quiz")
    sheet.addElement(row := table.TableRow())
    for said, kind in (
        ("How wet?", {"valuetype": "string"}),
        ("71%", {"valuetype": "percentage", "value": 0.71}),
    ):
        row.addElement(cell := table.TableCell(**kind))
        cell.addElement(text.P(text=said))
    document.spreadsheet.addElement(sheet)
    document.write(ods)
    assert gist(xlsx.getvalue()) == gist(ods.getvalue()) == [("How wet?", "71%", ())]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.yaml", lambda: "a: &a [x, x]\nb: &b [*a, *a]\nc: [*b, *b]", "aliases"),
        ("pasted", lambda: "Who is it?: &a\n- x\nWho else is it?: *a", "aliases"),
        ("a.yaml", lambda: "- " * 5000, "too deeply"),
        ("a.json", lambda: "[" * 5000, "not valid JSON"),
        ("a.xml", lambda: '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><quiz/>', "entities"),
        ("a.txt", lambda: "Who is it?*Me\n" * 50_001, "limit of 50,000"),
        ("a.gift", lambda: "Who? {=Me}\n\n" * 50_001, "limit of 50,000"),
        ("a.csv", lambda: "Who?" + ",x" * 500, "200 columns"),
    ],
)
def test_the_limits_hold_for_every_reader(name, make, cause):
    with pytest.raises(UserError, match=cause):
        read(make(), name)


def test_a_yaml_tag_runs_nothing():
    assert gist("Who is it?:\n- !!python/name:os.getcwd No") == [("Who is it?", "No", ())]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(WITH_OPTIONS + WITHOUT),
    st.integers(0, 400),
    st.integers(0, 30),
    st.text("\"',;|\n[]{}:*=~#1A- ", max_size=4),
)
def test_a_damaged_file_gives_cards_or_one_sentence(data, at, cut, added):
    try:
        assert all(card.question and card.answer for card in read(data[:at] + added + data[at + cut :]).cards)
    except UserError as error:
        assert "\n" not in str(error)


def test_files_in_the_shapes_of_other_tools():
    paths = [path for path in shared("quiz-files").glob("*-*") if ".expected" not in path.name]
    assert paths
    for path in paths:
        meant = json.loads(path.with_suffix(".expected.json").read_text())
        assert [(card.question, card.answer, sorted(card.wrong)) for card in read_pack(path).cards] == [
            (card["question"], card["answer"], sorted(card["wrong"])) for card in meant
        ], path.name
