"""`voice-host games`."""

from voice_host.dialogue.evenings import described
from voice_host.dialogue.session import Session
from voice_host.games.catalogue import GAMES
from voice_host.ports.settings import Settings
from voice_host.storage import folders
from voice_host.storage.content import load_content
from voice_host.storage.saves import Saves


def run() -> list[str]:
    session = Session(GAMES, load_content(), Settings(), 0, typed=True)
    saved = Saves(folders.home(), session.check).unfinished()
    listed = [
        f"{match.rules.name}: {session.words(described(match))}, at step {len(match.steps)}"
        for _, match in saved
    ]
    return listed or ["There are no unfinished games."]
