"""Which question comes next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from voice_host.engine.luck import Luck
from voice_host.locales.en.vocabulary import entries
from voice_host.ports.history import History
from voice_host.ports.settings import Settings
from voice_host.quiz.cards import ANY_RING, PHOTOS, Card, Draw, Pile

_LEVELS = {
    "child": ("easy",),
    "easier": ("easy", "easy", "easy", "medium"),
    "harder": ("hard", "hard", "medium"),
}
"""What to draw when the table asks; each card takes one of these by chance."""


@dataclass(frozen=True)
class Bank:
    cards: Sequence[Card]
    packs: Mapping[str, Sequence[Card]] = field(default_factory=dict)


@dataclass(frozen=True)
class Deck:
    bank: Sequence[Card]
    history: History
    """As it was when the game began, so that undo brings the same question back."""
    luck: Luck
    packs: Mapping[str, Sequence[Card]] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)

    @property
    def chosen_packs(self) -> list[str]:
        """A chosen pack that has been removed leaves all the others in play."""
        if self.settings.packs == "none":
            return []
        return [self.settings.pack] if self.settings.pack in self.packs else list(self.packs)

    @property
    def alone(self) -> bool:
        return self.settings.packs == "alone" and bool(self.packs) and self.settings.pack in ("", *self.packs)

    def ring(self, ring: int, *, titles_only: bool = False) -> list[Card]:
        brought = [card for name in self.chosen_packs for card in self.packs[name]]
        own = [card for card in (*(() if self.alone else self.bank), *brought) if card.ring == ring]
        if titles_only and ring == PHOTOS:
            own = [card for card in own if card.asks_title or not card.frame]
        # A question without a ring suits any but Photos, and a pack alone must fill every ring.
        loose = [card for card in brought if card.ring == ANY_RING] if ring != PHOTOS or not own else []
        return own + loose or [replace(card, ring=ANY_RING) for card in brought]

    def pool(self, ring: int, *, titles_only: bool = False, child: bool = False) -> list[Card]:
        """All that the table's choices allow. Nothing mature is ever among it for a family or a child."""
        cards = self.ring(ring, titles_only=titles_only)
        if child or self.settings.family:
            own = Deck(self.bank, self.history, self.luck).ring(ring, titles_only=titles_only)
            return _without("mature", cards) or _without("mature", own) or cards
        return cards

    def suits(self, card: Card, *, child: bool) -> bool:
        return ("kids" in card.tags or not child) and ("czech" not in card.tags or self.settings.czech)

    def draw(self, ring: int, pile: Pile, *, titles_only: bool = False, level: str = "") -> Draw:
        """`level`: the player's own, if they have one."""
        child, out = level == "child", pile.thrown_out | self.history.thrown_out
        cards = self.pool(ring, titles_only=titles_only, child=child)
        playable = [card for card in cards if card.id not in out] or cards
        used = {id for _, id in pile.used}
        fresh = [card for card in playable if card.id not in used]
        tonight, earlier = (
            {card.frame for card in self.bank if card.frame and card.id in ids}
            for ids in (used, self.history.asked)
        )
        tonight |= {card.frame for card in cards if card.frame and card.id in used}
        levels = _LEVELS.get(level or self.settings.level, ("",))
        level = levels[self.luck.rank("level", len(used)) % len(levels)]
        # A small pack would drown in the bank, so it gets every other question. So do a family's children.
        from_pack, for_kids = (self.luck.rank(kind, len(used)) % 2 == 0 for kind in ("pack", "kids"))

        def too_old(card: Card) -> bool:
            """A pack without tags does not say."""
            return (
                self.settings.recent
                and "recent" not in card.tags
                and bool(card.tags or not card.id.startswith("pk-"))
            )

        def order(card: Card) -> tuple[object, ...]:
            stale = card.id == pile.last, card.id in self.history.asked, card.frame in tonight
            unsuited = too_old(card), card.frame in earlier, card.id.startswith("pk-") != from_pack
            unliked = (
                self.settings.family and for_kids and "kids" not in card.tags,
                bool(level) and card.level != level,
            )
            return (
                not self.suits(card, child=child),
                *stale,
                *unsuited,
                *unliked,
                self.luck.rank("card", card.id, "" if fresh else pile.last),
            )

        card = min(fresh or playable, key=order)
        shuffled = self.luck.shuffled((card.answer, *card.wrong), "options", card.id)
        return Draw(
            card,
            tuple(sorted(shuffled, key=lambda option: option.lower().startswith(entries("last_options")))),
            reshuffled=not fresh,
            for_child=child,
            widened=too_old(card) or not self.suits(card, child=child),
        )


def _without(tag: str, cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if tag not in card.tags]
