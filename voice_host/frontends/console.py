"""The table as a keyboard and a screen reader: plain whole lines, with no colour or cursor tricks."""

import sys
import threading

from voice_host.ports.effects import Listen, Say, Script, Secret
from voice_host.ports.frontend import Closed, Finished, Post, Saying, Utterance
from voice_host.ports.hearing import Transcript
from voice_host.ports.settings import Settings

LONGEST_LINE = 1000
CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Console:
    def __init__(self) -> None:
        self._turn_to_type = threading.Semaphore(0)
        self._showing_secret = False
        self._post: Post

    def open(self, post: Post) -> None:
        self._post = post
        threading.Thread(target=self._read, name="keyboard", daemon=True).start()

    def perform(self, script: Script, listen: Listen | None, settings: Settings) -> None:
        self._clear_secret()
        for item in script:
            if isinstance(item, Say):
                self._post(Saying(item.text))
                print(item.text, flush=True)
            elif isinstance(item, Secret):
                print(item.text, flush=True)
                self._showing_secret = True
        self._post(Finished())
        self._turn_to_type.release()

    def hush(self) -> None:
        """Printing takes no time."""

    def close(self) -> None:
        self._clear_secret()

    def _clear_secret(self) -> None:
        if self._showing_secret and sys.stdout.isatty():
            print(CLEAR_SCREEN_AND_SCROLLBACK, end="", flush=True)
        self._showing_secret = False

    def _read(self) -> None:
        try:
            # Unbuffered: a thread that waits inside sys.stdin holds a lock that Python needs to exit.
            with open(0, "rb", buffering=0, closefd=False) as keyboard:
                while self._turn_to_type.acquire() and (typed := keyboard.readline()):
                    text = typed.decode("utf-8-sig", "replace")[:LONGEST_LINE]
                    printable = "".join(each if each.isprintable() else " " for each in text)
                    self._post(Utterance(Transcript(printable.strip())))
        except OSError:
            pass  # No standard input is the same as the end of it.
        self._post(Closed())
