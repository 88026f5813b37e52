"""How importing, and starting with what was imported, grow with the size of a pack."""

import csv
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from openpyxl import Workbook

from tests.support.process import spawn as command


def seconds(*arguments: object) -> float:
    started = time.perf_counter()
    command(*arguments).check_returncode()
    return round(time.perf_counter() - started, 2)


def write(path: Path, count: int) -> None:
    rows = [["question", "answer", "wrong 1", "wrong 2"]]
    rows += [
        [f"In film number {at}, who finds the key, and where?", f"Name {at}", f"Other {at}", f"Third {at}"]
        for at in range(count)
    ]
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
        return
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def run(_: Path) -> Iterator[dict[str, object]]:
    for count in (0, 5_000, 10_000, 20_000, 40_000):
        figures: dict[str, object] = {"questions": count}
        for kind in ("xlsx", "csv"):
            with tempfile.TemporaryDirectory() as folder:
                os.environ["VOICE_HOST_HOME"] = folder
                if count:
                    write(path := Path(folder, f"quiz.{kind}"), count)
                    figures[f"import_{kind}_s"] = seconds("packs", "add", path)
                figures["typed_start_s"] = statistics.median(
                    seconds("play", "film", "--text") for _ in range(3)
                )
        yield figures
