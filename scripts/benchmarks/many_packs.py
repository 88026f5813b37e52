"""How the work for one input, and the length of the greeting, grow with the number of packs."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from tests.support.content import BANK, CONTENT
from tests.support.party import Party
from voice_host.quiz.cards import ANY_RING, Card
from voice_host.quiz.deck import Bank

CARDS_IN_A_PACK, ROUNDS = 20, 15


def pack(number: int) -> list[Card]:
    return [
        Card(f"pk-{number}-{at}", ANY_RING, f"In film {number}, who finds key {at}?", f"Name {at}")
        for at in range(CARDS_IN_A_PACK)
    ]


def milliseconds(party: Party, text: str) -> float:
    started = time.process_time()
    party.say(text)
    return 1000 * (time.process_time() - started)


def run(_: Path) -> Iterator[dict[str, object]]:
    for count in (0, 10, 50, 100, 400):
        packs = {f"club night {number}": pack(number) for number in range(count)}
        party = Party(names=("Ann",), content=CONTENT.with_kit(Bank(BANK, packs)))
        greeting = party.said
        party.say("no board", "skip", "own dice", "usual game")
        inputs = {
            "draw": "one",
            "answer": "pass",
            "score": "score",
            "choose": f"mix in club night {count - 1}",
        }
        taken: dict[str, list[float]] = {name: [] for name in inputs}
        for _round in range(ROUNDS):
            for name, text in inputs.items():
                taken[name].append(milliseconds(party, text))
            party.say("all packs")
        medians = {f"{name}_cpu_ms": round(statistics.median(each), 1) for name, each in taken.items()}
        yield {"packs": count, "greeting_words": len(greeting.split()), **medians}
