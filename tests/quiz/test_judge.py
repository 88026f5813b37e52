import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.content import shared
from voice_host.ports.hearing import Transcript
from voice_host.quiz.judging.judge import judge
from voice_host.quiz.judging.key import AnswerKey

WHO, FILM, YEAR = "Who played the lead?", "Which film is it?", "In which year was it released?"
HANKS = AnswerKey(WHO, ("Tom Hanks",), ("Tom Cruise", "Brad Pitt"))


def verdict(key, said):
    return judge(key, Transcript(said)).verdict


def cases(question, answer, **said):
    key = AnswerKey(question, tuple(answer.split("|")))
    return [(key, text, expected) for expected, texts in said.items() for text in texts.split("; ")]


@pytest.mark.parametrize(
    ("key", "said", "expected"),
    [
        *cases("Where is it set?", "Oslo, Norway", right="Oslo; the city is Oslo", unsure="Oslo or Bergen"),
        *cases("Where do they sail?", "the Caribbean Sea", right="the Caribbean", wrong="the Baltic Sea"),
        *cases("Which city is it?", "New York", unsure="York"),
        *cases("Who wrote it?", "the composer Verdi", right="Verdi; Aida: Verdi", unsure="it was not Verdi"),
        *cases("Which film is it?", "Titanic", right="Titanic (1997)", wrong="Jaws (1975)"),
        *cases(
            WHO,
            "Tom Hanks",
            right="tom hanks; Hanks; um, I think it's Tom Hanks; Tom Hanx; Cruise, no, Hanks; "
            "Hanks, not Cruise; "
            "not Cruise, Hanks; Tom... Hanks; is it Hanks?; Tom Cruise, sorry, I mean Tom Hanks",
            wrong="Tom Cruise; Tom Hardy; Hanks, no, Cruise; Colin Hanks",
            unsure="Hanks or Cruise; Tom; Brad; um; asdf qwerty; can you pass me the crisps; "
            "number two; Hanks? No; not Tom Hanks; it's not Cruise; it can't be Hanks; "
            "I don't think it's Tom Hanks",
        ),
        *cases(
            WHO,
            "Tom Hanks",
            right="Hanks, no doubt; it was played by Hanks; Thomas Hanks",
            unsure="Tom Banks; Tom Hanks Tom Cruise; Hanks, Cruise; hang on a second; that's a hard one; "
            "what year",
        ),
        *cases(
            FILM,
            "The Godfather",
            right="the original Godfather; The Godfather by Coppola",
            unsure="The Godmother",
        ),
        *cases(FILM, "Batman Returns", wrong="Batman Begins"),
        *cases(FILM, "2001: A Space Odyssey", right="Space Odyssey"),
        *cases(YEAR, "1994", wrong="before 1994", unsure="1993 1994 1995; nineteen ninety five, no, four"),
        *cases(WHO, "Henry Fonda|Fonda", right="Fonda", wrong="Jane Fonda; Peter Fonda"),
        *cases(WHO, "Katharine Hepburn|Hepburn", right="Kate Hepburn", wrong="Audrey Hepburn"),
        *cases(WHO, "John Belushi|Belushi", wrong="Jim Belushi"),
        *cases("Which Strauss wrote the fanfare?", "Richard Strauss|Strauss", unsure="Johann Strauss"),
        *cases("Which brother made Gandhi?", "Richard Attenborough|Attenborough", wrong="David Attenborough"),
        *cases(WHO, "Saoirse Ronan", right="sir sha ronan; Ronan"),
        *cases(WHO, "Miloš Forman", right="Milos Forman; Milosh Foreman; Foreman"),
        *cases(WHO, "Robert De Niro", right="De Niro; Deniro; Robert DeNiro"),
        *cases(FILM, "Aliens", right="aliens; the film Aliens", wrong="Alien; Alien 3"),
        *cases(FILM, "Alien", wrong="Aliens; Alien Resurrection"),
        *cases("?", "Aliens", wrong="Alien"),
        *cases(
            FILM,
            "Rocky III",
            right="Rocky 3; rocky three; Rocky part three",
            wrong="Rocky II; Rocky two; Rocky",
        ),
        *cases(FILM, "The Godfather", right="Godfather; the god father", wrong="The Godfather Part II"),
        *cases(FILM, "Batman", wrong="Batman Returns; Batman Begins"),
        *cases(FILM, "Top Hat", wrong="Top Gun"),
        *cases(FILM, "Star Wars", wrong="Star Trek", unsure="Wars"),
        *cases(FILM, "Kolya|Kolja", right="Kolja"),
        *cases(FILM, "2001: A Space Odyssey", right="two thousand and one a space odyssey"),
        *cases(FILM, "Dr. No", right="Doctor No; I think it's doctor no; Goldfinger, no, Doctor No"),
        *cases(FILM, "No Country for Old Men", right="um, no country for old men"),
        *cases(FILM, "To Be or Not to Be", right="maybe to be or not to be"),
        *cases(FILM, "It", right="It; I think it's It"),
        *cases(FILM, "It's a Wonderful Life", right="I think it's a wonderful life"),
        *cases(FILM, "E.T.", right="ET; e t"),
        *cases(
            YEAR,
            "1994",
            right="nineteen ninety-four; in 1994; ninety four; one thousand nine hundred and ninety four; "
            "nineteen hundred ninety four; one nine nine four; '94",
            wrong="1995; nineteen eighty four",
            unsure="1994 or 1995; banana",
        ),
        *cases(YEAR, "2005", right="twenty oh five; two thousand five"),
        *cases("How many dwarfs are there?", "7", right="seven; seven dwarfs", wrong="six; two"),
    ],
)
def test_answers(key, said, expected):
    assert verdict(key, said) == expected


