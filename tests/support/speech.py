"""A synthetic player, in a voice other than the host's."""

import json
from functools import cache

import soxr

from tests.support.content import CARDS
from voice_host.app import engines
from voice_host.locales.en.spoken import spoken
from voice_host.models import installing
from voice_host.speech.voices.piper import Piper


def hosts_voice(seed=1):
    """Piper draws noise for each line, from a seed that is otherwise new in every process."""
    import onnxruntime  # Only after voice_host, which turns its telemetry off.

    onnxruntime.set_seed(seed)
    return engines.voice("piper")


@cache
def _john():
    john = Piper(installing.ensure(installing.manifest()["piper-john"]))
    john._voice.config.noise_scale = john._voice.config.noise_w_scale = 0  # The same sound on every run.
    return john


@cache
def said(text, respellings=()):
    samples, rate = _john().render(spoken(text, respellings).rstrip(".") + ".", 1.0)
    return soxr.resample(samples, rate, 16_000) * 0.5


def hurry(home):
    """The settings that "faster" and "be brief" leave, since spoken tests run in real time."""
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"version": 1, "speed": 2.0, "brief": True}))


def reply(host, room, text, respellings=(), wait=True):
    """Says it, and again with the wake word if the host does not react. Returns the next prompt."""
    for attempt in (text, f"Computer, {text}", f"Computer. {text}"):
        room.play(said(attempt, respellings))
        if host.next("heard", seconds=8):
            return host.next() if wait else None
    raise AssertionError(f"the host ignored {text!r}")


def play_film(host, room, prompt, wrong_every=5):
    """Plays to the end. Returns, for each question, whether the first try was judged as it should be."""
    first_tries = []
    while not host.named("over"):
        assert len(host.named("prompt")) < 600
        if prompt["kind"] != "answer":
            prompt = reply(host, room, sensible(prompt))
            continue
        card, judged = CARDS[prompt["question"]], len(host.named("verdict"))
        right = len(first_tries) % wrong_every != 1
        room.play(said(card.answer if right else card.wrong[0], card.say))
        prompt = host.next() if host.next("heard", seconds=8) else prompt
        verdicts = [event["verdict"] for event in host.named("verdict")[judged:]]
        first_tries.append(verdicts == ["right" if right else "wrong"])
        while prompt.get("question") == card.id:
            prompt = reply(host, room, "table decides")
        while prompt["kind"] == "ruling":
            prompt = reply(host, room, "yes" if right else "no")
    return first_tries


def sensible(prompt):
    """Goes for a corner or a missing token, as a player would."""
    state, replies = prompt["state"], prompt["replies"]
    if prompt["kind"] not in ("move", "jump"):
        return "no" if prompt["kind"] == "lesson" else replies[0]
    tokens = next(player["tokens"] for player in state["players"] if player["name"] == state["turn"])
    rings = ("American films", "World films", "Creators", "Actors", "Series", "Photos")
    wanted = ["the corner", *(name for ring, name in enumerate(rings, 1) if ring not in tokens)]
    return next((name for name in wanted if name in replies), replies[0])


def interrupt(host, room, text, respellings=(), over="Number two"):
    """Speaks over the line that starts with `over`. Returns whether the host stopped for it."""
    while not host.next("say")["text"].startswith(over):
        pass
    prompts, heard = len(host.named("prompt")), len(host.named("heard"))
    room.play(said(text, respellings))
    host.next()
    # Taken while speaking, the reply follows at once on the prompt that it cut short.
    taken = bool(host.next("heard", seconds=1))
    assert len(host.named("prompt")) > prompts and len(host.named("heard")) <= heard + 1
    return taken
