"""One question as a file gives it, and the checks that make it a card."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from anyascii import anyascii

from voice_host.locales.en.dates import with_months_named
from voice_host.locales.en.notes import without_tags
from voice_host.quiz.cards import ANY_RING, Card
from voice_host.quiz.importers.records import Place, Unusable

LONGEST_QUESTION, LONGEST_ANSWER, MOST_WRONG = 1000, 250, 5
_RINGS = (
    "american films|american",
    "world films|world|european|european and other films",
    "creators",
    "actors",
    "series",
    "photos|photo",
)
RING_NAMES = {name: at for at, own in enumerate(_RINGS, 1) for name in f"{own}|{at}|ring {at}".split("|")}
LEVELS = ("easy", "medium", "hard")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_PICTURE = re.compile(r"(?i)<img [^>]{0,300}src=|\[sound:|https?://\S+\.(png|jpe?g|gif|webp)\b")
_FILE = re.compile(r"(?i)\S*\w\.(png|jpe?g|gif|webp|svg|mp[34]|wav|ogg|pdf|tex)")
_ASKS_TITLE = re.compile(r"(?i)\b(which|what|name the) (film|movie)\b|\btitle\b")
_GARBLED = re.compile("â[€\\x80]|[ÃĂ][\\x80-\\xbf]")
"""UTF-8 that was read in a code page, as a file that mixes the two is."""
_FORMULA_ERROR = re.compile(r"#(NAME\?|N/A|(REF|VALUE|NUM|DIV/0)!)")
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,30});")


@dataclass(frozen=True)
class Draft:
    """A card to be, in its file's own words."""

    place: Place
    question: str
    answer: str
    wrong: Sequence[str] = ()
    aliases: Sequence[str] = ()
    ring: str = ""
    level: str = ""
    description: str = ""
    image: str = ""
    asks_title: bool = False
    say: Mapping[str, str] = field(default_factory=dict)
    tags: Iterable[str] = ()

    @property
    def answers(self) -> list[str]:
        return [self.answer, *self.aliases, *self.wrong]

    def dated(self, order: str) -> "Draft":
        """With the month's name in each date, so that the judge never has to guess."""
        question, answer, *others = (
            with_months_named(text, order) for text in (self.question, *self.answers)
        )
        count = len(self.aliases)
        return replace(self, question=question, answer=answer, aliases=others[:count], wrong=others[count:])

    @property
    def example(self) -> str:
        """For the user to see how it was read."""
        shown = f"{clean(self.question)[:200]} Answer: {clean(self.answer)[:80]}"
        wrong = ", ".join(filter(None, map(clean, self.wrong)))[:200]
        return f"{shown}, not {wrong}" if wrong else shown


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


def card(draft: Draft) -> Card:
    question, answer, description = clean(draft.question), clean(draft.answer), clean(draft.description)
    if not question or not answer:
        raise Unusable("has no answer" if question else "has no question")
    aliases = _distinct(draft.aliases, [answer])
    wrong = _distinct(draft.wrong, [answer, *aliases])
    if len(description) + len(question) > LONGEST_QUESTION:
        raise Unusable(f"has a question of more than {LONGEST_QUESTION} characters")
    if any(len(each) > LONGEST_ANSWER for each in (answer, *aliases, *wrong)):
        raise Unusable(f"has an answer of more than {LONGEST_ANSWER} characters")
    if any(map(_PICTURE.search, (question, answer, *wrong))):
        raise Unusable("needs a picture or a sound that is not in the file")
    if _FILE.fullmatch(question) or (_FILE.fullmatch(answer) and not re.search(r"(?i)\bfile", question)):
        raise Unusable("names another file in place of its words")
    if any(map(_GARBLED.search, (draft.question, *draft.answers))):
        raise Unusable("has garbled letters; save the file again in UTF-8")
    if len(wrong) > MOST_WRONG:
        raise Unusable(f"has more than {MOST_WRONG + 1} options")
    if not re.search(r"\w", anyascii(answer)) or _FORMULA_ERROR.fullmatch(answer):
        raise Unusable(f"has an answer that cannot be spoken, {answer}")
    ring, level = clean(draft.ring).lower().removesuffix(".0"), clean(draft.level).lower()
    if ring and ring not in RING_NAMES:
        raise Unusable(f"has the ring {ring}, which is not one of 1 to 6")
    say = [(clean(written), clean(said)) for written, said in draft.say.items()]
    digest = sha256(f"{same(description + question)}\n{same(answer)}".encode()).hexdigest()
    return Card(
        f"pk-{digest[:14]}",
        RING_NAMES.get(ring, ANY_RING),
        question,
        answer,
        aliases,
        wrong,
        tuple((written, said) for written, said in say if written and said),
        level if level in LEVELS else "medium",
        f"pk-{sha256(same(description).encode()).hexdigest()[:14]}" if description else "",
        description,
        draft.asks_title or bool(description and _ASKS_TITLE.search(question)),
        draft.image.strip(),
        _distinct((tag for text in draft.tags for tag in re.split(r"[,|;]", clean(text).lower())), []),
    )


def _distinct(texts: Iterable[str], known: list[str]) -> tuple[str, ...]:
    seen = {same(text) for text in known} | {""}
    found = {same(text): text for text in map(clean, texts)}
    return tuple(text for key, text in found.items() if key not in seen)
