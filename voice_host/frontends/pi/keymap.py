"""Which character a key gives on the system's keyboard layout, as libxkbcommon has it."""

import os
import re
import weakref
from contextlib import suppress
from ctypes import CDLL, c_char_p, c_void_p
from pathlib import Path

LIBRARY = "libxkbcommon.so.0"  # Its Python binding has no wheels.
_NAMES = ("RULES", "MODEL", "LAYOUT", "VARIANT", "OPTIONS")
_FIRST_CODE, _LOG_CRITICAL = 8, 10
# Dead keys as combining accents, since the library's own table for them needs X11's files.
_DEAD = dict(enumerate("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", 0xFE50))
_DEAD |= {0xFE5B: "\u0327", 0xFE5C: "\u0328", 0xFE60: "\u0323", 0xFE61: "\u0309", 0xFE62: "\u031b"}
_US = {
    code: character
    for first, row in ((2, "1234567890-"), (16, "qwertyuiop"), (30, "asdfghjkl;'"), (44, "zxcvbnm,./"))
    for code, character in enumerate(row, first)
} | {57: " "}


def _text(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace")
    return ""


def system_layout(root: Path) -> dict[str, str]:
    """The parts of its name, from the first place that names one."""
    files = _text(root / "etc/vconsole.conf") + "\n" + _text(root / "etc/default/keyboard")
    found = dict(re.findall(r"""(?m)^[ \t]*(\w+)=["']?([^"'\s#]*)""", files))
    for source, prefix in ((dict(os.environ), "XKB_DEFAULT_"), (found, "XKB")):
        if source.get(f"{prefix}LAYOUT"):
            return {name: source.get(prefix + name, "") for name in _NAMES}
    keymap = found.get("KEYMAP", "us")
    for row in map(str.split, _text(root / "usr/share/systemd/kbd-model-map").splitlines()):
        if len(row) > 3 and row[0] == keymap:
            return {"LAYOUT": row[1], "VARIANT": row[3].strip("-")}
    return {"LAYOUT": keymap.partition("-")[0]}


class Keymap:
    """One keyboard's. Without the library or the layout, it gives small US letters."""

    def __init__(self, names: dict[str, str]) -> None:
        self._state = c_void_p()
        with suppress(OSError):
            self._xkb = xkb = CDLL(LIBRARY)
            for function in (xkb.xkb_context_new, xkb.xkb_keymap_new_from_names, xkb.xkb_state_new):
                function.restype = c_void_p
            if context := c_void_p(xkb.xkb_context_new(0)):
                xkb.xkb_context_set_log_level(context, _LOG_CRITICAL)
                wanted = (c_char_p * len(_NAMES))(*(os.fsencode(names.get(name, "")) for name in _NAMES))
                if keymap := c_void_p(xkb.xkb_keymap_new_from_names(context, wanted, 0)):
                    self._state = c_void_p(xkb.xkb_state_new(keymap))
                    weakref.finalize(self, xkb.xkb_state_unref, self._state).atexit = False
                    xkb.xkb_keymap_unref(keymap)
                xkb.xkb_context_unref(context)

    @property
    def found(self) -> bool:
        return bool(self._state)

    def move(self, code: int, down: bool) -> str:
        """The key's character, which for a dead key is a combining accent; empty if it has none."""
        if not self.found:
            return _US.get(code, "")
        symbol = self._xkb.xkb_state_key_get_one_sym(self._state, code + _FIRST_CODE)
        self._xkb.xkb_state_update_key(self._state, code + _FIRST_CODE, down)
        character = _DEAD.get(symbol) or chr(self._xkb.xkb_keysym_to_utf32(symbol))
        return character if character.isprintable() else ""
