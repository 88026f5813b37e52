"""The commands that check hearing and the questions. They run the prompts of live play."""

from __future__ import annotations

import sys
import time
import zlib
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import structs

from voice_host.app import engines, voiceprints
from voice_host.app.classifier import classifier
from voice_host.cli import settings as lasting
from voice_host.cli.answer_sheet import SheetRow, TooLong, read_sheet
from voice_host.dialogue import common_prompts
from voice_host.dialogue.endpointing import Endpointing
from voice_host.dialogue.global_commands import GlobalCommands
from voice_host.dialogue.parts import current_prompt
from voice_host.dialogue.session import Session
from voice_host.dialogue.voiceprints import Likenesses, blend
from voice_host.engine.actions import Roll
from voice_host.engine.luck import Luck
from voice_host.errors import UserError
from voice_host.games.catalogue import GAMES
from voice_host.language.content import Content
from voice_host.language.phrases import Phrases
from voice_host.language.wake import calls
from voice_host.ports.frontend import Utterance
from voice_host.ports.hearing import Expectation, Transcript, Voiceprint
from voice_host.ports.lines import line
from voice_host.ports.settings import Settings
from voice_host.quiz import question
from voice_host.quiz.cards import Answer, Card, Draw
from voice_host.quiz.judging.knowledge import Knowledge
from voice_host.storage.content import load_content
from voice_host.understanding.addressing import Addressing, is_talk
from voice_host.understanding.prompt import Meaning, Miss, Play, Prompt

if TYPE_CHECKING:
    from voice_host.audio.capture import Capture
    from voice_host.ports.speech import Recogniser, Samples

Result = dict[str, Any]
SOUND_FILES = (".wav", ".flac", ".ogg", ".opus", ".mp3")


class Evaluator:
    def __init__(self, content: Content, settings: Settings, recogniser: Callable[[], Recogniser]) -> None:
        """`recogniser` is called only if there is audio to hear."""
        self._session = Session(GAMES, content, settings, seed=0, typed=False)
        self._session.classifier = classifier()
        self._phrases, self._wake_word, self._recogniser = content.phrases, settings.wake_word, recogniser
        self._knowledge = content.kit(Knowledge)
        self.last_heard = Transcript("")

    def judge(self, row: SheetRow | TooLong) -> Result:
        if isinstance(row, TooLong):
            print(row.reason, file=sys.stderr)
            return {"verdict": "unsure", "heard": ""}
        card = Card("", 1, row.question, row.accepted[0], row.accepted[1:], row.wrong)
        if row.audio:
            return self.answer(card, _samples(row.audio))
        return {"verdict": self.typed(card, row.said), "heard": row.said}

    def typed(self, card: Card, said: str) -> str:
        return verdict_of(self._read(self.asking(card), Transcript(said)))

    def answer(self, card: Card, samples: Samples, *, again: bool = False) -> Result:
        capture, started = self._capture, time.perf_counter()
        heard, meaning = self._reply(capture, self.asking(card), samples, again=again)
        milliseconds = round((time.perf_counter() - started) * 1000)
        return {"verdict": verdict_of(meaning), "heard": heard, "ms": milliseconds}

    def asking(self, card: Card) -> Endpointing:
        card = structs.replace(card, id=card.id or "row")  # With no id, it would not count as a question.
        draw = Draw(card, Luck(zlib.crc32(card.text.encode())).shuffled((card.answer, *card.wrong)))
        prompt = question.question_prompt(
            self._phrases, draw, line("quiz.how_outright"), options=False, name="", knowledge=self._knowledge
        )
        return self._at(prompt)

    @cached_property
    def _narration(self) -> Prompt:
        """A prompt at which people talk for minutes, and the host waits for its wake word."""
        session = Session(GAMES, self._session.content, self._session.settings, seed=0, typed=False)
        session.start(next(name for name, game in GAMES.items() if game.lingers), ("Ann", "Ben", "Cy"))
        while not (prompt := current_prompt(session)).listening.narrating:
            session.play(prompt.likely[0].actions)
        return prompt

    def hear(self, expect: str, name: str) -> Result:
        return {"file": name} | self.value(expect, _samples(Path(name)))

    def value(self, expect: str, samples: Samples) -> Result:
        ask = line("table.help_roll")
        if expect == "wake":
            return self._wakes(self._narration, samples)
        values: dict[Meaning, object] = {}

        def meaning(value: int | bool) -> Play:
            values[play := Play(Roll(value))] = value
            return play

        if expect == "die":
            prompt = common_prompts.own_die(self._phrases, ask, (), meaning)
        else:
            prompt = common_prompts.yes_or_no(self._phrases, "confirm", [ask], meaning(True), meaning(False))
        heard, found = self._reply(self._capture, self._at(prompt), samples)
        return {"heard": heard, "value": values[found] if isinstance(found, Play) else None}

    def speaker(self, known: Mapping[str, Sequence[Voiceprint]], name: str) -> Result:
        self._capture.voiceprinter = voiceprints.encoder()
        heard = list(self._capture.recording(_samples(Path(name)), Expectation()))
        voice = longest_voiceprint(heard)
        value = Likenesses.of(voice, known).named if voice else None
        return {"file": name, "heard": " ".join(each.text for each in heard), "value": value}

    @cached_property
    def _capture(self) -> Capture:
        from voice_host.audio.capture import Capture

        return Capture(self._recogniser())

    def _at(self, prompt: Prompt) -> Endpointing:
        commands = GlobalCommands(self._session, prompt).choices()
        return Endpointing(self._session.understanding(prompt, commands), self._wake_word)

    def _read(self, endpointing: Endpointing, heard: Transcript) -> Meaning:
        reading = Addressing(endpointing.understanding, 0, self._wake_word, Phrases()).read(Utterance(heard))
        return (reading and reading.meaning) or Miss(talk=True)

    def _reply(
        self, capture: Capture, endpointing: Endpointing, samples: Samples, *, again: bool = False
    ) -> tuple[str, Meaning]:
        """The first utterance that the host would respond to."""
        text, capture.pause_after = "", endpointing.pause
        for heard in capture.recording(samples, endpointing.invited(), again=again):
            text, meaning, self.last_heard = heard.text, self._read(endpointing, heard), heard
            if not is_talk(meaning):
                return text, meaning
        return text, Miss()

    def _wakes(self, prompt: Prompt, samples: Samples) -> Result:
        endpointing = self._at(prompt)
        self._capture.pause_after = partial(endpointing.pause, invited=False)
        heard = list(self._capture.recording(samples, endpointing.uninvited()))
        woken = sum(bool(calls(each, self._wake_word)) for each in heard)
        return {"heard": " ".join(each.text for each in heard), "value": woken}


