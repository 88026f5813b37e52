"""What the host is waiting for: the one source for the parser, the recogniser's hints, help and buttons.

Invariant: a prompt offers at least one reply, and where two choices share a phrase the earlier has it.
Classes that are built many times for each prompt are Structs, for speed; copy them with `structs.replace`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from voice_host.engine.actions import Action
from voice_host.language.phrases import Phrases
from voice_host.locales.en.normalise import Words
from voice_host.ports.effects import Chime, Event, Secret
from voice_host.ports.hearing import Hints, Transcript
from voice_host.ports.lines import Line

REPLY_SECONDS = 15.0
PAUSE_SECONDS = 0.65


class Play:
    """One step of the game. `taken_as`: the answer on the card that it gives, by whichever of its names."""

    def __init__(self, *actions: Action, taken_as: str = "") -> None:
        self.actions, self.taken_as = actions, taken_as


class Tell:
    """Say something and change nothing. `closes` ends the aside that it answers."""

    def __init__(self, *lines: Line | Chime | Event | Secret, closes: bool = False) -> None:
        self.lines, self.closes = lines, closes


@dataclass(frozen=True)
class Ask:
    """Put an aside in front of the game's prompt."""

    prompt: "Prompt"


class Refuse(Struct, frozen=True):
    """Understood, but not legal now. The host adds what is."""

    reason: Line
    complete: bool = False
    """The reason says what is possible already."""


@dataclass(frozen=True)
class Miss:
    """Not understood, which costs nothing."""

    reason: Line | None = None
    talk: bool = False
    """Probably not meant for the host."""
    thinking: bool = False
    chat: bool = False
    """Plainly a remark between players, which is nobody's mistake."""
    declined: bool = False
    """A no to the host's "did you mean?"."""
    perhaps: Sequence[str] = ()
    """What it is most like."""


@dataclass(frozen=True)
class Ambiguous:
    """Understood, but it could mean more than one thing here."""

    reason: Line
    options: Sequence["Offer"] = ()
    """If there are any, `reason` asks which, and they are offered once in front of the prompt's own."""
    unasked: bool = False
    """The host offers this of its own accord, so nothing is left undone if nobody replies."""


class Change(Struct, frozen=True):
    """Settings that last."""

    settings: Mapping[str, object]
    said: Line


@dataclass(frozen=True)
class TakeBack:
    """Undo the last step if it holds an action of this kind, and put an aside. Otherwise, `instead`."""

    kind: type[Action]
    then: Callable[[], "Prompt"]
    instead: "Meaning"


class Later:
    """A remark about someone, to be read again when the set-up has got as far as it matters."""


Meaning = Play | Tell | Ask | Change | TakeBack | Later | Refuse | Miss | Ambiguous | Callable[[], None]


class Choice(Struct, frozen=True):
    phrases: Phrases
    meaning: Meaning
    offered: bool = False
    """Its first phrase is one of the prompt's `replies`."""
    label: str = ""
    """The option that its phrases stand for."""
    spot: int | None = None
    """Where on the game's drawing it can be tapped."""
    tappable: bool = True
    """False for a shortcut that makes sense only when spoken."""
    number: int | None = None
    """The count that it stands for, which is then its key."""


def offer(phrases: Phrases, meaning: Meaning, label: str = "") -> Choice:
    return Choice(phrases, meaning, offered=True, label=label)


class Opener(Struct, frozen=True):
    """A phrase followed by free text, as in "spell Forman"."""

    phrases: Phrases
    read: Callable[[str], Meaning | None]
    whole: bool = False
    """It needs no opening phrase, and reads the whole sentence."""
    wording: Callable[[str], str] | None = None
    """The host's own words for what was read, to check back with. A whole sentence is the speaker's."""


@dataclass(frozen=True)
class Sharing:
    """For a form of a giver, a taker and an amount, when one move may have several takers."""

    most: Callable[[Any], int]
    """What a giver has for all of them together."""
    make: Callable[[Any, tuple[tuple[Any, int], ...]], Meaning]


class Form(Struct, frozen=True):
    """A command with parts, too many to list. A part that is left out is asked for."""

    name: str
    parts: Mapping[str, Mapping[Any, Sequence[str]]]
    """For each slot, its values and the words for them."""
    make: Callable[..., Meaning]
    """From a value for each slot, in their order."""
    usual: Mapping[str, Any] = {}
    """Values that go without saying."""
    free: bool = False
    """It has a last slot, "new", for a name that the host does not know yet."""
    personal: bool = True
    """ "I" can stand for the player who was just asked."""
    sharing: Sharing | None = None
    movable: Sequence[str] = ()
    """Names that the host knows, which move over if they are given as "new"."""


