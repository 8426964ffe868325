"""`serve --embedded`, as a launcher sees it."""

import os
import re
import subprocess
import urllib.request

import pytest

from rpc_client import TIMEOUT_S, UNAUTHORIZED, Client
from serve_fixtures import wait_for
from sidecar_fixtures import assert_whole


class Sidecar:
    def __init__(self, menace, words, **options):
        self.process = subprocess.Popen(
            [menace.path, "serve", *map(str, words)], cwd=menace.folder, env=menace.env, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)

    def ready(self, lines=2):
        self.printed = "".join(self.process.stdout.readline() for _ in range(lines))
        self.port = int(re.match(r"listening on 127\.0\.0\.1:(\d+)\n", self.printed)[1])
        self.token = self.printed.split()[-1]
        return self

    def connect(self):
        client = Client(self.port)
        client.call("hello", token=self.token)
        return client

    def end(self):
        """Closes its input, and returns its log."""
        log = self.process.communicate(timeout=TIMEOUT_S)[1]
        assert self.process.returncode == 0, log
        return log


@pytest.fixture
def sidecar(menace):
    started = []

    def start(*words, flag="--embedded", **options):
        started.append(Sidecar(menace, [*words, flag], **options))
        return started[-1]

    yield start
    for each in started:
        with each.process:
            each.process.kill()


def listening_ports(pid):
    sockets = {os.readlink(f"/proc/{pid}/fd/{file}") for file in os.listdir(f"/proc/{pid}/fd")}
    with open(f"/proc/{pid}/net/tcp") as table:
        rows = [line.split() for line in table][1:]
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets]


def test_each_has_its_own_port_and_token_and_nothing_else(sidecar, menace):
    first, second = sidecar("forest").ready(), sidecar("forest").ready()
    assert re.fullmatch(r"listening on \S+\ntoken [0-9a-f]{32}\n", first.printed)
    assert first.port != second.port and first.token != second.token
    assert listening_ports(first.process.pid) == [f"0100007F:{first.port:04X}"]
    Client(first.port).fails(UNAUTHORIZED, "hello", token=second.token)
    Client(first.port).fails(UNAUTHORIZED, "world")
    first.connect().call("pause")
    assert first.token not in first.end() + second.end()
    assert not list(menace.folder.rglob("*.db*"))


def test_a_viewer_and_a_recording_come_when_asked_for(sidecar, menace):
    server = sidecar("forest", "--http-port", 0, "--record", "asked.db", "--lockstep").ready(3)
    page, token = re.search(r"viewer at (\S+)#token=(\w+)\n", server.printed).groups()
    assert token == server.token and b"<html" in urllib.request.urlopen(page).read()
    server.process.stdin.write("what it reads is ignored\n" * 10000)
    server.process.stdin.flush()
    server.connect().call("step", ticks=40)
    assert "stopped at tick 40\n" in server.end()
    assert assert_whole(menace, menace.folder / "asked.db")["last_tick"] == 40


def test_an_ordinary_server_can_end_with_its_input_too(sidecar):
    server = sidecar("forest", "--port", 0, "--no-viewer", "--no-record",
                     flag="--until-stdin-closes").ready(1)
    assert Client(server.port).call("world")["name"] == "forest"
    assert "stopped at tick" in server.end()


def test_it_does_not_wait_to_finish_loading(sidecar, menace):
    assert "stopped before serving" in sidecar("villa", "--record", "never.db").end()
    assert not list(menace.folder.glob("never.db*"))


def test_it_does_not_wait_for_work_in_hand(sidecar, menace):
    def level(side):
        menace.write("slow.yaml", f"format: 1\nlevel: {{file: floor{side}.obj}}\n")
        menace.write(f"floor{side}.obj",
                     f"v 0 0 0\nv 0 0 {side}\nv {side} 0 {side}\nv {side} 0 0\nf 1 2 3 4\n")

    def threads():
        return len(os.listdir(f"/proc/{server.process.pid}/task"))

    level(5)
    server = sidecar("slow.yaml", "--record", "cut.db", "--lockstep").ready()
    client, idle = server.connect(), threads()
    client.call("step", ticks=10)
    level(900)  # many seconds to bake
    client.send("reload")
    wait_for(lambda: threads() > idle)
    assert "with work in hand" in server.end()
    assert assert_whole(menace, menace.folder / "cut.db")["last_tick"] == 10


def test_it_lets_go_of_what_the_game_left_open(sidecar):
    reading, writing = os.pipe()
    sidecar("forest", pass_fds=[writing]).ready()
    os.close(writing)
    os.set_blocking(reading, False)
    assert os.read(reading, 1) == b""
    os.close(reading)


@pytest.mark.parametrize("words", [["--bind", "127.0.0.1"], ["--token-file", "tokens"]])
def test_its_address_and_token_are_not_for_choosing(menace, words):
    assert "do not apply" in menace("serve", "forest", "--embedded", *words, status=2).stderr
