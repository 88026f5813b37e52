"""Every line of a file ends in a card or is named, and nothing that a file leaves open is guessed."""

import io
import json
import random
import re

import pytest
from odf import opendocument, style, table, text
from openpyxl import Workbook

from tests.support.content import FIXTURES
from tests.support.quiz_files import CHOICE, QUIZ, WITH_OPTIONS, WITHOUT, gist, lines, read
from voice_host.errors import UserError
from voice_host.quiz.importers.unsettled import Unsettled

STRANGERS = (
    "Zebra crossing",
    "Who fed the Zebra?",
    "# Zebra",
    "// Zebra",
    "Note: Zebra",
    "9. Zebra",
    "a,Zebra",
)


def named(pack):
    """The numbers of the lines that it names."""
    said = "\n".join(pack.problems + pack.notes)
    numbers = {int(number) for number in re.findall(r"(?m)^\S+: line (\d+)", said)}
    for ranges in re.findall(r"; lines ([\d, to]+) are left out", said):
        for first, last in re.findall(r"(\d+)(?: to (\d+))?", ranges):
            numbers.update(range(int(first), int(last or first) + 1))
    return numbers


def changed(rows, luck):
    """With a line put in, dropped, doubled or cut short."""
    at, rows = luck.randrange(len(rows)), list(rows)
    stranger = luck.choice(STRANGERS)
    rows[at : at + 1] = luck.choice(
        [[stranger, rows[at]], [rows[at], stranger], [stranger], [], [rows[at]] * 2, [rows[at][:-3]]]
    )
    return rows


@pytest.mark.parametrize("shape", range(len(WITH_OPTIONS + WITHOUT)))
def test_every_line_is_in_a_card_or_is_named(shape):
    luck = random.Random(shape)
    for _ in range(12):
        rows = changed((WITH_OPTIONS + WITHOUT)[shape].split("\n"), luck)
        try:
            pack = read("\n".join(rows))
        except UserError as error:
            assert "\n" not in str(error)
            assert isinstance(error, Unsettled) or not re.search(r"--\w|voice-host", str(error))
            continue
        kept = repr(pack)
        # A record of JSON, YAML or XML is named by its first line alone.
        by_record = any(re.search(r"line \d+, (question|item) ", problem) for problem in pack.problems)
        for number, row in enumerate(rows, 1):
            asked = [word for word in ("Zebra", *(question for question, _, _ in QUIZ)) if word in row]
            assert all(word in kept for word in asked) or number in named(pack) or by_record, (row, rows)


def test_titles_and_comments_are_notes_and_a_lost_question_is_a_problem():
    pack = read(
        "Film night\n# Round 1\n\n1. Who boxes?\nAnswer: Rocky\nAnswer: Ali\n2. Who?\na) Dory\nb) Nemo"
    )
    assert pack.notes == [
        "quiz: line 1 is not part of any question: “Film night”.",
        "quiz: line 2 is a heading.",
    ]
    assert pack.problems == [
        "quiz: line 6 is not part of any question: “Answer: Ali”.",
        "quiz: line 7 has no answer; lines 7 to 9 are left out.",
    ]


def test_every_value_of_a_document_is_in_a_card_or_is_named():
    good, broken = {"q": "Who boxes?", "answer": "Rocky"}, {"q": "Who is lost?"}
    pack = read(json.dumps({"title": "Film", "one": [good, "Who digs?"], "two": [broken]}))
    assert len(pack.cards) == 1 and "“title”" in pack.notes[0]
    assert ["“Who digs?”" in pack.problems[0], "“two”" in pack.problems[1]] == [True, True]


@pytest.mark.parametrize(
    "data",
    [
        "Who is it?:\n- Nemo\nWho is it?:\n- Dory",
        '{"q1": {"q": "Who is it?", "answer": "Nemo"}, "q1": {"q": "Who is it?", "answer": "Dory"}}',
    ],
)
def test_a_name_that_comes_twice_loses_neither_value(data):
    assert gist(data) == [("Who is it?", "Nemo", ()), ("Who is it?", "Dory", ())]


def test_repeats_and_cards_that_differ_in_their_picture_are_all_kept():
    pack = read("question,answer,image\nWho?,Ann,1.png\nWho?,Ann,2.png\nWho?,Ann,2.png")
    assert [card.image for card in pack.cards] == ["1.png", "2.png", "2.png"]


