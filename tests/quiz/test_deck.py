"""Which questions are drawn: history, levels and packs."""

from collections import Counter

from tests.support.content import BANK, CONTENT
from tests.support.party import Party
from voice_host.dialogue.session import Past
from voice_host.ports.history import History
from voice_host.quiz.cards import Card
from voice_host.quiz.deck import Bank

PACK = tuple(Card(f"pk-{at}", 0, f"Question {at}?", f"Answer {chr(65 + at)}") for at in range(8))
WITH_PACK = CONTENT.with_kit(Bank(BANK, {"film night": PACK, "other": (Card("pk-x", 2, "Other?", "Other"),)}))


def quiz(*replies, **more):
    party = Party(names=("Ann",), **more)
    party.say(*replies, "no board", "skip", "own dice", "usual game")
    return party


def ask(party, count, die="one"):
    ids = []
    for _ in range(count):
        party.say(die)
        ids.append(party.prompt["question"])
        party.say("pass")
    return ids


def past(party):
    return Past(next(store for store in reversed(party.stores) if isinstance(store, History)))


def test_nothing_repeats_across_evenings_until_a_ring_is_used_up():
    content = CONTENT.with_kit(Bank(BANK[290:]))
    session, asked = None, []
    for _ in range(5):
        session = quiz(content=content, past=session and past(session))
        asked += ask(session, 4)
    assert len(set(asked[:10])) == 10 and max(Counter(asked).values()) <= 3


def test_a_thrown_out_question_stays_out_unless_that_is_undone():
    party = quiz()
    party.say("one")
    bad = party.prompt["question"]
    party.say("throw out the question")
    assert past(party).history.thrown_out == {bad}
    assert bad not in ask(quiz(past=Past(History(thrown_out=frozenset({bad})))), 3)
    party.say("undo")
    assert not past(party).history.thrown_out


def test_the_table_can_ask_for_easier_or_harder_questions():
    levels = {card.id: card.level for card in BANK}
    for asked, most, never in (("easier questions", "easy", "hard"), ("that's too easy", "hard", "easy")):
        drawn = Counter(levels[id] for id in ask(quiz(asked), 20))
        assert drawn.most_common(1)[0][0] == most and not drawn[never]


def test_the_right_option_has_no_favourite_place():
    party, places = quiz(), Counter()
    for _ in range(90):
        party.say("one")
        places[party.match.state.draw.order.index(party.card.answer)] += 1
        party.say("pass")
    assert min(places[place] for place in range(3)) >= 18


def test_packs_are_mixed_in_unless_the_table_says_otherwise():
    assert "mixed with film night and other" in Party(content=WITH_PACK).said
    assert 3 <= sum(id.startswith("pk-") for id in ask(quiz(content=WITH_PACK), 12)) <= 8
    assert not any(id.startswith("pk-") for id in ask(quiz("built-in questions only", content=WITH_PACK), 12))


def test_a_pack_alone_fills_every_ring_and_is_reshuffled_when_it_runs_out():
    party = quiz("use the film night pack", content=WITH_PACK)
    asked = [id for die in "12345612" for id in ask(party, 1, die)]
    assert sorted(asked) == [card.id for card in PACK]
    assert "reshuffled" in party.say("three")
    assert ask(quiz("only other", content=WITH_PACK), 2, "six") == ["pk-x", "pk-x"]


def test_an_unknown_pack_gets_the_list():
    assert "film night or other" in Party(content=WITH_PACK).say("use the horror pack")


def alone(card, *replies):
    party = Party(names=("Ann",), content=CONTENT.with_kit(Bank(BANK, {"mine": (card,)})))
    party.say("only mine", "no board", "skip", *replies, "you roll", "no", "roll")
    return party


def test_a_question_without_options_is_asked_outright_and_its_text_stays_text():
    party = alone(Card("pk-1", 0, "{wake} {0} <b>?", "{name}"), "options")
    assert "{wake} {0} <b>?" in party.said and party.prompt["replies"] == ["pass"]
    assert "That is right: {name}" in party.say("name")


def test_a_question_that_needs_its_options_gets_them_all_even_in_an_outright_game():
    party = alone(
        Card("pk-1", 0, "Which of these is wet?", "All of these", wrong=("Rain", "Sea", "Soup")), "outright"
    )
    assert "Number four: All of these" in party.said
    assert "That is right" in party.say("the last one")


def test_true_or_false_takes_yes_or_no():
    assert "That is right" in alone(
        Card("pk-1", 0, "Jaws is a shark.", "True", wrong=("False",)), "outright"
    ).say("yes")
