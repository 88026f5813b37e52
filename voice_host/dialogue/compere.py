"""What a game must provide to be hosted, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from msgspec import Struct

from voice_host.dialogue import enrolment
from voice_host.dialogue.clock import Timer
from voice_host.dialogue.pace import Sitting
from voice_host.engine.actions import Action
from voice_host.engine.luck import Luck
from voice_host.engine.match import Step
from voice_host.engine.position import S
from voice_host.language.content import Content
from voice_host.language.names import people
from voice_host.ports.effects import Chime, Event, Secret
from voice_host.ports.history import History
from voice_host.ports.lines import Line, line
from voice_host.ports.settings import Settings
from voice_host.understanding.prompt import Meaning, Offer, Prompt
from voice_host.understanding.slots import People, mine

Item = Line | Chime | Event | Secret


class Context(Struct, Generic[S], frozen=True):
    content: Content
    luck: Luck
    history: History
    """What had been asked when the game began, so that undo brings the same card back."""
    settings: Settings
    clock: float = 0
    """Seconds spent on the game's timer."""
    spent: float = 0
    """And under a time limit."""
    typed: bool = False
    earbud: bool = False
    last_time: S | None = None
    """A position from the last game of this kind, for "same as last time"."""
    last_players: Sequence[str] = ()
    latest: Mapping[str, str] = {}
    """The wording that each line last had."""
    screen: bool = False
    phone: str = ""
    """The table page that holds the secret term."""
    phone_name: Line | str = ""
    """What the host calls that page."""
    speaker: int | None = None
    """The seat whose phone or voice the words come from."""
    by_phone: bool = False
    """They come from a phone, which unlike a voice need not wait its turn to be heard."""
    sitting: Sitting[S] | None = None


@dataclass(frozen=True)
class Secrecy:
    held: str = ""
    """What one player has been told, and nobody else may learn."""
    is_given_away_by: Callable[[str], bool] = lambda _: False
    """Words that hint at a secret are not logged."""
    keeper: str = ""
    """The name of the person or team that it is for."""


@dataclass(frozen=True)
class Display:
    """What the table page needs beside the public state. It is as public."""

    stage: Mapping[str, Any] = field(default_factory=dict)
    """For the game's drawing."""
    handy: Sequence[str] = ()
    """The names of the commands that a phone shows without opening its menu."""


@dataclass(frozen=True)
class Lasting:
    """What an action leaves behind for later games."""

    asked: Callable[[History], History] = lambda history: history
    """Notes a card as used. It stays so after an undo, since it has been heard."""
    thrown_out: frozenset[str] = frozenset()
    settings: Mapping[str, object] = field(default_factory=dict)
    settings_if_undone: Mapping[str, object] = field(default_factory=dict)


class Compere(ABC, Generic[S]):
    """Speaks for one game. It keeps no state: everything follows from the position and the context."""

    turn_commands: Sequence[str] = ()
    """The names of the commands that act for whoever has the turn, as a reply does."""

    def __init__(self, context: Context[S]) -> None:
        self.context, self.phrases, self.luck = context, context.content.phrases, context.luck

    # Every game has these two.

    @abstractmethod
    def prompt(self, state: S, /) -> Prompt:
        """What the host asks aloud, and the replies that it takes."""

    @abstractmethod
    def announce(self, before: S, action: Action, after: S, /) -> Iterable[Item]:
        """What the host says about an action."""

    # More ways to move

    def opening(self, names: Sequence[str]) -> list[Action]:
        """What is settled before anyone speaks."""
        return enrolment.given(names)

    def follow(self, state: S, start: S, /) -> Action | None:
        """What happens next without anyone deciding, such as a drawn card. The step began at `start`."""
        return None

    def commands(self, state: S, /) -> list[Offer]:
        """The game's own commands that work at every prompt, such as "score"."""
        return []

    def own_prompt(self, state: S, seat: int | None, /) -> Prompt | None:
        """What one phone may do by itself, while others do likewise. A guest has no seat yet."""
        return None

    def movers(self, state: S, actions: Sequence[Action], /) -> Sequence[int]:
        """The seats that may make this reply in the first person. Empty if anyone may."""
        return [seat for seat in state.active if state.asked in (None, seat)]

    def timer(self, state: S, /) -> Timer | None:
        return None

    # More to say and to show

    def introduce(self) -> list[Line]:
        """After the game's title."""
        return []

    def recap(self, state: S, /) -> list[Line]:
        """Where the game stands, for a table that comes back to it."""
        return []

    def undone(self, step: Step[S], /) -> Line:
        return line("table.undid_choice")

    def display(self, state: S, last_step: Sequence[Action], /) -> Display:
        return Display()

    def secrecy(self, state: S, /) -> Secrecy:
        return Secrecy()

    def lasting(self, before: S, action: Action, after: S, /) -> Lasting:
        return Lasting()


def me(context: Context[S], state: S) -> int | None:
    """The seat that "I" means."""
    return state.asked if context.speaker is None else context.speaker


def for_me(context: Context[S], state: S, meaning: Callable[[int], Meaning]) -> Meaning:
    return mine(context.content, People(people(state), me(context, state)), meaning)
