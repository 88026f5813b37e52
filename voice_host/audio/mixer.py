"""A card's own levels and mute switches, through amixer. Only the box touches them."""

import logging
import os
import re
import subprocess

from voice_host.audio.device_choice import hardware

FAINT_PERCENT, RECORDING_PERCENT = 50, 80
"""A microphone that is not faint keeps the level that its maker or its owner chose."""
_CONTROL = re.compile(r"^Simple mixer control ('.*',\d+)\n((?:  .*\n)*)", re.MULTILINE)
_PLAIN = re.compile(r"'(Master|PCM|Speaker|Headphone|Headset|Mic|Capture)'")
_FEEDS_BACK = re.compile(
    r"\b(Mic|Microphone|Sidetone|Line(?! Out)|Aux|CD|Beep|Input|Bypass|Boost|Loopback)\b"
)
"""As playback controls, these send an input to the speaker."""

logger = logging.getLogger(__name__)


class Mixer:
    def __init__(self, device: str) -> None:
        self._card = hardware(device)
        self._name = self._card or device
        self._controls: dict[str, str] = dict(_CONTROL.findall(self._amixer("scontents") or ""))
        self._leading: list[str] = []
        self._volume: float | None = None

    def prepare(self, kind: str) -> None:
        """A new USB device may start muted, or at -20 dB."""
        if kind == "input":
            self._set(self._having("cswitch"), "capture", "cap")
            self._set([*filter(self._faint, self._having("cvolume"))], "capture", f"{RECORDING_PERCENT}%")
            return
        switches, levels = (
            [each for each in self._having(ability) if not _FEEDS_BACK.search(each)]
            for ability in ("pswitch", "pvolume")
        )
        self._set(switches, "playback", "unmute")
        if kind == "earbud":  # Full level would hurt.
            return
        # A plugin's mixer may belong to another card than its sound, so it is not trusted with the volume.
        if self._card:
            firsts = [each for each in levels if each.endswith(",0")]
            self._leading = ["'Master',0"] if "'Master',0" in firsts else firsts
        for each in levels:
            if each not in self._leading:
                self._set([each], "playback", "0dB" if "dB]" in self._controls[each] else "100%")

    def follow(self, volume: float) -> bool:
        """Whether the card now applies `volume`, a factor of amplitude, by itself."""
        if self._leading and volume != self._volume:
            # amixer's mapped scale is the cube root of the amplitude.
            done = self._set(self._leading, "playback", f"{volume ** (1 / 3):.0%}")
            self._volume = volume if done else None
        return volume == self._volume

    def _having(self, ability: str) -> list[str]:
        """A switch with no level may be anything, such as automatic gain."""
        return [
            name
            for name, text in self._controls.items()
            if ability in text and (f"{ability[0]}volume" in text or _PLAIN.match(name))
        ]

    def _faint(self, control: str) -> bool:
        levels = re.findall(r"Capture -?\d+ \[(\d+)%\]", self._controls[control])
        return max(map(int, levels), default=100) < FAINT_PERCENT

    def _set(self, controls: list[str], way: str, value: str) -> bool:
        done = [self._amixer("sset", each, way, value) for each in controls]
        return None not in done

    def _amixer(self, *words: str) -> str | None:
        try:
            return subprocess.run(
                ["amixer", "-M", "-D", self._name, *words],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env=os.environ | {"LC_ALL": "C"},
                errors="replace",
                timeout=10,
                check=True,
            ).stdout
        except (OSError, subprocess.SubprocessError):
            logger.warning("amixer failed", exc_info=True)
            return None
