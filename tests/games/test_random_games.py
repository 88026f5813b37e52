"""Seeded random evenings, played through the dialogue with the replies that it offers."""

from itertools import combinations
from random import Random

import pytest

from tests.support.content import CONTENT
from tests.support.party import Party
from tests.support.random_play import play_at_random, saved
from voice_host.games.film.rules.position import Move, Variant, Vary
from voice_host.games.film.rules.setting_up import CLASHES
from voice_host.games.party.dialogue.terms import TaskCard, Tasks, Term
from voice_host.games.party.rules.position import DrawTerm

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo")


def film_invariants(state, party):
    for player in state["players"]:
        tokens = player.get("tokens", [])
        assert len(set(tokens)) == len(tokens) <= 6
        assert 1 <= player.get("space", 1) <= 28
        assert player.get("stage", "track") == "track" or (len(tokens) == 6 and player["space"] % 7 == 1)
        assert player["name"] != state["winner"] or "points" in player or player["stage"] == "centre"
    kinds = (event.fields["kind"] for event in reversed(party.events) if event.name == "prompt")
    beneath_check_back = next(kind for kind in kinds if kind != "check_back")
    assert (state["question"] is not None) == (beneath_check_back in ("answer", "ruling"))


@pytest.mark.parametrize("seed", range(12))
def test_random_film_games_keep_their_invariants_undo_and_replay(seed):
    party = Party("film", NAMES[: seed % 6 + 1], seed=seed)
    mischief = (
        "overrule",
        "throw out the question",
        "table decides",
        "own dice",
        "you roll",
        "space 5",
        "score",
    )
    play_at_random(party, Random(seed), film_invariants, mischief, seconds=30)


def test_the_same_seed_gives_the_same_game():
    first, second, other = (
        saved(Party(seed=seed).until("after_game")).partition(b"\n")[2] for seed in (5, 5, 6)
    )
    assert first == second != other


def zombie_invariants(state, party):
    leaving = [moment["exit"] for moment in state["pending"] if "exit" in moment]
    assert 1 <= state["zombies"] < 10
    for player in state["players"]:
        if player["fate"] == "in_play":
            assert state["zombies"] <= player["space"] <= 10
            assert leaving.count(player["name"]) == (player["space"] in (state["zombies"], 10))
        else:
            assert player["name"] not in leaving
            assert player["space"] == 10 if player["fate"] == "safe" else player["space"] <= state["zombies"]
    cards = [card for player in state["players"] for card in player["cards"]]
    assert len(cards) == len(set(cards))


@pytest.mark.parametrize("seed", range(15))
def test_random_zombie_games_reach_the_credits(seed):
    names = NAMES[: seed % 5 + 2]
    party = Party("zombie", names, seed=seed)
    mischief = [
        f"{one} sacrifices {count} for {other}" for one in names for other in names for count in (1, 3)
    ]
    mischief += [f"{one} supports {other}" for one in names for other in names]
    mischief += ["swap my trait", "another drama", "strict zombies", "own dice", "you roll", "score"] * 3
    play_at_random(party, Random(seed), zombie_invariants, mischief, share=0.2)
    assert "Roll the credits" in party.said
    assert all(player["fate"] != "in_play" for player in party.state["players"])


MIXES = [
    mix
    for size in range(1, 6)
    for mix in combinations(Variant, size)
    if not any(clash <= set(mix) for clash in CLASHES)
]


@pytest.mark.parametrize(("seed", "mix"), list(enumerate(MIXES)), ids=lambda value: str(value))
def test_random_games_with_every_allowed_mix_of_variants(seed, mix):
    party = Party("film", NAMES[: seed % 3 + 2], seed=seed, choices=[Vary(variant) for variant in mix])
    party.say(*(["yes" if seed % 4 < 2 else "no"] if Variant.TEAMS in mix else []))
    party.until("asking").say("usual game")

    def invariants(state, party):
        assert state["variants"] == sorted(mix)
        if Variant.OUTER_TRACK in mix:
            assert (sum(player["points"] for player in state["players"]) == 36) == party.match.over
        if Variant.NO_BOARD in mix and party.match.over:
            assert len({figure.answered for figure in party.match.state.figures}) == 1
        if Variant.CLOCKWISE in mix:
            assert all(
                action.steps > 0
                for step in party.match.steps[-1:]
                for action in step.actions
                if isinstance(action, Move)
            )
        film_invariants(state, party)

    play_at_random(party, Random(seed), invariants, ("overrule", "table decides", "score"), seconds=30)


@pytest.mark.parametrize("seed", range(10))
def test_random_party_games_end_and_never_give_a_term_away(seed):
    # Questions mention films too, so these terms are words that nothing else holds.
    cards = [
        TaskCard(
            f"t{at}",
            *(
                Term(f"Zq{kind}{'abcdefghij'[at // 10]}{'klmnoprstu'[at % 10]}", ("Up", "Jaws"), family=True)
                for kind in "xyw"
            ),
        )
        for at in range(100)
    ]
    party = Party(
        "party",
        NAMES[: seed % 5 + 2],
        seed=seed,
        typed=seed % 2,
        content=CONTENT.with_kit(Tasks("voice-host-tasks", tuple(cards))),
    )
    random, told = Random(seed), []

    def invariants(state, party):
        assert all(0 <= team.get("tasks_done", 0) <= 14 for team in state["players"])
        assert not party.secrets or party.kind == "briefed" or party.state["phase"] == "performing"
        told.extend(secret.partition(":")[0].strip(".") for secret in party.secrets)
        if party.kind == "briefed" and told and random.random() < 0.3:
            party.say(f"score {told[-1]}", "repeat", "score", "where am I", "what can I say", "rules")
        resumed = Party(None, unfinished=party.match, resume=True) if party.kind == "performing" else party
        assert "zq" not in (party.said + resumed.said).lower() and (resumed is party or not resumed.secrets)

    mischief = ("overrule", "repeat", "score", "whose turn", "own dice", "you roll", "time left")
    play_at_random(party, random, invariants, mischief, share=0.1, seconds=25)
    assert told and party.state["winner"]
    assert "zq" not in (repr(party.events) + saved(party).decode()).lower()
    drawn = [
        action.id for step in party.match.steps for action in step.actions if isinstance(action, DrawTerm)
    ]
    assert len(drawn) == len(set(drawn))
