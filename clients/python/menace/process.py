"""A running `menace serve --embedded`, which ends when this process lets go of its input."""

import logging
import os
import subprocess
import threading
import weakref
from collections import deque
from typing import IO

from .errors import Code, MenaceError

STOP_SECONDS = 15
KEPT_LINES = 40
LONGEST_LINE = 4096

_log = logging.getLogger("menace")
_inputs: "weakref.WeakSet[IO[str]]" = weakref.WeakSet()


class Process:
    """The constructor waits until it listens, or raises MenaceError."""

    def __init__(self, command: list[str], start_seconds: float) -> None:
        self.port = 0
        self.token = ""
        self._lines: deque[str] = deque(maxlen=KEPT_LINES)
        self._settled = threading.Event()  # it listens, or has closed its output
        flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        try:
            self._child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                encoding="utf-8", errors="replace", creationflags=flags)
        except OSError as error:
            raise MenaceError(Code.DISCONNECTED, f"cannot run {command[0]}: {error.strerror}. "
                              "Install Menace, or set MENACE to its path.") from None
        self.pid = self._child.pid
        if self._child.stdin:
            _inputs.add(self._child.stdin)
        # A thread, because the server would stall on a full pipe.
        self._reader = threading.Thread(target=self._read, args=(self._child.stdout,), daemon=True)
        self._reader.start()
        try:
            self._await_start(start_seconds)
        except BaseException:
            self._child.kill()
            self.stop()
            raise

    @property
    def ended(self) -> bool:
        return self._child.poll() is not None

    def last_words(self) -> str:
        """Once it has ended: its status, and whatever it printed that has not been logged."""
        self._reader.join(1)
        status = self._child.returncode
        how = f"signal {-status}" if status < 0 else f"status {status}"
        return "\n".join([f"it ended with {how}", *self._lines])

    def stop(self) -> None:
        """Waits for it to finish its recording."""
        if self._child.stdin:
            self._child.stdin.close()
        try:
            self._child.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()

    def _await_start(self, seconds: float) -> None:
        if not self._settled.wait(seconds):
            raise MenaceError(Code.TIMED_OUT, f"Menace did not start in {seconds:g} s")
        if not self.token:
            self.stop()
            raise MenaceError(Code.DISCONNECTED, f"Menace did not start: {self.last_words()}")

    def _read(self, output: IO[str]) -> None:
        with output:
            while line := output.readline(LONGEST_LINE):
                self._take(line.rstrip("\n"))
        self._settled.set()

    def _take(self, line: str) -> None:
        port = line.removeprefix("listening on 127.0.0.1:")
        if not self.port and port != line and port.isdecimal():
            self.port = int(port)
        elif self.port and not self.token and line.startswith("token "):
            self.token = line.removeprefix("token ")
            for early in self._lines:
                _log_line(early)
            self._lines.clear()
            self._settled.set()
        elif self.token:
            _log_line(line)
        else:
            self._lines.append(line)


def _log_line(line: str) -> None:
    grave = "warning: " in line or "error: " in line
    _log.log(logging.WARNING if grave else logging.INFO, "%s", line)


def _close_inputs() -> None:
    for pipe in _inputs:
        pipe.close()


# A forked worker would otherwise keep each server alive for as long as it ran.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_close_inputs)