def hidden_xlsx():
    book, out = Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Old")):
        for row in (["question", "answer"], ["How wet?", "71%"], ["Secret?", "Yes"]):
            sheet.append(row)
    book.active.row_dimensions[3].hidden, book["Old"].sheet_state = True, "hidden"
    book.save(out)
    return out.getvalue()


def hidden_ods():
    book, out = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    book.automaticstyles.addElement(unseen := style.Style(name="unseen", family="table"))
    unseen.addElement(style.TableProperties(display="false"))
    for sheet in (table.Table(name="Sheet"), table.Table(name="Old", stylename=unseen)):
        for row in (["question", "answer"], ["How wet?", "71%"], ["Secret?", "Yes"]):
            sheet.addElement(line := table.TableRow(visibility="collapse" if "Yes" in row else "visible"))
            for value in row:
                line.addElement(cell := table.TableCell(valuetype="string"))
                cell.addElement(text.P(text=value))
        book.spreadsheet.addElement(sheet)
    book.write(out)
    return out.getvalue()


@pytest.mark.parametrize("make", [hidden_xlsx, hidden_ods, (FIXTURES / "hidden-rows.xls").read_bytes])
def test_hidden_rows_and_sheets_are_named_and_left_out(make):
    pack = read(make())
    assert [(card.question, card.answer) for card in pack.cards[:1]] == [("How wet?", "71%")]
    assert "Secret" not in repr(pack.cards)
    places = ("1 of sheet Old", "2 of sheet Old", "3 of sheet Old", "3 of sheet Sheet")
    assert pack.problems == [f"quiz: line {place} is hidden." for place in places]


def test_an_old_excel_file_gives_what_its_cells_show():
    cards = read((FIXTURES / "hidden-rows.xls").read_bytes()).cards
    assert [card.answer for card in cards] == ["71%", "20 June 1975", "$4.50", "1975"]


@pytest.mark.parametrize(
    "data",
    [
        'Question,Answer 1,Answer 2,Correct answer(s)\nFun?,Yes,No,"1,2"\nWho boxes?,Rocky,Nemo,1',
        "Question,Type,Answer 1,Answer 2,Correct answer(s)\nFun?,Poll,Yes,No,1\nWho boxes?,Quiz,Rocky,Nemo,1",
        json.dumps(
            [
                {
                    "type": kind,
                    "question": asked,
                    "choices": [{"answer": a, "correct": c} for a, c in choices],
                }
                for kind, asked, choices in (
                    ("survey", "Fun?", [("Yes", True), ("No", True)]),
                    ("quiz", "Who boxes?", [("Rocky", True), ("Nemo", False)]),
                )
            ]
        ),
    ],
)
def test_a_poll_is_named_and_is_no_question(data):
    assert gist(data) == [("Who boxes?", "Rocky", ("Nemo",))] and len(read(data).problems) == 1


def test_moodle_xml_names_what_it_cannot_ask():
    def question(kind, *answers):
        listed = "".join(
            f'<answer fraction="{weight}"><text>{said}</text></answer>' for said, weight in answers
        )
        asked = "<questiontext><text><![CDATA[<p>Is it?</p>]]></text></questiontext>"
        return f'<question type="{kind}">{asked}{listed}</question>\n'

    kinds = (
        question("truefalse", ("true", 0), ("false", 100)),
        question("shortanswer", ("No", 100), ("Nope", 100)),
    )
    pack = read(f"<quiz>\n{question('category')}{''.join(kinds)}{question('essay')}</quiz>")
    assert [(card.answer, card.aliases, card.wrong) for card in pack.cards] == [
        ("False", (), ("True",)),
        ("No", ("Nope",), ()),
    ]
    assert "line 5, item 4 is of the type essay" in pack.problems[0] and named(pack) == {2, 4, 5}


def ways(data, **told):
    with pytest.raises(Unsettled) as asked:
        read(data, **told)
    return {way.example: dict(way.told) for way in asked.value.ways}


def test_keys_that_fit_both_counts_are_shown_both_ways():
    data = lines("question,A,B,C,answer\n", "{q},{w[0]},{a},{w[1]},1")
    assert ways(data) == {
        "Which fish is Nemo? Answer: Tuna, not Clownfish, Pike": {"keys": "from-1"},
        "Which fish is Nemo? Answer: Clownfish, not Tuna, Pike": {"keys": "from-0"},
    }
    assert gist(data, keys="from-0") == CHOICE
    with pytest.raises(UserError, match="--keys from-0"):
        read(data)


