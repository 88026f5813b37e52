"""The judge against people's verdicts on typed answers."""

from collections.abc import Iterator
from pathlib import Path

from scripts.benchmarks.common import checks, per_cent, rows
from voice_host.cli.answer_sheet import SheetRow


def run(data: Path) -> Iterator[dict[str, object]]:
    accepted: dict[str, list[bool]] = {"correct": [], "wrong": []}
    for row in rows(data / "answers" / "judged.tsv"):
        judged = checks().judge(
            SheetRow(row["question"], tuple(filter(None, row["answer"].split("|"))), (), row["said"], None)
        )
        accepted[row["human_verdict"]].append(judged["verdict"] == "right")
    for label, outcomes in accepted.items():
        yield {"typed": label, "rows": len(outcomes), "per_cent_accepted": per_cent(outcomes)}
