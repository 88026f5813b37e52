"""The command line's shape; docs/reference.md describes it."""

import argparse
import re
from dataclasses import fields
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from voice_host.app.engines import MODELS, RECOGNISERS, VOICES
from voice_host.games.catalogue import GAMES
from voice_host.language.names import LONGEST_NAME
from voice_host.language.wake import unfit_wake_word
from voice_host.locales.en.dates import DATE_ORDERS
from voice_host.locales.en.normalise import words
from voice_host.quiz.importers.records import WAYS, Told


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see {self.prog} --help.\n")


def _names(text: str) -> list[str]:
    names = [" ".join(name.split()) for name in text.split(",") if name.strip()]
    if not names:
        raise argparse.ArgumentTypeError("give names with commas between them, such as Ann,Ben")
    for name in names:
        if len(name) > LONGEST_NAME or not name.isprintable() or not words(name):
            raise argparse.ArgumentTypeError(
                f"a name needs letters, {LONGEST_NAME} at most, unlike {name[:40]!r}"
            )
    return names


def _wake_word(text: str) -> str:
    if unfit_wake_word(text.strip()):
        raise argparse.ArgumentTypeError("a wake word is one or two longish words, such as jarvis")
    return text.strip().lower()


def _seed(text: str) -> int:
    if not text.removeprefix("-").isdecimal() or len(text) > 18:
        raise argparse.ArgumentTypeError("a seed is a whole number of up to 18 digits")
    return int(text)


def _pin(text: str) -> int:
    if text not in map(str, (0, *range(2, 28))):
        raise argparse.ArgumentTypeError("a pin is a GPIO number from 2 to 27, or 0 for none")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _reading_flags() -> argparse.ArgumentParser:
    """A flag for each thing that a reader can be told."""
    described: dict[str, dict[str, Any]] = {
        "question": {"metavar": "COLUMN", "help": "holds the questions"},
        "answer": {"metavar": "COLUMN", "help": "holds the answers, or their keys"},
        "options": {"metavar": "COLUMNS", "help": "all the options, such as 2,3,4"},
        "wrong": {"metavar": "COLUMNS", "help": "only the wrong options"},
        "keys": {"choices": WAYS, "help": "how the right option is named"},
        "dates": {"choices": DATE_ORDERS, "help": "how to take a date such as 9/11/2001"},
    }
    flags = _Parser(add_help=False)
    told = flags.add_argument_group("if the layout is unclear; a column is a heading, or a number from 1")
    for field in fields(Told):
        told.add_argument(f"--{field.name.replace('_', '-')}", default="", **described.get(field.name, {}))
    return flags


def _shelving_flags() -> argparse.ArgumentParser:
    flags = _Parser(add_help=False)
    taken = flags.add_mutually_exclusive_group()
    ways = {
        "replace": "if a pack has that name, take its place; it can be brought back",
        "join": "or add these questions to that pack",
        "beside": "or keep both, and number this one",
    }
    for way, help in ways.items():
        taken.add_argument(f"--{way}", dest="taken", action="store_const", const=way, default="", help=help)
    flags.add_argument_group("if a stored pack gives a question another answer").add_argument(
        "--keep", default="", choices=("new", "stored", "both"), help="the answer to play"
    )
    return flags


def _add_packs(parser: argparse.ArgumentParser) -> None:
    packs = parser.add_subparsers(dest="action", required=True)
    reading, shelving = _reading_flags(), _shelving_flags()
    add = packs.add_parser(
        "add", parents=[reading, shelving], help="import a file of questions, for later games"
    )
    add.add_argument("file", type=Path, metavar="FILE")
    add.add_argument("--name", default="", help="what to call it by voice; default: the file's name")
    showing = packs.add_parser("show", parents=[reading], help="print questions as JSON lines")
    showing.add_argument("--text", action="store_true", help="for a person to read, instead of JSON")
    show = showing.add_mutually_exclusive_group()
    show.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: the built-in bank")
    show.add_argument("--pack", metavar="NAME", help="a pack that has been added, as it is played")
    show.add_argument("--thrown-out", action="store_true", help="those that a table has thrown out")
    listing = packs.add_parser("list", help="name the packs that have been added")
    listing.add_argument("--removed", action="store_true", help="the packs and answers that can come back")
    packs.add_parser("remove", help="remove a pack").add_argument("name", metavar="NAME")
    back = packs.add_parser(
        "bring-back", parents=[shelving], help="bring back a pack or an answer that was removed or replaced"
    )
    back.add_argument("name", metavar="NAME", help="a pack's name, or an id from list --removed")
    restore = packs.add_parser("restore", help="bring back a question that was thrown out")
    restore.add_argument("id", metavar="ID")
    packs.add_parser("template", help="print a CSV file to start a pack from")


