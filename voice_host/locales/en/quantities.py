"""A phrase as terms that keep its value: signs, fractions, units and symbols, which `words` drops."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from voice_host.locales.en.normalise import words
from voice_host.locales.en.vocabulary import entries, spellings
from voice_host.locales.en.written import plainly_written


class Amount(NamedTuple):
    value: Fraction
    unit: str = ""


Terms = tuple[str | Amount, ...]

_CURRENCIES = "".join(sign for sign in spellings("symbols") if sign in "$£€¥₹")
_NUMBER = r"\d{1,18}(?:\.\d{1,18})?"
# Not "5 to 10", which is mostly a range.
_CLOCK = re.compile(r"\b(?:a )?(?:quarter to|(half|quarter|[12]?\d)(?: minutes)? past) (\d\d?)\b")
_SQUARE = re.compile(r" (?:squared?|sq)\b")
SMALL_UNITS = {"dollar": ("cent", 100), "euro": ("cent", 100), "pound": ("penny", 100), "foot": ("inch", 12)}
_SIGNS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (rf"([{_CURRENCIES}])\s?(\d(?:[\d,.]*\d)?(?: (?:thousand|[mb]illion|trillion))?)", r"\2 \1"),
        (r"(?<![\w)%°.-])[-−–](?=\.?\d)", " minus "),
        (r"(?<![^\W\d]{3})(?<=[^\W\d])[-−–](?=[\s.,!?]*$)", " minus "),
        (r"(?<=\d),(?=\d{1,2}\b)", "."),
        (r"(?<![\w.])\.(?=\d)", "0."),
        (r"(?<=\d) (?=000\b)", ""),
        (r"(?<=\d)\s?/\s?(?=\d)", " over "),
        (r"(?<=[a-z])/(?=[hs]\b)", " per "),
        (r"(?<=[A-Za-z])#", " sharp "),
        (r"(?<=\b[A-Z])\*", " star "),
        (r"\b([A-G])b\b(?= (?:major|minor)|$)", r"\1 flat"),
        (r"\^2\b", "²"),
        (r"(?<=\d)\^", " to the power of "),
        (r"√", " root "),
        (r"\bU\.?S\b(?!\.?A|\.? dollars)", "USA"),
        (r"(?<=\d)(?!(?:st|nd|rd|th|s)\b)(?=[a-zA-Z])|(?<=[a-zA-Z])(?=\d)", " "),
        (r"(?i)\b(?:nought|naught|nil)\b(?! point)", "zero"),
    )
]
_QUANTITY = re.compile(
    rf"""(?<!\S)(?P<minus>minus\ )?(?:
        (?:(?P<whole>\d{{1,18}})\ (?:and\ )?)??
        (?:(?P<top>\d{{1,9}})\ (?:over|out\ of)\ (?P<bottom>[1-9]\d{{0,8}})
          |(?:(?P<count>\d{{1,9}}|an?)\ )?(?P<named>half|halves|quarters?)
          |(?P<parts>\d{{1,9}}|an?)\ (?P<nth>(?:[3-9]|[1-9]\d{{1,3}}))(?:rd|th)s?
        )(?:\ of(?=\ (?:an?|1(?:000)+)\b))?(?:\ an?(?=\ ))?
        |(?P<plain>{_NUMBER})(?:\ to\ the\ power\ (?:of\ )?(?P<power>(?:minus\ )?\d\d?)\b)?
        |point\ (?P<point>\d{{1,9}})|an?(?=\ (?:1(?:000)+|dozen)\b)
    )(?P<scale>(?:\ (?:1(?:00|(?:000){{1,4}})|dozen)\b){{0,2}})(?!\S)""",
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def terms(text: str) -> Terms:
    text = plainly_written(text)
    for pattern, replacement in _SIGNS:
        text = pattern.sub(replacement, text)
    text = text.translate({ord(sign): f" {name} " for sign, name in spellings("symbols").items()})
    # Among other letters, as in "H two O", an O is no zero.
    pieces = re.split(r"(?i)\b(o)\b", text) if re.search(r"(?i)(?<!\S)[b-hj-np-z](?!\S)", text) else [text]
    said = _replaced(" ".join(word for piece in pieces for word in words(piece)), "same_things")
    said = re.sub(r"\b(\d+) point (\d+)\b", r"\1.\2", _dates_in_order(said))  # Three point fourteen.
    said = _CLOCK.sub(_by_the_clock, said)
    said = re.sub(r"\b(?:an?|1) (hour|day|year|mile) (and a (?:half|quarter))\b", r"1 \2 \1", said)
    found: list[str | Amount] = []
    at = 0
    while match := _QUANTITY.search(said, at):
        found += said[at : match.start()].split()
        unit, at = _unit(said, match.end())
        value = _value(match)
        if below := re.match(r" below (0|freezing)\b", said[at:]):
            value, at = -value, at + below.end()
        found.append(Amount(value, unit))
    return _with_small_change([*found, *said[at:].split()])


@lru_cache
def _any_of(table: str) -> re.Pattern[str]:
    ways = "|".join(map(re.escape, sorted(spellings(table), key=len, reverse=True)))
    return re.compile(rf"(?<!\S)(?:{ways})(?!\S)")


def _replaced(said: str, table: str) -> str:
    return _any_of(table).sub(lambda found: spellings(table)[found[0]], said)


def _dates_in_order(said: str) -> str:
    """Day, month, year, with the day as a plain number."""
    months, day = "|".join(entries("months")), r"(\d\d?)(?:st|nd|rd|th)?"
    said = re.sub(rf"\b{day} (?:of )?({months})\b", r"\1 \2", said)
    return re.sub(rf"\b({months}) (?:the )?{day}\b", r"\2 \1", said)


def _by_the_clock(found: re.Match[str]) -> str:
    if not found[1]:
        return f"{int(found[2]) - 1 or 12} 45"
    return f"{found[2]} " + {"half": "30", "quarter": "15"}.get(found[1], found[1])


def _value(match: re.Match[str]) -> Fraction:
    count = match["count"] or match["parts"] or "1"
    below = match["nth"] or (match["named"] and (2 if match["named"][0] == "h" else 4))
    if match["top"]:
        value = Fraction(int(match["top"]), int(match["bottom"]))
    elif below:
        value = Fraction(int(count) if count.isdigit() else 1, int(below))
    else:
        value = Fraction(match["plain"] or (f"0.{match['point']}" if match["point"] else 1))
    value += int(match["whole"] or 0)
    for scale in match["scale"].split():
        value *= 12 if scale == "dozen" else int(scale)
    if match["power"] and value:
        value **= int(match["power"].replace("minus ", "-"))
    return -value if match["minus"] else value


def _unit(said: str, at: int) -> tuple[str, int]:
    before = _SQUARE.match(said, at)
    found = _any_of("units").match(said, (before.end() if before else at) + 1)
    if not found:
        return "", at
    after = _SQUARE.match(said, found.end())
    square = "square " if before or after else ""
    return square + spellings("units")[found[0]], (after or found).end()


def _with_small_change(found: list[str | Amount]) -> Terms:
    """ "Four dollars fifty" and "six foot two" are one amount each."""
    joined: list[str | Amount] = []
    for term in found:
        back = 2 if joined[-1:] == ["and"] else 1
        large = joined[-back] if len(joined) >= back else ""
        if isinstance(large, Amount) and isinstance(term, Amount) and large.unit in SMALL_UNITS:
            small, count = SMALL_UNITS[large.unit]
            if term.unit in ("", small) and 0 < term.value < count:
                joined[-back:] = [Amount(large.value + term.value / count, large.unit)]
                continue
        joined.append(term)
    return tuple(joined)
