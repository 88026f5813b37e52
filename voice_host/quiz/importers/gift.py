"""Records from Moodle's GIFT. Its parsers on PyPI are no longer kept."""

import re
from collections.abc import Iterator
from itertools import groupby

from voice_host.quiz.importers.entry import BadRow
from voice_host.quiz.importers.records import Cell, Record

_SPECIAL = "~=#{}:\\"
_HIDDEN = {ord(each): 0xF0000 + at for at, each in enumerate(_SPECIAL)}
"""An escaped character waits in the private use area while the rest is cut up."""
_SHOWN = {hidden: each for each, hidden in _HIDDEN.items()}
_ANSWERS = re.compile(r"(?<!\\)\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[}#])")
_QUESTION = re.compile(r"(?:::.*?::)?\s*(?:\[(?:html|moodle|plain|markdown)\])?([^{}]*)\{([^{}]*)\}([^{}]*)")


def fits(text: str) -> bool:
    return bool(_ANSWERS.search(text))


def records(lines: list[str]) -> Iterator[Record]:
    kept = [
        (at, line) for at, line in enumerate(lines, 1) if not line.lstrip().startswith(("//", "$CATEGORY"))
    ]
    for filled, group in groupby(kept, lambda each: bool(each[1].strip())):
        if filled:
            numbers, block = zip(*group, strict=True)
            text = re.sub(r"\\([~=#{}:\\n])", _hide, " ".join(block).strip())
            try:
                yield f"line {numbers[0]}", _fields(text)
            except BadRow as bad:
                yield f"line {numbers[0]}", bad


def _hide(found: re.Match[str]) -> str:
    return " " if found[1] == "n" else found[1].translate(_HIDDEN)


def _fields(text: str) -> dict[str, Cell]:
    found = _QUESTION.fullmatch(text) if len(text) < 10_000 else None
    if not found:
        raise BadRow("does not have one set of answers in braces")
    before, inside, after = (part.strip() for part in found.groups())
    blank = f" ___{' ' * after[:1].isalnum()}{after}" if after else ""
    question = (before + blank).translate(_SHOWN)
    inside = inside.partition("####")[0]
    if truth := re.fullmatch(r"(?i)(T|TRUE|F|FALSE)\s*(#.*)?", inside):
        answer, other = ("True", "False") if truth[1][0] in "Tt" else ("False", "True")
        return {"question": question, "answer": answer, "wrong": [other]}
    if "->" in inside and "~" not in inside:
        raise BadRow("is a matching question, which cannot be asked aloud")
    if numeric := inside.startswith("#"):
        inside = inside[1:] if "=" in inside else f"={inside[1:]}"
    right, wrong = [], []
    for sign, weight, answer in re.findall(r"([=~])\s*(?:%(-?[\d.]+)%)?([^=~#]*)[^=~]*", inside):
        if numeric and ".." in answer:
            raise BadRow("takes a range of numbers, and I need one answer")
        answer = (answer.partition(":")[0] if numeric else answer).strip().translate(_SHOWN)
        if weight == "100" or (sign == "=" and not weight):
            right.append(answer)
        elif not weight or re.fullmatch(r"-.*|[0.]+", weight):
            wrong.append(answer)
    return {"question": question, "answer": right, "wrong": wrong}