def parse(arguments: list[str]) -> argparse.Namespace:
    hearing = _Parser(add_help=False)
    hearing.add_argument("--recogniser", choices=RECOGNISERS, help="default: whisper")
    hearing.add_argument(
        "--model", choices=("auto", *MODELS), help="what listens; default: the best that is quick enough here"
    )
    hearing.add_argument("--vosk-model", type=Path, metavar="FOLDER", help="your own Vosk model, unpacked")
    hearing.add_argument("--wake", type=_wake_word, metavar="WORD", help="the wake word; default: computer")
    devices = _Parser(add_help=False, parents=[hearing])
    devices.add_argument("--input", metavar="DEVICE", help="the microphone, by part of its name, or default")
    devices.add_argument("--output", metavar="DEVICE", help="the speaker, likewise")
    devices.add_argument("--voice", choices=VOICES, help="default: piper")
    table = _Parser(add_help=False, parents=[devices])
    table.add_argument("--text", action="store_true", help="play from the keyboard")
    table.add_argument("--box", action="store_true", help="wait for sound devices, and shut down by voice")
    table.add_argument("--keypad", nargs="?", const="", metavar="DEVICE", help="read USB keyboards directly")
    for part in ("button", "light"):
        table.add_argument(f"--{part}", type=_pin, metavar="GPIO", help=f"the {part}'s pin; 0 for none")
    table.add_argument("--screen", action=argparse.BooleanOptionalAction, help="serve the table page")
    table.add_argument(
        "--port", type=_port, metavar="N", help="for the table page; default: 8737, or a free one"
    )
    table.add_argument("--earbud", metavar="DEVICE", help="a second output, for secret terms; or none")
    table.add_argument("--events", type=Path, metavar="FILE", help="append what happens, as JSON lines")

    parser = _Parser(prog="voice-host", description="An offline voice host for tabletop games.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('voice-host')}")
    commands = parser.add_subparsers(dest="command", required=True)
    play = commands.add_parser("play", parents=[table], help="start a game (the default)")
    play.add_argument("game", nargs="?", choices=list(GAMES))
    play.add_argument("--players", type=_names, default=[], metavar="Ann,Ben", help="names, clockwise")
    play.add_argument(
        "--seed", type=_seed, metavar="N", help="the same seed gives the same dice and questions"
    )
    for name, game in GAMES.items():
        group = play.add_argument_group(f"play {name}")
        for flag, how in game.flags.items():
            group.add_argument(f"--{flag}", **how)
    play.add_argument("--own-dice", action="store_true", help="the table rolls")
    commands.add_parser("resume", parents=[table], help="go on with the newest unfinished game")
    commands.add_parser("games", help="list the unfinished games, newest first")
    judge = commands.add_parser("judge", parents=[hearing], help="judge typed or recorded answers")
    judge.add_argument("file", type=Path, metavar="FILE.tsv")
    hear = commands.add_parser("hear", parents=[hearing], help="show what the host makes of recordings")
    hear.add_argument("--expect", required=True, choices=("die", "yes-no", "wake", "speaker"))
    hear.add_argument(
        "--known", type=Path, metavar="FOLDER", help="for speaker: a folder of clips for each player"
    )
    hear.add_argument("audio", nargs="+", metavar="AUDIO")
    _add_packs(commands.add_parser("packs", help="question packs"))
    say = commands.add_parser("say", help="hear a text as the host would read it")
    say.add_argument("words", nargs="+", metavar="TEXT")
    say.add_argument("--text", action="store_true", help="print the spoken form instead")
    say.add_argument("--voice", choices=VOICES, help="default: piper")
    say.add_argument("--output", metavar="DEVICE", help="the speaker, by part of its name, or default")
    say.set_defaults(wake=None, vosk_model=None)
    doctor = commands.add_parser("doctor", parents=[devices], help="check the sound and the models")
    doctor.add_argument("--box", action="store_true", help="choose and set the devices as the box does")
    commands.add_parser("settings", parents=[table], help="change and show the settings that last")
    setup = commands.add_parser("setup", help="fetch the speech models, or mend them")
    setup.add_argument("models", nargs="*", metavar="MODEL", help="default: all that play can use")

    first = arguments[0] if arguments else "-"
    if first in GAMES or (first.startswith("-") and first not in ("-h", "--help", "--version")):
        arguments = ["play", *arguments]
    if first == "say":  # A text such as -40°C is no flag.
        arguments = [f" {each}" if re.match(r"-[\d$£€.]", each) else each for each in arguments]
    return parser.parse_args(arguments)
