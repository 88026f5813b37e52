"""The real command, watched through its event log as an acceptance script would."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("voice-host"))
PATIENCE_SECONDS = 120


def run(*arguments, typed="", env=None, command=COMMAND, cwd=None):
    environment = os.environ | (env or {})
    words = [command, *map(str, arguments)]
    return subprocess.run(
        words, input=typed, capture_output=True, text=True, env=environment, cwd=cwd, timeout=300
    )


def favour(process):
    """As a desktop does for sound, where that is allowed: a starved stream drops samples."""
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, process.pid, -10)


def until(condition, what="It did not happen in time."):
    """For what happens in real time. The deadline only ends a test that has failed."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, what
        time.sleep(0.02)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def complaint(result):
    """The one plain sentence of a command that failed."""
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr


class Running:
    def __init__(self, folder, *arguments, env=None, command=COMMAND, events=True):
        stem = Path(folder) / f"run-{time.monotonic_ns()}"
        self._log, self._out = stem.with_suffix(".jsonl"), stem.with_suffix(".txt")
        self._log.touch()
        self._read = self._parsed = 0
        self._events = []
        with self._out.open("wb") as out:
            self.process = subprocess.Popen(
                [command, *map(str, arguments), *(("--events", self._log) if events else ())],
                stdin=subprocess.PIPE,
                stdout=out,
                stderr=out,
                env=os.environ | (env or {}),
                cwd=folder,
                bufsize=0,
            )
        if env and {"PULSE_SERVER", "ALSA_CONFIG_PATH"} & set(env):
            favour(self.process)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    @property
    def output(self):
        return self._out.read_text()

    @property
    def events(self):
        with self._log.open("rb") as file:
            file.seek(self._parsed)
            lines, end, _ = file.read().rpartition(b"\n")
        self._parsed += len(lines + end)
        self._events += json_lines(lines)
        return self._events[:]

    @property
    def peak_mb(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) // 1024

    def named(self, name):
        return [event for event in self.events if event["event"] == name]

    def _busy_seconds(self):
        """For each thread, how long it has run or has waited for a core."""
        found = {}
        for path in Path(f"/proc/{self.process.pid}/task").glob("*/schedstat"):
            with suppress(OSError):
                found[path] = sum(map(int, path.read_text().split()[:2])) / 1e9
        return found

    def next(self, name="prompt", seconds=None):
        """The next such event; None if the host has had nothing to do for `seconds` and logged none.

        Time in which it works or waits for a core is not counted, so a busy machine only makes this longer.
        """
        before, busy = time.monotonic(), self._busy_seconds()
        deadline, idle = before + PATIENCE_SECONDS, 0
        while before < deadline and (seconds is None or idle < seconds):
            ended = self.process.poll() is not None
            for at, event in enumerate(self.events[self._read :], self._read):
                if event["event"] == name:
                    self._read = at + 1
                    return event
            assert not ended, self.output
            time.sleep(0.01 if seconds is None else 0.05)
            now, was, busy = time.monotonic(), busy, {} if seconds is None else self._busy_seconds()
            idle += now - before - max((busy[each] - was.get(each, 0) for each in busy), default=0)
            idle, before = max(idle, 0), now
        return None

    def prints(self, text):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text not in self.output:
            assert self.process.poll() is None and time.monotonic() < deadline, self.output
            time.sleep(0.02)

    def type(self, text):
        self.process.stdin.write(f"{text}\n".encode())
        return self.next()

    def finish(self):
        self.process.stdin.close()
        self.process.stdin = None
        return self.process.wait(PATIENCE_SECONDS)