Offer = Choice | Opener | Form


@dataclass(frozen=True)
class Claim(Transcript):
    """The part of a sentence that the classifier finds put forward, as an answer or a list of names."""

    whole: str = ""
    values: tuple[str, ...] = ()
    """Each thing that is put forward, where there are several."""


class Strength(Enum):
    CERTAIN = auto()
    """Goes before the commands, so that Help! works as an answer."""
    GOOD = auto()
    """Goes before a command that was only nearly said."""
    FAIR = auto()
    """It is none of the expected replies, but names a thing that could be one."""
    WEAK = auto()


Reader = Callable[[Transcript], tuple[Meaning, Strength]]


class Manner(Enum):
    REPLY = auto()
    STORY = auto()
    """People are talking in character, so without the wake word only this prompt's own replies count."""
    SHOUTS = auto()
    """As a story, but guesses against the clock, which count by when they began."""
    ASLEEP = auto()
    """Nothing but the prompt's own choices is heard, not even the commands that work everywhere."""


@dataclass(frozen=True)
class Listening:
    manner: Manner = Manner.REPLY
    seconds: float = REPLY_SECONDS
    """How long a reply needs no wake word; 0 if the host listens only when it is addressed."""
    pause: float = PAUSE_SECONDS
    cue: str = ""
    """Words that call the host here, as the wake word does."""
    ending: str = ""
    """A word that may close a narration, so that a reply which holds it needs no wake word."""
    lead_in: bool = False
    """The prompt's reader may need what was said just before the wake word, such as a character's name."""

    @property
    def narrating(self) -> bool:
        """The host has asked nothing, and people talk among themselves."""
        return self.shouts or (self.story and not self.seconds)

    @property
    def story(self) -> bool:
        return self.manner in (Manner.STORY, Manner.SHOUTS)

    @property
    def shouts(self) -> bool:
        return self.manner is Manner.SHOUTS

    @property
    def asleep(self) -> bool:
        return self.manner is Manner.ASLEEP

    @property
    def takes_early_replies(self) -> bool:
        """Over the host's own voice, as soon as it has begun to ask."""
        return bool(self.seconds) and self.manner is Manner.REPLY


@dataclass(frozen=True)
class Shown:
    """What a prompt adds to the table page."""

    texts: Sequence[str] = ()
    image: str = ""
    offers_secret: bool = False
    """A page may take the first reply's secret for itself."""
    notes: Sequence[Line] = ()
    takes_sketch: bool = False


@dataclass(frozen=True)
class Prompt:
    kind: str
    ask: Sequence[Line]
    help: Line
    """The legal replies, in words."""
    choices: Sequence[Offer]
    again: Line | None = None
    """A shorter way to ask, after an aside."""
    easier: Line | None = None
    """Offered after two misses."""
    reader: Reader | None = None
    """For replies that are not fixed phrases."""
    reads: str = ""
    """The intent that the reader serves. With a classifier, it is given only what is claimed."""
    listed: Callable[[Words], bool] = lambda _: False
    """Whether these words are one of the things that the reader expects."""
    hints: Hints | None = None
    """What the reader expects."""
    listening: Listening = Listening()
    question: str | None = None
    question_text: str = ""
    behind: "Prompt | None" = None
    """The aside that a pause stands in front of."""
    shown: Shown = field(default_factory=Shown)
    spare: Sequence[Choice] = ()
    """Moves that are too many to offer aloud, for the keys."""
    outcomes: Sequence[Play] = ()
    """What the reader is likely to make of a reply."""
    must_be_heard: bool = False
    """A reply counts only after the host has asked, and never as a later part of the sentence before."""
    unheard: bool = False
    """It follows from one part of a sentence, and the next part is being read before the host speaks."""

    @property
    def likely(self) -> list[Play]:
        return [*self.outcomes, *(each.meaning for each in self.offered if isinstance(each.meaning, Play))]

    @property
    def replies(self) -> list[str]:
        return [choice.phrases[0] for choice in self.offered]

    @property
    def offered(self) -> list[Choice]:
        return [choice for choice in self.choices if isinstance(choice, Choice) and choice.offered]
