"""The position in the party game, where teams climb a career of 14 tasks, and what can be decided in it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from voice_host.engine.actions import Action, Enrol, Members, Roll, Seat, SetTime, Teach, UseDice
from voice_host.engine.house_rules import HouseAction, StopNow
from voice_host.quiz.aids import Hint, Regroup, Rest, SetHints, SetLevel
from voice_host.quiz.cards import Answer, AskTable, AskWith, Draw, Overrule, PickRing, ThrowOut
from voice_host.quiz.turns import TurnPosition

TEAMS = range(2, 7)
HOURGLASSES = range(10, 601)


class Task(StrEnum):
    QUESTION = "question"
    DESCRIBE = "describe"
    MIME = "mime"
    DRAW = "draw"
    FINAL = "final"


SEEN = (Task.MIME, Task.DRAW)
KINDS = (Task.DESCRIBE, Task.MIME, Task.DRAW, Task.QUESTION)
CAREER = (
    (Task.QUESTION,),
    (Task.DESCRIBE,),
    (Task.QUESTION, Task.QUESTION),
    (Task.MIME, Task.QUESTION),
    (Task.QUESTION, Task.DRAW),
    (Task.MIME, Task.QUESTION),
    (Task.DESCRIBE, Task.DRAW, Task.QUESTION),
    (Task.FINAL,),
)
LADDER = tuple((step, task) for step, tasks in enumerate(CAREER, 1) for task in tasks)
"""Each space's career step, from 1, and its task."""


class StandIns(Action, frozen=True, tag="stand_ins"):
    """Every team and task for which a spoken stand-in is played."""

    wanted: tuple[tuple[int, Task], ...]


class Begin(Action, frozen=True, tag="begin"):
    seat: int


class DrawTerm(Action, frozen=True, tag="term"):
    id: str
    sealed: str
    """The term, in a form that nobody reads by glancing at a save."""
    performer: str = ""
    """It stays theirs, whoever else comes or goes."""


class Brief(Action, frozen=True, tag="brief"):
    """The performer is given the term."""


class SwapTerm(Action, frozen=True, tag="swap_term"):
    for_child: bool = False
    """The host takes the term back, so the team keeps its one swap."""


class Go(Action, frozen=True, tag="go"):
    starts_clock: ClassVar[bool] = True


class Stop(Action, frozen=True, tag="stop"):
    """The hourglass waits while the table settles a foul, or who said the term."""

    foul: bool
    slip: bool = False
    """The host itself took the voice that said the term for the performer's."""


class PlayOn(Action, frozen=True, tag="play_on"):
    pass


class Perform(Action, frozen=True, tag="perform"):
    guessed: bool


class Spare(Action, frozen=True, tag="spare"):
    """Every member who gets spoken stand-ins."""

    names: tuple[str, ...]
    too: bool = False
    """These are added, and all others keep theirs."""


class Unspare(Action, frozen=True, tag="unspare"):
    """One person mimes and draws again."""

    name: str


class LeaveOut(Action, frozen=True, tag="leave_out"):
    """Every kind of task that is not played."""

    tasks: tuple[Task, ...]


class DropOut(Action, frozen=True, tag="drop_out"):
    """A team has lost its last member."""

    seat: int


class Performer(Action, frozen=True, tag="performer"):
    """Who performs instead, by their place in the team."""

    member: int


class Shift(Action, frozen=True, tag="shift"):
    seat: int
    by: int


PartyHouseAction = (
    HouseAction
    | SetHints
    | SetLevel
    | Regroup
    | Rest
    | Spare
    | Performer
    | Shift
    | StopNow
    | Unspare
    | LeaveOut
    | DropOut
)
PartyAction = (
    (Enrol | Seat | Members | AskWith | UseDice | StandIns | Teach | SetTime | Begin)
    | (Roll | PickRing | Draw | Answer | AskTable | Overrule | ThrowOut)
    | (DrawTerm | Brief | SwapTerm | Go | Stop | PlayOn | Perform | Hint | PartyHouseAction)
)


class Phase(StrEnum):
    NAMES = "names"
    MEMBERS = "members"
    ASKING = "asking"
    DICE = "dice"
    STAND_INS = "stand_ins"
    LESSON = "lesson"
    FIRST_TEAM = "first_team"
    ROLL = "roll"
    PICK_RING = "pick_ring"
    DRAW = "draw"
    ANSWER = "answer"
    RULING = "ruling"
    TERM = "term"
    BRIEFING = "briefing"
    BRIEFED = "briefed"
    PERFORMING = "performing"
    GUESS = "guess"
    FOUL = "foul"
    OVER = "over"


UNDER_WAY = (Phase.PERFORMING, Phase.GUESS, Phase.FOUL)
SETTING_UP = tuple(Phase)[: tuple(Phase).index(Phase.ROLL)]


@dataclass(frozen=True)
class Team:
    space: int = 0
    performances: int = 0


@dataclass(frozen=True)
class Party(TurnPosition):
    """A choice of the set-up is None until it has been made."""

    phase: Phase = Phase.NAMES
    stand_ins: frozenset[tuple[int, Task]] | None = None
    left_out: frozenset[Task] = frozenset()
    taught: bool | None = None
    seconds: int = 60
    teams: tuple[Team, ...] = ()
    term: DrawTerm | None = None
    swapped: bool = False
    terms: frozenset[str] = frozenset()

    @property
    def asked(self) -> int | None:
        if self.phase in (*SETTING_UP, Phase.OVER):
            return None
        return self.picker if self.phase is Phase.PICK_RING else self.turn

    @property
    def in_teams(self) -> bool:
        return True

    @property
    def task(self) -> Task:
        if self.playoff:
            return Task.DESCRIBE if Task.QUESTION in self.left_out else Task.QUESTION
        return self.task_at(self.teams[self.turn].space)

    def task_at(self, space: int) -> Task:
        """The kinds that are played take turns to fill the places of those that are left out."""
        out = self.left_out | ({Task.FINAL} if Task.QUESTION in self.left_out else set())
        if LADDER[space][1] not in out:
            return LADDER[space][1]
        played = [kind for kind in KINDS if kind not in out]
        return played[sum(task in out for _, task in LADDER[:space]) % len(played)]

    @property
    def spared(self) -> tuple[str, ...]:
        """The people here who get spoken stand-ins."""
        here = {name.casefold(): name for name in self.names}
        known = [name.casefold() for name, needs in self.house.needs.people if needs.stand_ins]
        return tuple(here[name] for name in known if name in here)

    def stand_in(self, seat: int, task: Task) -> bool:
        """For the team's next performance."""
        performer = self.performer(seat) or self.name_of(seat)
        if task is Task.DRAW and self.house.needs.of(performer).blind:
            return True
        return (seat, task) in (self.stand_ins or ()) or (task in SEEN and performer in self.spared)

    def performer(self, seat: int) -> str | None:
        if seat == self.turn and self.term and self.term.performer:
            return self.term.performer
        members = self.members_at(seat)
        return self.aids.in_turn(members, self.teams[seat].performances) if members else None

    @property
    def scores(self) -> dict[int, int]:
        return {seat: self.teams[seat].space for seat in self.from_seat(self.starter)}

    @property
    def winners(self) -> list[int]:
        return (
            [] if self.phase is not Phase.OVER else sorted(self.playoff.tied) if self.playoff else [self.turn]
        )

    @property
    def picker(self) -> int:
        """The hindmost of the other teams; of several, the next to play."""
        others = [seat for seat in self.from_seat(self.turn)[1:] if seat not in self.house.away]
        return min(others, key=lambda seat: self.teams[seat].space)
