"""Shorthand that must be spelt out before a text is either said or compared."""

import re
import unicodedata
from collections.abc import Iterator

from voice_host.locales.en.dates import with_months_named
from voice_host.locales.en.notes import without_tags
from voice_host.locales.en.vocabulary import entries, spellings

_ISO_DATE = re.compile(r"\b(?P<year>[12]\d{3})[-/](?P<month>0[1-9]|1[0-2])[-/](?P<day>[0-3]\d)\b")
_SHORT_SUM = re.compile(r"([$£€¥]\d[\d.,]*) ?(k|m|bn|b)\b", re.IGNORECASE)
# Jan is also a player, so it is a month only near a year.
_SHORT_MONTH = re.compile(
    r"\b(?:(Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec)\b\.?(?= \d)|(?<=\d )(Feb|Apr|Aug|Sept?|Oct|Nov|Dec)\b"
    r"|(Jan)\b\.?(?= (?:\d\d?,? )?\d{4}))"
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_BEFORE_A_NUMBER = {
    "<": "less than ",
    ">": "more than ",
    "≤": "at most ",
    "≥": "at least ",
    "~": "about ",
    "-": "-",
}
_SMALL_WORDS = ("of", "the", "and", "for", "on", "in")
_HEIGHT = re.compile(r"\b(\d)(?:['’′]| ?ft\.?) ?(\d\d?)(?:[\"”″]|''| ?in\b(?! \w)|\b)")


def plainly_written(text: str) -> str:
    text = re.sub(r"^([<>≤≥~-]) ?(?=[$£€]?\d)", lambda found: _BEFORE_A_NUMBER[found[1]], without_tags(text))
    text = re.sub(r"(?<!\w)(?<!\d )[Α-Ωα-ορ-ω](?!\w)", _greek_letter, text)  # noqa: RUF001
    text = re.sub(r"[¼-¾⅐-⅞]", lambda found: " " + unicodedata.normalize("NFKC", found[0]), text)
    text = with_months_named(_ISO_DATE.sub(_date, text.replace("\N{FRACTION SLASH}", "/")))
    text = re.sub(r"\b\w*\d\w*\b", lambda found: spellings("stylised").get(found[0].lower(), found[0]), text)
    text = re.sub(r"\b([A-Z][a-z]?)([!$])(?=[a-z]{2})", lambda m: m[1] + ("i" if m[2] == "!" else "s"), text)
    text = re.sub(r"\b[A-Z](?:\*[A-Z]){2,}\b", lambda found: found[0].replace("*", "").title(), text)
    text = re.sub(r"(?<=\d)(?![²³](?![⁰¹²³⁴-⁹]))[⁰¹²³⁴-⁹⁻]+", lambda m: "^" + m[0].translate(_RAISED), text)
    text = re.sub(r"(?<![\d.])\d{1,3}(?:\.000){2,}\b", lambda found: found[0].replace(".", ","), text)
    text = re.sub(r"(?i)\b(\d\d?)\.([0-5]\d)(?= ?[ap]\.?m\b)", r"\1:\2", text)
    text = re.sub(r"\bUS(?=\$\d)", "", _SHORT_MONTH.sub(_month, text))
    text = _SHORT_SUM.sub(lambda found: f"{found[1]} {spellings('scales')[found[2].lower()]}", text)
    return _HEIGHT.sub(r"\1 foot \2", text)


def _greek_letter(found: re.Match[str]) -> str:
    return unicodedata.name(found[0], "").rpartition(" ")[2].lower().replace("lamda", "lambda")


def _month(found: re.Match[str]) -> str:
    return next(month for month in entries("months") if month.startswith(found[0][:3].lower())).title()


def other_ways(answer: str) -> Iterator[str]:
    """How else people say an answer that is a time, a range, or a measure in two units."""
    if clock := re.fullmatch(r"(?i)([01]?\d|2[0-3]):([0-5]\d) ?([ap]\.?m\.?)?", answer):
        hour, minute = int(clock[1]), int(clock[2])
        half = clock[3] or ("pm" if hour > 12 else "")
        hour = hour % 12 or 12
        yield from [f"{hour}:{minute:02} {half}"] if minute else [f"{hour} {half}", f"{hour} o'clock"]
    elif ends := re.fullmatch(r"(\d{4}) ?[-–] ?(\d\d)?(\d\d)", answer):
        yield f"{ends[1]} to {ends[2] or ends[1][:2]}{ends[3]}"
    elif both := re.fullmatch(r"([-\d][\d,.]* ?[^\d\s(]+) \(([-\d][\d,.]* ?[^\d\s)]+)\)", answer):
        yield from both.groups()


def stands_for(short: str, long: str) -> bool:
    """FBI and its three words. Two letters fit too much by chance."""
    letters, parts = (
        short.removeprefix("the ").strip(" .!?").replace(".", ""),
        re.findall(r"[\w']+", long.lower()),
    )
    ways = (parts, parts[parts[:1] == ["the"] :], [part for part in parts if part not in _SMALL_WORDS])
    return bool(re.fullmatch("[A-Z]{3,6}", letters)) and any(
        "".join(part[0] for part in way) == letters.lower() for way in ways
    )


def _date(found: re.Match[str]) -> str:
    return f"{int(found['day'])} {entries('months')[int(found['month']) - 1].title()} {found['year']}"
