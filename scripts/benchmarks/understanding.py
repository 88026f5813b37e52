"""Everyday sentences and table talk. BENCH_SETS names the parts to run; BENCH_SHOW=1 lists the failures."""

import os
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from scripts.benchmarks.common import SETTINGS, checks, memory_mb
from tests.support.moments import Trial, rows, tried_whole
from tests.support.party import Party
from tests.support.speech import said
from voice_host.app import engines
from voice_host.app.classifier import classifier
from voice_host.audio.capture import Capture
from voice_host.cli.answer_sheet import SheetRow
from voice_host.ports.frontend import Utterance
from voice_host.ports.hearing import Transcript

CHECKS = Path("training/en/checks")
SPOKEN_SAMPLE = 300
Figures = Iterator[dict[str, object]]


def _show(*about: object) -> None:
    if os.environ.get("BENCH_SHOW"):
        print(
            *(" | ".join(each.values()) if isinstance(each, dict) else str(each)[:110] for each in about),
            sep=" ## ",
            file=sys.stderr,
        )


def _cost() -> Figures:
    before, learned, times = memory_mb(), classifier(fetch=True), []
    party = Party("film", classifier=learned).until("answer")
    for row in rows(CHECKS / "tuning/utterances.tsv")[::4]:
        started = time.process_time()
        party.host.notices(Utterance(Transcript(row["said"])))
        times.append(1000 * (time.process_time() - started))
    yield {
        "median_ms": round(statistics.median(times), 1),
        "p95_ms": round(statistics.quantiles(times, n=20)[-1], 1),
        "mb": memory_mb() - before,
    }


def _moments(name: str, folder: Path, **how: object) -> Figures:
    trial, table = Trial(folder, classifier()), rows(folder / "utterances.tsv")
    table = Random(1).sample(table, SPOKEN_SAMPLE) if how else table
    for kind in ("commands", "talk"):
        part = [row for row in table if bool(row["means"]) == (kind == "commands")]
        yield {"set": name, kind: len(part)} | trial.shares(part, _show, **how)


def _whole_sentences(name: str, folder: Path, **how: object) -> Figures:
    table = rows(folder / "whole-sentences.tsv")
    table = Random(1).sample(table, SPOKEN_SAMPLE // 3) if how else table
    shares = Trial(folder, classifier()).shares(table, _show, tried_whole, **how)
    yield {"set": name, "whole sentences": len(table)} | shares


def _answers(name: str, path: Path) -> Figures:
    verdicts: dict[str, Counter[str]] = {}
    for row in rows(path):
        forms = (tuple(filter(None, row[column].split("|"))) for column in ("answer", "wrong"))
        verdict = checks().judge(SheetRow(row["question"], *forms, row["said"], None))["verdict"]
        verdicts.setdefault(row["expect"], Counter())[verdict] += 1
        if verdict not in {"right": ["right"], "wrong": ["wrong"], "not-right": ["wrong", "unsure"]}.get(
            row["expect"], ["unsure"]
        ):
            _show(verdict, row["expect"], row["answer"], row["said"])
    for expected, counts in verdicts.items():
        yield {"set": name, expected: counts.total()} | {
            f"judged {each}": round(100 * count / counts.total(), 1) for each, count in sorted(counts.items())
        }


def _people(data: Path) -> Figures:
    trial, commands, talk = (
        Trial(data / "moments", classifier()),
        rows(data / "people/commands.tsv"),
        rows(data / "people/talk.tsv"),
    )
    yield {"set": "people", "commands": len(commands)} | trial.shares(commands, _show)
    for moment in ("film_photo", "names", "z_narration"):
        yield {"set": "people", "talk": len(talk), "at": moment} | trial.shares(
            [row | {"moment": moment} for row in talk], _show
        )


def _spoken(name: str) -> Figures:
    capture = Capture(engines.recogniser("whisper", SETTINGS))
    table = [row for file in ("utterances", "whole-sentences") for row in rows(CHECKS / name / f"{file}.tsv")]
    commands = {row["said"] for row in table if row["means"]}

    def say(party: Party, text: str) -> None:
        """With the wake word where a command needs it."""
        listen = party.response.listen
        if text in commands and (not listen.seconds or party.host._prompt.listening.story):
            text = f"Computer, {text}"
        invited, party.said = bool(listen.seconds), ""
        capture.pause_after = lambda heard: party.host.pause_after(Utterance(heard, listen.prompt, invited))
        for heard in list(capture.recording(said(text), listen.invited if invited else listen.uninvited)):
            party.take(party.host.hear(Utterance(heard, listen.prompt, invited)))

    yield from _moments(f"{name}, spoken", CHECKS / name, say=say, typed=False)
    yield from _whole_sentences(f"{name}, spoken", CHECKS / name, say=say, typed=False)


def run(data: Path) -> Figures:
    wanted = os.environ.get("BENCH_SETS", "cost,held-out,shared,people,spoken").split(",")
    if "cost" in wanted:
        yield from _cost()
    for name in sorted({"tuning", "held-out"}.intersection(wanted)):
        yield from _moments(name, CHECKS / name)
        yield from _whole_sentences(name, CHECKS / name)
        yield from _answers(name, CHECKS / name / "answers.tsv")
        yield from _answers(f"{name} denials", CHECKS / name / "denials.tsv")
    if "shared" in wanted:
        yield from _moments("shared", data / "moments")
        yield from _whole_sentences("shared", data / "moments")
        yield from _answers("shared", data / "answers/natural.tsv")
    if "people" in wanted:
        yield from _people(data)
    for part, name in (("spoken", "held-out"), ("spoken-tuning", "tuning")):
        yield from _spoken(name) if part in wanted else ()
