"""Options that point at other options, such as "Both A and B". Shuffled, they would point amiss."""

import re

from voice_host.locales.en.vocabulary import entries

_LABEL = r"\(?\b[a-h]\b\)?"
_LIST = r"{0}(?:(?:,? (?:and|or|nor|&|\+) |, ?|[&+]){0})+"
_BY_PLACE = re.compile(
    r"(?i)(?P<lead>(?:both|neither|either|only|all of|all) )?"
    rf"(?:(?:options? |answers? |choices? )?(?P<letters>{_LIST.format(_LABEL)})"
    rf"|(?:options|answers|choices) (?P<numbers>{_LIST.format('[1-8]')}))"
    r"(?P<end> only| both| are (?:both |all )?(?:correct|right|true))?\.?"
)
_ABOVE = re.compile(r"(?i)(all|none|both|neither|any|either)(?: of)?(?: the)? (?:above|these|them)\b.{0,20}")


def sums_up(option: str) -> bool:
    """As "All of the above" does. It makes sense only after the other options."""
    return bool(_ABOVE.fullmatch(option))


def lateness(option: str) -> int:
    """For sorting shuffled options: "All of the above" follows the plain ones, and "None" follows that."""
    if not (sums_up(option) or option.lower().startswith(entries("last_options"))):
        return 0
    return 2 if option.lower().startswith(("none", "neither")) else 1


def lacks_its_order(options: list[str]) -> bool:
    """Whether one points at two or more that are words, as opposed to being a pair of vitamins."""
    words = [each for each in options if len(each) > 2 and not _BY_PLACE.fullmatch(each)]
    return len(words) > 1 and any(map(_BY_PLACE.fullmatch, options))


def in_words(options: list[str]) -> list[str]:
    """The options, in their written order, with each reference replaced by the words that it points at."""
    plain = [bool(each) and not _BY_PLACE.fullmatch(each) and not sums_up(each) for each in options]
    # Among blood groups or vitamins, A and B are themselves.
    if any(re.fullmatch("[A-Ha-h]", each) for each in options):
        return options
    worded = list(options)
    for at, option in enumerate(options):
        if found := _BY_PLACE.fullmatch(option):
            parts = re.split(r"(?i)\(?\b([a-h1-8])\b\)?", found["letters"] or found["numbers"])
            places = ["abcdefgh12345678".index(label.lower()) % 8 for label in parts[1::2]]
            if all(place < len(options) and plain[place] for place in places):
                parts[1::2] = [options[place].rstrip(".") for place in places]
                worded[at] = f"{found['lead'] or ''}{''.join(parts)}{found['end'] or ''}"
        elif sums_up(option) and "above" in option.lower() and at > 1 and any(plain[at:]):
            # It will be read last, where "the above" would take in the options below it too.
            above = [
                each.rstrip(".") for each, is_plain in zip(options[:at], plain, strict=False) if is_plain
            ]
            lead = "None of" if lateness(option) == 2 else "Both" if len(above) == 2 else "All of"
            worded[at] = f"{lead} {' and '.join(above)}"
    return worded
