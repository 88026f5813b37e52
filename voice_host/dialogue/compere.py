"""What a game must provide to be hosted, and what it is given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from voice_host.engine.actions import Action, S
from voice_host.engine.luck import Luck
from voice_host.engine.match import Step
from voice_host.language.content import Content
from voice_host.language.names import ways_to_name
from voice_host.ports.effects import Chime, Event, Secret
from voice_host.ports.history import History
from voice_host.ports.lines import Line, line
from voice_host.ports.settings import Settings
from voice_host.understanding.prompt import Meaning, Offer, Prompt
from voice_host.understanding.slots import People, mine

Item = Line | Chime | Event | Secret


@dataclass(frozen=True)
class Context:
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
    last_time: Any = None
    """A position from the last game of this kind, for "same as last time"."""
    last_players: Sequence[str] = ()
    latest: Mapping[str, str] = field(default_factory=dict)
    """The wording that each line last had."""
    screen: bool = False
    phone: str = ""
    """The table page that holds the secret term."""
    speaker: int | None = None
    """The seat whose phone or voice the words come from."""


@dataclass(frozen=True)
class Timer:
    seconds: float
    cues: Mapping[int, Line] = field(default_factory=dict)
    """By the seconds left."""
    held: bool = False
    """After a resume or an undo it waits for "go", since people need to get back into position."""


class Compere(Generic[S]):
    """Speaks for one game. It keeps no state: everything follows from the position and the context."""

    keyed: Sequence[str] = ()
    """The names of its commands that get a key."""
    house_rules: Sequence[str] = ()
    """And of those that get a key further down the list."""
    preferences: Sequence[str] = ()
    """Commands that shape what a move leads to, and so are done first when one sentence holds both."""
    lingers = False
    """When the game is over the table goes on talking, so the host does not ask what comes next."""

    def __init__(self, context: Context) -> None:
        self.context, self.phrases, self.luck = context, context.content.phrases, context.luck

    def opening(self, names: Sequence[str]) -> list[Action]:
        """What is settled before anyone speaks."""
        raise NotImplementedError

    def same_players(self) -> Meaning | None:
        """Seats the people of the last game, if they suit this one."""
        return None

    def prompt(self, state: S, /) -> Prompt:
        raise NotImplementedError

    def anytime(self, state: S, /) -> list[Offer]:
        """The game's own commands that work at every prompt, such as "score"."""
        return []

    def people(self, state: Any, /) -> Sequence[Sequence[str]]:
        """The ways to name each seat."""
        return [ways_to_name(state.players, seat) for seat in range(len(state.players))]

    def asked(self, state: S, /) -> int | None:
        """The seat that the host has just asked something, and so the one that "I" means."""
        return None

    def in_teams(self, state: S, /) -> bool:
        """A seat may have several voices."""
        return False

    def me(self, state: S) -> int | None:
        return self.asked(state) if self.context.speaker is None else self.context.speaker

    def awaited(self, state: S, /) -> Sequence[int]:
        """The seats that the table page marks as waited for."""
        return [] if (seat := self.asked(state)) is None else [seat]

    def staged(self, state: S, /) -> dict[str, Any]:
        """What its drawing needs beside the public state. It is as public."""
        return {}

    def handy(self, state: S, last_step: Sequence[Action], /) -> Sequence[str]:
        """The names of the commands that a phone shows without opening its menu."""
        return self.keyed

    def mine(self, state: S, meaning: Callable[[int], Meaning]) -> Meaning:
        return mine(self.context.content, People(self.people(state), self.me(state)), meaning)

    def follow(self, state: S, /) -> Action | None:
        """What happens next without anyone deciding: a drawn card, a forced move."""
        return None

    def amend(self, start: S, state: S, /) -> Action | None:
        """What must be put right at the end of a step that began at `start`."""
        return None

    def announce(self, before: S, action: Action, after: S) -> Iterable[Item]:
        raise NotImplementedError

    def recalled(self, before: S, after: S, /) -> Iterable[Line]:
        """What the table should know of the needs that people have brought with them."""
        return ()

    def recap(self, state: S, /) -> list[Line]:
        """Where the game stands, for a table that comes back to it."""
        return []

    def undone(self, step: Step[S]) -> Line:
        raise NotImplementedError

    def introduce(self, game: str) -> list[Line]:
        return [line(f"{game}.title")]

    def idle_prompt(self) -> Prompt | None:
        """Where people talk for minutes and the host waits for its wake word."""
        return None

    def timer(self, state: S, /) -> Timer | None:
        return None

    def limit(self, state: S, /) -> Timer | None:
        """On the whole game."""
        return None

    def lasting(self, action: Action, *, undone: bool) -> dict[str, object]:
        """The settings that an action changes too."""
        return {}

    def credited(self, view: Mapping[str, Any]) -> list[str]:
        """Whom the results name as winners: a team and its members."""
        won = [each for each in view["players"] if each["name"] in view.get("winners", ())]
        return [name for each in won for name in (each["name"], *each.get("members", ()))]

    def has_secret(self, state: S) -> bool:
        """A performer has been given a term, and it is still a secret."""
        return False

    def secret(self, state: S, /) -> str:
        """That term."""
        return ""

    def gives_away(self, state: S, text: str, /) -> bool:
        """Whether `text` holds a secret, and so must not be logged."""
        return False

    def remember(self, history: History, before: S, action: Action) -> History:
        return history

    def thrown_out(self, action: Action, after: S, /) -> frozenset[str]:
        """The cards that an action takes out of all later games too."""
        return frozenset()
