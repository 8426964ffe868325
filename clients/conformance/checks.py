"""What every client must do. Each function named check_* runs with a server of its own."""

import json
import math
import time
from typing import Any

import msgpack

from rig import HERE, Map, Rig

EVERYTHING = ["poses", "percepts", "decisions", "events", "director", "paths"]
VECTORS = HERE.parents[1] / "proto/vectors/frames.json"
STATUS = {"kind": "crate", "alive": True, "health": 1}


def same(actual: Any, expected: Any, within: float = 1e-4) -> None:
    """Numbers may differ by `within`, or by what a 32-bit float loses."""
    def close(a: Any, b: Any) -> bool:
        if isinstance(a, list) and isinstance(b, list):
            return len(a) == len(b) and all(map(close, a, b))
        if isinstance(a, dict) and isinstance(b, dict):
            return a.keys() == b.keys() and all(close(a[key], b[key]) for key in a)
        if type(a) in (int, float) and type(b) in (int, float):
            return math.isclose(a, b, rel_tol=2e-7, abs_tol=within)
        return bool(a == b)
    assert close(actual, expected), f"{actual!r:.600} is not {expected!r:.600}"


def same_angle(actual: float, expected: float, within: float = 1e-3) -> None:
    assert abs((actual - expected + 180) % 360 - 180) <= within, f"{actual}° is not {expected}°"


def assert_mirror_matches_inspect(rig: Rig) -> None:
    stats = rig.server.call("stats")
    rig.driver.until(lambda: rig.driver.do("mirror")["tick"] == stats["tick"], "last frame")
    rig.driver.call("stats")
    agents = rig.driver.agents()
    assert len(agents) == stats["agents"]
    for id, agent in agents.items():
        truth = rig.server.call("inspect", id=id)
        same(agent["at"], truth["at"], 0.0051)
        same_angle(agent["facing"], truth["facing"], 0.51)
        for key in ("kind", "name", "alive"):
            same(agent[key] or None, truth.get(key) or None)
        assert (agent["doing"] or "idle") == truth["doing"]  # with no brain there is no decision
        same(agent["health"], truth["health"], 0.51)
        same(sorted(agent["percepts"]), sorted(
            [seen[key] for key in ("id", "sense", "level", "visible", "at")]
            for seen in truth["percepts"]), 0.0101)


def check_calls_and_errors(rig: Rig) -> None:
    client = rig.open()
    name = "Zoë 狼 " + "x" * 40
    spawned = client.call("spawn", kind="player", at=[4.25, 1.5], name=name)  # while connecting
    assert client.take("connected") == [[False]]
    assert client.call("step", ticks=2) == rig.server.call("step", ticks=0)
    seen = client.call("inspect", id=spawned["id"])
    assert (seen["name"], seen["at"]) == (name, [4.25, 1.5, 0])
    same(client.call("describe"), rig.server.call("describe"))
    assert client.attempt("no_such_method")[0] == 1
    assert client.attempt("spawn", kind="player", at="here")[0] == 2
    code, message = client.attempt("inspect", name="nobody")
    assert code == 3 and "nobody" in message


def check_notifications(rig: Rig) -> None:
    client = rig.connect()
    client.do("notify", method="spawn", args={"kind": "player", "at": [3, 2], "name": "quiet"})
    client.do("notify", method="despawn", args={"name": "nobody"})
    name, notice = client.expect("notification")
    assert (name, notice["method"], notice["code"]) == ("notice", "despawn", 3)
    client.call("step")
    assert rig.server.call("inspect", name="quiet")["kind"] == "player"


def check_values_survive_both_ways(rig: Rig) -> None:
    client = rig.connect()
    edges = [sign * 2**bits + step for bits in (0, 5, 7, 8, 15, 16, 31, 32, 52)
             for sign in (1, -1) for step in (-1, 0)]
    values: Map = {
        "whole": edges, "real": [0.5, -1.25, 1e-3, 1e20], "nothing": None, "flags": [True, False],
        "texts": ["", "é", "a" * 31, "b" * 32, "c" * 256, "d" * 70_000],
        "long": list(range(300)), "wide": {f"k{i}": i for i in range(20)}, "deep": [[[{}, []]]]}
    rig.relay.inject(rig.relay.wrap(msgpack.packb([2, "from_the_future", [values]])))
    name, echoed = client.expect("notification")
    assert (name, echoed["whole"]) == ("from_the_future", edges)
    same(echoed, values)


