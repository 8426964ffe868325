"""Runs menace under the memory cap, and times the step that should be refused."""

import contextlib
import os
import struct
import subprocess
import time
from collections import namedtuple
from pathlib import Path

from rpc_client import Client

MIB = 1 << 20
CAPPED = ["prlimit", f"--as={10**9}", "--core=0"]
YARD = "level: {rows: ['#######', '#.....#', '#######']}\n"

# `run` takes a Rig, and gives the refusal, in which `expected` must stand.
Case = namedtuple("Case", "name expected run")


def zeroes_packed(size):
    """A Zstandard frame of that many zeroes, to the next 128 KiB, made of run-length blocks."""
    count = -(-size >> 17)
    blocks = [struct.pack("<I", 1 << 20 | 2 | last) for last in [0] * (count - 1) + [1]]
    return b"\x28\xb5\x2f\xfd\xc0\x38" + struct.pack("<Q", count << 17) + b"".join(blocks)


class Rig:
    def __init__(self, program, folder):
        self.program, self.folder, self.daemon = program, folder, None
        self.cpu_s = self.wall_s = self.peak_mb = 0
        self.crashed = False
        self.env = {**os.environ, "XDG_CACHE_HOME": str(folder / ".cache")}

    def write(self, name, *parts):
        """Each part is text, or (text, times), which is written without being held in memory."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w") as file:
            for text, times in ((part, 1) if isinstance(part, str) else part for part in parts):
                for done in range(0, times, 4096):
                    file.write(text * min(4096, times - done))
        return name

    def sparse(self, name, size):
        os.truncate(self.folder / self.write(name, " "), size)
        return name

    def start(self, *args, stdout=None):
        with (self.folder / "stderr").open("w") as log:
            return subprocess.Popen([*CAPPED, self.program, *map(str, args)], cwd=self.folder,
                                    env=self.env, stdout=stdout or log, stderr=log, text=True)

    def log(self):
        return (self.folder / "stderr").read_text()

    def command(self, *args, status=2):
        began_s = time.monotonic()
        process = self.start(*args)
        _, ending, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ending)
        self.wall_s, self.cpu_s = time.monotonic() - began_s, usage.ru_utime + usage.ru_stime
        self.peak_mb = usage.ru_maxrss * 1024 / 1e6
        assert process.returncode == status, f"status {process.returncode}: {self.log()}"
        return self.log()

    def serve(self, *options, world=None):
        """Returns a client that has said hello, unless the server needs a token."""
        recording = [] if "--record" in options else ["--no-record"]
        self.daemon = self.start(
            "serve", world or self.write("yard.yaml", YARD), "--port=0", "--http-port=0",
            "--log-level=warning", *recording, *options, stdout=subprocess.PIPE)
        self.port, self.http_port = (
            int(self.daemon.stdout.readline().rstrip("/\n").rsplit(":", 1)[1]) for _ in range(2))
        client = self.connect()
        if "--token-file" not in options:
            client.call("hello")
        return client

    def connect(self, **options):
        return Client(self.port, **options)

    def daemon_cpu_s(self):
        tasks = Path(f"/proc/{self.daemon.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    @contextlib.contextmanager
    def timed(self, allowed_s=0):
        """For a limit that is itself a time, only what comes after `allowed_s` counts."""
        began_s, cpu_s = time.monotonic(), self.daemon_cpu_s()
        yield
        self.wall_s = max(0, time.monotonic() - began_s - allowed_s)
        self.cpu_s = self.daemon_cpu_s() - cpu_s

    def stop(self):
        if not self.daemon:
            return
        self.daemon.terminate()
        self.crashed = self.daemon.wait() != 0
        self.daemon.stdout.close()
