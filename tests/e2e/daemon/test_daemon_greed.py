"""What keeps a greedy client from starving the tick, while the clock runs."""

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
    return "--token-file", menace.write("tokens", "a admin\ng game\n")


def join(daemon, token, topics=None):
    client = daemon.connect()
    client.id = client.call("hello", token=token)["client"]
    if topics:
        client.subscribe(topics)
    return client


def events_of(client, type):
    return [event for event in client.mirror.events if event["type"] == type]


def test_past_a_first_burst_the_world_grows_only_a_little_in_each_tick(serve, yard):
    daemon = serve(yard, "--max-load", 1e6, fast=True)
    watcher, greedy = daemon.connect(), daemon.connect()
    mirror = watcher.subscribe(["events"])
    assert not spawn_many(greedy, 700, kind="light", at=[5, 2])

    def ticks():
        return [event["tick"] for event in mirror.events if event["type"] == "spawn"]

    watcher.until(lambda: len(ticks()) == 700)
    late = ticks()[400:]
    assert max(map(late.count, late)) <= 8 + 710 // 32 + 2


def test_a_busy_tick_takes_no_more_agents_from_a_client_that_has_some(serve, yard):
    daemon = serve(yard, "--max-load", 0)
    greedy = daemon.connect()
    wait_for(lambda: greedy.call("stats")["tick"] > 7)
    errors = spawn_many(greedy, 20, kind="crate", at=[5, 2])
    assert len(errors) == 4 and errors[0][0] == REFUSED and "--max-load" in errors[0][1]
    daemon.connect().call("spawn", kind="player", at=[2, 2])
    greedy.call("pause")
    assert not spawn_many(greedy, 20, kind="crate", at=[5, 2])


def test_ticks_that_no_longer_fit_shed_a_games_newest_agents_but_no_admins(serve, yard, menace,
                                                                           tokens):
    daemon = serve(yard, "--rate", 1000, "--paused", *tokens, "--record", "run.db")
    admin, game = join(daemon, "a"), join(daemon, "g")
    owners = admin.id, game.id
    oldest = game.call("spawn", kind="player", at=[2, 2], set=dict(damage_scale=0))["id"]
    assert not spawn_many(admin, 100, kind="light", at=[5, 2])
    assert not spawn_many(game, 1500, kind="deer", at=[5, 2], keep=True)
    admin.call("resume")
    assert "newest 743 agents are despawned" in game.note("notice")["text"]
    admin.call("pause")
    admin.call("step")
    agents = admin.call("agents")["agents"]
    counts = [sum(agent.get("owner") == owner for agent in agents) for owner in owners]
    assert counts[0] == 100 and 16 <= counts[1] <= 1501 - 743
    assert oldest in [agent["id"] for agent in agents]
    daemon.stop()
    assert menace.json("replay", "run.db", "--verify")["same"]


def test_among_several_games_two_very_slow_ticks_shed_more_and_from_more(serve, yard, tokens):
    daemon = serve(yard, "--rate", 1000, "--paused", *tokens, "--max-backlog", 1 << 20)
    admin = join(daemon, "a")
    large, middling, small = (join(daemon, "g", ["director"]) for _ in range(3))
    for game, count in ((large, 4016), (middling, 816), (small, 16)):
        assert not spawn_many(game, count, kind="deer", at=[5, 2])
    admin.call("step", ticks=2)
    admin.call("resume")
    assert "newest 3000 agents are despawned" in large.note("notice")["text"]
    assert "newest 600 agents are despawned" in middling.note("notice")["text"]
    admin.call("pause")
    assert sum(agent.get("owner") == small.id for agent in admin.call("agents")["agents"]) == 16


def test_a_games_noises_are_charged_for_all_who_hear_them(serve, yard, tokens):
    backlog_kib, rate = 1024, 30
    daemon = serve(yard, *tokens, "--max-backlog", backlog_kib, "--max-load", 1e6, fast=True)
    admin, game = join(daemon, "a"), join(daemon, "g")
    assert not spawn_many(admin, 100, kind="deer", at=[5, 2])
    admin.subscribe(["events"])
    admin.until(lambda: len(admin.frames) > 2)
    for _ in range(400):
        game.notify("noise", at=[5, 2], radius=50)

    def later_noises():
        return [event for event in events_of(admin, "noise") if "agent" not in event][64:]

    admin.until(lambda: len(later_noises()) >= 20)
    noises = later_noises()
    assert all(len(noise["heard"]) >= 100 for noise in noises)
    # A backlog lasts a minute. The last tick's are not yet paid for.
    ticks = noises[-1]["tick"] - noises[0]["tick"] + 2
    assert sum(len(msgpack.packb(noise)) for noise in noises) <= (
        1.2 * ticks * backlog_kib * 1024 / 60 / rate)


def test_a_level_that_is_filled_while_paused_leaves_no_debt(serve, yard, tokens):
    daemon = serve(yard, *tokens, "--max-backlog", 256, "--paused", fast=True)
    admin, game = join(daemon, "a", ["director"]), join(daemon, "g")
    admin.call("step")
    assert not spawn_many(game, 1000, kind="light", at=[5, 2])
    admin.call("resume")
    wait_for(lambda: admin.call("stats")["tick"] > 2)
    asked = admin.call("stats")["tick"]
    assert game.call("stats")["tick"] < max(asked + 30, 140)


def test_events_that_would_soon_fill_another_games_backlog_cost_a_game_its_agents(serve, yard,
                                                                                  tokens):
    daemon = serve(yard, *tokens, "--max-backlog", 256, "--max-load", 1e6, "--paused", fast=True)
    admin, game, other = join(daemon, "a"), join(daemon, "g"), join(daemon, "g", ["events"])
    assert not spawn_many(game, 100, kind="deer", at=[5, 2])
    admin.call("resume")

    def din(ticks):
        for _ in range(ticks):
            for _ in range(3):
                admin.call("noise", at=[5, 2], radius=50)
            other.receive()
        game.call("stats")
        return game.notes

    assert not [note for note in din(20) if note[0] == "notice"]
    game.subscribe(["director"])
    wait_for(lambda: [note for note in din(1) if note[0] == "notice"])
    text = game.note("notice")["text"]
    assert "newest 42 agents are despawned" in text and "--max-backlog" in text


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
