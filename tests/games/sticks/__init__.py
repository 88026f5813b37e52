"""A fourth game, which shows that a game needs only its folder and a line in the catalogue."""

from dataclasses import dataclass, replace
from pathlib import Path

from voice_host.dialogue import enrolment
from voice_host.dialogue.compere import Compere
from voice_host.dialogue.game import Game
from voice_host.engine.actions import Action, Enrol, Rules, Seat, require, shown
from voice_host.ports.lines import line
from voice_host.understanding.prompt import Play, Prompt, offer

PLAYERS = range(2, 5)


class Take(Action, frozen=True, tag="take"):
    count: int


@dataclass(frozen=True)
class Heap:
    players: tuple = ()
    phase: str = "names"
    sticks: int = 9
    turn: int = 0


def apply(heap, action):
    match action:
        case Enrol(players):
            return replace(heap, players=players)
        case Seat():
            return replace(heap, phase="take")
    require(0 < action.count <= min(2, heap.sticks), "too_many")
    if action.count == heap.sticks:
        return replace(heap, sticks=0, phase="over")
    return replace(heap, sticks=heap.sticks - action.count, turn=(heap.turn + 1) % len(heap.players))


def view(heap):
    turn = None if heap.phase == "names" else heap.players[heap.turn].name
    state = {"game": "sticks", "phase": heap.phase, "players": shown(heap.players), "sticks": heap.sticks}
    return state | {"turn": turn, "winners": [] if heap.sticks else [turn]}


class SticksCompere(Compere):
    def opening(self, names):
        return enrolment.given(names)

    def prompt(self, heap):
        if heap.phase == "names":
            return enrolment.Enrolment(self.phrases, PLAYERS).prompt(heap.players)
        ask = line("sticks.ask", name=heap.players[heap.turn].called)
        counts = (1, 2)[: heap.sticks]
        return Prompt(
            "take",
            [ask],
            ask,
            [offer(self.phrases("sticks.take", number=str(each)), Play(Take(each))) for each in counts],
        )

    def announce(self, before, action, after):
        return [line("sticks.left", count=after.sticks)] if isinstance(action, Take) else []

    def undone(self, step):
        return line("sticks.undone")


RULES = Rules(
    "sticks", PLAYERS, Heap(), Enrol | Seat | Take, apply, view, lambda heap: not heap.sticks, ["names"]
)
STICKS = Game(RULES, SticksCompere, __package__, content=[str(Path(__file__).parent)])
