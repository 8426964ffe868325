"""The `serve` fixture: real daemons on free loopback ports, stopped and checked after each test."""

import http.client
import signal
import subprocess
import tempfile
import time

import pytest

from rpc_client import TIMEOUT_S, Client


def wait_for(condition):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + TIMEOUT_S
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)
    return value


class Daemon:
    """A running `serve` or `replay`, with its `port`, `http_port`, `url` and `process`."""

    def __init__(self, menace, words):
        self.clients = []
        with tempfile.NamedTemporaryFile(dir=menace.folder, suffix=".log", delete=False) as log:
            self.log_path = menace.folder / log.name
            self.process = subprocess.Popen(
                [menace.path, *words], cwd=menace.folder, env=menace.env, text=True,
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log)

    def wait_ready(self, viewer):
        self.port = int(self.expect("listening on ").rsplit(":", 1)[1])
        if viewer:
            self.url = self.expect("viewer at ")
            self.http_port = int(self.url.split("#")[0].rstrip("/").rsplit(":", 1)[1])

    def expect(self, prefix):
        line = self.process.stdout.readline()
        assert line.startswith(prefix), f"{line}{self.log()}"
        return line.removeprefix(prefix).strip()

    def log(self):
        return self.log_path.read_text()

    def connect(self, **options):
        self.clients.append(Client(self.port, **options))
        return self.clients[-1]

    def fetch(self, path, method="GET", **headers):
        """One HTTP request. The response has its `body`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.http_port, timeout=TIMEOUT_S)
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def stop(self, how=signal.SIGTERM, statuses=(0,)):
        """Signals it and, unless that was SIGKILL, asserts a clean end. Returns its log."""
        if self.process.returncode is None:
            self.process.send_signal(how)
            try:
                status = self.process.wait(TIMEOUT_S)
            finally:
                self.process.kill()
            assert how == signal.SIGKILL or status in statuses, f"status {status}\n{self.log()}"
        return self.log()


@pytest.fixture
def serve(menace, menace_fast):
    """serve(WORLD, *options) starts a Daemon in the test's folder, and waits until it listens.

    It records only if given --record, or record=True. command="replay" serves a session, and
    fast=True uses the optimised build.
    """
    daemons = []

    def start(*args, command="serve", fast=False, record=False):
        words = [command, *map(str, args), "--port", "0", "--http-port", "0"]
        if command == "serve" and not record and not {"--record", "--no-record"} & set(words):
            words.append("--no-record")
        daemons.append(Daemon(menace_fast if fast else menace, words))
        daemons[-1].wait_ready(viewer="--no-viewer" not in words)
        return daemons[-1]

    yield start
    try:
        for daemon in daemons:
            daemon.stop()
    finally:
        for daemon in daemons:
            daemon.stop(signal.SIGKILL)
            daemon.process.stdout.close()
            for client in daemon.clients:
                client.close()
