"""Which frames hold the voice of someone at the table.

Silero passes babble and reverberation, which would keep a reply open for ever in a lively room,
so a frame must also stand out from the background and from the dying end of the reply itself.
"""

from collections import deque

import numpy as np
import onnxruntime

from voice_host.audio import silero
from voice_host.ports.speech import RATE, Samples

FRAME = 512
FRAME_SECONDS = FRAME / RATE
SPEECH_STARTS, SPEECH_STOPS = 0.4, 0.25
BACKGROUND_FRAMES = 125
ABOVE_BACKGROUND_DB = 7
BELOW_PEAK_DB, FAR_BELOW_PEAK_DB = 9, 27
PEAK_FADES_DB = 0.05
SILENT_DB = -100
LEAD_IN = 64
_RATE = np.array(RATE)


class SpeechFinder:
    def __init__(self) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = 1  # Waking more costs more than the work itself.
        self._silero = onnxruntime.InferenceSession(
            silero.model(), options, providers=["CPUExecutionProvider"]
        )
        self.forget()
        self._levels: deque[float] = deque(maxlen=BACKGROUND_FRAMES)
        self._peak = 0.0

    def forget(self) -> None:
        self._state = np.zeros((2, 1, 128), np.float32)

    def new_room(self) -> None:
        self._levels.clear()

    def is_speech(self, frame: Samples, *, under_way: bool) -> bool:
        level = 10 * float(np.log10(frame.var() + 1e-12))
        self._levels.append(level)
        recent = list(self._levels)[-8:]
        if max(recent) < SILENT_DB:
            return False
        # The thresholds are tuned on a mirrored lead-in, not on the end of the frame before.
        window = np.concatenate([frame[LEAD_IN:0:-1], frame], dtype=np.float32)[None]
        chance, self._state = self._silero.run(None, {"input": window, "state": self._state, "sr": _RATE})
        speech: float = chance.item()
        audible = sorted(self._levels)[len(self._levels) // 5] + ABOVE_BACKGROUND_DB
        if not under_way:
            self._peak = max(recent[-4:])  # Silero notices speech a little late.
            return speech >= SPEECH_STARTS and self._peak > audible
        if speech < SPEECH_STOPS:
            return False
        self._peak = max(self._peak - PEAK_FADES_DB, level)
        return self._peak - level < (FAR_BELOW_PEAK_DB if level > audible else BELOW_PEAK_DB)
