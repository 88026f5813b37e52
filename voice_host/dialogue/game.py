"""All that the rest of the program needs to know of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from voice_host.dialogue.compere import Compere, Context
from voice_host.engine.actions import Action, Rules
from voice_host.language.content import Content
from voice_host.understanding.prompt import Offer


@dataclass(frozen=True)
class Game:
    rules: Rules[Any]
    compere: type[Compere[Any]]
    package: str
    """Where its `drawing.js` is."""
    content: Sequence[str]
    """The folders that hold its lines and phrases, inside the content folder or by a full path."""
    kits: Mapping[str, type] = field(default_factory=dict)
    """Its other content files, and what each holds."""
    seats: str = "players"
    flags: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Of `voice-host play`, as argparse takes them. Each defaults to None."""
    choose: Callable[[Mapping[str, Any]], list[Action]] = lambda _: []
    """The set-up choices that those flags make."""
    layout: Callable[[Content], dict[str, Any]] = lambda _: {}
    """What its drawing needs beside the state."""
    anywhere: Callable[[Context], list[Offer]] = lambda _: []
    """Commands that work even while it is not being played."""
