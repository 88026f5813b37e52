import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice_host.language.names import names_in, seat
from voice_host.language.wake import calls
from voice_host.locales.en.spoken import spoken
from voice_host.ports.hearing import Transcript


@pytest.mark.parametrize(
    ("written", "aloud"),
    [
        ("In 1920, not 1905 or 2001.", "In nineteen twenty, not nineteen oh five or two thousand one."),
        ("Rocky II and Part I", "Rocky two and Part one"),
        ("Henry VIII", "Henry the eighth"),
        ("Malcolm X and I", "Malcolm X and I"),
        ("the 1980s", "the nineteen eighties"),
        ("Dr. No, 007, 8½", "Doctor No, double oh seven, eight and a half"),
        ("20,000 Leagues on the 3rd", "twenty thousand Leagues on the third"),
    ],
)
def test_text_is_put_into_spoken_form(written, aloud):
    assert spoken(written) == aloud


def test_a_respelling_takes_whole_words_longest_first():
    assert (
        spoken("Jan Svěrák, Jan, January", [("Jan", "Yan"), ("Jan Svěrák", "Yan Svyerahk")])
        == "Yan Svyerahk, Yan, January"
    )


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("We're Ann, Mary Jane and Cy.", ["Ann", "Mary Jane", "Cy"]),
        ("ann ben and cy", ["Ann", "Ben", "Cy"]),
        ("Ann. Ben. Jiří.", ["Ann", "Ben", "Jiří"]),
        ("My name is Will", ["Will"]),
        ("what do you think we should do", []),
        ("", []),
    ],
)
def test_names_are_picked_out_of_a_sentence(said, names):
    assert names_in(said) == names


def test_only_names_that_are_hard_to_catch_or_tell_apart_get_a_colour():
    players = seat(["Ann", "Ben", "Cy", "Dee", "Dan", "Jiří", "Red"])
    assert [player.colour for player in players] == ["", "", "", "", "Blue", "Green", ""]


@pytest.mark.parametrize(
    ("said", "commands"),
    [
        ("Computer.", [""]),
        ("Hey computer, roll.", ["roll."]),
        ("and off they ran. Computer, score", ["score"]),
        ("She smashes the computer.", []),
        ("He kicks that old computer over", []),
        ("Computers are down", []),
        ("Commuter trains", []),
    ],
)
def test_a_call_is_told_from_a_mention(said, commands):
    assert [after for _, after in calls(Transcript(said), "computer")] == commands


@pytest.mark.parametrize(
    ("written", "aloud"),
    [
        (
            "$2.5 million, £3m or $4.50",
            "two point five million dollars, three million pounds or four dollars fifty",
        ),
        ("-40°F and 71%", "minus forty degrees Fahrenheit and seventy one percent"),
        ("at 7:30 a.m. or 9pm", "at seven thirty ay em or nine pee em"),
        ("1939-1945", "nineteen thirty nine to nineteen forty five"),
        ("on 1989-11-09", "on the ninth of November nineteen eighty nine"),
        ("Kill Bill: Vol. 2, with Cuba Gooding Jr.", "Kill Bill: Volume two, with Cuba Gooding Junior."),
        ("Elizabeth I at Super Bowl XLVIII", "Elizabeth the first at Super Bowl forty eight"),
        ("#1 in May", "Number one in May"),
        ("9 November 01 or 3 May 10", "the ninth of November oh one or the third of May ten"),
        ("3/4 of 42 km on 9/11", "three quarters of forty two kilometres on nine eleven"),
        ("What is 7-2, or 5 x 3?", "What is seven minus two, or five times three?"),
        ("The ___ of <i>Oz</i>", "The blank of Oz"),
        ("C++, C# or H2O", "C plus plus, C sharp or H two O"),
        (
            "the $5 bill, a 10 km race, the £9 that won",
            "the five dollar bill, a ten kilometre race, the nine pounds that won",
        ),
        ("Nov. 22, 1963 at 7.30pm", "November twenty second, nineteen sixty three at seven thirty pee em"),
        ("Ben 2, Jan 3", "Ben two, Jan three"),
        ("in 1066 or the '80s", "in ten sixty six or the eighties"),
        ("If .5 < 10⁶", "If zero point five is less than ten to the power of six"),
        ("Ke$ha in M*A*S*H or Face/Off", "Kesha in Mash or Face Off"),
        ("Who made Mulholland Dr.?", "Who made Mulholland Drive?"),
        ("The [blank] of _ in 3 hrs", "The blank of blank in three hours"),
        ("€3 billion by 22:00", "three billion euros by twenty two hundred"),
        ("40 L, 5 ft 4 in", "forty litres, five foot four"),
        ("Mercury [accept quicksilver]", "Mercury"),
    ],
)
def test_values_are_read_as_people_say_them(written, aloud):
    assert spoken(written) == aloud


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from([*"0129$£€¥%°-/:., x#IVL", "km", "pm", " May ", "000"]), max_size=12).map(
        "".join
    )
)
def test_any_run_of_signs_can_be_read_and_leaves_the_words_around_it(signs):
    said = spoken(f"Jaws {signs} Alien")
    assert said.startswith("Jaws") and said.endswith("Alien")