@pytest.mark.parametrize(
    "said", ["b", "two", "number 2", "the second one", "option B", "um, number two, Hanks"]
)
def test_an_option_can_be_named_by_its_place(said):
    key = AnswerKey(WHO, HANKS.accepted, HANKS.wrong, options=("Brad Pitt", "Tom Hanks", "Tom Cruise"))
    assert verdict(key, said) == "right"


def test_a_place_and_words_that_disagree_are_asked_about():
    key = AnswerKey(WHO, HANKS.accepted, HANKS.wrong, options=("Brad Pitt", "Tom Hanks", "Tom Cruise"))
    assert verdict(key, "number one, Tom Hanks") == verdict(key, "one or two") == "unsure"


def test_a_numeric_option_is_its_value_unless_called_a_number():
    key = AnswerKey("How many?", ("3",), ("2", "5"), options=("3", "5", "2"))
    assert [verdict(key, said) for said in ("three", "number three", "number one")] == [
        "right",
        "wrong",
        "right",
    ]


def test_listing_every_option_earns_nothing():
    assert verdict(HANKS, "Tom Hanks Tom Cruise Brad Pitt") == verdict(HANKS, "Cruise Hanks") == "unsure"


def test_a_faint_match_is_asked_again_whether_right_or_wrong():
    for said in ("Tom Hanks", "Tom Cruise", "Meryl Streep"):
        assert judge(HANKS, Transcript(said, 0.2, spoken=True)).verdict == "unsure"


@given(st.lists(st.sampled_from("tom hanks cruise brad pitt or no not um banks crews".split()), max_size=5))
def test_being_asked_again_does_not_depend_on_which_option_is_right(words):
    names = ("Tom Hanks", "Tom Cruise", "Brad Pitt")
    keys = [AnswerKey(WHO, (name,), tuple(other for other in names if other != name)) for name in names]
    verdicts = [verdict(key, " ".join(words)) for key in keys]
    assert verdicts.count("unsure") in (0, 3)
    assert verdicts.count("right") <= 1


@given(st.text(max_size=60), st.text(min_size=1, max_size=20))
def test_any_text_gets_a_verdict(said, answer):
    assert verdict(AnswerKey(FILM, (answer,), ("Up",)), said) in ("right", "wrong", "unsure")


@pytest.mark.long
def test_the_judge_mostly_agrees_with_people():
    accepted = {"correct": [], "wrong": []}
    with shared("answers/judged.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            key = AnswerKey(row["question"], tuple(row["answer"].split("|")))
            accepted[row["human_verdict"]].append(verdict(key, row["said"]) == "right")
    assert sum(accepted["correct"]) / len(accepted["correct"]) >= 0.8
    assert sum(accepted["wrong"]) / len(accepted["wrong"]) <= 0.02
