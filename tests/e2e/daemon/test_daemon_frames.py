"""Subscriptions: what frames carry, and what becomes of a client that cannot keep up."""

import json
import math

import msgpack
import pytest

from harness import ROOT
from rpc_client import NOT_FOUND, Mirror, read_poses
from serve_fixtures import wait_for


def assert_mirror_matches(mirror, client):
    assert len(mirror.agents) == client.call("stats")["agents"]
    for id, agent in mirror.agents.items():
        truth = client.call("inspect", id=id)
        assert [cm / 100 for cm in agent["at_cm"]] == pytest.approx(truth["at"], abs=0.0051)
        assert abs((agent["facing"] - truth["facing"] + 180) % 360 - 180) <= 0.51
        assert all(agent["status"][key] == truth[key] for key in ("kind", "alive"))
        assert (agent["decision"].get("doing") or None) == (truth["doing"] or None)
        assert [(p[0], p[1], p[3]) for p in agent["percepts"]] == [
            (p["id"], p["sense"], p["visible"]) for p in truth["percepts"]]


def make_noises(client, ticks, each=200):
    for _ in range(ticks):
        client.write(msgpack.packb([2, "noise", [{"at": [2, 2], "radius": 1}]]) * each)
        client.call("step")


def test_the_vectors_follow_the_guide():
    for case in json.loads((ROOT / "proto/vectors/frames.json").read_text())["cases"]:
        mirror = Mirror()
        for step in case["steps"]:
            mirror.apply(msgpack.unpackb(bytes.fromhex(step["message"]))[2][0])
            agents = [mirror.agents[id] for id in sorted(mirror.agents)]
            assert dict(tick=mirror.tick, agents=agents, director=mirror.director) == step["mirror"]


def test_a_full_frame_then_small_deltas_and_every_event_in_order(serve, menace):
    client = serve("forest", "--lockstep", "--seed", 3).connect()
    mirror = client.subscribe()
    for tick in range(1, 201):
        client.call("step")
        assert mirror.tick == tick
    assert [frame["full"] for frame in client.frames] == [True] + [False] * 200
    assert_mirror_matches(mirror, client)

    def outline(events):
        return [(event["tick"], event["type"], event.get("agent")) for event in events]
    assert outline(mirror.events) == [
        event for event in outline(menace.events("forest", 200, seed=3)) if event[0] > 0]
    poses = [frame.get("poses", b"") for frame in client.frames[1:]]
    moved = [len(list(read_poses(packed))) for packed in poses]
    assert sum(moved) > 200
    assert all(len(packed) <= 8 * count for packed, count in zip(poses, moved))


def test_a_frame_has_only_the_topics_and_the_ticks_asked_for(serve):
    daemon = serve("forest", "--lockstep")
    always = {"tick", "full", "gone"}
    for topic, keys in dict(poses={"status", "poses"}, decisions={"status", "decisions"},
                            percepts={"status", "percepts"}, paths={"status", "paths"},
                            events={"events"}).items():
        client = daemon.connect()
        start = client.subscribe([topic], every=100).tick
        client.call("step", ticks=250)
        assert [frame["tick"] - start for frame in client.frames] == [0, 100, 200, 250]
        assert set().union(*client.frames) == always | keys
        client.call("unsubscribe")
        client.call("step")
        assert len(client.frames) == 4


def test_near_follows_an_agent_as_others_come_and_go(serve, yard):
    client = serve(yard, "--lockstep").connect()
    client.fails(NOT_FOUND, "subscribe", topics=["poses"], near=dict(name="me", radius=5))
    me = client.call("spawn", kind="player", at=[20, 2], name="me")["id"]
    mirror = client.subscribe(near=dict(id=me, radius=5))
    post = client.call("inspect", name="post")["id"]
    for x, seen in ((20, {me}), (4, {me, post}), (12, {me}), (3, {me, post})):
        client.call("move", id=me, to=[x, 2])
        client.call("noise", at=[22, 2], radius=1)
        mirror.events.clear()
        client.call("step")
        assert set(mirror.agents) == seen
        assert any(event["type"] == "noise" for event in mirror.events) == (x == 20)
    assert mirror.agents[post]["at_cm"] == [150, 150, 0]
    client.subscribe(near=dict(at=[1, 1], radius=1))
    assert set(mirror.agents) == {post}


def test_near_shows_exactly_those_inside(serve):
    daemon = serve("forest", "--lockstep")
    whole, part = daemon.connect(), daemon.connect()
    everyone = whole.subscribe().agents
    centre = next(id for id, agent in everyone.items() if agent["status"]["kind"] == "wolf")
    part.subscribe(near=dict(id=centre, radius=15))
    for _ in range(10):
        tick = whole.call("step", ticks=30)["tick"]
        part.until(lambda: part.mirror.tick == tick)
        everyone = whole.mirror.agents
        assert part.mirror.agents == {
            id: agent for id, agent in everyone.items()
            if math.dist(agent["at_cm"], everyone[centre]["at_cm"]) <= 1500}


def test_a_slow_reader_gets_fewer_frames_but_loses_nothing(serve):
    daemon = serve("forest", "--lockstep", fast=True)
    slow, quick = daemon.connect(receive_buffer=4096), daemon.connect()
    slow.subscribe()
    quick.subscribe()
    while quick.call("stats")["frames_skipped"] < 500:
        quick.call("step", ticks=100)
    slow.until(lambda: slow.mirror.tick == quick.mirror.tick)
    assert len(slow.frames) < slow.mirror.tick - 200
    assert not slow.frames[-1]["full"]
    assert slow.mirror.events == quick.mirror.events
    assert slow.mirror.agents == quick.mirror.agents
    assert_mirror_matches(slow.mirror, slow)


@pytest.mark.parametrize("limit, words", [(["--max-backlog", 64], "over 64 KiB of events"),
                                          (["--max-stall", 1], "read nothing for 1 s")])
def test_a_stuck_reader_is_dropped_at_its_limit(serve, yard, limit, words):
    daemon = serve(yard, "--lockstep", *limit, fast=True)
    stuck, other = daemon.connect(receive_buffer=4096), daemon.connect()
    stuck.subscribe()
    make_noises(other, 200)
    wait_for(lambda: other.call("stats")["clients_dropped"] == 1)
    assert words in daemon.log()
    stuck.wait_closed()


def test_a_clients_own_step_waits_for_it_to_read(serve):
    daemon = serve("forest", "--lockstep", "--max-backlog", 16, fast=True)
    client, other = daemon.connect(receive_buffer=4096), daemon.connect()
    client.subscribe()
    step = client.send("step", ticks=6000)
    wait_for(lambda: other.call("stats")["frames_skipped"] > 0)
    wait_for(lambda: other.call("stats")["tick"] == other.call("stats")["tick"])
    assert other.call("stats")["tick"] < 6000
    assert client.reply(step)["tick"] == client.mirror.tick == 6000


def test_a_topic_that_nobody_wanted_for_a_while_is_right_when_it_is_wanted_again(serve):
    steady, fickle = (serve("outpost", "--lockstep").connect() for _ in range(2))
    whole = steady.subscribe()
    for topics in (["poses"], ["events"], ["decisions"], ["percepts", "paths"], ["director"]):
        fickle.subscribe(topics)
        for client in (steady, fickle):
            client.call("step", ticks=60)
        mirror = fickle.subscribe()
        assert (mirror.agents, mirror.director) == (whole.agents, whole.director)
