"""Synthetic players from four unrelated synthesisers. The two parts share no speaker."""

import hashlib
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import soundfile
import soxr

from tests.support.acoustics import trimmed
from voice_host.audio.files import read_audio
from voice_host.models import installing
from voice_host.ports.speech import RATE, Samples
from voice_host.speech.voices.piper import Piper
from voice_host.storage import folders

TUNING = ("piper john", "flite awb", "piper ljspeech", "flite kal16", "piper john", "espeak en-us")
HELD_OUT = ("piper cori", "flite rms", "flite slt", "festival cmu_us_slt_arctic_hts", "festival ked_diphone")
HELD_OUT += ("espeak en-gb",)


@cache
def _piper(name: str) -> Piper:
    return Piper(installing.ensure(installing.manifest()[f"piper-{name}"]))


def say(voice: str, text: str) -> Samples:
    """Kept on disk, since Piper never says a thing the same way twice."""
    path = folders.models() / "bench" / f"{hashlib.sha256(f'{voice} {text}'.encode()).hexdigest()[:16]}.flac"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        samples = trimmed(_synthesise(*voice.split(), text))
        soundfile.write(path, 0.4 * samples / abs(samples).max(), RATE)
    return read_audio(path)


def _synthesise(engine: str, name: str, text: str) -> Samples:
    if engine == "piper":
        return soxr.resample(*_piper(name).render(text, 1), RATE)
    with tempfile.TemporaryDirectory() as folder:
        out = f"{folder}/said.wav"
        command = {
            "flite": ["flite", "-voice", name, "-f", "/dev/stdin", "-o", out],
            "espeak": ["espeak-ng", "-v", name, "-s", "150", "-w", out],
            "festival": ["text2wave", "-eval", f"(voice_{name})", "-o", out],
        }[engine]
        subprocess.run(command, input=text.encode(), check=True, capture_output=True)
        return read_audio(Path(out))
