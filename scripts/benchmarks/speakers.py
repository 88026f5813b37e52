"""Telling voices apart, at tables of four real people whom nothing was fitted on.

BENCH_PART=tuning gives the people that the thresholds were chosen on.
"""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scripts.benchmarks import film_set
from scripts.benchmarks.common import checks, memory_mb, per_cent, recogniser, rows
from scripts.benchmarks.speaker_set import SpeakerSet
from tests.support.party import Party, film
from tests.support.speech import HIGH_VOICE, JOHN, LOW_VOICE
from voice_host.app import voiceprints
from voice_host.audio.capture import Capture
from voice_host.audio.files import read_audio
from voice_host.audio.speech_finder import SpeechFinder
from voice_host.cli.evaluate import longest_voiceprint, verdict_of
from voice_host.dialogue.speakers import Speaker
from voice_host.dialogue.voiceprints import Likenesses, blend
from voice_host.ports.frontend import Utterance
from voice_host.ports.hearing import Expectation, Transcript, Voiceprint
from voice_host.ports.settings import Settings
from voice_host.ports.speech import Samples
from voice_host.quiz.cards import Card
from voice_host.understanding.addressing import Addressing, is_talk
from voice_host.understanding.prompt import Play

Figures = Iterator[dict[str, object]]
NAMES = ("Ann", "Ben", "Cy", "Dee")
TABLES, GAMES, ROUNDS, ANSWERS = 100, 15, 3, 20
SOUND = {False: "quiet", True: "chatter"}


class _NoWords:
    """A recogniser, for where only the voice is measured."""

    def begin(self, _: object) -> "_NoWords":
        return self

    def feed(self, _: Samples) -> None:
        pass

    def finish(self) -> Transcript:
        return Transcript("words", spoken=True)


def run(data: Path) -> Figures:
    part = os.environ.get("BENCH_PART", "held-out")
    room = SpeakerSet(data, part, seed=1)
    yield from cost(room)
    known, replies = voices(room)
    for chatter in SOUND:
        yield naming(room, known, replies[chatter]) | {"in": SOUND[chatter]}
        yield in_play(room, replies[chatter]) | {"in": SOUND[chatter]}
    yield from unlisted(data, room, part)


def cost(room: SpeakerSet) -> Figures:
    replies = [room.said(clip, 1, room.seats[0], chatter=False) for clip in room.people[0]]
    SpeechFinder()  # Play has loaded ONNX Runtime already.
    before, started = memory_mb(), time.process_time()
    voiceprint = voiceprints.encoder()
    loaded = time.process_time()
    for reply in replies:
        voiceprint(reply)
    yield {
        "load_ms": round(1000 * (loaded - started)),
        "ms_a_reply": round(1000 * (time.process_time() - loaded) / len(replies), 1),
        "added_mb": memory_mb() - before,
    }


def voices(room: SpeakerSet) -> tuple[list[Voiceprint], dict[bool, list[list[Voiceprint | None]]]]:
    """Each person's voice, from their first three clips, and a one-second reply from each of their clips."""
    capture = Capture(_NoWords())
    capture.voiceprinter = voiceprint = voiceprints.encoder()
    known, replies = [], {chatter: [] for chatter in SOUND}
    for clips in room.people:
        seat = room.pick(room.seats)
        prints = [voiceprint(room.said(clip, 1.5, seat, chatter=False)) for clip in clips[:3]]
        known.append(blend(list(filter(None, prints))))
        for chatter in SOUND:
            sounds = [room.said(clip, 1, seat, chatter=chatter) for clip in clips]
            heard = [list(capture.recording(sound, Expectation())) for sound in sounds]
            replies[chatter].append([longest_voiceprint(each) for each in heard])
    return known, replies


def naming(room: SpeakerSet, known: list[Voiceprint], replies: list[list[Voiceprint | None]]) -> dict:
    outcomes, guests = [], []
    for _ in range(TABLES):
        *table, guest = room.rng.choice(len(known), len(NAMES) + 1, replace=False)
        seated = {str(person): [known[person]] for person in table}
        for person in (*table, guest):
            for reply in replies[person][3:]:
                name = reply and Likenesses.of(reply, seated).named
                if person == guest:
                    guests.append(name is not None)
                else:
                    outcomes.append(name and name == str(person))
    return {
        "named_rightly": per_cent([each is True for each in outcomes]),
        "named_wrongly": per_cent([each is False for each in outcomes]),
        "guest_named": per_cent(guests),
    }


def _spoken(text: str, voice: Voiceprint | None) -> Utterance:
    return Utterance(Transcript(text, 0.95, spoken=True, voiceprint=voice))


def _would_be_judged(party: Party, voice: Voiceprint | None) -> bool:
    reading = party.host._read(_spoken("pass", voice))
    return bool(reading and isinstance(reading.meaning, Play))