def test_replies_to_one_question_after_another_end_in_cards():
    data = "Who was born first?,9/11/2001,1/2/2003\nWho came next?,3/4/2005,5/6/2007"
    told = next(iter(ways(data).values()))
    told = next(iter(ways(data, **told).values()))
    assert gist(data, **told)[0] == ("Who was born first?", "9 November 2001", ("1 February 2003",))


def test_the_order_of_dates_is_settled_over_the_file_or_asked():
    data = "question,answer\n" + "Who?,Me\n" * 300 + "When was it?,9/11/2001\n"
    assert gist(data + "And Christmas?,12/25/1990")[300][1] == "11 September 2001"
    assert gist(data + "Who was born on 25/12/1990?,Ann")[300][1] == "9 November 2001"
    assert gist(data.replace("/", ". "))[300][1] == "9 November 2001"
    both = {
        "When was it? Answer: 9 November 2001": {"dates": "day-first"},
        "When was it? Answer: 11 September 2001": {"dates": "month-first"},
    }
    assert ways(data) == ways(data + "A?,25/12/1990\nB?,12/25/1990") == both
    assert gist(data, dates="month-first")[300][1] == "11 September 2001"
    assert gist("question,answer\nWhat fell on 9/11/1989?,The wall")[0][0] == "What fell on 9/11/1989?"


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ("Nemo,Dory,Rocky,Both A and B", "Both Nemo and Dory"),
        ("Nemo,Rocky,Dory,(a) & (c) only", "Nemo & Dory only"),
        ("Nemo,Dory,Rocky,Options 1 and 2", "Nemo and Dory"),
        ("Nemo,Dory,Gill,All of the above", "All of the above"),
        ("O,A,B,A and B", "A and B"),
    ],
)
def test_an_option_that_names_others_by_place_gets_their_words(options, answer):
    assert gist(f"question,A,B,C,D,answer\nWho swims?,{options},D")[0][1] == answer


def test_an_option_that_cannot_be_put_into_words_is_named():
    pack = read("question,answer,wrong 1,wrong 2\nWho swims?,Both A and B,Nemo,Dory")
    assert not pack.cards and "does not give their order" in pack.problems[0]
    assert (
        gist("question,A,B,C,D,answer\nWho swims?,Nemo,Dory,All of the above,Rocky,C")[0][1]
        == "Both Nemo and Dory"
    )


def test_garbled_letters_and_formula_errors_make_no_card():
    pack = read("question,answer\nWho?,Me\nWhich film?,AmÃ©lie\nWhich ending?,#NAME?")
    assert len(pack.cards) == 1 and named(pack) == {3, 4}


def test_a_pound_sign_is_never_stored_as_a_polish_letter():
    short = read("How much was it?,£5".encode("cp1252"))
    assert [card.answer for card in short.cards] == ["£5"] or "garbled" in short.problems[0]
    longer = lines("question,answer\n", "{q},{a}", "How much was it?,£5").encode("cp1252")
    assert gist(longer)[-1][1] == "£5"
    assert [answer for _, answer, _ in gist("Where?,Łódź\nWho?,Ł. Żal\nWho else?,PAWEŁ")] == [
        "Łódź",
        "Ł. Żal",
        "PAWEŁ",
    ]
    assert gist("Which letter opens Łódź?,Ł")[0][1] == "Ł"


def test_a_date_with_a_short_year_is_settled_or_asked_too():
    data = "question,answer\nWhen?,9/11/01\nWhich version?,3.11.10\nWhich mix?,5/10/15%\n"
    assert list(ways(data)) == ["When? Answer: 9 November 01", "When? Answer: 11 September 01"]
    answers = [answer for _, answer, _ in gist(data + "And Christmas?,12/25/90")]
    assert answers == ["11 September 01", "3.11.10", "5/10/15%", "25 December 90"]


def test_a_question_with_two_answers_is_named():
    pack = read("question,answer\nWho boxes?,Rocky\nWho digs?,Andy\nwho boxes,Ali\nWho digs?,ANDY\nWho?,Me")
    assert len(pack.cards) == 5 and not pack.problems
    assert pack.notes == [
        "quiz: line 4 answers “who boxes” with “Ali”, but an earlier one with “Rocky”; both are kept."
    ]
    assert not read("question,answer,image\nWho?,Ann,1.png\nWho?,Ben,2.png").notes
