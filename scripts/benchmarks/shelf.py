"""How adding a pack grows with the packs that are there already, 200 questions each."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from voice_host.quiz.cards import Card
from voice_host.storage.pack_adding import Arrival, add
from voice_host.storage.shelf import Pack, Shelf


def cards(pack: int) -> tuple[Card, ...]:
    return tuple(
        Card(f"pk-{pack}-{at}", 0, f"In film {at} of series {pack}, who finds the key?", f"Name {at}")
        for at in range(200)
    )


def run(_: Path) -> Iterator[dict[str, object]]:
    for count in (50, 100, 200, 400, 800):
        with tempfile.TemporaryDirectory() as folder:
            shelf = Shelf(Path(folder))
            for number in range(count):
                shelf.put(Pack(name=f"pack {number}", cards=cards(number)))
            started = time.process_time()
            add(shelf, Arrival("one more", cards(count)), {}, [])
            yield {"packs": count, "add_cpu_ms": round(1000 * (time.process_time() - started))}