def in_play(room: SpeakerSet, replies: list[list[Voiceprint | None]]) -> dict:
    """The real host learns from the game alone. The words are given, so that only the voice is measured.

    At each question, every player's last three clips are tried as answers, without being played.
    """
    judged = defaultdict(list)
    for seed in range(GAMES):
        table = dict(zip(NAMES, room.rng.choice(len(replies), len(NAMES), replace=False), strict=True))
        clips = {name: [replies[who][at] for at in room.rng.permutation(12)] for name, who in table.items()}
        party, asked = film(names=NAMES, typed=False, settings=Settings(), seed=seed), 0
        while asked < (ROUNDS + 1) * len(NAMES):
            player, text = party.state["turn"], party.prompt["replies"][0]
            if party.kind == "answer":
                for name in NAMES:
                    tried = [_would_be_judged(party, voice) for voice in clips[name][-3:]]
                    judged[asked // len(NAMES), name == player] += tried
                text, asked = "pass", asked + 1
            before, voice = party.state, clips[player].pop(0) if len(clips[player]) > 3 else None
            party.take(party.host.hear(_spoken(text, voice)))
            if party.state == before:
                party.say(text)
    rounds = range(ROUNDS + 1)
    return {
        "another_judged_by_round": [per_cent(judged[at, False]) for at in rounds],
        "own_doubted_by_round": [per_cent([not each for each in judged[at, True]]) for at in rounds],
    }


def unlisted(data: Path, room: SpeakerSet, part: str) -> Figures:
    """Through Whisper and the judge, with the player's voice known and without it."""
    capture = Capture(recogniser())
    capture.voiceprinter = voiceprints.encoder()
    party = film("outright", names=NAMES, typed=False, settings=Settings()).until("answer")
    session, player = party.host.session, party.state["turn"]
    others = session.company
    for name, clips in zip([each for each in NAMES if each != player], room.people[::-1], strict=False):
        for clip in clips[:4]:
            others = others.learning(
                name, capture.voiceprinter(room.said(clip, 1.5, room.seats[0], chatter=False))
            )
    for source, cases in (("people", _people(data, room)), ("synthetic", _synthetic(part))):
        verdicts = defaultdict(list)
        for kind, card, dry, earlier in cases:
            seat, asking = room.pick(room.seats), checks().asking(card)
            addressing, capture.pause_after = (
                Addressing(asking.understanding, 0, "computer", ()),
                asking.pause,
            )
            session.company = others
            for sound in earlier:
                if voice := capture.voiceprinter(room.in_room(sound, seat, chatter=False)):
                    session.company = session.company.learning(player, voice)
            for chatter in SOUND:
                heard = list(capture.recording(room.in_room(dry, seat, chatter=chatter), asking.invited()))
                unknown = [replace(each, voiceprint=None) for each in heard]
                verdicts[kind, chatter].append(
                    [_verdict(party, addressing, each) for each in (unknown, heard)]
                )
        for (kind, chatter), given in verdicts.items():
            before, after = zip(*given, strict=True)
            yield {source: kind, "in": SOUND[chatter], "clips": len(given)} | {
                "ruled_wrong_without_voice": per_cent([each == "wrong" for each in before]),
                "ruled_wrong": per_cent([each == "wrong" for each in after]),
            }


def _verdict(party: Party, addressing: Addressing, heard: list[Transcript]) -> str:
    for utterance in map(Utterance, heard):
        speaker = Speaker.of(party.host.session, addressing, utterance)
        reading = speaker.read() if speaker else addressing.read(utterance)
        if reading and reading.meaning and not is_talk(reading.meaning):
            return verdict_of(reading.meaning)
    return "unsure"


def _people(data: Path, room: SpeakerSet) -> Iterator[tuple[str, Card, Samples, list[Samples]]]:
    """Their shortest sentences stand for titles: each as the right answer, and as one on no list."""
    texts = {row["file"]: row["text"].title() for row in rows(data / "speech/voices/manifest.tsv")}
    clips = [(clip, own) for own in room.people[: 1 - len(NAMES)] for clip in own]
    clips = sorted(clips, key=lambda each: len(texts[each[0].name].split()))[:ANSWERS]
    for clip, own in clips:
        earlier = [read_audio(each)[:24_000] for each in own if each != clip][:3]
        others = ("Casablanca", "The Lion King", "Jurassic Park")
        for kind, (answer, *wrong) in {"right": (texts[clip.name], *others[:2]), "unlisted": others}.items():
            yield (
                kind,
                Card("", 1, "Which film is it?", answer, wrong=tuple(wrong)),
                read_audio(clip),
                earlier,
            )


def _synthetic(part: str) -> Iterator[tuple[str, Card, Samples, list[Samples]]]:
    for wanted in ("right", "unlisted"):
        cases = [(card, words) for kind, card, _, words in film_set.replies(part) if kind == wanted]
        for at, (card, words) in enumerate(cases[:ANSWERS]):
            voice = (JOHN, HIGH_VOICE, LOW_VOICE)[at % 3]
            yield (
                wanted,
                card,
                voice(words),
                [voice(each) for each in ("American films", "The corner", "Actors")],
            )
