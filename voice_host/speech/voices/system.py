"""The system's own voice, through pyttsx3 (eSpeak NG on Linux).

pyttsx3 can hang, prints to standard output and cannot be restarted, so it lives in a process of
its own that renders one file at a time, under a deadline.
"""

import json
import logging
import os
import select
import subprocess
import sys
import weakref

import numpy as np
import soundfile
from anyascii import anyascii

from voice_host.errors import UserError
from voice_host.ports.speech import Samples

DEADLINE_SECONDS = 15
WORDS_A_MINUTE = 165

logger = logging.getLogger(__name__)


class SystemVoice:
    def __init__(self) -> None:
        self._sound = os.memfd_create("line")  # pyttsx3 only writes to a path; this one is in memory.
        weakref.finalize(self, os.close, self._sound)
        self._start()
        if not np.any(self.render("Ready.", 1)[0]):
            raise _silent()

    def _start(self) -> None:
        self._worker = subprocess.Popen(
            [sys.executable, "-m", "voice_host.speech.voices.system_worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # eSpeak looks for a sound server that it will not use, and PulseAudio leaves files behind.
            env=os.environ | {"PULSE_SERVER": f"unix:{os.devnull}", "PULSE_COOKIE": os.devnull},
            bufsize=0,
            pass_fds=[self._sound],
            start_new_session=True,  # Ctrl-C is for the host, which may still have something to say.
        )
        self._stop = weakref.finalize(self, _end, self._worker)

    def render(self, text: str, speed: float) -> tuple[Samples, int]:
        path = f"/proc/self/fd/{self._sound}"
        job = {"text": text.replace("[[", "["), "rate": round(WORDS_A_MINUTE * speed), "path": path}
        for last_try in (False, False, True):
            try:
                if self._done(json.dumps(job)):
                    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
                    # pyttsx3 now and then loses a line without an error.
                    if samples.any() or not any(map(str.isalnum, anyascii(text))) or last_try:
                        return samples.mean(axis=1), rate
            except (OSError, soundfile.SoundFileError):
                logger.warning("The system voice failed", exc_info=True)
            finally:
                os.ftruncate(self._sound, 0)
            self._stop()
            self._start()
        raise _silent()

    def _done(self, job: str) -> bool:
        assert self._worker.stdin and self._worker.stdout
        self._worker.stdin.write(f"{job}\n".encode())
        ready, _, _ = select.select([self._worker.stdout], [], [], DEADLINE_SECONDS)
        return bool(ready and self._worker.stdout.readline())


def _end(worker: subprocess.Popen[bytes]) -> None:
    worker.kill()
    worker.communicate()


def _silent() -> UserError:
    return UserError("The pyttsx3 voice makes no sound; install eSpeak NG (sudo apt-get install espeak-ng).")
