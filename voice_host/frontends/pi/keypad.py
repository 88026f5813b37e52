"""Keyboards, number pads and volume buttons, read with no terminal. They may come and go."""

import math
import select
import sys
import threading
from pathlib import Path

from voice_host.errors import cause
from voice_host.frontends.pi import devices
from voice_host.frontends.pi.devices import Device, KeyEvent
from voice_host.frontends.pi.keymap import Keymap, system_layout
from voice_host.frontends.pi.login import Login
from voice_host.frontends.pi.typist import Typist, Withheld
from voice_host.log import logged
from voice_host.ports.frontend import Command, Companion, Fault, KeyPress, Post
from voice_host.ports.lines import line
from voice_host.storage import folders

VOLUME = {devices.VOLUME_UP: Command.LOUDER, devices.VOLUME_DOWN: Command.QUIETER}
LOOK_SECONDS = 0.5
HINT_SECONDS = 20
"""Between two hints to someone whose keys are withheld."""


class Keypads(Companion):
    def __init__(self, device: Path | None = None, *, box: bool = False, root: Path = Path("/")) -> None:
        """With no `device`, every keyboard. A box also follows the volume keys of any other device."""
        self._device, self._box, self._root = device, box, root
        self._open: dict[Path, Device] = {}
        self._typists: dict[Device, Typist] = {}
        self._login = Login(folders.home() / "keyboards-let-go" if box else None)
        self._hinted = -math.inf
        self._complaints: set[str] = set()
        self._closing = threading.Event()

    def open(self, post: Post) -> None:
        if self._login.let_go:
            post(Fault(line("keys.let_go")))
        threading.Thread(target=self._read, args=(post,), name="keypad", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _complain(self, complaint: str) -> None:
        if complaint not in self._complaints:
            self._complaints.add(complaint)
            print(complaint, file=sys.stderr)

    def _plug_in(self) -> None:
        keyboards = {self._device.resolve()} if self._device else devices.keyboards(self._root)
        buttons = devices.with_volume_keys(self._root) if self._box else set()
        for path in (keyboards | buttons) - self._open.keys():
            try:
                self._open[path] = Device(path)
            except FileNotFoundError:
                pass
            except OSError as error:
                self._complain(f"Cannot read {path} ({cause(error)}); join the group input.")
        # A keyboard may be open for its volume keys before it is listed as a keyboard.
        for path, device in self._open.items():
            if path in keyboards and device not in self._typists:
                device.grab(not self._login.let_go)
                layout = Keymap(system_layout(self._root))
                self._typists[device] = Typist(layout)
                if not layout.found:
                    self._complain("Letters follow a US layout; check the system's, and libxkbcommon0.")

    def _read(self, post: Post) -> None:
        while not self._closing.is_set():
            self._plug_in()
            ready = select.select(list(self._open.values()), [], [], LOOK_SECONDS)[0]
            for path, device in list(self._open.items()):
                strokes = device.strokes() if device in ready else []
                if strokes is None:
                    self._typists.pop(device, None)
                    self._open.pop(path).close()
                    self._closing.wait(LOOK_SECONDS)
                for stroke in strokes or ():
                    with logged():
                        if message := self._message(stroke, self._typists.get(device)):
                            post(message)
        for device in self._open.values():
            device.close()

    def _message(self, stroke: KeyEvent, typist: Typist | None) -> KeyPress | Fault | None:
        login = self._login
        if stroke.code in VOLUME and stroke.down and (self._box or not login.let_go):
            return KeyPress(VOLUME[stroke.code])
        if not typist:
            return None
        key = None
        if login.let_go:
            typist.follow(stroke)
        else:
            key = typist.key(stroke)
        if login.changes(typist.held.keys()):
            for device, each in self._typists.items():
                each.reset()
                device.grab(not login.let_go)
            return Fault(line("keys.let_go" if login.let_go else "keys.taken_back"))
        return self._hint(stroke.seconds) if isinstance(key, Withheld) else key

    def _hint(self, now: float) -> Fault | None:
        if abs(now - self._hinted) < HINT_SECONDS:
            return None
        self._hinted = now
        return Fault(line("keys.withheld"))
