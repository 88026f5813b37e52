"""The judge on typed answers: against people's verdicts, and for fairness."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from scripts.benchmarks.common import checks, per_cent, recogniser, rows
from tests.support.content import BANK, CONTENT
from voice_host.cli.answer_sheet import SheetRow
from voice_host.cli.evaluate import Evaluator
from voice_host.ports.settings import Settings
from voice_host.quiz.cards import Card
from voice_host.quiz.judging.knowledge import Knowledge
from voice_host.storage.wordnet import installed_wordnet

HELD_OUT = Path(__file__).parents[2] / "training/en/checks/held-out/fair.tsv"
Figures = Iterator[dict[str, object]]


def run(data: Path) -> Figures:
    yield from fairness(HELD_OUT)
    accepted: dict[str, list[bool]] = {"correct": [], "wrong": []}
    for row in rows(data / "answers" / "judged.tsv"):
        judged = checks().judge(
            SheetRow(row["question"], tuple(filter(None, row["answer"].split("|"))), (), row["said"], None)
        )
        accepted[row["human_verdict"]].append(judged["verdict"] == "right")
    for label, outcomes in accepted.items():
        yield {"typed": label, "rows": len(outcomes), "per_cent_accepted": per_cent(outcomes)}


def fairness(path: Path) -> Figures:
    """On the bank's cards as they are played, and on the same cards as a user's pack would have them."""
    answers, bank = rows(path), {card.id: card for card in BANK}
    yield _figures("the bank's cards", checks(), [(bank[row["id"]], row) for row in answers])
    bare = [(_as_in_a_pack(bank[row["id"]], row), row) for row in answers]
    yield _figures("the rows alone", checks(), bare)
    # The judge may not know these cards' names from the bank either.
    asked = {row["id"] for row in answers}
    strangers = Knowledge([card for card in BANK if card.id not in asked], installed_wordnet())
    yield _figures("a pack", Evaluator(CONTENT.with_kit(strangers), Settings(), recogniser), bare)


def _as_in_a_pack(card: Card, row: dict[str, str]) -> Card:
    answer, *aliases = row["answer"].split("|")
    return replace(card, answer=answer, aliases=tuple(aliases), near_misses=())


def _figures(name: str, host: Evaluator, answers: list[tuple[Card, dict[str, str]]]) -> dict[str, object]:
    given: dict[str, list[str]] = defaultdict(list)
    unfair: Counter[str] = Counter()
    for card, row in answers:
        given[row["expect"]].append(verdict := host.typed(card, row["said"]))
        credited, refused = verdict == "right", verdict == "wrong"
        if (credited and row["expect"] != "right") or (refused and row["expect"] in ("right", "none")):
            unfair[row["kind"]] += 1
    return {
        "on": name,
        "rows": len(answers),
        "per_cent_unfair": round(100 * unfair.total() / len(answers), 1),
        "right_at_once": per_cent([each == "right" for each in given["right"]]),
        "wrong_at_once": per_cent([each == "wrong" for each in given["wrong"]]),
        "unfair": dict(unfair),
    }
