"""Records from nested lists and objects: finding the questions, and flattening each."""

from collections.abc import Iterator
from typing import Any

from voice_host.quiz.importers import grid
from voice_host.quiz.importers.entry import BadRow
from voice_host.quiz.importers.headings import CHOICES, KEYS, QUESTIONS, heading
from voice_host.quiz.importers.records import Cell, Record, Sheet, Unreadable, sheet_of
from voice_host.quiz.importers.shapes import LETTERS, NO, YES, asks, share

_BOT_SETTINGS = ("AUTHOR", "CONFIG", "DESCRIPTION", "$schema")
_FLAG_NAMES = ("istrue", "is_true", "valid", "isanswer", "ok")
_SCORE_NAMES = ("score", "points", "fraction", "weight")
_TEXT_NAMES = ("text", "en", "value", "content", "label", "title", "name", "body")


def sheet(values: list[Any], *, bot: bool) -> Sheet:
    """`bot`: a list under a question holds its accepted forms, as in trivia bots' YAML."""
    for value in values:
        ours = isinstance(value, dict) and value.get("format") == "voice-host-questions"
        if ours and _text(value.get("version", 1)) not in ("1", "1.0"):
            raise Unreadable("is for a newer Voice Host; upgrade to read it")
    try:
        items = list(_items(values, bot))
        if items and all(isinstance(item, list) for item in items):
            rows = [[_text(cell) for each in item for cell in _list(each) or [each]] for item in items]
            return grid.sheets([[(f"question {at}", row) for at, row in enumerate(rows, 1)]])[0]
        return sheet_of(_record(number, item) for number, item in enumerate(items, 1))
    except RecursionError as error:
        raise Unreadable("is nested too deeply to be a quiz; flatten it") from error


def _record(number: int, item: Any) -> Record:
    if not isinstance(item, dict):
        return f"question {number}", BadRow("is not a JSON object")
    line = f"line {item.line}, " if hasattr(item, "line") else ""
    return f"{line}question {number}", dict(_fields(item))


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: object) -> str:
    return "" if value is None or isinstance(value, list | dict) else str(value)


def _worded(value: object) -> str:
    """A text may sit in an object, as under its language."""
    inner = map(value.get, _TEXT_NAMES) if isinstance(value, dict) else [value]
    return next(filter(None, map(_text, inner)), "")


def _one_is_true(flags: list[Any]) -> bool:
    return {_text(each).lower() for each in flags} in ({"true", "false"}, {"1", "0"})


def _plainly(value: Any, role: str) -> Any:
    """Rarer ways to list options and flag them, as the usual ones."""
    if role not in (*KEYS, *CHOICES):
        return value
    if isinstance(value, dict):
        return _list(value.get("text")) or value  # Beside a list of their labels.
    if role == "right" and len(_list(value)) > 2 and _one_is_true(value):
        return [letter for letter, flag in zip(LETTERS, value, strict=False) if _text(flag).lower() in YES]
    pairs: list[Any] = [
        list(*each.items()) if isinstance(each, dict) and len(each) == 1 else each for each in _list(value)
    ]
    if all(len(_list(pair)) == 2 for pair in pairs) and _one_is_true([pair[1] for pair in pairs]):
        return [{"text": text, "correct": flag} for text, flag in pairs]
    return value


def _is_question(value: Any) -> bool:
    """It asks something itself, and has a key or options beside that."""
    if not isinstance(value, dict):
        return False
    roles = [(heading(name).role, name, each) for name, each in value.items()]
    if any(role == "question" and _list(each) for role, _, each in roles):
        return False
    named = any(role == "question" and not _is_group(each) for role, _, each in roles)
    if named and any(role in (*KEYS, *CHOICES) or _list(each) for role, _, each in roles):
        return True
    listed = any(role in (*KEYS, *CHOICES) and _list(each) for role, _, each in roles)
    keyed = any(role in (*KEYS, *CHOICES) for role, _, _ in roles)
    return keyed and any(
        isinstance(each, str) and ((listed and role not in KEYS) or asks(each)) for role, _, each in roles
    )


def _is_group(value: Any) -> bool:
    return isinstance(value, dict) and any(map(_is_question, value.values()))


def _holds_questions(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else _list(value)
    return _is_question(value) or any(map(_holds_questions, inner))


def _items(value: Any, bot: bool) -> Iterator[Any]:
    if _is_question(value):
        yield value
    elif isinstance(value, list):
        beside = any(map(_is_question, value))
        for each in value:
            row = any(isinstance(cell, str) for cell in _list(each))
            inner = [] if row or (beside and not _holds_questions(each)) else list(_items(each, bot))
            yield from inner or ([each] if beside or row or (each and isinstance(each, dict)) else [])
    elif isinstance(value, dict):
        yield from _members(value, bot)


def _names_ask(named: dict[str, Any]) -> bool:
    """They read as questions, or what is under them has everything else."""

    def lacks_only_question(name: str) -> bool:
        roles = {heading(own).role for own in named[name]} if isinstance(named[name], dict) else set()
        worded = not heading(name).role and not any(map(str.isdigit, name))
        return worded and bool(roles & set(KEYS)) and roles <= {*KEYS, *CHOICES}

    asking = share(lambda name: asks(name) or len(name.split()) > 3 or lacks_only_question(name), list(named))
    return asking > 0.5 and not any(map(_holds_questions, named.values()))


def _members(value: dict[str, Any], bot: bool) -> Iterator[Any]:
    named = {name: each for name, each in value.items() if name not in _BOT_SETTINGS}
    lists = {name: each for name, each in named.items() if _list(each) and heading(name).role}
    asked: list[Any] = next((each for name, each in lists.items() if heading(name).role == "question"), [])
    if asked and all(isinstance(each, str) for each in asked) and len(lists) > 1:
        if any(len(each) != len(asked) for each in lists.values()):
            raise Unreadable("has lists of questions and answers that differ in length; make them match")
        yield from (dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True))
    elif _names_ask(named):
        for question, each in named.items():
            rest = each if isinstance(each, dict) else {"answer" if bot else "answers": each}
            yield {"question": question} | rest
    else:
        wanted = _holds_questions(named)
        for name, each in named.items():
            if name == "frames":
                yield from (photo for frame in _list(each) for photo in _photos(frame))
            elif not wanted or _holds_questions(each):
                # Among objects with no heading that we know, only the contents tell the questions.
                found = list(_items(each, bot))
                yield from found if wanted else filter(_has_question, found or [each])


