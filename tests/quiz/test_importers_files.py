import csv
import io
import json
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from odf import opendocument, table, text
from openpyxl import Workbook

from tests.support.content import ROOT, shared
from voice_host.errors import UserError
from voice_host.quiz.importers.reading import read_pack
from voice_host.storage.content import load_bank

HEADER = ["question", "answer", "wrong 1", "wrong 2", "ring"]
ROWS = [
    ["Who directed Kolja?", "Jan Svěrák", "Jiří Menzel", "Miloš Forman", 3],
    ['In "Jaws", which year is it; roughly?', 1975, 1965, 1985, 1],
    ["Tom & whom?", "Jerry", "", "", ""],
]
CLEAN = [
    (3, "Who directed Kolja?", "Jan Svěrák", ("Jiří Menzel", "Miloš Forman")),
    (1, 'In "Jaws", which year is it; roughly?', "1975", ("1965", "1985")),
    (0, "Tom & whom?", "Jerry", ()),
]


def separated(rows, separator=",", ending="\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=ending).writerows(rows)
    return out.getvalue()


def xlsx(rows):
    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def ods(rows):
    book, sheet, out = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Quiz"), io.BytesIO()
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for value in row:
            kind = (
                {"valuetype": "float", "value": value} if isinstance(value, int) else {"valuetype": "string"}
            )
            line.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=str(value)))
    book.spreadsheet.addElement(sheet)
    book.write(out)
    return out.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data, name="quiz"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return read_pack(tmp_path / name)

    return read


def gist(reading):
    return [(card.ring, card.question, card.answer, card.wrong) for card in reading.cards]


