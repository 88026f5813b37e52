"""One question as a file gives it, and the checks that make it a card."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from anyascii import anyascii

from voice_host.locales.en.notes import without_tags
from voice_host.quiz.cards import ANY_RING, Card

LONGEST_QUESTION, LONGEST_ANSWER, MOST_WRONG = 1000, 250, 5
RING_NAMES = {
    name: ring
    for ring, names in enumerate(
        (
            "american films|american",
            "world films|world|european|european and other films",
            "creators",
            "actors",
            "series",
            "photos|photo",
        ),
        1,
    )
    for name in (*names.split("|"), str(ring), f"ring {ring}")
}
LEVELS = ("easy", "medium", "hard")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_PICTURE = re.compile(r"(?i)<img [^>]{0,300}src=|https?://\S+\.(png|jpe?g|gif|webp)\b")
_FILE = re.compile(r"(?i)\S*\w\.(png|jpe?g|gif|webp|svg|mp[34]|wav|ogg|pdf|tex)")
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,30});")


class BadRow(Exception):
    """The cause, as the rest of a sentence that begins with the row's place."""


@dataclass(frozen=True)
class Entry:
    question: str
    answer: str
    wrong: Iterable[str] = ()
    aliases: Iterable[str] = ()
    ring: str = ""
    level: str = ""
    description: str = ""
    image: str = ""
    asks_title: bool = False
    say: Mapping[str, str] = field(default_factory=dict)
    tags: Iterable[str] = ()


def clean(text: str) -> str:
    """Plain text on one line: no entities, no formatting tags, and nothing that a terminal would obey."""
    for _ in range(2):  # Some exports encode their entities twice.
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), text) if "&" in text else text
    text = unicodedata.normalize("NFC", without_tags(text))
    if not text.isprintable():
        text = _COLOUR_CODE.sub("", text)
        text = "".join(each if each.isprintable() else " " if each.isspace() else "" for each in text)
    text = " ".join(text.split())
    if text in ("TRUE", "FALSE"):
        return text.title()
    return text.removesuffix(".0") if re.fullmatch(r"\d{4}\.0", text) else text


def same(text: str) -> str:
    """For comparing: case and spacing are no difference."""
    return "".join(text.casefold().split())


def card(entry: Entry) -> Card:
    question, answer, description = clean(entry.question), clean(entry.answer), clean(entry.description)
    if not question or not answer:
        raise BadRow("has no answer" if question else "has no question")
    aliases = _distinct(entry.aliases, [answer])
    wrong = _distinct(entry.wrong, [answer, *aliases])
    if len(description) + len(question) > LONGEST_QUESTION:
        raise BadRow(f"has a question of more than {LONGEST_QUESTION} characters")
    if any(len(each) > LONGEST_ANSWER for each in (answer, *aliases, *wrong)):
        raise BadRow(f"has an answer of more than {LONGEST_ANSWER} characters")
    if _PICTURE.search(question):
        raise BadRow("needs a picture that is not in the file")
    if _FILE.fullmatch(question) or (_FILE.fullmatch(answer) and not re.search(r"(?i)\bfile", question)):
        raise BadRow("names another file in place of its words")
    if len(wrong) > MOST_WRONG:
        raise BadRow(f"has more than {MOST_WRONG + 1} options")
    if not re.search(r"\w", anyascii(answer)):
        raise BadRow(f"has an answer that cannot be spoken, {answer}")
    ring, level = clean(entry.ring).lower().removesuffix(".0"), clean(entry.level).lower()
    if ring and ring not in RING_NAMES:
        raise BadRow(f"has the ring {ring}, which is not one of 1 to 6")
    digest = sha256(f"{same(description + question)}\n{same(answer)}".encode()).hexdigest()
    return Card(
        f"pk-{digest[:14]}",
        RING_NAMES.get(ring, ANY_RING),
        question,
        answer,
        aliases,
        wrong,
        tuple(
            (clean(written), clean(said))
            for written, said in entry.say.items()
            if clean(written) and clean(said)
        ),
        level if level in LEVELS else "medium",
        f"pk-{sha256(same(description).encode()).hexdigest()[:14]}" if description else "",
        description,
        entry.asks_title
        or bool(description and re.search(r"(?i)\b(which|what|name the) (film|movie)\b|\btitle\b", question)),
        entry.image.strip(),
        _distinct((tag for text in entry.tags for tag in re.split(r"[,|;]", clean(text).lower())), []),
    )


def _distinct(texts: Iterable[str], known: list[str]) -> tuple[str, ...]:
    seen = {same(text) for text in known} | {""}
    found = {same(text): text for text in map(clean, texts)}
    return tuple(text for key, text in found.items() if key not in seen)
