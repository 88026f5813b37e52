"""The `voice-host` command, which hands over to a module for each of its own."""

import io
import json
import os
import sys
from collections.abc import Iterable

from voice_host import log
from voice_host.app import engines, malloc_tuning
from voice_host.cli import arguments, evaluate, games, packs, play, say, settings
from voice_host.errors import UserError
from voice_host.storage import folders

SHUT_DOWN = 64
"""The exit code on which the box's service switches the machine off."""


def main(argv: list[str] | None = None) -> int:
    malloc_tuning.share_one_heap()
    with log.kept_in(folders.home()):
        return _run(argv)


def _run(argv: list[str] | None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        given = arguments.parse(sys.argv[1:] if argv is None else argv)
        match given.command:
            case "play" | "resume":
                return SHUT_DOWN if play.run(given) else 0
            case "doctor":
                from voice_host.cli import doctor  # It loads the audio libraries.

                return 0 if doctor.run(given) else 1
            case "settings":
                _print([settings.run(given)])
            case "games":
                _print(games.run())
            case "setup":
                engines.set_up(given.models)
            case "packs":
                _print(packs.run(given))
            case "say":
                _print(say.run(given))
            case "judge" | "hear":
                _print(evaluate.run(given))
    except UserError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _print(results: Iterable[evaluate.Result | str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # JSON is UTF-8 in any locale.
    for result in results:
        print(result if isinstance(result, str) else json.dumps(result, ensure_ascii=False), flush=True)
