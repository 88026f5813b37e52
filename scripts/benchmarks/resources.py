"""A warm start to the first word, and peak memory through a spoken game, of the real command."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tests.support.content import CARDS
from tests.support.process import Running
from tests.support.room import VirtualRoom
from tests.support.speech import said, sensible
from voice_host.storage import folders


def run(_: Path) -> Iterator[dict[str, object]]:
    starts = []
    with VirtualRoom() as room, room.recording("speaker", folders.home() / "awake"):
        for _start in range(6):
            started = time.perf_counter()
            with Running(folders.home(), env=room.env) as host:
                host.next("say")
                starts.append(time.perf_counter() - started)
        yield {"warm_start_seconds": round(median(starts[1:]), 2)}
        with Running(folders.home(), "play", "film", "--players", "Ann", "--seed", 39, env=room.env) as host:
            questions = play_film(host, room, host.next())
            yield {"questions": len(questions), "peak_mb": host.peak_mb}


def reply(host, room, text, respellings=(), wait=True):
    """Says it, and again with the wake word if the host does not react. Returns the next prompt."""
    for attempt in (text, f"Computer, {text}", f"Computer. {text}"):
        room.play(said(attempt, respellings))
        if host.next("heard", seconds=8):
            return host.next() if wait else None
    raise AssertionError(f"the host ignored {text!r}")


def play_film(host, room, prompt, wrong_every=5):
    """Plays to the end. Returns, for each question, whether the first try was judged as it should be."""
    first_tries = []
    while not host.named("over"):
        assert len(host.named("prompt")) < 600
        if prompt["kind"] != "answer":
            prompt = reply(host, room, sensible(prompt))
            continue
        card, judged = CARDS[prompt["question"]], len(host.named("verdict"))
        right = len(first_tries) % wrong_every != 1
        room.play(said(card.answer if right else card.wrong[0], card.say))
        prompt = host.next() if host.next("heard", seconds=8) else prompt
        verdicts = [event["verdict"] for event in host.named("verdict")[judged:]]
        first_tries.append(verdicts == ["right" if right else "wrong"])
        while prompt.get("question") == card.id:
            prompt = reply(host, room, "table decides")
        while prompt["kind"] == "ruling":
            prompt = reply(host, room, "yes" if right else "no")
    return first_tries
