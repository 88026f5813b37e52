"""JSON and YAML as plain lists and objects that know their lines."""

import json
import re
from contextlib import suppress
from json.decoder import JSONObject  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

from voice_host.quiz.importers.records import MOST_QUESTIONS, Unreadable, too_many

DEEPEST, MOST_VALUES = 30, 40 * MOST_QUESTIONS
ASSIGNMENT = r"(?:(?:export )?(?:const|let|var) )?\w{1,50} ?= ?(?=[\[{])"
_SCRIPT = re.compile(rf"(?m)^[ \t]*//.*|^{ASSIGNMENT}|(?<=[\]}}]);$")
"""What stands around a list that was copied from a program."""


class Placed(dict[str, Any]):
    line = 0


class NotYaml(Unreadable):
    pass


def from_json(text: str) -> list[Any]:
    """Every JSON value in the text."""
    text = _SCRIPT.sub("", text)
    seen, line, objects = 0, 1, 0

    def parse_object(at: tuple[str, int], *rest: Any) -> tuple[Placed, int]:
        nonlocal seen, line, objects
        line, seen, objects = line + text.count("\n", seen, at[1]), at[1], objects + 1
        if objects > 10 * MOST_QUESTIONS:
            too_many()
        mine = line
        fields, end = JSONObject(at, *rest)
        placed = Placed(fields)
        placed.line = mine
        return placed, end

    if text.count(",") > MOST_VALUES:
        too_many()
    decoder: Any = json.JSONDecoder(strict=False)
    decoder.parse_object = parse_object
    decoder.scan_once = py_make_scanner(decoder)
    values, at, start = [], 0, re.compile(r"\S")
    try:
        while found := start.search(text, at):
            value, at = decoder.raw_decode(text, found.start())
            values.append(value)
    except (ValueError, RecursionError) as error:
        # Trailing commas, single quotes and bare names are all good YAML.
        with suppress(NotYaml):
            if text.lstrip()[:1] in ("[", "{"):
                return from_yaml(text)
        where = f" at line {error.lineno} ({error.msg})" if isinstance(error, json.JSONDecodeError) else ""
        raise Unreadable(f"is not valid JSON{where}; correct it and try again") from error
    return values


def from_yaml(text: str) -> list[Any]:
    """Built from the parser's events: no tag is obeyed, no alias unfolds, and No and 3:10 stay text."""
    import yaml

    stack: list[tuple[list[Any], int]] = [([], 0)]
    try:
        for count, event in enumerate(yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))):
            if count > MOST_VALUES or len(stack[-1][0]) > 2 * MOST_QUESTIONS + 20:
                too_many()
            if isinstance(event, yaml.AliasEvent):
                # Without an anchor it is only a star, as in a typed quiz.
                raise (Unreadable if f"&{event.anchor}" in text else NotYaml)(
                    "uses YAML aliases, which can unfold without limit; write them out"
                )
            if len(stack) > DEEPEST:
                raise NotYaml("is nested too deeply to be a quiz; flatten it")
            if isinstance(event, yaml.ScalarEvent):
                stack[-1][0].append("" if event.value in ("~", "null") and not event.style else event.value)
            elif isinstance(event, yaml.CollectionStartEvent):
                stack.append(([], event.start_mark.line + 1 if event.start_mark else 0))
            elif isinstance(event, yaml.CollectionEndEvent):
                items, line = stack.pop()
                stack[-1][0].append(
                    items if isinstance(event, yaml.SequenceEndEvent) else _paired(items, line)
                )
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise NotYaml(f"is not valid YAML{where}; correct it and try again") from error
    return stack[0][0]


def _paired(items: list[Any], line: int) -> Placed:
    placed = Placed(zip(map(str, items[::2]), items[1::2], strict=True))
    placed.line = line
    return placed
