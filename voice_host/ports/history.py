"""Earlier evenings: who won, and what was asked, so that nothing repeats until a ring is used up."""

from collections.abc import Callable, Iterable

from msgspec import Struct, structs


class Result(Struct, frozen=True, order=True):
    number: int
    """Later games have higher ones."""
    game: str
    players: tuple[str, ...]
    winners: tuple[str, ...]


class History(Struct, frozen=True):
    asked: frozenset[str] = frozenset()
    """Ids of questions and of secret terms."""
    thrown_out: frozenset[str] = frozenset()
    results: frozenset[Result] = frozenset()

    def asking(
        self, id: str, pile: Iterable[str], with_repeats: Callable[[Iterable[str]], set[str]] = set
    ) -> "History":
        """`pile` is all that `id` was drawn from. Once that is used up, it starts afresh."""
        pile = frozenset(pile)
        used_up = pile <= with_repeats(self.asked | self.thrown_out)
        asked = self.asked - with_repeats(pile) if used_up else self.asked
        return structs.replace(self, asked=asked | {id})
