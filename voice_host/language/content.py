"""Everything that the host knows, loaded before the evening starts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from voice_host.language.phrases import Phrasebook
from voice_host.language.wording import Wording

T = TypeVar("T")


@dataclass(frozen=True)
class Content:
    wordings: Mapping[str, Wording]
    phrases: Phrasebook
    respellings: tuple[tuple[str, str], ...]
    kits: Mapping[type, Any]
    """What the games have in their boxes, each by its type."""

    def kit(self, kind: type[T]) -> T:
        return cast(T, self.kits[kind])

    def with_kit(self, kit: object) -> "Content":
        return replace(self, kits={**self.kits, type(kit): kit})
