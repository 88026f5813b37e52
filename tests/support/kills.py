"""Killing the real command at a random moment, again and again."""

import json
import time
from pathlib import Path

from tests.support.content import CARDS
from tests.support.process import PATIENCE_SECONDS, Running
from tests.support.saves import newest_unfinished


def _reply(prompt, rng):
    if prompt["kind"] == "answer":
        return rng.choice([CARDS[prompt["question"]].answer, "pass"])
    return rng.choice(prompt["replies"][:2])


def survives_kills(folder, game, kills, rng):
    """For each kill, whether the game resumed with every step that had been announced."""
    outcomes, possible, games = [], None, 0
    while len(outcomes) < kills:
        if possible is None:
            games += 1
            env = {"VOICE_HOST_HOME": str(folder / f"{game}-{games}")}
        start = (
            ("play", game, "--players", "Ann,Ben,Cy", "--seed", games) if possible is None else ("resume",)
        )
        with Running(folder, *start, "--text", env=env) as host:
            prompt = host.next()
            if possible:
                outcomes.append(possible(prompt["state"]))
            for _ in range(rng.randrange(12)):
                if not host.named("over"):
                    prompt = host.type(_reply(prompt, rng))
            possible = None
            if not host.named("over"):
                possible = _kill_in_mid_step(host, prompt, rng, env["VOICE_HOST_HOME"])
    return outcomes


def _kill_in_mid_step(host, prompt, rng, home):
    """Returns a test for the resumed state, or None if that step ended the game."""
    (save,) = Path(home, "saves").glob("*.jsonl")
    seen, before = len(host.events), save.read_bytes()
    host.process.stdin.write(f"{_reply(prompt, rng)}\n".encode())
    time.sleep(rng.uniform(0, 0.2) ** 2)  # Only to pick a moment: the test holds at any.
    host.process.kill()
    host.process.wait(PATIENCE_SECONDS)
    since, after = host.events[seen:], save.read_bytes()
    assert after.startswith(before)
    if not (unfinished := newest_unfinished(Path(home), [], only_latest=True)):
        assert after != before
        return None
    unfinished.release()
    if announced := [event["state"] for event in since if event["event"] == "prompt"]:
        return lambda state: state == announced[-1]
    if after == before:
        return lambda state: state == prompt["state"] and not any(each["event"] == "say" for each in since)
    return lambda state: state == json.loads(json.dumps(unfinished.match.rules.view(unfinished.match.state)))
