"""Between the runtime and the table: what a table must do, and what it reports."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol, TypeAlias

from voice_host.ports.effects import Event, Listen, Response, Script
from voice_host.ports.hearing import Transcript
from voice_host.ports.lines import Line
from voice_host.ports.settings import Settings

LONGEST_LINE = 1000
"""The most characters that are taken as one typed utterance."""


@dataclass(frozen=True)
class Utterance:
    transcript: Transcript
    prompt: int | None = None
    """The number of the prompt it began under; None for typing, which is always meant for now."""
    invited: bool = True
    """It began while the host was waiting for a reply, so it needs no wake word."""
    over: tuple[str, ...] = ()
    """The host's last lines, if it was speaking."""


@dataclass(frozen=True)
class Tap:
    """A reply from the table page, which counts only at the prompt that the page was showing."""

    reply: int | str
    """The id of one of the scene's buttons."""
    prompt: int
    typed: bool = False
    """`reply` is what someone typed instead."""
    page: str = ""
    """Set if the page asks for the secret term."""
    text: str = ""
    """What is in the button's field."""
    who: str = ""
    """The name of the phone's owner, which counts only if there is no `seat`."""
    seat: int | None = None
    """Whose phone it is, and so who "I" means."""
    member: int | None = None
    """Which of a team's people, as the scene numbers them."""
    done: Callable[[bool], None] = lambda _: None
    """Called with whether the host took it."""


@dataclass(frozen=True)
class OwnTap:
    """One phone's own move. It counts for as long as what it answers stands, whatever others do meanwhile."""

    seat: int | None
    """None for a guest who has yet to join."""
    about: str
    choice: int | None = None
    text: str = ""
    """What was typed, if no choice was made."""
    done: Callable[[str], None] = lambda _: None
    """Called once the move is stored, or with the reason why it was refused."""


class Command(Enum):
    LIST = auto()
    REPEAT = auto()
    UNDO = auto()
    PAUSE = auto()
    HUSH = auto()
    LOUDER = auto()
    QUIETER = auto()
    TYPE = auto()
    """A line of text is about to be typed."""
    TALK = auto()
    """The push-to-talk button."""


@dataclass(frozen=True)
class KeyPress:
    """A digit, a command, or a line that was typed."""

    pressed: int | Command | str


@dataclass(frozen=True)
class Glance:
    """A voice has stopped. The listener waits to be told how long a pause may follow these words."""

    utterance: Utterance
    answer: Callable[[float | None], None]


@dataclass(frozen=True)
class Recognising:
    """The recogniser has begun on what someone said, or has finished."""

    busy: bool


@dataclass(frozen=True)
class Silence:
    """The wait for a reply ran out."""

    prompt: int
    muted: bool = False
    """The microphone gave no sound at all."""


@dataclass(frozen=True)
class Fault:
    """Something to tell the table."""

    line: Line


@dataclass(frozen=True)
class Earbud:
    """The earbud has come, or has just failed to give a term."""

    works: bool


@dataclass(frozen=True)
class PackAdded:
    """It is on the shelf already."""

    name: str


@dataclass(frozen=True)
class QuizzesFound:
    """The box has read a stick, or its card's folder. The news waits for a lull in play."""

    news: Sequence[Line]
    added: Sequence[str]
    """The packs that are new on the shelf."""
    told: Callable[[], None]
    """Called when the table gets the news."""


@dataclass(frozen=True)
class AnswerChanged:
    """Another of a pack question's answers is now the one to play."""


@dataclass(frozen=True)
class Saying:
    """A line has begun."""

    text: str


@dataclass(frozen=True)
class Finished:
    """The table has heard all that it was given."""


@dataclass(frozen=True)
class Closed:
    """Input has ended; `error` says why, if that was not the user's doing."""

    error: str = ""


Message: TypeAlias = (
    Utterance
    | Tap
    | OwnTap
    | KeyPress
    | Glance
    | Recognising
    | Silence
    | Fault
    | Earbud
    | PackAdded
    | QuizzesFound
    | AnswerChanged
    | Saying
    | Finished
    | Closed
)
Post: TypeAlias = Callable[[Message], None]


class Table(Protocol):
    """The host's way to the players: a keyboard and a screen, or a microphone and a speaker."""

    def open(self, post: Post) -> None:
        """`post` takes what happens at the table, from any thread, and never blocks."""
        ...

    def perform(self, script: Script, listen: Listen | None, settings: Settings) -> None:
        """Deliver `script`, post Finished, then listen. Does not wait for speech to end."""
        ...

    def hush(self) -> None:
        """Cut the current script short. Finished is still posted."""
        ...

    def close(self) -> None: ...


class Companion(Protocol):
    """Beside the table: a keypad, a button and a light, or the table page. It never blocks."""

    def open(self, post: Post) -> None: ...

    def begin(self, response: Response) -> None:
        """The host is about to deliver this. Most companions need not know."""
        return

    def log(self, event: Event) -> None:
        return

    def close(self) -> None: ...
