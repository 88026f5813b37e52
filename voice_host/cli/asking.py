"""Putting a question to whoever is at the terminal."""

import sys

from voice_host.errors import UserError
from voice_host.quiz.importers.unsettled import Unsettled, Way


def someone_is_there() -> bool:
    """Questions go to standard error, so that what a command prints can still go to a file."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def ask(unsettled: Unsettled) -> Way:
    ways = {str(number): way for number, way in enumerate(unsettled.ways, 1)}
    print(unsettled.question, file=sys.stderr)
    for number, way in ways.items():
        print(f"  {number}. {way.label}: {way.example}", file=sys.stderr)
    while True:
        print(f"Type a number from 1 to {len(ways)}, or q to stop: ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline()
        typed = line.decode(errors="replace").strip(" .\t\r\n").lower()
        if typed in ways:
            return ways[typed]
        if not line:
            print(file=sys.stderr)
        if not line or typed in ("q", "quit", "stop"):
            raise UserError("Stopped; nothing was changed.")