def run(given: Namespace) -> Iterator[Result]:
    _, settings = lasting.load(given)
    evaluator = Evaluator(load_content(), settings, lambda: engines.recogniser(given.recogniser, settings))
    if given.command == "judge":
        return map(evaluator.judge, read_sheet(given.file))
    if (given.expect == "speaker") != bool(given.known):
        raise UserError("Give --expect speaker and --known FOLDER together.")
    if given.known:
        return map(partial(evaluator.speaker, known_voices(given.known)), given.audio)
    return (evaluator.hear(given.expect, name) for name in given.audio)


def known_voices(folder: Path) -> dict[str, list[Voiceprint]]:
    """Every clip in a player's folder is theirs, so unlike a reply in play, none needs another to agree."""
    known = {}
    for player in sorted(each for each in folder.glob("[!.]*") if each.is_dir()):
        clips = sorted(each for each in player.glob("[!.]*") if each.suffix.lower() in SOUND_FILES)
        prints = [found for clip in clips if (found := voiceprints.encoder()(_samples(clip)))]
        if not prints:
            raise UserError(f"{player} has no recording of speech; put WAV or FLAC clips in it.")
        known[player.name] = [blend(prints)]
    if not known:
        raise UserError(f"{folder} must be a folder that holds a folder of clips for each player.")
    return known


def longest_voiceprint(heard: Sequence[Transcript]) -> Voiceprint | None:
    prints = [each.voiceprint for each in heard if each.voiceprint]
    return max(prints, key=lambda each: each.seconds, default=None)


def verdict_of(meaning: Meaning) -> str:
    answer = meaning.actions[0] if isinstance(meaning, Play) else None
    return ("right" if answer.right else "wrong") if isinstance(answer, Answer) else "unsure"


def _samples(path: Path) -> Samples:
    from voice_host.audio.files import read_audio

    return read_audio(path)
