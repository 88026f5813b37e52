"""Whether to act on a proposed meaning, to check back, or to let it go, by what a mistake would cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from voice_host.understanding.prompt import Meaning


class Stake(Enum):
    NEWS = auto()
    """The host only says something."""
    CHEAP = auto()
    """A change of the voice, or the yes or no that was just asked for."""
    LISTED = auto()
    """An answer or a name that the prompt's own reader knows too."""
    UNLISTED = auto()
    """Any other answer or name."""
    MOVE = auto()
    """Anything else that changes the game."""
    HUNCH = auto()
    """The prompt's reader makes something of it, and nothing else does."""


class Rule(NamedTuple):
    act_from: float
    """The meaning must be at least this likely,"""
    talk_under: float
    """and table talk less likely than this."""
    check_from: float


NEVER = 2.0
WHEN_ASKED = {
    Stake.NEWS: Rule(act_from=0.58, talk_under=1.00, check_from=0.30),
    Stake.CHEAP: Rule(act_from=0.58, talk_under=0.25, check_from=0.30),
    Stake.LISTED: Rule(act_from=0.58, talk_under=0.25, check_from=0.30),
    Stake.UNLISTED: Rule(act_from=0.58, talk_under=0.07, check_from=0.30),
    Stake.MOVE: Rule(act_from=0.88, talk_under=0.07, check_from=0.30),
    Stake.HUNCH: Rule(act_from=0.00, talk_under=0.50, check_from=NEVER),
}
IN_A_STORY = {
    Stake.NEWS: Rule(act_from=0.58, talk_under=0.10, check_from=NEVER),
    Stake.CHEAP: Rule(act_from=0.85, talk_under=0.03, check_from=0.70),
    Stake.LISTED: Rule(act_from=0.85, talk_under=0.03, check_from=0.70),
    Stake.UNLISTED: Rule(act_from=0.85, talk_under=0.03, check_from=0.70),
    Stake.MOVE: Rule(act_from=0.88, talk_under=0.03, check_from=0.70),
    Stake.HUNCH: Rule(act_from=0.00, talk_under=0.10, check_from=NEVER),
}
"""While people narrate or shout guesses, nearly all that is said is talk."""
CHECK_TALK_UNDER = 0.5


@dataclass(frozen=True)
class Proposal:
    meaning: Meaning
    chance: float
    words: str
    """Those of the sentence that it rests on."""
    intents: tuple[str, ...] = ()
    reply: bool = False
    """To the prompt, rather than a command that works anywhere."""
    stake: Stake = Stake.MOVE
    wording: str = ""
    """How the host would put it, to check back or to suggest it."""


class Decision(Enum):
    ACT = auto()
    CHECK = auto()


def decide(proposals: Sequence[Proposal], talk: float, *, story: bool) -> tuple[Decision, Proposal] | None:
    """`talk`: the chance that the words were not meant for the host."""
    for proposal in sorted(proposals, key=lambda each: -each.chance):
        rule = (IN_A_STORY if story else WHEN_ASKED)[proposal.stake]
        if proposal.chance >= rule.act_from and talk < rule.talk_under:
            return Decision.ACT, proposal
        if proposal.chance >= rule.check_from and talk < CHECK_TALK_UNDER:
            return Decision.CHECK, proposal
    return None
