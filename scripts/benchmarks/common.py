import csv
import os
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from voice_host.app import engines
from voice_host.cli.evaluate import Evaluator
from voice_host.errors import UserError
from voice_host.models import installing
from voice_host.ports.settings import Settings
from voice_host.ports.speech import Recogniser
from voice_host.speech.whisper.recogniser import Whisper
from voice_host.storage.content import load_content

SETTINGS = Settings(model="base")


@cache
def recogniser() -> Recogniser:
    """Base, or the model of the manifest that BENCH_MODEL names."""
    if name := os.environ.get("BENCH_MODEL"):
        return Whisper(installing.ensure(installing.manifest()[name]))
    return engines.recogniser("whisper", SETTINGS)


@cache
def checks() -> Evaluator:
    return Evaluator(load_content(), Settings(), recogniser)


def rows(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        raise UserError(f"This benchmark needs {path}; give its data folder with --data.")
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def part_of(text: str, one_in: int = 2) -> str:
    return "held-out" if zlib.crc32(text.encode()) % one_in else "tuning"


def recordings(data: Path, group: str, part: str = "") -> list[tuple[Path, str]]:
    """Each file of a group of recordings, with what is said in it. The parts share no known speaker."""
    folder, one_in = data / "speech" / group, 5 if group == "talk" else 3  # False wakes need long talk.
    return sorted(
        (folder / row["file"], row["text"])
        for row in rows(folder / "manifest.tsv")
        if part in ("", part_of(row["file" if row["speaker"] == "unknown" else "speaker"], one_in))
    )


def memory_mb() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") // 2**20


def per_cent(outcomes: Sequence[float]) -> float:
    return round(100 * float(sum(outcomes)) / len(outcomes), 1)


def reliability(outcomes: list[tuple[float, bool]]) -> Iterator[dict[str, object]]:
    """Of the replies that were given some probability, how many were right."""
    for low, high in pairwise((0, 0.3, 0.5, 0.7, 0.85, 0.95, 1.001)):
        if found := [(given, right) for given, right in outcomes if low <= given < high]:
            given, right = zip(*found, strict=True)
            yield {
                "given": f"{low:.0%} to {high:.0%}",
                "replies": len(found),
                "mean": per_cent(given),
                "right": per_cent(right),
            }
