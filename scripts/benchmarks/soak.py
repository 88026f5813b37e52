"""Three hours of table talk and clatter through the real runtime, as fast as it will go."""

import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from statistics import median

from scripts.benchmarks.common import SETTINGS, memory_mb, recordings
from scripts.benchmarks.paced_table import PacedTable
from tests.support.speech import said
from voice_host.app import engines
from voice_host.app.deadlines import WatchedRecogniser, WatchedVoice
from voice_host.audio.files import read_audio
from voice_host.ports.speech import RATE
from voice_host.storage import folders

HOURS, REPORTS = 3, 6


def run(data: Path) -> Iterator[dict[str, object]]:
    talk, noise = ([path for path, _ in recordings(data, group)] for group in ("talk", "noise"))
    sounds = cycle(path for at, spoken in enumerate(talk) for path in (spoken, noise[at % len(noise)]))
    recogniser = WatchedRecogniser(lambda: engines.recogniser("whisper", SETTINGS))
    command = said("Computer, whose turn is it?")
    voice = WatchedVoice(lambda: engines.voice("piper"), lambda: engines.other_voice("piper"))
    with PacedTable(recogniser, voice, "zombie", 1, ("Ann", "Ben", "Cy")) as table:
        for reply in ("own dice", "no", "skip", "done", "done", "done", "Ann", "start the scene"):
            table.prompt()
            table.type(reply)
        for report in range(1, REPORTS + 1):
            delays, started, said_before = [], time.perf_counter(), table.lines
            for _turn in range(3):
                heard = 0
                while heard < HOURS * 3600 * RATE / REPORTS / 3:
                    table.hurry(samples := read_audio(next(sounds)))
                    heard += len(samples)
                table.hurry(samples[:RATE] * 0)
                delays.append(table.reply(command, len(command))[0])
                table.prompt()
            files = [path for path in folders.home().rglob("*") if path.is_file()]
            yield {
                "hours": HOURS * report / REPORTS,
                "memory_mb": memory_mb(),
                "reply_ms": round(1000 * median(delays)),
                "lines_said": table.lines - said_before,
                "bytes_on_disk": sum(path.stat().st_size for path in files),
                "took_seconds": round(time.perf_counter() - started),
            }
