"""Silero's model, which scripts/build_hook.py installs with the package."""

import hashlib
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path

from voice_host.errors import UserError

FILE = "voice_host/shipped/silero/silero_vad_16k_op15.onnx"
SHA256 = "7ed98ddbad84ccac4cd0aeb3099049280713df825c610a8ed34543318f1b2c49"
"""Silero VAD 6.2, which the speech finder's thresholds are tuned on. 6.3 has other weights."""


def model() -> bytes:
    with suppress(OSError):
        data = Path(str(distribution("voice-host").locate_file(FILE))).read_bytes()
        if hashlib.sha256(data).hexdigest() == SHA256:
            return data
    raise UserError("Silero's model, which finds speech, is missing or damaged; reinstall Voice Host.")
