"""Two packs can give one question different answers. The owner chooses, and only that answer is played.

The choice is kept beside the packs and never written into them, so it can always be turned round.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

from anyascii import anyascii
from msgspec import Struct
from msgspec.structs import replace

from voice_host.locales.en.vocabulary import pattern
from voice_host.quiz.cards import Card

Topic = tuple[str, str]


class Correction(Struct, frozen=True):
    was: Card
    now: Card


Corrections = Mapping[str, Correction]
"""By the id of the card whose answer is not played."""


@dataclass(frozen=True)
class Conflict:
    """Each side is one card, unless its files ask the question more than once."""

    stored: Sequence[Card]
    new: Sequence[Card]


def plain(text: str) -> str:
    """Without what makes no difference aloud: case, accents, spacing and the closing mark."""
    return "".join(anyascii(text).lower().split()).rstrip("?.!:")


def topic(card: Card) -> Topic:
    """What a card asks."""
    return plain(card.text), card.image


def corrected(card: Card, corrections: Corrections) -> Card:
    """The card as it is played. It keeps its own wording, ring and tags."""
    if card.id not in corrections:
        return card
    now = corrections[card.id].now
    return replace(
        card, id=now.id, answer=now.answer, aliases=now.aliases, wrong=now.wrong, say=now.say, more=now.more
    )


def choose(corrections: Corrections, choices: Iterable[tuple[Card, Card]]) -> Corrections:
    """Each choice is a card that loses, and the card whose answer is played in its place."""
    made = {was.id: Correction(was, now) for was, now in choices}
    winners = {each.now.id for each in made.values()}
    earlier = {
        id: Correction(each.was, made[each.now.id].now) if each.now.id in made else each
        for id, each in corrections.items()
        if id not in winners
    }
    return earlier | made


def paired(losers: Sequence[Card], winners: Sequence[Card]) -> Iterable[tuple[Card, Card]]:
    return zip(losers, cycle(winners))


def conflicts(stored: Iterable[Card], new: Iterable[Card]) -> Iterator[Conflict]:
    """In the new file's order. A file that disagrees with itself is its author's business."""
    held = _by_topic(stored)
    for asked, given in _by_topic(new).items():
        if asked in held:
            rivals = _disputed(held[asked].values(), given.values())
            challengers = _disputed(given.values(), held[asked].values())
            if rivals and challengers:
                yield Conflict(rivals, challengers)


def _by_topic(cards: Iterable[Card]) -> dict[Topic, dict[str, Card]]:
    found: dict[Topic, dict[str, Card]] = defaultdict(dict)
    for card in cards:
        found[topic(card)].setdefault(card.id, card)
    return found


def _disputed(cards: Iterable[Card], others: Iterable[Card]) -> list[Card]:
    """Those of one topic's cards whose answer none of the others shares."""
    answers, accepted, options = set[str](), set[str](), set[str]()
    for other in others:
        answers.add(plain(other.answer))
        accepted.update(map(plain, (other.answer, *other.aliases)))
        options.update(map(plain, (other.answer, *other.wrong)))

    def agrees(card: Card) -> bool:
        return plain(card.answer) in accepted or not answers.isdisjoint(map(plain, card.aliases))

    def is_another_question(card: Card) -> bool:
        """As "Which of these is a western?" is, with quite other options."""
        by_options = card.wrong and pattern("needs_options").search(card.question)
        return bool(by_options) and options.isdisjoint(map(plain, (card.answer, *card.wrong)))

    return [card for card in cards if not agrees(card) and not is_another_question(card)]
