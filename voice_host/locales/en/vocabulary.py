"""The word lists of words.toml, which are part of the program and read once, as it is imported."""

import re
import tomllib
from functools import cache
from importlib.resources import files

_DATA = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))


@cache
def entries(name: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in _DATA["lists"][name].split(","))


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(entries(name))


def table(name: str) -> dict[str, str]:
    """Each word of a table's values, and the key that it stands for."""
    return {word: key for key, words in _DATA[name].items() for word in words.split()}


@cache
def spellings(name: str) -> dict[str, str]:
    """Like `table`, for values that are phrases between commas."""
    return {each.strip(): key for key, phrases in _DATA[name].items() for each in phrases.split(",")}


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(_DATA["patterns"][name], re.IGNORECASE)


FIRST_NAMES = word_set("first_names")
EMPTY_WORDS = word_set("conversation") | word_set("links") | word_set("determiners") | word_set("vague")
"""They do not tell which thing is meant."""
SHORT_NAMES = [frozenset(names.split()) for names in entries("short_names")]
NUMBER_SOUNDS = table("number_sounds")
