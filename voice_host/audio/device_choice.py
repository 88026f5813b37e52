"""Which of the listed sound devices the host wants."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

Device = dict[str, Any]
"""As PortAudio lists it. A direction in which it is busy has no channels."""

_HARDWARE = re.compile(r" \((hw:\d+),\d+\)$")
_LIST = "import json, sounddevice; print(json.dumps(list(sounddevice.query_devices())))"


def way(kind: str) -> str:
    return "input" if kind == "input" else "output"


def channels(device: Device, kind: str) -> int:
    return int(device[f"max_{way(kind)}_channels"])


def hardware(name: str) -> str:
    """ALSA's name for the device's card; empty for a plugin or a sound server."""
    return found[1] if (found := _HARDWARE.search(name)) else ""


@dataclass(frozen=True)
class WantedDevices:
    """Each device is a name, or part of one; empty for no wish."""

    input: str = ""
    output: str = ""
    earbud: str = ""
    insisted: tuple[str, ...] = ()
    """The kinds for which no other device will do. The earbud always is one."""
    box: bool = False

    def name(self, kind: str) -> str:
        return str(getattr(self, kind))

    def only_by_name(self, kind: str) -> bool:
        return kind == "earbud" or (kind in self.insisted and bool(self.name(kind)))

    def named(self, kind: str, devices: list[Device]) -> list[Device]:
        name = self.name(kind)
        part = _HARDWARE.sub("", name).casefold()  # A card's number changes when it is plugged in again.
        found = [
            each for each in devices if name and channels(each, kind) and part in each["name"].casefold()
        ]
        return sorted(found, key=lambda each: each["name"] != name)

    def ranks(self, kind: str, devices: list[Device]) -> list[list[Device]]:
        """What is better than the system's default, best first. A rank may be empty."""
        ranks = [self.named(kind, devices)] if self.name(kind) else []
        if self.box and not self.only_by_name(kind):
            # With no desktop to say otherwise, a Pi's default output is its HDMI socket.
            earbud = self.named("earbud", devices)[:1]
            cards = [each for each in devices if hardware(each["name"]) and each not in earbud]
            microphones = [each for each in cards if channels(each, "input")]
            ranks.append([each for each in microphones if channels(each, "output")])
            if kind == "input":
                ranks.append(microphones)
        return ranks


def listed_afresh() -> list[Device]:
    """PortAudio lists devices only as it starts, and a restart stops the sound. So another process looks."""
    try:
        listing = subprocess.run(
            [sys.executable, "-P", "-c", _LIST], stdin=subprocess.DEVNULL, capture_output=True, timeout=20
        )
        return list(json.loads(listing.stdout))
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return []
