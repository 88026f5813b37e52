"""The policy, with no sentence and no model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voice_host.understanding.policy import Decision, Proposal, Stake, decide
from voice_host.understanding.prompt import Play

ACT, CHECK = Decision.ACT, Decision.CHECK


def decision(stake, chance, talk, story=False):
    decided = decide([Proposal(Play(), chance, "", stake=stake)], talk, story=story)
    return decided and decided[0]


@pytest.mark.parametrize(
    ("stake", "chance", "talk", "when_asked", "in_a_story"),
    [
        (Stake.MOVE, 0.99, 0.00, ACT, ACT),
        (Stake.MOVE, 0.95, 0.05, ACT, CHECK),
        (Stake.MOVE, 0.75, 0.02, CHECK, CHECK),
        (Stake.UNLISTED, 0.75, 0.02, ACT, CHECK),
        (Stake.MOVE, 0.75, 0.20, CHECK, CHECK),
        (Stake.MOVE, 0.40, 0.20, CHECK, None),
        (Stake.MOVE, 0.35, 0.60, None, None),
        (Stake.CHEAP, 0.75, 0.20, ACT, CHECK),
        (Stake.LISTED, 0.75, 0.20, ACT, CHECK),
        (Stake.NEWS, 0.60, 0.40, ACT, None),
        (Stake.HUNCH, 0.20, 0.40, ACT, None),
        (Stake.HUNCH, 0.20, 0.80, None, None),
    ],
)
def test_the_dearer_a_mistake_the_surer_the_host_must_be(stake, chance, talk, when_asked, in_a_story):
    assert decision(stake, chance, talk) is when_asked
    assert decision(stake, chance, talk, story=True) is in_a_story


@given(st.sampled_from(Stake), st.floats(0, 1), st.floats(0, 1))
def test_nothing_is_done_during_a_story_that_would_not_be_done_when_asked(stake, chance, talk):
    assert decision(stake, chance, talk, story=True) is not ACT or decision(stake, chance, talk) is ACT


def test_a_hunch_counts_only_when_nothing_likelier_does():
    hunch, likely = Proposal(Play(), 0.2, "", stake=Stake.HUNCH), Proposal(Play(), 0.5, "")
    assert decide([hunch, likely], 0.3, story=False) == (CHECK, likely)
