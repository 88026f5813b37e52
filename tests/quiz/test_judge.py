import csv
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.content import BANK, CONTENT, shared
from voice_host.cli.answer_sheet import SheetRow
from voice_host.cli.evaluate import Evaluator
from voice_host.locales.en.spoken import spoken
from voice_host.ports.hearing import Transcript
from voice_host.ports.settings import Settings
from voice_host.quiz.cards import Card
from voice_host.quiz.judging.judge import judge
from voice_host.quiz.judging.key import AnswerKey
from voice_host.quiz.judging.knowledge import Knowledge
from voice_host.storage.wordnet import installed_wordnet

WHO, FILM, YEAR = "Who played the lead?", "Which film is it?", "In which year was it released?"
HANKS = AnswerKey(WHO, ("Tom Hanks",), ("Tom Cruise", "Brad Pitt"))


@cache
def host(encoder):
    evaluator = Evaluator(CONTENT, Settings(), lambda: pytest.fail("There is no audio."))
    if not encoder:
        evaluator._session.classifier = None
    return evaluator


def verdict(key, said):
    return judge(key, Transcript(said)).verdict


def ruling(key, said, *, encoder=True):
    """Through the whole path of live play."""
    return host(encoder).judge(SheetRow(key.question, key.accepted, key.wrong, said, None))["verdict"]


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
            "I don't think it's Tom Hanks; He's no Tom Hanks; No to Hanks",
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
            wrong="The Godmother",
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
def test_answers_without_the_encoder(key, said, expected):
    assert ruling(key, said, encoder=False) == expected


ANIMAL, CITY = "What kind of animal is it?", "In which city is it set?"


@pytest.mark.parametrize(
    ("key", "said", "expected"),
    [
        *cases("In which country is it set?", "Ireland", right="Eire; Irland", wrong="Iceland"),
        *cases(WHO, "Bud Spencer|Spencer", right="Bud Spenser", wrong="Spencer Tracy"),
        *cases(WHO, "Robert Downey Jr.", right="Robert Downey", wrong="Robert Downey Senior"),
        *cases(WHO, "George W. Bush", right="George Bush", wrong="George H. W. Bush"),
        *cases("In what kind of place?", "A railway station|station", wrong="a police station"),
        *cases("What object does he lose?", "Glasses", right="his specs", wrong="his gloves"),
        *cases(ANIMAL, "A bear", right="a grizzly", wrong="a wolf", unsure="a carnivore"),
        *cases(ANIMAL, "A goldfish|fish", right="a fish", wrong="a shark"),
        *cases("What is his job?", "Barber", right="he cuts hair", wrong="a dentist"),
        *cases(CITY, "Paris", right="Paris, France", unsure="Paris London Rome; Rome, Paris, Oslo"),
        *cases("Which studio is it?", "MGM", unsure="My grandma Mary"),
        *cases("Which agency is it?", "NASA", right="National Aeronautics and Space Administration"),
        *cases("Which band is it?", "AC/DC", right="A C D C", unsure="DC"),
        *cases("Which two lands?", "Peru [or Inca land] and Chile", right="Chile and Peru", unsure="Peru"),
        *cases(YEAR, "1984", wrong="1984 BC"),
        *cases(YEAR, "44 BC", right="forty-four before Christ"),
        *cases("Which letter is it?", "Ω", right="omega", wrong="delta"),
    ],
)
def test_the_judge_knows_what_things_are(key, said, expected):
    if not installed_wordnet():
        pytest.skip("WordNet is not installed.")
    assert verdict(replace(key, knowledge=CONTENT.kit(Knowledge)), said) == expected


def test_a_misheard_name_is_asked_about_where_a_clear_one_is_wrong():
    key = AnswerKey("In which country?", ("Ireland",), knowledge=Knowledge(BANK))
    heard = [Transcript("Iceland", confidence, spoken=True) for confidence in (0.85, 0.99)]
    assert [judge(key, each).verdict for each in heard] == ["unsure", "wrong"]


def test_a_near_miss_is_wrong_and_casts_no_doubt_on_a_surname():
    key = AnswerKey(WHO, ("Mickey Rooney",), near_misses=("Micky Roonan", "Wayne Rooney"))
    assert [verdict(key, said) for said in ("Micky Roonan", "Rooney")] == ["wrong", "right"]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Cruise was the pilot, so it's Hanks", "right"),
        ("Hanks was the castaway, so it's Cruise", "wrong"),
        ("Hanks was only the producer, the lead was Kevin Bacon", "wrong"),
        ("Costner, Hanks, Gibson, one of them", "unsure"),
        ("it can't be Hanks", "unsure"),
        ("Hanks, take your feet off my chair", "unsure"),
    ],
)
def test_the_answer_is_the_one_that_the_sentence_settles_on(said, expected):
    assert ruling(HANKS, said) == expected


def test_asking_what_a_word_means_is_no_answer():
    assert ruling(AnswerKey(ANIMAL, ("A sheep",)), "What's a ewe?") == "unsure"


def test_naming_a_photos_film_gets_a_yes_or_a_no_and_the_question_again():
    film = next(card for card in BANK if card.asks_title and card.answer == "Life of Pi")
    card = next(card for card in BANK if card.frame == film.frame and card is not film)
    read = host(False).asking(card).understanding.prompt.reader
    told = [read(Transcript(said))[0].lines for said in ("That's Life of Pi", "Finding Nemo")]
    assert [[each.name for each in lines] for lines in told] == [
        ["quiz.that_film", "quiz.question"],
        ["quiz.not_that_film", "quiz.question"],
    ]


_PIECES = "Henry Part an the drip Dr. St. Jr. vs. & IV VIII XL 9/11 3/4 007 1984 42 2.5 $5 10% Ω AC/DC"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(_PIECES.split()), min_size=1, max_size=3).map(" ".join),
    st.sampled_from((WHO, FILM, YEAR, ANIMAL)),
)
def test_what_the_host_reads_aloud_for_an_answer_is_right(answer, question):
    assert verdict(AnswerKey(question, (answer,)), spoken(answer)) == "right"


def test_so_it_is_for_the_banks_own_answers():
    for card in BANK:
        if (said := spoken(card.answer, card.say)) != card.answer:
            assert verdict(AnswerKey.of(card, Knowledge()), said) == "right", card.id


def test_the_recogniser_listens_for_the_near_miss_that_sounds_most_like_the_answer():
    card = Card("", 1, WHO, "Mickey Mouse", wrong=("Goofy",), near_misses=("Pluto", "Minnie Mouse"))
    hints = host(False).asking(card).understanding.prompt.hints
    assert set(hints.likely) == {"Mickey Mouse", "Goofy", "Minnie Mouse"}


def test_letters_are_not_read_as_a_numeral():
    assert spoken("He needs an IV drip in Rocky IV") == "He needs an eye vee drip in Rocky four"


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
