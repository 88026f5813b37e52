"""A table of players for a Host with no I/O around it."""

from tests.support.content import CARDS, CONTENT
from voice_host.dialogue.menu import PlayOptions
from voice_host.dialogue.session import Session
from voice_host.dialogue.turn_taking import Host
from voice_host.games.catalogue import GAMES
from voice_host.ports.effects import Chime, Say, Secret
from voice_host.ports.frontend import Utterance
from voice_host.ports.hearing import Transcript
from voice_host.ports.settings import Settings

STEP_BY_STEP = Settings(chatty=True, say_roll=True)
"""Every step is asked for and described, which lets a test stop at any of them."""


class Party:
    def __init__(
        self,
        game="film",
        names=("Ann", "Ben"),
        *,
        seed=1,
        typed=True,
        content=CONTENT,
        past=None,
        classifier=None,
        settings=STEP_BY_STEP,
        **options,
    ):
        self.host = Host(Session(GAMES, content, settings, seed, typed=typed, past=past))
        self.host.session.classifier = classifier
        self.events, self.stores, self.now = [], [], 0.0
        self.take(self.host.start(PlayOptions(game, names, **options)))

    def take(self, response):
        """Returns all that the host said, or None if it did not respond."""
        if response is None:
            return None
        if response.listen or response.ends:
            self.response = response
        self.stores += response.stores
        self.events += response.events + response.afterwards
        self.said = " ".join(item.text for item in response.script if isinstance(item, Say))
        self.chimes = [item for item in response.script if isinstance(item, Chime)]
        self.secrets = [item.text for item in response.script if isinstance(item, Secret)]
        self.alarm = self.host.waiting(self.now)
        return self.said

    def wait(self, seconds):
        """Lets time pass on a fake clock. Returns what the host said meanwhile, by the second."""
        start, said = self.now, {}
        while self.alarm is not None and self.alarm <= start + seconds:
            self.now = self.alarm
            if words := self.take(self.host.tick(self.now)):
                said[round(self.now - start)] = words
            self.alarm = self.host.waiting(self.now)
        self.now = start + seconds
        return said

    def say(self, *lines):
        for text in lines:
            self.take(self.host.hear(Utterance(Transcript(text)), self.now))
        return self.said

    def speak(self, text, confidence=0.9, **how):
        return self.take(
            self.host.hear(Utterance(Transcript(text, confidence, spoken=True), **how), self.now)
        )

    def last(self, name):
        return next(event.fields for event in reversed(self.events) if event.name == name)

    @property
    def prompt(self):
        return self.last("prompt")

    @property
    def kind(self):
        return self.prompt["kind"]

    @property
    def state(self):
        return self.prompt["state"]

    @property
    def card(self):
        return CARDS[self.prompt["question"]]

    @property
    def match(self):
        return self.host.session.match

    def until(self, reached):
        """Takes the first reply and answers rightly, up to a kind of prompt or a condition."""
        for _ in range(500):
            if reached(self) if callable(reached) else self.kind == reached:
                return self
            self.say(self.card.answer if self.kind == "answer" else self.prompt["replies"][0])
        raise AssertionError(f"never reached {reached}")


def film(how="options", dice="you roll", names=("Ann", "Ben"), **more):
    party = Party("film", names, **more)
    party.say(how, dice, "no", "anywhere")
    return party


def zombie(names=("Ann", "Ben", "Cy", "Dee"), dice="own dice", lesson="no", **more):
    """Ann is framing the first scene."""
    party = Party("zombie", names, **more)
    party.say(dice, lesson, "skip", *["done"] * len(names), names[0])
    return party


def at_briefing(names=("Red", "Blue"), stand_ins="no", **more):
    """Red has answered its first question, and is about to describe."""
    party = Party("party", names, **more)
    party.say("Ann and Ben", "skip", "usual game", stand_ins, names[0], "roll")
    party.say(party.card.answer, *["roll", "pass"] * (len(names) - 1))
    return party
