"""A private server that ticks only when told, for tests and bots."""

import os
import subprocess
import tempfile
from typing import Callable, Sequence

from .client import Client
from .errors import Code, MenaceError
from .event import Event

STOP_SECONDS = 30


class Lockstep(Client):
    """Starts `menace serve WORLD --lockstep` on a free port, and mirrors all of it.

    `command` defaults to $MENACE, then to `menace` on the PATH. Close it, or use `with`, to stop
    the server and finish the session file that `record` names.
    """

    def __init__(self, world: str | os.PathLike[str], *, seed: int = 1,
                 record: str | os.PathLike[str] | None = None,
                 command: str | os.PathLike[str] | None = None,
                 options: Sequence[str] = (), timeout: float = 120.0) -> None:
        self.hash = ""  # the world's, after the last step
        self.port = self._start([
            os.fspath(command or os.environ.get("MENACE") or "menace"), "serve", os.fspath(world),
            "--lockstep", "--port", "0", "--http-port", "0", "--seed", str(seed),
            *(["--record", os.fspath(record)] if record else ["--no-record"]), *options])
        super().__init__("127.0.0.1", self.port, timeout=timeout)
        try:
            self.subscribe("poses", "percepts", "decisions", "events", "director", "paths")
            self.step(0)
        except BaseException:
            self.close()
            raise

    def step(self, ticks: int = 1) -> list[Event]:
        """Runs that many ticks, and returns their events. The mirror is then up to date."""
        self.hash = self.call("step", ticks=ticks)["hash"]
        return self.poll()

    def run_until(self, wanted: str | Callable[[Event], bool], ticks: int = 10_000) -> Event:
        """Steps to the first event of that type, or that passes that test, and returns it."""
        for _ in range(ticks):
            for event in self.step():
                if event.type == wanted if isinstance(wanted, str) else wanted(event):
                    return event
        raise MenaceError(Code.TIMED_OUT, f"no such event in {ticks} ticks: {wanted}")

    def close(self) -> None:
        super().close()
        self._stop()

    def _start(self, command: list[str]) -> int:
        self._log = tempfile.TemporaryFile("w+", errors="replace")
        try:
            self._server = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=self._log,
                text=True)
        except OSError as error:
            self._log.close()
            raise MenaceError(Code.DISCONNECTED, f"cannot run {command[0]}: {error.strerror}. "
                              "Install Menace, or set MENACE to its path.") from None
        for line in self._server.stdout or ():
            if line.startswith("listening on "):
                return int(line.rpartition(":")[2])
        self._server.wait()
        self._log.seek(0)
        cause = self._log.read().strip()
        self._stop()
        raise MenaceError(Code.DISCONNECTED, f"the server did not start: {cause}")

    def _stop(self) -> None:
        if self._log.closed:
            return
        self._server.terminate()
        try:
            self._server.communicate(timeout=STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._server.kill()
            self._server.communicate()
        self._log.close()
