import re
from dataclasses import replace

import pytest

from tests.games.test_random_games import saved
from tests.support.content import CARDS, CONTENT
from tests.support.party import Party, at_briefing
from tests.support.saves import replay
from voice_host.games.party.dialogue.terms import TaskCard, Tasks, Term, for_task
from voice_host.games.party.rules.position import Team
from voice_host.locales.en.durations import seconds_in
from voice_host.ports.effects import Secret

TERMS = [
    term
    for task in ("describe", "mime", "draw")
    for term in for_task(CONTENT.kit(Tasks).cards, task).values()
]


def performing(**more):
    party = at_briefing(**more)
    party.say("ready")
    term = party.secrets[0].rstrip(".")
    party.say("go")
    return party, term


def test_there_are_300_different_terms_each_told_from_its_decoys():
    assert len(CONTENT.kit(Tasks).cards) == 100 and len({term.term.lower() for term in TERMS}) == 300
    for term in TERMS:
        assert all(term.is_in(f"is it {form}?") for form in (term.term, *term.aliases)), term.term
        assert not any(map(term.is_in, term.decoys)), term.term


def test_no_stock_line_holds_a_term():
    lines = " ".join(
        repr(wording) for name, wording in CONTENT.wordings.items() if not name.startswith("zombie.")
    ).lower()
    assert [term.term for term in TERMS if re.search(rf"\b{re.escape(term.term.lower())}\b", lines)] == []


def test_one_team_is_too_few_and_a_team_needs_two():
    party = Party("party", ())
    assert "at least 2" in party.say("Red", "yes")
    assert "two or more" in party.say("add Blue", "yes", "Ann")


def test_a_teams_first_shout_is_not_its_answer():
    party = Party("party", ("Red", "Blue")).until("answer")
    card = party.card
    party.speak(card.wrong[0])
    assert party.kind == "check_back" and "verdict" not in [each.name for each in party.events]
    party.speak(f"Final answer, {card.answer}")
    assert party.last("verdict")["verdict"] == "right"


def test_performers_rotate():
    party = at_briefing()
    assert "for Ann" in party.said
    assert "task for Ben" in party.say("ready", "go", "we give up", "roll", "pass")


def test_through_the_speaker_ears_are_covered_before_every_telling():
    party = at_briefing(typed=False)
    assert "cover your ears" in party.said and not party.secrets
    assert "Everyone back" in party.say("ready") and party.secrets
    assert "Ears covered" in party.say("spell it") and not party.secrets
    party.say("ready")
    assert ", " in party.secrets[0] and party.kind == "briefed"


def test_when_the_earbud_fails_ears_are_covered_before_the_speaker_gives_the_term():
    party = at_briefing(typed=False)

    def for_earbud():
        return [item.earbud for item in party.response.script if isinstance(item, Secret)]

    assert "earbud" in party.take(party.host.use_earbud(True)) and "ears" not in party.said.lower()
    party.say("ready")
    assert for_earbud() == [True]
    assert "did not give the term" in party.take(party.host.use_earbud(False))
    for request in ("the term again", "spell it", "swap it"):
        assert "ears" in party.say(request).lower() and not party.secrets
        party.say("ready")
        assert for_earbud() == [False]


def test_the_hourglass_starts_on_go_gives_sparse_cues_and_asks_the_table_at_the_end():
    party = at_briefing()
    party.say("ready")
    assert party.wait(500) == {}
    party.say("go")
    assert party.wait(500) == {
        30: "30 seconds!",
        50: "10 seconds to go!",
        60: "Cut! Time is up. Did Red get it in time?",
    }
    party.say("no")
    assert party.state["players"][0]["tasks_done"] == 1


def test_the_hourglass_can_be_asked_paused_and_changed():
    party, _ = performing()
    party.wait(12)
    assert "48 seconds left" in party.say("how much time is left")
    party.say("pause")
    assert party.wait(300) == {}
    party.say("continue", "set the hourglass to two minutes")
    assert max(party.wait(500)) == 108


def test_the_term_among_the_shouts_stops_the_clock_until_people_confirm():
    party, term = performing(typed=False)
    party.wait(20)
    assert party.speak("A horse! No, help, stop, a giraffe!") is None
    assert "Did a guesser from Red say it?" in party.speak(f"No wait, is it {term}? Or a boat?")
    assert party.last("heard") == {"text": "(withheld)"}
    party.wait(100)
    assert "40 seconds left" in party.say("no")
    party.speak(term)
    assert "Esmeralda" in party.say("yes")


def test_a_guess_counts_by_when_it_began():
    party, term = performing(typed=False)
    party.wait(59)
    in_time = party.response.listen.prompt
    party.wait(1)
    assert "I think I heard it" not in (party.speak(term, prompt=party.response.listen.prompt) or "")
    party, term = performing(typed=False)
    party.wait(60)
    assert "I think I heard it" in party.speak(term, prompt=in_time)


def test_a_foul_is_put_to_the_table():
    party, _ = performing()
    before = party.state
    party.say("foul! He said the word", "overruled")
    assert party.state == before
    assert "The foul stands" in party.say("foul", "upheld")


def test_not_even_a_word_of_the_term_is_logged():
    card = TaskCard("t", *[Term("Breakfast at Tiffany's", ("Up", "Jaws"), family=True)] * 3)
    party = at_briefing(content=CONTENT.with_kit(Tasks("voice-host-tasks", (card,))))
    party.say("ready", "who is Tiffany")
    assert party.last("heard") == {"text": "(withheld)"}


def test_a_game_resumed_in_mid_task_keeps_its_time_and_waits_for_go():
    party, _ = performing()
    party.wait(22)
    resumed = Party(None, unfinished=replay(saved(party)).match, resume=True)
    assert "40 seconds left" in resumed.said and resumed.state == party.state
    assert resumed.wait(100) == {}
    resumed.say("go")
    assert max(resumed.wait(100)) == 40


@pytest.mark.parametrize(
    ("answer", "space", "words"),
    [
        ("no", 4, "a mime"),
        ("Ann is blind", 4, "a sounds task"),
        ("no paper", 4, "a mime"),
        ("no paper", 7, "three clues"),
        ("Blue", 7, "a drawing"),
    ],
)
def test_teams_that_ask_get_spoken_stand_ins(answer, space, words):
    party = at_briefing(stand_ins=answer)
    party.say("undo")
    party.match.state = replace(party.match.state, teams=(Team(space), Team()))
    assert words in party.say("pass")


def test_a_photo_question_always_asks_for_the_title():
    party = Party("party", ("Red", "Blue"))
    party.say("skip", "own dice", "usual game", "no", "Red")
    for _ in range(12):
        party.say("six")
        assert CARDS[party.prompt["question"]].asks_title
        party.say("pass")


def test_no_term_repeats_in_the_next_game_of_the_session():
    party, first = performing()
    party.host.session._seed = party.match.seed
    party.say("new game", "yes", "party game", "same as last time", "Red", "roll")
    party.say(party.card.answer, "roll", "pass", "ready")
    assert party.secrets != [f"{first}."]


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90", 90),
        ("a minute and a half", 90),
        ("two minutes", 120),
        ("1 minute 30", 90),
        ("-5", -5),
        ("minus ten seconds", -10),
        ("soon", None),
    ],
)
def test_times_as_people_say_them(text, seconds):
    assert seconds_in(text, unit=1) == seconds
