"""`voice-host say`: a text as the host would read it in a question."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from voice_host.app import engines
from voice_host.cli import settings as lasting
from voice_host.errors import UserError
from voice_host.locales.en.spoken import spoken
from voice_host.ports.effects import Say
from voice_host.quiz.importers.entry import LONGEST_QUESTION, clean
from voice_host.scheduler import Scheduler
from voice_host.storage.content import load_content


def run(given: Namespace, scheduler: Scheduler) -> Iterator[str]:
    text = " ".join(given.words)
    if len(text) > LONGEST_QUESTION:
        raise UserError(f"That is longer than a question's limit of {LONGEST_QUESTION} characters.")
    if not (text := clean(text)):
        raise UserError("There is nothing to say; give the text in quotes.")
    line = Say(text, load_content().respellings)
    if given.text:
        yield spoken(line.text, line.respellings)
    else:
        _aloud(given, line, scheduler)


def _aloud(given: Namespace, line: Say, scheduler: Scheduler) -> None:
    from voice_host.audio.device_choice import WantedDevices
    from voice_host.audio.devices import SoundCard
    from voice_host.audio.playback import Playback
    from voice_host.audio.room import for_speaker

    _, settings = lasting.load(given)
    wanted = WantedDevices(output=settings.output, insisted=("output",) if given.output else ())
    with closing(SoundCard(wanted, scheduler)) as card:
        card.choices("output")  # A missing speaker is reported before the wait for the voice.
        playback = Playback(engines.voice(given.voice))
        card.open("output")  # Loading a voice would starve an open stream.
        for samples in playback.sounds(line, for_speaker(card, settings), card.rates["output"]):
            card.play(samples)
        card.drain()
