"""What the tests of sidecars share, on Linux and under Wine."""

import os
import select
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from clients_fixtures import BUILT, CLIENT_ENV, dotnet, godot
from harness import ROOT
from rpc_client import TIMEOUT_S

FOREVER = 10**9
GAMES = {
    "c": [BUILT / "c-launcher"],
    "python": [sys.executable, ROOT / "clients/python/test/launcher.py"],
    "csharp": ["mono", BUILT / "Launcher.exe"],
    "dotnet": dotnet("Launcher.exe"),
    "gdscript": godot("test/launcher.gd"),
}


def sidecars_naming(word):
    """The ids of the live sidecars whose command lines hold a word that is this test's own."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            line = (folder / "cmdline").read_bytes()
        except OSError:
            continue
        if b"--embedded" in line and str(word).encode() in line:
            found.append(int(folder.name))
    return found


def seconds_to_end(pid, cause):
    """Calls `cause`, and times how long that process then lives."""
    watch = os.pidfd_open(pid)
    try:
        start = time.monotonic()
        cause()
        if not select.select([watch], [], [], TIMEOUT_S)[0]:
            os.kill(pid, signal.SIGKILL)
        return time.monotonic() - start
    finally:
        os.close(watch)


def assert_whole(menace, session):
    """It was closed, is one file, and runs again to the same hashes. Returns its `info`."""
    assert sorted(session.parent.glob(session.name + "*")) == [session]
    info = menace.json("info", session)
    assert info["ended"] == "stopped"
    assert menace.json("replay", session, "--verify")["same"]
    return info


class Game:
    """One of the launchers' test games.

    $LAUNCH names a file with a line each for: the seconds to allow for the start, the tick to play
    until, the server's program (or nothing), the world, and each further option. The game prints
    `log LINE` for what its sidecar logs, `joined NAME` on the answer to a call made at once, and
    last either `closed PROBLEM` or, having closed its client, `finished`.
    """

    def __init__(self, command, folder, program, world, *options, ticks=FOREVER, seconds=TIMEOUT_S,
                 env=None):
        launch = folder / "launch.txt"
        launch.write_text("\n".join(map(str, [seconds, ticks, program, world, *options])), "utf-8")
        self.process = subprocess.Popen(
            list(map(str, command)), cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", start_new_session=True,
            env={**CLIENT_ENV, "LC_ALL": "C.UTF-8", **(env or {}), "LAUNCH": str(launch)})
        self.output = ""
        self.watchdog = threading.Timer(2 * TIMEOUT_S, self.process.kill)
        self.watchdog.start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.watchdog.cancel()
        self.process.kill()
        self.process.stdout.close()
        self.process.wait()

    def await_line(self, start):
        while not any(line.startswith(start) for line in self.output.splitlines()):
            line = self.process.stdout.readline()
            assert line, self.output
            self.output += line

    def ending(self):
        """All that it has printed, once it has ended by itself."""
        self.output += self.process.stdout.read()
        assert self.process.wait(TIMEOUT_S) == 0 and "SCRIPT ERROR" not in self.output, self.output
        return self.output
