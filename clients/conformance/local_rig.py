"""The rig for a client whose world is in its own process. A real server is that world's twin: it
gets every call that the client makes, so the checks can still ask it for the truth."""

import contextlib
from pathlib import Path
from typing import Any

from rig import HERE, TOKEN, Driver, Map, Rig, Server

ON_STEP, IN_LOOP, ON_THREAD = range(3)


class NeedsSocket(Exception):
    """The check splits, holds, cuts or forges the stream, or gives a token."""


class TwinnedDriver(Driver):
    twin: Server | None = None

    def do(self, op: str, **fields: Any) -> Map:
        if self.twin and op in ("call", "notify") and fields["method"] != "subscribe":
            with contextlib.suppress(AssertionError):
                self.twin.call(fields["method"], **fields["args"])
        return super().do(op, **fields)


class NoRelay:
    def __getattr__(self, name: str) -> Any:
        raise NeedsSocket

    def __setattr__(self, name: str, value: Any) -> None:
        raise NeedsSocket


class LocalRig(Rig):
    def __init__(self, menace: str, folder: Path, driver: TwinnedDriver) -> None:
        self.menace, self.folder = menace, folder
        self.server = Server(menace, folder)
        self.driver = self._twinned = driver
        self.relay: Any = NoRelay()

    def stop_server(self) -> None:
        self._twinned.twin = None
        self.server.stop()

    def open(self, token: str = TOKEN) -> Driver:
        if token != TOKEN:
            raise NeedsSocket
        self.open_world(HERE / "world.yaml", ON_STEP)
        self._twinned.twin = self.server
        return self.driver

    def open_world(self, world: Path, ticking: int) -> Driver:
        """With no twin."""
        self._twinned.twin = None
        self.driver.do("open", world=str(world), ticking=ticking)
        self.driver.log.clear()
        return self.driver
