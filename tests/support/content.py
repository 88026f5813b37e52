from pathlib import Path

import pytest

from voice_host.quiz.deck import Bank
from voice_host.storage.content import load_content

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
CONTENT = load_content()
BANK = CONTENT.kit(Bank).cards
CARDS = {card.id: card for card in BANK}


def shared(name):
    """Recordings and labels by other people, which are not part of the project."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"needs the outside data in ../shared/data/{name}")
    return path
