"""The real `voice-host` command at a simulated table: the same events on every run, whatever the load.

    with SimulatedTable("play", "film", "--players", "Ann,Ben", "--seed", 1) as table:
        ann, ben = table.seat("Ann", HIGH_VOICE), table.seat("Ben", JOHN, response=measured_seat(7))
        table.next("prompt")
        ann.says("Read the options")
        ben.says("Pass the crisps", after=0.3)
        assert table.next("prompt")["kind"] == "dice"

Speaking, typing and tapping return at once. Time passes only in `next`, `wait` and `until`.
"""

import io
import json
import math
import secrets
import signal
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random

import numpy as np
import pytest
import soxr

from tests.support import engines
from tests.support.acoustics import RATE, convolved
from tests.support.simulated_card import BLOCK_SECONDS, Air, Echo, PortAudio
from tests.support.simulated_time import SimulatedScheduler
from tests.support.speech import JOHN
from voice_host.cli.main import main
from voice_host.frontends.web import server
from voice_host.ports.frontend import KeyPress, Tap
from voice_host.ports.lines import line
from voice_host.storage import folders

PATIENCE_SECONDS = 300
"""Simulated ones, as all seconds are here."""
LOUD_ECHO = Echo()


class SimulatedTable:
    def __init__(self, *arguments, echo=LOUD_ECHO, rate=48_000, hiss=0.0005, plugged_in=True, seed=1):
        """`arguments` are the command's. `hiss` is the microphone's own noise: with none, it seems muted.

        `seed` settles that noise, and whatever the host would draw at random.
        """
        self._arguments, self._seed = [*map(str, arguments)], seed
        self.scheduler = SimulatedScheduler()
        self.air = Air(rate, echo, hiss, seed)
        self.card = PortAudio(self.scheduler, self.air, plugged_in)
        self.pace = engines.Pace()
        self.exit_code = None
        self.scene = None
        """What the table page shows, with --screen."""
        self._printed = io.StringIO()
        self._streams = self._printed, self._printed
        self._events, self._read = [], 0

    def __enter__(self):
        folders.home().parent.mkdir(parents=True, exist_ok=True)
        self._log = tempfile.NamedTemporaryFile(
            "rb", buffering=0, prefix="run-", suffix=".jsonl", dir=folders.home().parent, delete=False
        )
        self._interrupt = None
        self._handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
        self._patch = pytest.MonkeyPatch()
        self._stand_in_for_the_machine(self._patch)
        self.scheduler.start(self.card.run)
        self.scheduler.start(self._run)
        return self

    def __exit__(self, *_):
        """As abrupt as a kill."""
        try:
            with self._hosts_streams():
                self.scheduler.close()
        finally:
            self._patch.undo()
            self._catch_up()
            self._log.close()

    def _stand_in_for_the_machine(self, patch):
        """All that is not as in live play: the hardware, and what would differ from run to run."""
        patch.setitem(sys.modules, "sounddevice", self.card)
        patch.setattr("voice_host.audio.devices.listed_afresh", self.card.present)
        patch.setattr("voice_host.audio.mixer.Mixer._amixer", lambda *_: None)
        patch.setattr("voice_host.app.wiring.hardware", lambda *_: [self])
        engines.share(patch, self.scheduler, self.pace)
        rng = Random(self._seed)
        patch.setattr(secrets, "randbits", rng.getrandbits)
        patch.setattr(secrets, "token_urlsafe", lambda size: rng.randbytes(size).hex()[: size * 4 // 3])
        patch.setattr(server, "Page", _Page)

    @contextmanager
    def _hosts_streams(self):
        """What the host prints is kept apart from what its caller prints."""
        callers, (sys.stdout, sys.stderr) = (sys.stdout, sys.stderr), self._streams
        try:
            yield
        finally:
            self._streams, (sys.stdout, sys.stderr) = (sys.stdout, sys.stderr), callers

    def _run(self):
        plays = self._arguments[:1] not in (["doctor"], ["say"])
        events = ["--events", self._log.name] if plays else []
        self.exit_code = main([*self._arguments, *events], self.scheduler)

    # What happens at the table

    def seat(self, name, voice=JOHN, *, response=None, gain=1.0):
        """`voice` turns a text into sound. `response` is the impulse response from seat to microphone."""
        return Player(self, name, voice, response, gain)

    def sounds(self, samples, *, after=0.0):
        """Any sound at 16 kHz, starting `after` so many seconds. Returns when it will end."""
        self.air.add(samples, self.now + after)
        return self.now + after + len(samples) / RATE

    def background(self, samples):
        """From now on, round and round."""
        self.air.add(samples, self.now, looped=True)

    def presses(self, key, *, after=0.0):
        """A digit, a `Command`, or a whole line typed on the box's keyboard."""
        self.later(after, lambda: self._post(KeyPress(key)))

    types = presses

    def taps(self, text, *, after=0.0, **more):
        """The button with that text as the page shows it now, though the tap may land later."""
        buttons = [*self.scene.replies, *self.scene.moves, *self.scene.commands]
        found = [button.id for button in buttons if button.text.lower() == text.lower()]
        assert found, f"No button says {text!r}: {[button.text for button in buttons]}"
        self.later(after, partial(self._post, Tap(found[0], self.scene.prompt, **more)))

    def later(self, seconds, work):
        def wait_then_work():
            self.scheduler.sleep(seconds)
            work()

        self.scheduler.start(wait_then_work)

    def ctrl_c(self):
        """Returns the command's exit code."""
        self._interrupt(signal.SIGINT, None)
        return self.finish()

    # Letting time pass

    @property
    def now(self):
        return self.scheduler.now()

    def wait(self, seconds):
        self.until(lambda: False, seconds)

    def until(self, condition, seconds=None):
        """Whether it came true within `seconds`. With none given, it must come true."""
        with self._hosts_streams():
            came = self.scheduler.wait(condition, PATIENCE_SECONDS if seconds is None else seconds)
        assert came or seconds is not None, f"It did not happen in {PATIENCE_SECONDS} s. {self.output}"
        return came

    def next(self, name="prompt", seconds=None):
        """The next such event that has not been passed yet; None if there is none within `seconds`."""
        looked_at = self._read

        def found():
            nonlocal looked_at
            events = self._catch_up()
            while looked_at < len(events) and events[looked_at]["event"] != name:
                looked_at += 1
            assert looked_at < len(events) or self.exit_code is None, f"The host has ended. {self.output}"
            return looked_at < len(events)

        if not self.until(found, seconds):
            return None
        self._read = looked_at + 1
        return self._events[looked_at]

    def next_line(self, part):
        """Waits for the host to begin a line with `part` in it, so that someone can speak over it."""
        deadline = self.now + PATIENCE_SECONDS
        while event := self.next("say", max(deadline - self.now, 0)):
            if part in event["text"]:
                return event
        raise AssertionError(f"The host did not say {part!r}.")

    def finish(self):
        """Waits for the command to end, and returns its exit code."""
        self.until(lambda: self.exit_code is not None)
        return self.exit_code

    # What the host has done

    @property
    def events(self):
        """As `--events` wrote them, with `t` in simulated seconds."""
        return self._catch_up()[:]

    def named(self, name):
        return [event for event in self._catch_up() if event["event"] == name]

    @property
    def output(self):
        return self._printed.getvalue()

    def played(self, device="speakerphone", since=0.0, until=math.inf):
        """At 16 kHz, from its first sound in that time to its last."""
        blocks = [(at, block) for at, block in self.card.played[device] if since <= at < until]
        if not blocks:
            return np.zeros(0, np.float32)
        first, size = blocks[0][0], len(blocks[0][1])
        samples = np.zeros((round((blocks[-1][0] - first) / BLOCK_SECONDS) + 1, size), np.float32)
        for at, block in blocks:
            samples[round((at - first) / BLOCK_SECONDS)] = block
        return soxr.resample(samples.ravel(), self.air.rate, RATE)

    def _catch_up(self):
        if not self._log.closed:
            self._events += map(json.loads, self._log.read().splitlines())
        return self._events

    # The host takes this table for a companion, like a keypad.

    def open(self, post):
        self._post = post
        # The host has set its handlers by now, but a real Ctrl-C is meant for whoever runs the table.
        self._interrupt = signal.getsignal(signal.SIGINT)
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def begin(self, response):
        self.scene = response.scene or self.scene

    def log(self, event):
        pass

    def close(self):
        pass


class Player:
    def __init__(self, table, name, voice, response, gain):
        self._table, self.name, self.voice, self.response, self.gain = table, name, voice, response, gain

    def says(self, speech, respellings=(), *, after=0.0):
        """A text, or a recording at 16 kHz. Returns when the last word will end."""
        dry = self.gain * (self.voice(speech, respellings) if isinstance(speech, str) else speech)
        self._table.sounds(dry if self.response is None else convolved(dry, self.response), after=after)
        return self._table.now + after + len(dry) / RATE

    def is_heard(self, speech, respellings=(), *, within=3.0):
        """Says it, and returns the `heard` event, if one comes `within` so long of the last word."""
        return self._table.next("heard", self.says(speech, respellings) - self._table.now + within)

    def replies(self, speech, respellings=()):
        """Says it, and returns the next prompt. The host must take it at the first try."""
        assert self.is_heard(speech, respellings), f"The host ignored {self.name}: {speech!r}"
        return self._table.next("prompt")

    def taps(self, text, **more):
        self._table.taps(text, who=self.name, **more)


class _Page(server.Page):
    def open(self, post):
        with ThreadPoolExecutor(1) as pool:  # Playwright may have this thread's event loop.
            pool.submit(super().open, post).result(PATIENCE_SECONDS)

    def joining(self):
        """The host reads the address aloud, and the real one depends on the machine."""
        return line("session.join", address="10 dot 0 dot 0 dot 2, colon 8 7 3 7,", code="1 2 3, 4 5 6")
