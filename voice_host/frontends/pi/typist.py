"""From one keyboard's strokes to choices, commands and typed lines.

Whoever sits down at a box with no screen may take it for a login prompt. No login has a function key in
it, so text is kept only after F5, and the main keys pick choices only after a function key.
"""

import unicodedata
from enum import Enum, auto

from voice_host.frontends.pi.devices import KeyEvent
from voice_host.frontends.pi.keymap import Keymap
from voice_host.ports.frontend import Command, KeyPress

# From linux/input-event-codes.h.
ENTER, SHIFT, CONTROL, LEFT_ALT, RIGHT_ALT, BACKSPACE = {28, 96}, {42, 54}, {29, 97}, 56, 100, 14
PAD = {code: digit for digit, code in enumerate((82, 79, 80, 81, 75, 76, 77, 71, 72, 73))}
FUNCTION_KEYS, ESCAPE, PAD_PLUS = range(59, 64), 1, 78  # F1 to F5
TOP_ROW = {code: digit for digit, code in enumerate((11, *range(2, 11)))}
COMMANDS = {
    code: command
    for command, codes in {
        Command.LIST: (78, 59, *ENTER),  # Plus, F1
        Command.REPEAT: (55, 60),  # Star, F2
        Command.UNDO: (74, 61),  # Minus, F3
        Command.PAUSE: (98, 62),  # Slash, F4
        Command.HUSH: (83, 121, 1),  # Dot, comma, Escape
        Command.TYPE: (63,),  # F5
    }.items()
    for code in codes
}
# A pad with a Num Lock of its own sends a US keyboard's keys, whatever the system's layout is.
# Insert, End, Down, Page Down, Left, Right, Home, Up and Page Up:
ARROWS = {110: 0, 107: 1, 108: 2, 109: 3, 105: 4, 106: 6, 102: 7, 103: 8, 104: 9}
SIGNS = {12: Command.UNDO, 53: Command.PAUSE, 52: Command.HUSH, 111: Command.HUSH}  # - / . Delete
SHIFTED_SIGNS = {9: Command.REPEAT, 13: Command.LIST}  # * +
MACHINE_SECONDS = 0.025
"""A pad sends its Shift and its key closer together than this, and fingers do not."""
LINE_SECONDS, IDLE_SECONDS = 20, 600
"""After so long with no key, an open line is dropped, and someone else may be at the keyboard."""
LONGEST_LINE = 200
_ACUTE = "\u0301"


class Mode(Enum):
    UNKNOWN = auto()
    """Nobody has shown that they are playing. Only a number pad's own keys count."""
    PLAYING = auto()
    """The main keys' digits and signs count too."""
    TYPING = auto()
    """F5 has opened one line."""
    SHUT = auto()
    """A letter came with no line open. What follows may be a password, so only a function key counts."""


class Withheld:
    """A key that the game does not get, since it may belong to a login."""


class Typist:
    def __init__(self, layout: Keymap) -> None:
        self.held: dict[int, float] = {}
        """The keys that are down, and since when."""
        self._layout, self._last_key = layout, 0.0
        self._mode = Mode.UNKNOWN
        self._line = self._accent = ""

    def reset(self, mode: Mode = Mode.UNKNOWN) -> None:
        self._mode = mode
        self._line = self._accent = ""

    def follow(self, stroke: KeyEvent) -> str:
        """Keeps track of Shift and its kind, and gives the key's character."""
        if stroke.down == (stroke.code in self.held):
            return ""  # It was down before the device was opened.
        if stroke.down:
            self.held[stroke.code] = stroke.seconds
        else:
            del self.held[stroke.code]
        return self._layout.move(stroke.code, stroke.down)

    def key(self, stroke: KeyEvent) -> KeyPress | Withheld | None:
        code, character = stroke.code, self.follow(stroke)
        if not stroke.down or self.held.keys() & {*CONTROL, LEFT_ALT}:
            return None
        self._lapse(stroke.seconds)
        if code in FUNCTION_KEYS:
            self.reset(Mode.TYPING if COMMANDS[code] is Command.TYPE else Mode.PLAYING)
            return KeyPress(COMMANDS[code])
        if self._mode is Mode.TYPING:
            return self._in_line(code, character)
        if code == ESCAPE:
            return KeyPress(COMMANDS[code])
        if self._mode is Mode.SHUT:
            return Withheld()
        return self._outside_line(stroke, character)

    def _lapse(self, now: float) -> None:
        quiet = abs(now - self._last_key)  # The clock may be set back.
        self._last_key = now
        if quiet > (LINE_SECONDS if self._mode is Mode.TYPING else IDLE_SECONDS):
            self.reset()

    def _in_line(self, code: int, character: str) -> KeyPress | None:
        if code in COMMANDS:
            typed = self._line.strip()
            self.reset(Mode.PLAYING)
            return KeyPress(typed if typed and code in ENTER else COMMANDS[code])
        if code != BACKSPACE:
            self._type(str(PAD.get(code, character)))
        elif self._accent:
            self._accent = ""
        else:
            self._line = self._line[:-1]
        return None

    def _outside_line(self, stroke: KeyEvent, character: str) -> KeyPress | Withheld | None:
        code = stroke.code
        pressed = COMMANDS.get(code) or self._alone(stroke, character)
        if pressed is None:
            if not _begins_word(character):
                return None
            self._mode = Mode.SHUT
            return Withheld()
        # A pad has no function keys, so its plus stands in for them.
        if code == PAD_PLUS or (pressed is Command.LIST and self._shifted_by_machine(stroke)):
            self._mode = Mode.PLAYING
        if self._mode is Mode.PLAYING or code in COMMANDS or code in PAD or code in ARROWS:
            return KeyPress(pressed)
        return Withheld()

    def _shifted_by_machine(self, stroke: KeyEvent) -> bool:
        shifts = [since for key, since in self.held.items() if key in SHIFT]
        return any(stroke.seconds - since < MACHINE_SECONDS for since in shifts)

    def _alone(self, stroke: KeyEvent, character: str) -> int | Command | None:
        """What the key stands for when no line is open."""
        code = stroke.code
        if code in PAD or code in ARROWS:
            return (PAD | ARROWS)[code]
        if RIGHT_ALT in self.held:
            return None
        shifted = self.held.keys() & SHIFT
        if shifted and code in SHIFTED_SIGNS:
            # On a Czech keyboard the same strokes are the digit 8, and the accent of Č.
            has_own_use = character.isdigit() or _begins_word(character)
            if not has_own_use or self._shifted_by_machine(stroke):
                return SHIFTED_SIGNS[code]
        if code in TOP_ROW:
            return None if character.isupper() else TOP_ROW[code]
        return None if shifted or _begins_word(character) else SIGNS.get(code)

    def _type(self, character: str) -> None:
        if character and unicodedata.combining(character):
            self._accent = character
        elif character:
            text = unicodedata.normalize("NFC", character + self._accent)
            if len(text) > 1:  # It takes no such accent. Some layouts have the acute for their apostrophe.
                text = f"'{character.strip()}" if self._accent == _ACUTE else character
            self._line, self._accent = (self._line + text)[:LONGEST_LINE], ""


def _begins_word(character: str) -> bool:
    """A letter or an accent. German has ß where a pad sends its minus, but never first in a word."""
    return character not in ("", "ß") and unicodedata.category(character)[0] in "LM"
