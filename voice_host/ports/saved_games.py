"""The unfinished games, as the dialogue sees them."""

from typing import Any, Protocol

from voice_host.engine.match import Match


class SavedGames(Protocol):
    def others(self) -> dict[str, Match[Any]]:
        """All but the one being played, newest first, by their keys."""
        ...

    def claim(self, key: str, notices: list[str]) -> Match[Any] | None:
        """To play on; None if it cannot be had. `notices` gets what the table should be told."""
        ...
