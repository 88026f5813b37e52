"""The way in for whoever must log in: keys that make the host let go of the keyboards, and take them back."""

from collections.abc import Set
from contextlib import suppress
from pathlib import Path

from voice_host.frontends.pi.typist import CONTROL, ENTER, LEFT_ALT, RIGHT_ALT
from voice_host.log import logged

ALT = {LEFT_ALT, RIGHT_ALT}
CONSOLE_KEYS = {*range(59, 69), 87, 88, 111}  # F1 to F12, Delete
BOOT = Path("/proc/sys/kernel/random/boot_id")


class Login:
    """The way back is another key: a second Ctrl+Alt+F2 must not send a password to the game."""

    def __init__(self, note: Path | None) -> None:
        """With a `note`, letting go lasts until the machine is switched off: mending restarts the host."""
        self._note, self._returning, self.let_go = note, False, False
        with suppress(OSError):
            self.let_go = note is not None and note.read_bytes() == BOOT.read_bytes()

    def changes(self, held: Set[int]) -> bool:
        """Whether `let_go` has changed, now that these keys are down."""
        if not self.let_go:
            changed = bool(held & ALT and held & CONSOLE_KEYS)
        else:
            self._returning |= bool(held & CONTROL and held & ALT and held & ENTER)
            # The console must see the keys come up, or they stay down for it.
            changed = self._returning and not held & (CONTROL | ALT | ENTER)
        if changed:
            self.let_go, self._returning = not self.let_go, False
            self._remember()
        return changed

    def _remember(self) -> None:
        with logged(OSError):
            if self._note and self.let_go:
                self._note.parent.mkdir(parents=True, exist_ok=True)
                self._note.write_bytes(BOOT.read_bytes())
            elif self._note:
                self._note.unlink()
