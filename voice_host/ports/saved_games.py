"""The unfinished games, as the dialogue sees them."""

from typing import Any, Protocol

from voice_host.engine.match import Match


class SavedGames(Protocol):
    def others(
        self, playing: Match[Any] | None, count: int, game: str | None = None, after: str | None = None
    ) -> dict[str, Match[Any]]:
        """Up to `count` besides the one being played, newest first, by their keys.

        `game` keeps to one kind of game, and `after` to those older than the one with that key.
        """
        ...

    def claim(self, key: str, notices: list[str]) -> Match[Any] | None:
        """To play on; None if it cannot be had. `notices` gets what the table should be told."""
        ...
