"""What keeps a greedy client from starving the tick, while the clock runs."""

import socket
import struct

import msgpack

from rpc_client import REFUSED
from serve_fixtures import wait_for


def spawn_many(client, count, **args):
    """Sends them all at once, and returns the errors."""
    numbers = [client.send("spawn", **args) for _ in range(count)]
    client.until(lambda: numbers[-1] in client.replies)
    return [error for number in numbers if (error := client.replies.pop(number)[0])]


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


def test_ticks_that_no_longer_fit_shed_a_games_newest_agents_but_no_admins(serve, yard, menace):
    tokens = menace.write("tokens", "a admin\ng game\n")
    daemon = serve(yard, "--rate", 1000, "--paused", "--token-file", tokens, "--record", "run.db")
    admin, game = daemon.connect(), daemon.connect()
    owners = [client.call("hello", token=token)["client"]
              for client, token in ((admin, "a"), (game, "g"))]
    oldest = game.call("spawn", kind="player", at=[2, 2], set=dict(damage_scale=0))["id"]
    assert not spawn_many(admin, 100, kind="light", at=[5, 2])
    assert not spawn_many(game, 1500, kind="deer", at=[5, 2], keep=True)
    admin.call("resume")
    assert "newest 256 agents are despawned" in game.note("notice")["text"]
    admin.call("pause")
    admin.call("step")
    agents = admin.call("agents")["agents"]
    counts = [sum(agent.get("owner") == owner for agent in agents) for owner in owners]
    assert counts[0] == 100 and 16 <= counts[1] <= 1501 - 256
    assert oldest in [agent["id"] for agent in agents]
    daemon.stop()
    assert menace.json("replay", "run.db", "--verify")["same"]


def test_the_calls_of_a_client_that_has_gone_are_not_served_for_ever(serve, yard):
    daemon = serve(yard, "--max-calls", 100)
    greedy, other = daemon.connect(), daemon.connect()
    greedy.write(msgpack.packb([0, 0, "stats", []]) * 5000)
    greedy.read()
    greedy.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    greedy.close()
    wait_for(lambda: "the rest of its calls are let go" in daemon.log())
    assert other.call("stats")["clients"] == 1
