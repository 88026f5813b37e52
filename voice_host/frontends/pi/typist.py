"""From one keyboard's strokes to choices, commands and typed lines."""

import unicodedata

from voice_host.frontends.pi.devices import KeyEvent
from voice_host.frontends.pi.keymap import Keymap
from voice_host.ports.frontend import Command, KeyPress

# From linux/input-event-codes.h.
ENTER, SHIFT, CONTROL, LEFT_ALT, RIGHT_ALT, BACKSPACE = {28, 96}, {42, 54}, {29, 97}, 56, 100, 14
PAD = {code: digit for digit, code in enumerate((82, 79, 80, 81, 75, 76, 77, 71, 72, 73))}
TOP_ROW = {code: digit for digit, code in enumerate((11, *range(2, 11)))}
COMMANDS = {
    code: command
    for command, codes in {
        Command.LIST: (78, 59, *ENTER),  # Plus, F1
        Command.REPEAT: (55, 60),  # Star, F2
        Command.UNDO: (74, 61),  # Minus, F3
        Command.PAUSE: (98, 62),  # Slash, F4
        Command.HUSH: (83, 121, 1),  # Dot, comma, Escape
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
LONGEST_LINE = 200
_ACUTE = "\u0301"


class Typist:
    def __init__(self, layout: Keymap) -> None:
        self.held: dict[int, float] = {}
        """The keys that are down, and since when."""
        self._layout = layout
        self.line = self._accent = ""

    def forget(self) -> None:
        self.line = self._accent = ""

    def follow(self, stroke: KeyEvent) -> str:
        """Keeps track of Shift and its kind, and gives the key's character."""
        if stroke.down == (stroke.code in self.held):
            return ""  # It was down before the device was opened.
        if stroke.down:
            self.held[stroke.code] = stroke.seconds
        else:
            del self.held[stroke.code]
        return self._layout.move(stroke.code, stroke.down)

    def key(self, stroke: KeyEvent) -> KeyPress | None:
        code, character = stroke.code, self.follow(stroke)
        if not stroke.down or self.held.keys() & {*CONTROL, LEFT_ALT}:
            return None
        if code in COMMANDS:
            typed = self.line.strip()
            self.forget()
            return KeyPress(typed if typed and code in ENTER else COMMANDS[code])
        if code == BACKSPACE:
            self.line, self._accent = self.line if self._accent else self.line[:-1], ""
        elif self.line or self._accent:
            self._type(str(PAD.get(code, character)))
        elif (pressed := self._alone(stroke, character)) is not None:
            return KeyPress(pressed)
        elif character == " " or _begins_word(character):  # A stray sign must not swallow the digits.
            self._type(character)
        return None

    def _alone(self, stroke: KeyEvent, character: str) -> int | Command | None:
        """What the key does when no line has been begun."""
        code = stroke.code
        if code in PAD or code in ARROWS:
            return (PAD | ARROWS)[code]
        if RIGHT_ALT in self.held:
            return None
        shifts = [since for key, since in self.held.items() if key in SHIFT]
        if shifts and code in SHIFTED_SIGNS:
            # On a Czech keyboard the same strokes are the digit 8, and the accent of Č.
            has_own_use = character.isdigit() or _begins_word(character)
            if not has_own_use or stroke.seconds - max(shifts) < MACHINE_SECONDS:
                return SHIFTED_SIGNS[code]
        if code in TOP_ROW:
            return None if character.isupper() else TOP_ROW[code]
        return None if shifts or _begins_word(character) else SIGNS.get(code)

    def _type(self, character: str) -> None:
        if character and unicodedata.combining(character):
            self._accent = character
        elif character:
            text = unicodedata.normalize("NFC", character + self._accent)
            if len(text) > 1:  # It takes no such accent. Some layouts have the acute for their apostrophe.
                text = f"'{character.strip()}" if self._accent == _ACUTE else character
            self.line, self._accent = (self.line + text)[:LONGEST_LINE], ""


def _begins_word(character: str) -> bool:
    """A letter or an accent. German has ß where a pad sends its minus, but never first in a word."""
    return character not in ("", "ß") and unicodedata.category(character)[0] in "LM"