def _has_question(item: Any) -> bool:
    if not isinstance(item, dict):
        return any(asks(_text(each)) for each in _list(item))
    return any(heading(name).role == "question" or asks(_text(each)) for name, each in item.items())


def _photos(frame: Any) -> Iterator[Any]:
    for item in _list(frame.get("questions")) if isinstance(frame, dict) else [frame]:
        if isinstance(item, dict):
            item.update({name: frame[name] for name in ("description", "image") if frame.get(name)})
        yield item


def _fields(item: dict[str, Any], path: str = "") -> Iterator[tuple[str, Cell]]:
    ids: dict[str, str] = {}
    found: list[tuple[str, Cell]] = []
    for own, value in item.items():
        role = heading(own).role
        value = _plainly(value, role)
        # "options" within "data" is still the options, but "a" within "options" needs its parent.
        name = own if not path or role in ("question", *KEYS, "options", "wrong") else f"{path} {own}"
        if role == "say" and isinstance(value, dict):
            found.append((name, [f"{written}={_text(said)}" for written, said in value.items()]))
        elif isinstance(value, dict):
            found += _object(name, value)
        elif _list(value) and all(isinstance(each, dict) for each in value):
            options, right = _option_objects(value, ids)
            found += [(name, options), *([("correct", right)] if right else [])]
        else:
            found.append((name, list(map(_text, value)) if isinstance(value, list) else _text(value)))
    for name, cell in found:
        by_id = ids and isinstance(cell, str) and cell in ids and heading(name).role in KEYS
        yield name, ids[str(cell)] if by_id else cell


def _object(name: str, value: dict[str, Any]) -> Iterator[tuple[str, Cell]]:
    role, flags = heading(name).role, [_text(each).lower() for each in value.values()]
    if role in (*KEYS, *CHOICES) and set(flags) == {"true", "false"}:
        labelled = len(value) == 2 and all(heading(own).label for own in value)
        if not (labelled and role != "right"):  # Those are the options of a true-or-false question.
            yield from [(name, list(value))] if role != "right" else []
            yield "correct", [own for own, flag in zip(value, flags, strict=True) if flag == "true"]
            return
    if (
        role in (*KEYS, *CHOICES)
        and len(value) > 1
        and all(isinstance(each, dict) for each in value.values())
    ):
        options, right = _option_objects(list(value.values()), {})
        yield from [(name, options), *([("correct", right)] if right else [])]
        return
    text = next((own for own in _TEXT_NAMES if _text(value.get(own))), "")
    if text and role in (*QUESTIONS, *KEYS, "option"):
        yield name, _text(value[text])
        value = {own: each for own, each in value.items() if own != text}
    yield from _fields(value, name)


def _option_objects(objects: list[dict[str, Any]], ids: dict[str, str]) -> tuple[list[str], list[str]]:
    """Their texts, and those that are flagged as right. `ids` gains the names that a key may use."""
    names = list(dict.fromkeys(name for each in objects for name in each))[:20]
    columns = {name: [_worded(each.get(name)) for each in objects] for name in names}
    if all(len(each) == 1 for each in objects) and len(names) == len(objects) > 1:
        return [_text(value) for each in objects for value in each.values()], []  # [{"a": ...}, {"b": ...}]
    flags = [
        name
        for name, column in columns.items()
        if (name.lower() in _SCORE_NAMES and column.count("0") == len(column) - 1)
        or (
            all(each.lower() in YES + NO for each in column)
            and (heading(name).role in KEYS or name.lower() in _FLAG_NAMES)
        )
    ]
    # Options that are themselves True and False, or Yes and No, are no flags.
    flag = min(flags, key=lambda name: heading(name).role != "right", default="") if len(names) > 1 else ""
    labels = [
        name
        for name, column in columns.items()
        if heading(name).words.split()[-1:] in (["id"], ["key"], ["letter"])
        or "".join(column).lower() == "abcdefgh"[: len(column)]
    ]
    rest = [name for name in names if name != flag and heading(name).role != "other" and any(columns[name])]
    text = min(
        rest,
        key=lambda name: (name in labels, (*_TEXT_NAMES, name).index(name), not heading(name).role),
        default="",
    )
    options = columns.get(text, [])
    for name in labels if options else ():
        ids.update(zip(columns[name], options, strict=True))
    right = zip(options, columns.get(flag, []), strict=False)
    return options, [option for option, each in right if each.lower() not in NO]
