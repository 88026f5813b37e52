"""Which intents are legal together, found by playing every game at random."""

from itertools import count
from random import Random

from tests.support.content import BANK, CONTENT
from tests.support.party import Party
from voice_host.dialogue.learned import intents_of
from voice_host.dialogue.parts import PEOPLE
from voice_host.dialogue.prompt import Choice, Play
from voice_host.games.catalogue import GAMES
from voice_host.games.film.rules.position import Variant, Vary
from voice_host.quiz.deck import Bank

NAMES = ("Ann", "Ben", "Cy", "Dee")
WITH_A_PACK = CONTENT.with_kit(Bank(BANK, {"film night": ()}))
ASIDES = ("pause", "quit", "stop listening", "own dice", "you roll", "the table decides", "foul", "undo")
Context = tuple[str, frozenset[frozenset[str]]]
"""A kind of prompt, and its intents in groups that come to the same thing."""


def _context(party: Party) -> Context:
    understanding = party.host._understanding
    groups: dict[object, set[str]] = {"reads": {understanding.prompt.reads}}
    seen: set[str] = set()
    for entry in understanding.entries:
        names = set(intents_of(entry)) - seen
        seen |= names
        # Intents that share a refusal, or just one value of a slot, are still different things to say.
        move = isinstance(entry, Choice) and isinstance(entry.meaning, Play)
        plain = (
            {each.name for each in entry.phrases.intents if set(each.slots) <= set(PEOPLE)} if move else ()
        )
        for name in names:
            groups.setdefault(repr(entry.meaning.actions) if name in plain else name, set()).add(name)
    return party.kind, frozenset(map(frozenset, groups.values()))


def contexts() -> list[Context]:
    random, found = Random(1), set()
    for game in GAMES:
        for seed in range(5):
            party = Party(None, (), seed=seed)
            found.add(_context(party))
            party = Party(game, NAMES[: 3 * (seed % 2)], seed=seed, content=WITH_A_PACK)
            for _ in range(400):
                found.add(_context(party))
                if party.kind == "after_game":
                    break
                if party.kind == "performing" and random.random() < 0.3:
                    party.wait(100)
                elif party.kind == "confirm":
                    party.say("no")
                elif random.random() < 0.08:
                    party.say(random.choice(ASIDES))
                elif party.kind == "answer" and random.random() < 0.8:
                    party.say(party.card.answer)
                else:
                    party.say(random.choice(party.prompt["replies"]))
            found.add(_context(Party(None, (), unfinished=party.match)))
    for variants in (("teams", "no"), ("no board",), ("variants",)):
        party = Party("film")
        for said in variants:
            party.say(said)
            found.add(_context(party))
    swaps = (Party("film", NAMES, seed=seed, choices=[Vary(Variant.SWAPS)]) for seed in count())
    ended = (party.until(lambda each: each.kind in ("swap", "after_game")) for party in swaps)
    found.add(_context(next(party for party in ended if party.kind == "swap")))
    # A check-back, or a question for a part, can stand in front of any prompt.
    replies = frozenset(frozenset([name]) for name in ("table.yes", "table.no", "table.player"))
    ordered = sorted(found, key=lambda each: (each[0], sorted(map(sorted, each[1]))))
    return ordered + [("check_back", groups | replies) for _, groups in ordered[::6]]