def check_mirror_follows_the_world(rig: Rig) -> None:
    client = rig.connect()
    client.call("subscribe", topics=EVERYTHING)
    rig.server.call("subscribe", topics=["events"])
    me = client.call("spawn", kind="player", at=[4.5, 1.5])["id"]
    client.call("step", ticks=15)
    assert any(seen[0] == me and seen[3] for agent in client.agents().values()
               if agent["name"] == "post" for seen in agent["percepts"])
    for ticks in (1, 30, 200):
        assert client.call("step", ticks=ticks)["tick"] == client.do("mirror")["tick"]
        assert_mirror_matches_inspect(rig)
    client.call("despawn", id=me)
    client.call("step")
    assert_mirror_matches_inspect(rig)
    added, removed = ([id for id, in client.take(kind)] for kind in ("added", "removed"))
    assert me in removed and sorted(added) == sorted([*removed, *client.agents()])
    assert client.take("action")
    same([event for event, in client.take("event")], rig.server.events)
    states = [[event.get(key) or "" for key in ("tick", "agent", "from", "to")]
              for event in rig.server.events if event["type"] == "state"]
    assert states and client.take("state") == states


def check_mirror_after_skipped_frames(rig: Rig) -> None:
    client = rig.connect()
    for i in range(80):
        rig.server.call("spawn", kind="deer", at=[1.5 + i % 28, 9.5 + i // 28])
    client.call("subscribe", topics=EVERYTHING)
    rig.server.call("subscribe", topics=["events"])
    rig.relay.flowing.clear()
    while (stats := rig.server.call("stats"))["frames_skipped"] < 50:
        assert stats["tick"] < 50_000, "the server never skipped a frame"
        rig.server.call("step", ticks=50)
    rig.relay.flowing.set()
    assert_mirror_matches_inspect(rig)
    same([event for event, in client.take("event")], rig.server.events)


def check_near_and_every(rig: Rig) -> None:
    client = rig.connect()
    me = client.call("spawn", kind="player", at=[2.5, 1.5])["id"]
    post = client.call("inspect", name="post")["id"]
    client.call("step")
    client.call("subscribe", topics=["poses"], near={"id": me, "radius": 2}, every=5)
    client.call("step", ticks=5)
    assert client.agents().keys() == {me, post}
    client.call("move", id=me, to=[8.5, 1.5])
    client.call("step", ticks=5)
    assert client.agents().keys() == {me} and client.take("removed") == [[post]]


def check_a_body_that_the_game_moves(rig: Rig) -> None:
    client = rig.connect()
    client.call("subscribe", topics=EVERYTHING)
    client.call("take", name="grey")
    client.call("order", name="grey", action="go_to", args={"to": [18.5, 7.5]})
    client.call("step", ticks=3)
    grey, = (agent for agent in client.agents().values() if agent["name"] == "grey")
    assert grey["at"] == [28.5, 10.5, 0] and grey["path"][-1] == [18.5, 7.5, 0]
    client.do("notify", method="poses", args={"agents": [{"id": grey["id"], "at": [28, 10.25]}]})
    client.do("notify", method="finish",
              args={"id": grey["id"], "action": grey["action"], "ok": False, "reason": "a cliff"})
    client.call("step")
    assert client.agents()[grey["id"]]["at"] == [28, 10.25, 0]
    assert [event["reason"] for event, in client.take("event")
            if event["type"] == "order_done"] == ["a cliff"]


def check_packed_poses_and_level_calls(rig: Rig) -> None:
    client = rig.connect()
    me = client.call("spawn", kind="player", at=[4.5, 1.5])["id"]
    if client.do("report", id=me, at=[4.75, 1.25, 0.5], facing=200):
        client.call("step")
        seen = client.call("inspect", id=me)
        same(seen["at"], [4.75, 1.25, 0.5])
        same_angle(seen["facing"], 200)
    ends = {"from": [1.5, 1.5, 1], "to": [28.5, 10.5, 1]}
    questions: dict[str, Map] = {"path": {**ends, "kind": "deer"}, "line": ends,
                                 "floor": {"at": [0.5, 2.5, 1]}}
    for method, args in questions.items():
        same(client.call(method, **args), rig.server.call(method, **args))


def check_frame_vectors(rig: Rig) -> None:
    def metres(cm: list[int]) -> list[float]:
        return [part / 100 for part in cm]

    def as_reported(agent: Map) -> Map:
        return {"at": metres(agent["at_cm"]), "facing": agent["facing"], "status": agent["status"],
                "decision": agent["decision"] or {},
                "path": [metres(corner) for corner in agent["path_cm"]],
                "percepts": [[*row[:2], row[2] / 100, row[3], metres(row[4:7])]
                             for row in agent["percepts"]]}

    for case in json.loads(VECTORS.read_text(encoding="utf-8"))["cases"]:
        client = rig.connect()
        for step in case["steps"]:
            rig.feed(bytes.fromhex(step["message"]))
            mirror, agents, expected = client.do("mirror"), client.agents(), step["mirror"]
            same([mirror["tick"], mirror["director"] or {}, sorted(agents)],
                 [expected["tick"], expected["director"] or {},
                  [agent["id"] for agent in expected["agents"]]])
            for agent in expected["agents"]:
                for key, value in as_reported(agent).items():
                    same(agents[agent["id"]][key] or None, value or None)
            same([event for event, in client.take("event")], step["events"])


def check_unknown_things_come_through(rig: Rig) -> None:
    client = rig.connect()
    events = [{"tick": 4, "type": "eclipse", "depth": [1, {"a": 2}]},
              {"tick": 5, "type": "state", "agent": 3, "from": "a", "to": "b", "mood": "sour"}]
    rig.feed_frame(5, weather={"rain": [1]}, events=events, poses=bytes.fromhex("0d0a030e"),
                   percepts=[[3, [[9, "nose", 50, True, 1, 2, 3, "more"]], "more"]],
                   status=[[3, {**STATUS, "aura": 7}, "more"]])
    assert [event for event, in client.take("event")] == events
    assert client.take("state") == [[5, 3, "a", "b"]]
    agent = client.agents()[3]
    same([agent["status"]["aura"], agent["at"], agent["facing"], agent["percepts"]],
         [7, [0.05, -0.02, 0], 270, [[9, "nose", 0.5, True, [0.01, 0.02, 0.03]]]])


def check_actions_are_announced_once(rig: Rig) -> None:
    client = rig.connect()
    for tick, (action, full, announced) in enumerate(
            [(7, True, 1), (7, False, 0), (7, True, 0), (8, False, 1), (0, False, 1)], 1):
        decision = {"action": {"id": action, "body": "use"}} if action else {}
        rig.feed_frame(tick, full=full, status=[[3, STATUS]], decisions=[[3, decision]])
        assert (client.take("action"), client.agents()[3]["action"]) == ([[3]] * announced, action)
    assert (client.take("added"), client.take("removed")) == ([[3]], [])


def check_poll_returns_in_mid_message(rig: Rig) -> None:
    client = rig.connect()
    frame = {"tick": 70_000, "full": True, "gone": [], "status": [[300, STATUS]], "pad": "p" * 40}
    for byte in rig.relay.wrap(msgpack.packb([2, "frame", [frame]])):
        assert not client.poll()["log"]
        rig.relay.inject(bytes([byte]))
    assert client.expect("added") == [300]


def check_interpolation(rig: Rig) -> None:
    client = rig.connect()
    rig.feed_frame(10, full=True, status=[[1, STATUS]], poses=bytes.fromhex("0500005e"))  # 350°
    rig.feed_frame(12, poses=bytes.fromhex("0450270a"))  # +40 cm, -20 cm, 10°
    rig.feed_frame(15)
    rig.feed_frame(16, poses=bytes.fromhex("0414000a"))  # +10 cm
    rig.feed_frame(17, poses=bytes.fromhex("04d00f000a"))  # +10 m is a jump
    for tick, x, y, facing in [(3, 0, 0, 350), (10.5, 0.1, -0.05, 355), (11.5, 0.3, -0.15, 5),
                               (14, 0.4, -0.2, 10), (15.5, 0.45, -0.2, 10), (16.9, 0.5, -0.2, 10),
                               (17, 10.5, -0.2, 10), (99, 10.5, -0.2, 10)]:
        pose = client.do("pose", id=1, tick=tick)
        same(pose["at"], [x, y, 0])
        same_angle(pose["facing"], facing)
    ticks = [client.do("clock")["tick"]]
    while ticks[-1] < 17:
        assert len(ticks) < 500, "the clock does not reach the last frame"
        time.sleep(0.01)
        client.poll()
        ticks.append(client.do("clock")["tick"])
    assert ticks == sorted(ticks) and ticks[0] >= 13 and ticks[-1] == 17


def check_slow_motion_is_smooth(rig: Rig) -> None:
    """At a tenth of the speed, a clock that ran at the world's rate would stand in most polls."""
    client = rig.connect()
    client.call("subscribe", topics=["poses"])
    rig.feed(msgpack.packb([2, "clock", [{"tick": 0, "paused": False, "speed": 0.1}]]))
    ticks = []
    for _ in range(5):
        client.call("step")
        due = time.monotonic() + 1 / 3
        while time.monotonic() < due:
            time.sleep(0.02)
            client.poll()
            ticks.append(client.do("clock")["tick"])
    late = ticks[len(ticks) // 2:]
    assert sum(a == b for a, b in zip(late, late[1:])) <= len(late) // 4, late


def check_axes(rig: Rig) -> None:
    expected = {"unity": ([1, 3, -2], 120), "unreal": ([100, 200, 300], 30),
                "godot": ([1, 3, 2], 240), "blender": ([1, -2, 3], 330), "pixels": ([32, 64], 30)}
    answers = {engine: rig.driver.do("axes", engine=engine, at=[1, 2, 3], facing=30)
               for engine in expected}
    assert any(answers.values()), "it converts to no engine"
    for engine, (to, yaw) in expected.items():
        if answer := answers[engine]:
            same([answer["to"][:len(to)], answer["at"][:len(to)]], [to, [1, 2, 3][:len(to)]])
            same_angle(answer["yaw"], yaw)
            same_angle(answer["facing"], 30)


def check_reconnection_keeps_agents(rig: Rig) -> None:
    client = rig.connect()
    client.call("subscribe", topics=EVERYTHING)
    me = client.call("spawn", kind="player", at=[4.5, 1.5], linger=True)["id"]
    client.call("step", ticks=3)
    owner = client.agents()[me]["status"]["owner"]
    client.log.clear()
    rig.relay.flowing.clear()
    client.do("call", method="stats", args={})
    rig.relay.target = None
    rig.relay.cut()
    assert client.expect("reply")[0] == -1 and client.expect("disconnected")[0]
    assert client.attempt("stats")[0] == -1 and not client.poll()["connected"]
    rig.server.call("step", ticks=10)
    rig.relay.aim(rig.server)
    assert client.expect("connected") == [True]
    client.call("step", ticks=10)
    assert_mirror_matches_inspect(rig)
    assert client.agents()[me]["status"]["owner"] == owner
    assert [me] not in client.take("added") + client.take("removed")


def check_reconnection_loses_no_event(rig: Rig) -> None:
    client = rig.connect()
    client.call("subscribe", topics=["events"])
    rig.server.call("subscribe", topics=["events"])
    client.call("step", ticks=3)
    rig.relay.flowing.clear()
    for cut in (False, True):  # one event is lost on its way, and one is never sent
        if cut:
            rig.relay.target = None
            rig.relay.cut()
            client.expect("disconnected")
        rig.server.call("noise", at=[4.5, 1.5], radius=5)
        rig.server.call("step", ticks=5)
    rig.relay.aim(rig.server)
    assert client.expect("connected") == [True]
    client.call("step")
    rig.server.call("stats")
    same([event for event, in client.take("event")], rig.server.events)


def check_a_server_that_starts_late_and_restarts(rig: Rig) -> None:
    rig.relay.target = None
    client = rig.open()
    assert client.attempt("subscribe", topics=EVERYTHING)[0] == -1
    rig.relay.aim(rig.server)
    assert client.expect("connected") == [False]
    client.call("step", ticks=20)
    before = sorted(client.agents())
    client.log.clear()
    rig.stop_server()
    rig.start_server()
    assert client.expect("connected") == [False]
    assert_mirror_matches_inspect(rig)
    assert before and sorted(id for id, in client.take("removed")) == before


def check_nonsense_costs_one_connection(rig: Rig) -> None:
    client = rig.connect()
    for nonsense in (b"\xc1", b"HTTP/1.1 400 Bad Request\r\n"):
        rig.relay.inject(rig.relay.wrap(nonsense))
        assert client.expect("disconnected")[0] and client.expect("connected") == [True]
        client.call("stats")


def check_a_wrong_token_is_final(rig: Rig) -> None:
    client = rig.open("wrong")
    assert "token" in client.expect("disconnected")[0]
    state = client.poll()
    assert state["closed"] and not state["connected"] and client.attempt("stats")[0] == -1
