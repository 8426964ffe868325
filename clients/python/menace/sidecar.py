"""A client that starts a server of its own."""

import os
from typing import Sequence

from .client import Client, State
from .process import Process

Path = str | os.PathLike[str]


class Sidecar(Client):
    """Starts `menace serve WORLD --embedded`, and connects. If that fails, MenaceError says why.

    `command` defaults to $MENACE, then to `menace` on the PATH. `options` are more of `serve`'s.
    Its world runs only while you poll or call, unless they include `--run-on`.
    Close it, or use `with`, to stop the server and finish the session file that `record` names.
    """

    def __init__(self, world: Path, *, record: Path | None = None, command: Path | None = None,
                 options: Sequence[str] = (), start_seconds: float = 60.0,
                 timeout: float = 30.0) -> None:
        self._process = Process([
            os.fspath(command or os.environ.get("MENACE") or "menace"), "serve", "--embedded",
            "--wait-for-game", *([f"--record={os.fspath(record)}"] if record else []), *options,
            "--", os.fspath(world)], start_seconds)
        # For a second client, or a task manager.
        self.port, self.token, self.pid = self._process.port, self._process.token, self._process.pid
        super().__init__("127.0.0.1", self.port, token=self.token, timeout=timeout)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._process.stop()

    def _connect(self) -> None:
        if self._process.ended:
            self._drop(f"Menace has stopped: {self._process.last_words()}", State.CLOSED)
        else:
            super()._connect()