TABLE = [HEADER, *ROWS]
OWN = [{"ring": row[4] or None, "question": row[0], "answer": row[1], "wrong": row[2:4]} for row in ROWS]
SAVED_AS = {
    "csv": separated(TABLE),
    "tsv": separated(TABLE, "\t"),
    "semicolons": "sep=;\r\n" + separated(TABLE, ";", "\r\n"),
    "bom": separated(TABLE).encode("utf-8-sig"),
    "utf-16": separated(TABLE, "\t", "\r\n").encode("utf-16"),
    "windows czech": separated(TABLE, ";").encode("cp1250"),
    "synonyms": separated(
        [[" Prompt ", "CORRECT_ANSWER", "Incorrect answer 1", "distractor2", "Ring"], *ROWS]
    ),
    "title and gaps": separated([["Film night, round one"], [], HEADER, ROWS[0], [""] * 5, *ROWS[1:], []]),
    "entities": separated(TABLE).replace("&", "&amp;").replace("ě", "&#283;"),
    "decomposed accents": unicodedata.normalize("NFD", separated(TABLE)),
    "year as a number": separated(TABLE).replace("1975", "1975.0"),
    "xlsx": xlsx([["Film night"], [], *TABLE]),
    "ods": ods(TABLE),
    "own": json.dumps({"format": "voice-host-questions", "version": 1, "questions": OWN}),
    "json lines": "\n".join(map(json.dumps, OWN)),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_files_as_people_save_them_give_the_same_questions_and_ids(read, how):
    reading = read(SAVED_AS[how], "Kvíz (2) .final.TXT")
    assert (gist(reading), reading.problems) == (CLEAN, [])
    assert reading.cards == read(SAVED_AS["csv"]).cards


def test_western_windows_text_is_not_taken_for_czech(read):
    data = separated([HEADER[:2], ["Who made Amélie, à la française?", "Eugène Lumière"]]).encode("cp1252")
    assert read(data).cards[0].answer == "Eugène Lumière"


QUIZZES = [
    ("cp1250", "Kdo režíroval film Kolja?", "Jan Svěrák", "Kdo hrál Popelku?", "Libuše Šafránková"),
    ("cp1252", "Quels frères ont inventé le cinéma ?", "Lumière", "Où est le festival ?", "À Cannes"),
    ("cp1252", "Wer führte Regie bei „Lola rennt“?", "Tykwer", "Wie heißt der Preis?", "Goldener Bär"),
]


@pytest.mark.parametrize("quiz", QUIZZES, ids=["Czech", "French", "German"])
def test_a_small_quiz_keeps_its_accents_in_every_encoding(read, quiz):
    rows = [quiz[1:3], quiz[3:]]
    for encoding in (quiz[0], "utf-8", "utf-16", "utf-16-le", "utf-16-be"):
        cards = read(separated([HEADER[:2], *rows], ";").encode(encoding)).cards
        assert [(card.question, card.answer) for card in cards] == rows


KAHOOT = [
    "",
    "Question - max 120 characters",
    *(f"Answer {n} - max 75 characters" for n in (1, 2, 3, 4)),
    "Time limit (sec)",
    "Correct answer(s) - choose at least one",
]


@pytest.mark.parametrize("save", [separated, xlsx])
@pytest.mark.parametrize("key", [2, "B", "heat", "2,4"])
def test_kahoots_sheet_gives_the_right_answer_by_number_letter_or_text(read, save, key):
    (card,) = read(
        save([["", "Quiz template"], KAHOOT, [1, "Which?", "Up", "Heat", "", "Big", 20, key], [2]])
    ).cards
    assert (card.answer, card.aliases + card.wrong) == (
        "Heat",
        ("Big", "Up") if key == "2,4" else ("Up", "Big"),
    )


def test_an_option_keeps_its_number_wherever_its_column_stands(read):
    assert read("correct,answer 2,answer 1,question\n2,Up,Big,Which?").cards[0].answer == "Up"


def test_a_key_that_could_be_a_number_or_a_text_follows_the_other_rows_or_is_asked_about(read):
    header, unclear = ["question", "A", "B", "C", "correct"], ["How many?", 2, 3, 1, 2]
    assert read(separated([header, ["Which?", "Up", "Big", "Heat", 3], unclear])).cards[1].answer == "3"
    assert read(separated([header, ["Which?", "Up", "Big", "Heat", "Up"], unclear])).cards[1].answer == "2"
    with pytest.raises(UserError, match=r"--keys text .*Answer: 2.*--keys from-1 .*Answer: 3"):
        read(separated([header, unclear]))


def test_a_bad_row_is_named_with_its_line_and_the_rest_load(read):
    lines = [
        "question,answer,ring",
        '"Two\nlines?",Up,',
        "No answer?,,",
        ",Up,",
        "Ring?,Up,9",
        "One, two?,Up,1",
        '"Open,Up,',
        "Last?,Up,2",
        "last?,UP,",
    ]
    reading = read("\n".join(lines))
    assert [card.question for card in reading.cards] == ["Two lines?", "Last?", "last?"]
    causes = (
        "4 has no answer",
        "5 has no question",
        "6 has the ring 9",
        "7 has more columns",
        "8 has a quotation",
    )
    assert all(f"line {cause}" in problem for cause, problem in zip(causes, reading.problems, strict=True))


def test_open_trivia_db(read):
    item = {
        "type": "multiple",
        "difficulty": "hard",
        "category": "Film",
        "question": "&quot;Up&quot;?",
        "correct_answer": "Carl",
        "incorrect_answers": ["Dug", "Kevin", "Russell"],
    }
    reading = read(json.dumps({"response_code": 0, "results": [item, {"question": "Lost?"}, 7]}, indent=1))
    assert (gist(reading), reading.cards[0].level) == (
        [(0, '"Up"?', "Carl", ("Dug", "Kevin", "Russell"))],
        "hard",
    )
    assert "line 16, question 2 has no answer" in reading.problems[0] and len(reading.problems) == 1
    assert ["response_code" in reading.notes[0], "“7”" in reading.notes[1]] == [True, True]


def test_open_trivia_qa(read):
    reading = read("\n#Q A boat,\nA bigger one?\n^ Jaws\nA Up\nB Jaws\n\n#Q Lost?\nA Yes\n")
    assert gist(reading) == [(0, "A boat, A bigger one?", "Jaws", ("Up",))]
    assert "line 8 has no answer" in reading.problems[0]


@pytest.mark.parametrize(
    ("name", "count"),
    [("opentdb_film.json", 50), ("opentriviaqa_movies.txt", 150), ("kahoot_filled.xlsx", None)],
)
def test_files_saved_by_other_tools(name, count):
    reading = read_pack(shared("packs") / name)
    assert not reading.problems and len(reading.cards) == (count or len(reading.cards)) > 0
    assert all(card.wrong and "&quot;" not in card.question for card in reading.cards)


def test_the_template_and_the_bank_are_packs_too():
    template = read_pack(ROOT / "content/quiz/en/pack-template.csv")
    assert (
        not template.problems
        and dict(template.cards[0].say)["Miloš"] == "Meelosh"
        and template.cards[3].asks_title
    )
    photos = read_pack(ROOT / "content/quiz/en/questions/6-photos.json").cards
    built_in = [card for card in load_bank() if card.frame]
    assert [(card.text, card.answer) for card in photos] == [(card.text, card.answer) for card in built_in]
    assert len({card.frame for card in photos}) == len({card.frame for card in built_in}) >= 100


def test_text_stays_text(read):
    (card,) = read(separated([HEADER[:2], ["{0} <script>%s</script> \x1b[2J $(ls)?", "=SUM(A1)"]])).cards
    assert (card.question, card.answer) == ("{0} <script>%s</script> $(ls)?", "=SUM(A1)")


def bomb():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(101 * 2**20))
    return out.getvalue()


def vast_sheet():
    book, out = Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "corner"
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: "Ann,Me\nBen,Now", "which column holds the questions"),
        (lambda: '{"results": [', "not valid JSON at line 1"),
        (lambda: '{"format": "voice-host-questions", "version": 2}', "newer"),
        (lambda: xlsx(TABLE)[:-200], "not a spreadsheet"),
        (lambda: ("question,answer\n" + "Фильм для жизни, " * 9).encode("cp1251") * 3, "UTF-8"),
        (lambda: b"x" * (20 * 2**20 + 1), "limit of 20 MB"),
        (lambda: "question,answer\n" + "q,a\n" * 60_000, "limit of 50,000"),
        (bomb, "limit of 100 MB"),
        (vast_sheet, "limit of 200 columns"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(read, make, cause):
    with pytest.raises(UserError, match=cause):
        read(make())


@given(
    st.sampled_from(["question,answer\n", "question;a;b;correct\n", '[{"question":', "#Q x\n^"]),
    st.text(alphabet="\"',;|\n\r\t{}[]:ab12 ^#Q&\x00é", max_size=60),
)
def test_no_text_crashes_the_reader(tmp_path_factory, start, rest):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes((start + rest).encode())
    try:
        assert all(card.question and card.answer for card in read_pack(path).cards)
    except UserError as trouble:
        assert "\n" not in str(trouble)
