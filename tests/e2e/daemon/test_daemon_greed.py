"""Quotas, and what an overloaded server does in place of taking anything away."""

import socket
import struct

import msgpack
import pytest

from rpc_client import REFUSED
from serve_fixtures import wait_for


def spawn_many(client, count, **args):
    """Sends them all at once, and returns the errors."""
    numbers = [client.send("spawn", **args) for _ in range(count)]
    client.until(lambda: numbers[-1] in client.replies)
    return [error for number in numbers if (error := client.replies.pop(number)[0])]


@pytest.fixture
def tokens(menace):
    lines = "a admin\ng game agents=30 events=16\nh Game Calls=40\nbig game\n"
    return "--token-file", menace.write("tokens", lines)


def join(daemon, token, topics=None):
    client = daemon.connect()
    client.id = client.call("hello", token=token)["client"]
    if topics:
        client.subscribe(topics)
    return client


def events_of(client, type):
    return [event for event in client.mirror.events if event["type"] == type]


def test_a_tokens_clients_share_its_agents_and_kept_ones_go_on_counting(serve, yard, tokens):
    daemon = serve(yard, "--lockstep", *tokens, "--max-agents", 50)
    admin, first, second, other = (join(daemon, token) for token in ("a", "g", "g", "h"))
    assert not spawn_many(first, 20, kind="light", at=[5, 2], keep=True)
    errors = spawn_many(second, 12, kind="light", at=[5, 2])
    assert len(errors) == 2 and errors[0][0] == REFUSED and "at most 30 agents" in errors[0][1]
    assert len(spawn_many(other, 51, kind="light", at=[5, 2])) == 1
    first.close()
    second.close()
    wait_for(lambda: admin.call("stats")["clients"] == 2)
    admin.call("step")
    assert len(spawn_many(join(daemon, "g"), 12, kind="light", at=[5, 2])) == 2


def test_a_tokens_clients_share_its_calls_and_hold_up_nobody_else(serve, yard, tokens):
    daemon = serve(yard, *tokens)
    admin, clients = join(daemon, "a"), [join(daemon, "h") for _ in range(2)]
    began = admin.call("stats")["uptime"]
    numbers = [[client.send("stats") for _ in range(25)][-1] for client in clients]
    meanwhile = admin.call("stats")["uptime"]
    ended = max(client.reply(n)["uptime"] for client, n in zip(clients, numbers, strict=True))
    assert meanwhile < ended and ended - began >= 49 / 40 - 0.25


@pytest.mark.parametrize("line, words", [
    ("secret game agents", "agents=N"), ("secret game agents = 5", "agents=N"),
    ("secret calls=0", "above zero"), ("secret game events=1,5", "whole number"),
    ("secret half game", "with no spaces"),
    ("secret agents=1\nsecret agents=2", "another role or")])
def test_a_mistake_in_a_quota_is_named_without_the_token(menace, yard, line, words):
    said = menace("serve", yard, "--token-file", menace.write("tokens", line), status=2).stderr
    assert words in said and "tokens:" in said and "secret" not in said and "half" not in said


def test_a_busy_tick_takes_no_more_agents_from_a_client_that_has_some(serve, yard):
    daemon = serve(yard, "--max-load", 0)
    greedy = daemon.connect()
    wait_for(lambda: greedy.call("stats")["tick"] > 7)
    errors = spawn_many(greedy, 20, kind="crate", at=[5, 2])
    assert len(errors) == 4 and errors[0][0] == REFUSED and "--max-load" in errors[0][1]
    daemon.connect().call("spawn", kind="player", at=[2, 2])
    greedy.call("pause")
    assert not spawn_many(greedy, 20, kind="crate", at=[5, 2])


def test_an_overloaded_server_slows_and_says_so_and_removes_nobody(serve, yard, tokens):
    daemon = serve(yard, "--rate", 1000, "--paused", *tokens)
    admin, game, other = join(daemon, "a"), join(daemon, "big", ["director"]), join(daemon, "big")
    assert not spawn_many(game, 1500, kind="deer", at=[5, 2], keep=True)
    admin.call("resume")
    while (clock := game.note("clock"))["cause"] != "load":
        pass
    stats = admin.call("stats")
    assert 0 < clock["pace"] < 0.9 and stats["pace"] < 0.9 and "has slowed" in daemon.log()
    other.call("spawn", kind="deer", at=[5, 2])
    admin.call("pause")
    admin.call("step")
    assert len(admin.call("agents", kind="deer")["agents"]) == 1501


def test_a_games_noises_are_charged_for_all_who_hear_them(serve, yard, tokens):
    daemon = serve(yard, *tokens, fast=True)
    admin, game = join(daemon, "a"), join(daemon, "g")
    assert not spawn_many(admin, 100, kind="deer", at=[5, 2])
    admin.subscribe(["events"])
    admin.until(lambda: len(admin.frames) > 2)
    began = admin.call("stats")["uptime"]
    for _ in range(60):
        game.notify("noise", at=[5, 2], radius=50)

    def noises():
        return [event for event in events_of(admin, "noise") if "agent" not in event]

    admin.until(lambda: len(noises()) == 60)
    assert all(len(noise["heard"]) >= 100 for noise in noises())
    sent = sum(len(msgpack.packb(noise)) for noise in noises()[:-1])
    assert sent <= 16 * 1024 * (admin.call("stats")["uptime"] - began + 0.3)


def test_a_level_that_is_filled_while_paused_leaves_no_debt(serve, yard, menace):
    menace.write("tokens", "a admin\ng game events=1\n")
    daemon = serve(yard, "--token-file", "tokens", "--paused", fast=True)
    admin, game = join(daemon, "a"), join(daemon, "g")
    assert not spawn_many(game, 1000, kind="light", at=[5, 2])
    admin.call("resume")
    wait_for(lambda: admin.call("stats")["tick"] > 2)
    asked = admin.call("stats")["uptime"]
    assert game.call("stats")["uptime"] < asked + 30


def test_late_ticks_put_off_frames_in_turn_and_lose_no_event(serve, yard):
    daemon = serve(yard, "--rate", 1000, "--paused")
    admin = daemon.connect()
    assert not spawn_many(admin, 2000, kind="deer", at=[5, 2])
    admin.call("step")
    watchers = [daemon.connect() for _ in range(100)]
    for index, watcher in enumerate(watchers):
        watcher.subscribe(["poses", "events"], near=dict(at=[5, 2], radius=50 + index))
    before = admin.call("stats")
    admin.call("noise", at=[5, 2], radius=1)
    admin.call("resume")
    wait_for(lambda: admin.call("stats")["tick"] > 12)
    last = admin.call("pause")["tick"]
    assert admin.call("stats")["frames_skipped"] > before["frames_skipped"]
    for watcher in watchers[::33]:
        watcher.until(lambda: watcher.mirror.tick == last)  # noqa: B023
        assert watcher.mirror.events == watchers[0].mirror.events
        assert watcher.mirror.agents == watchers[0].mirror.agents
        assert any(before["tick"] < frame["tick"] < last for frame in watcher.frames)
    assert watchers[0].mirror.events


def test_the_calls_of_a_client_that_has_gone_are_not_served_for_ever(serve, yard):
    daemon = serve(yard, "--max-calls", 100)
    greedy, other = daemon.connect(), daemon.connect()
    greedy.write(msgpack.packb([0, 0, "stats", []]) * 5000)
    greedy.read()
    greedy.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    greedy.close()
    wait_for(lambda: "the rest of its calls are let go" in daemon.log())
    assert other.call("stats")["clients"] == 1
