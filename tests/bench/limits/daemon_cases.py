"""The limits on connections, messages, each client and the server, at their defaults."""

import contextlib
import resource
import socket
import sqlite3
import struct
import time

import msgpack

from rig import MIB, Case, zeroes_packed
from rpc_client import ALL_TOPICS, RpcError
from serve_fixtures import wait_for

CASES = []
LIGHT = dict(kind="noisemaker", at=[2.5, 1.5])
NOISE = msgpack.packb([2, "noise", [dict(at=[2.5, 1.5], radius=1)]])


def case(name, expected):
    return lambda run: CASES.append(Case(name, expected, run))


def refusal(rig, client, method, **args):
    with rig.timed():
        try:
            return f"it was answered: {client.call(method, **args)}"
        except RpcError as error:
            return error.message


def logged(rig, words):
    return wait_for(lambda: next((line for line in rig.log().splitlines() if words in line), None))


def dropped(rig, data):
    client = rig.serve("--lockstep")
    with rig.timed(), contextlib.suppress(ConnectionError):
        client.write(data)
        client.wait_closed()
    return logged(rig, "dropped")


def refused_call(name, expected, method, **args):
    case(name, expected)(lambda rig: refusal(rig, rig.serve("--lockstep"), method, **args))


def allow_sockets():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


@case("connections", "already 1000 connections")
def _(rig):
    allow_sockets()
    clients = [rig.serve("--lockstep")] + [rig.connect() for _ in range(999)]
    clients[-1].call("stats")
    with rig.timed():
        rig.connect().wait_closed()
    return logged(rig, "turned")


@case("HTTP connections", "waited, and was answered")
def _(rig):
    allow_sockets()
    rig.serve("--lockstep")
    held = []
    with rig.timed(0.5), contextlib.suppress(TimeoutError):
        while len(held) < 300:
            held.append(socket.create_connection(("127.0.0.1", rig.http_port), 0.5))
            held[-1].sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            held[-1].recv(4096)
    assert 200 < len(held) < 300, len(held)
    for earlier in held[:-1]:
        earlier.close()
    held[-1].settimeout(10)
    assert b"200 OK" in held[-1].recv(4096)
    return f"number {len(held)} waited, and was answered once the others had gone"


@case("time to say hello", "did not say hello within 10 s")
def _(rig):
    client = rig.serve("--lockstep", "--token-file", rig.write("tokens", "secret"))
    with rig.timed(10):
        client.wait_closed()
    return logged(rig, "dropped")


@case("time for last replies", "closed")
def _(rig):
    other, client = rig.serve("--lockstep"), rig.connect(receive_buffer=4096)
    client.write(msgpack.packb([0, 0, "describe", []]) * 40)
    client.socket.shutdown(socket.SHUT_WR)
    wait_for(lambda: other.call("stats")["calls"] > 40)
    with rig.timed(2):
        wait_for(lambda: other.call("stats")["clients"] == 1)
    return "closed, with its replies unread"


@case("time for the calls of one that has gone", "are let go")
def _(rig):
    client = rig.serve("--max-calls", 100)
    client.write(msgpack.packb([0, 0, "stats", []]) * 5000)
    client.read()
    client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    with rig.timed(5):
        client.close()
        return logged(rig, "dropped")


@case("HTTP headers", "closed")
def _(rig):
    rig.serve("--lockstep")
    link, answer = socket.create_connection(("127.0.0.1", rig.http_port), 10), b""
    with rig.timed(), contextlib.suppress(ConnectionError):
        link.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nCookie: " + b"a" * 16385)
        while more := link.recv(4096):
            answer += more
    assert b"200 OK" not in answer
    return f"closed, after {answer[:24]}" if answer else "closed"


@case("keys", "the oldest is forgotten")
def _(rig):
    rig.serve("--lockstep").close()

    def hello(**args):
        with contextlib.closing(rig.connect()) as client:
            return client.call("hello", **args)

    keys = [hello()["key"] for _ in range(4097)]
    with rig.timed():
        assert hello(key=keys[1])["rejoined"] and not hello(key=keys[0])["rejoined"]
    return "the oldest is forgotten, and the next is not"


for name, expected, data in [
    ("a message's size", "limit of 1 MiB", msgpack.packb([0, 1, "stats", [{"a": "a" * MIB}]])),
    ("a message's size, as claimed", "limit of 1 MiB",
     b"\x94\x00\x01\xa5stats\xdd\xff\xff\xff\xff"),
    ("a message's size, for load", "limit of 64 MiB",
     b"\x94\x00\x01\xa4load\x91\x81\xa5state\xc6" + struct.pack(">I", 64 * MIB)),
    ("a message's depth", "more than 64 deep", b"\x94\x00\x01\xa5stats" + b"\x91" * 64 + b"\x00"),
]:
    case(name, expected)(lambda rig, data=data: dropped(rig, data))

refused_call("a message's values", "at most 262144 values", "stats", a=[0] * (1 << 18))
refused_call("a text", "1024 bytes", "spawn", kind="a" * 1025, at=[2, 1])
refused_call("a map's keys", "1024", "spawn", **LIGHT, set={f"k{i}": 0 for i in range(1025)})
refused_call("a key's length", "256 bytes", "spawn", **LIGHT, set={"k" * 257: 0})
refused_call("ticks in a step", "1000000", "step", ticks=1000001)
refused_call("a save, unpacked", "more than 512 MiB", "load",
             state=b"MENACE-SAVE1" + zeroes_packed(512 * MIB + 1))


@case("calls a second", "the rest waited")
def _(rig):
    client = rig.serve("--lockstep")
    began_s = client.call("stats")["uptime"]
    with rig.timed(0.75):
        client.write(msgpack.packb([2, "unknown", []]) * 100000)
        seconds = client.call("stats")["uptime"] - began_s
    assert seconds >= 0.74, seconds
    return f"the rest waited: 100,000 took {seconds:.2f} s"


@case("slow queries", "later calls waited")
def _(rig):
    client = rig.serve("--lockstep", world="forest")
    client.call("step", ticks=60)
    with rig.timed():
        for _ in range(9):
            client.send("why", id=1)
        client.call("stats")
    assert len(client.replies) >= 2
    return f"later calls waited, until {len(client.replies)} of 9 had been answered"


@case("replies not yet read", "later calls waited")
def _(rig):
    other, client = rig.serve("--lockstep"), rig.connect(receive_buffer=4096)
    size = len(msgpack.packb(other.call("describe")))
    with rig.timed(1):
        client.write(msgpack.packb([0, 0, "describe", []]) * 10000)
        time.sleep(1)
    answered = other.call("stats")["calls"]
    assert answered * size < 6 * MIB, answered
    return f"later calls waited, after {answered} of 10,000"


def spawn(client, count):
    for done in range(0, count, 10000):
        client.write(msgpack.packb([2, "spawn", [LIGHT]]) * min(10000, count - done))
        client.call("unsubscribe")


@case("a client's agents", "at most 20000 agents")
def _(rig):
    client = rig.serve("--lockstep")
    spawn(client, 20000)
    return refusal(rig, client, "spawn", **LIGHT)


@case("a client's agents, under load", "see --max-load")
def _(rig):
    client = rig.serve("--max-load", 1e-9)
    wait_for(lambda: client.call("stats")["tick"] > 7)
    spawn(client, 16)
    return refusal(rig, client, "spawn", **LIGHT)


def stop_reading(rig, *options):
    """Returns a client that can step, and one that has subscribed and will read no more."""
    stepper = rig.serve("--lockstep", "--max-calls", 10**9, *options)
    stuck = rig.connect(receive_buffer=4096)
    stuck.subscribe(ALL_TOPICS)
    return stepper, stuck


def make_noise_until(rig, client, figure):
    while True:
        with rig.timed():
            client.write(NOISE * 2000)
            client.call("step")
            if client.call("stats")[figure]:
                return


@case("frames not yet read", "left out")
def _(rig):
    stepper, stuck = stop_reading(rig)
    make_noise_until(rig, stepper, "frames_skipped")
    return f"frames are left out from tick {stepper.call('stats')['tick']}"


@case("events that a client is owed", "over 16384 KiB of events")
def _(rig):
    stepper, stuck = stop_reading(rig)
    make_noise_until(rig, stepper, "clients_dropped")
    return logged(rig, "dropped")


@case("time without reading (set to 2 s)", "read nothing for 2 s")
def _(rig):
    stepper, stuck = stop_reading(rig, "--max-stall", 2)
    make_noise_until(rig, stepper, "frames_skipped")
    with rig.timed(2):
        return logged(rig, "dropped")


@case("the world's agents", "may hold 250000 agents")
def _(rig):
    client = rig.serve("--lockstep", "--max-agents", 10**6, "--max-calls", 10**9)
    spawn(client, 250000)
    return refusal(rig, client, "spawn", **LIGHT)


@case("calls waiting for a tick", "too many calls are waiting")
def _(rig):
    client = rig.serve("--lockstep", "--max-calls", 10**9)
    client.write(NOISE * (1 << 18))
    client.call("unsubscribe")
    return refusal(rig, client, "spawn", **LIGHT)


@case("bytes waiting for a tick", "too many calls are waiting")
def _(rig):
    client = rig.serve("--lockstep")
    player, tags = client.call("spawn", kind="player", at=[2.5, 1.5])["id"], ["torch"] * 60000
    client.call("step")
    for _ in range(100):
        if "answered" not in (said := refusal(rig, client, "tag", id=player, add=tags)):
            break
    return said


@case("log lines", "were written")
def _(rig):
    client = rig.serve("--lockstep", "--log-level", "debug")
    with rig.timed():
        client.write(msgpack.packb([2, "despawn", [{"id": 0}]]) * 1000)
        client.call("stats")
    lines = rig.log().count("no agent with the id")
    assert lines <= 51 + rig.wall_s, lines
    return f"{lines} of 1,000 were written"


@case("a recording's size (set to 0.2 MB)", "limit")
def _(rig):
    client = rig.serve("--lockstep", "--record", "run.db", "--record-limit", 0.2, world="forest")
    while "recording" in client.call("stats"):
        with rig.timed():
            client.call("step", ticks=30)
    return logged(rig, "recording")


@case("a recording that waits for the disk", "the disk did not keep up")
def _(rig):
    client = rig.serve("--lockstep", "--max-calls", 10**9, "--record", "run.db")
    # Another program's lock stalls the writer as a disk would.
    with contextlib.closing(sqlite3.connect(rig.folder / "run.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        while "recording" in client.call("stats"):
            with rig.timed():
                client.write(NOISE * 2000)
                client.call("step")
        return logged(rig, "recording")
