"""Agents at large on real levels, watched through the daemon."""

import collections
import json
import math
import shutil

import pytest

from harness import ROOT
from serve_fixtures import wait_for

RATE = 30
SHARED_MESHES = {"dungeon.obj": 1, "nav_test.obj": 1, "level.glb": 5}
# Roams far and loudly, so that there is always someone to hunt.
BOT = {
    "extends": "human", "aspects": ["player"], "faction": "players", "body": {"health": 300},
    "machines": {"roam": {"states": {"roam": {"repeat": True, "execute": [
        {"wander": {"radius": 40, "gait": "run"}, "optional": True},
        {"noise": {"radius": 60}}, {"wait": 1}]}}}}}


class Floors:
    """The polygons of a mesh, as a client is given them."""

    def __init__(self, level):
        self.squares = collections.defaultdict(list)
        for flat in level["floors"]:
            xs, ys = flat[0::3], flat[1::3]
            for x in range(math.floor(min(xs) / 4 - .1), math.floor(max(xs) / 4 + .1) + 1):
                for y in range(math.floor(min(ys) / 4 - .1), math.floor(max(ys) / 4 + .1) + 1):
                    self.squares[x, y].append((list(zip(xs, ys)), flat[2::3]))

    def hold(self, x, y, z):
        # Both are given to a centimetre; and heights are known only at the corners.
        return any(
            min(heights) - 1 < z < max(heights) + 1 and all(
                (bx - ax) * (y - ay) - (by - ay) * (x - ax) > -.03 * math.hypot(bx - ax, by - ay)
                for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1]))
            for corners, heights in self.squares[math.floor(x / 4), math.floor(y / 4)])


def watch(client, seconds):
    """Steps the world, and returns each walker's kind and, for each second, (place, going)."""
    mirror = client.subscribe(["poses", "decisions", "events"])
    kinds, tracks = {}, collections.defaultdict(list)
    for _ in range(seconds):
        client.call("step", ticks=RATE)
        client.frames.clear()
        for id, agent in mirror.agents.items():
            if agent["status"]["alive"] and "away" not in agent["status"].get("tags", []):
                kinds[id] = agent["status"]["kind"]
                action = agent["decision"].get("action", {})
                if action.get("name") != "link":  # in the air, or on a ladder
                    at = [cm / 100 for cm in agent["at_cm"]]
                    tracks[id].append((at, action.get("body") == "go_to"))
    return kinds, tracks


def travelled(track):
    return sum(math.dist(a, b) for (a, _), (b, _) in zip(track, track[1:]))


def stuck_at(track, seconds=10):
    """Where it tried to walk for that long and got nowhere; None if it never did."""
    for start in range(len(track) - seconds):
        span = track[start:start + seconds + 1]
        if all(going and math.dist(at, span[0][0]) < .5 for at, going in span):
            return start, span[0][0]
    return None


@pytest.mark.parametrize("mesh", SHARED_MESHES)
@pytest.mark.parametrize("kind, count", [("wolf", 3), ("soldier", 3), ("alien", 1)])
def test_ten_minutes_of_hunting_on_a_shared_mesh(menace_fast, serve, shared, mesh, kind, count):
    source = shutil.copy(shared / "meshes" / mesh, menace_fast.folder)
    scale = SHARED_MESHES[mesh]
    x, y, z = menace_fast.json("level", mesh, "--scale", scale)["largest_island"]["at"]
    area = [x - 3, y - 3, z - 1, x + 3, y + 3, z + 1]
    menace_fast.write("w.yaml", json.dumps({
        "format": 1, "level": {"file": mesh, "scale": scale}, "kinds": {"bot": BOT},
        "spawn": [{"kind": kind, "count": count, "area": area,
                   "set": {"starve_time": 6000} if kind == "wolf" else {}},
                  {"kind": "bot", "count": 1, "area": area, "replenish": 5}]}))
    daemon = serve("w.yaml", "--lockstep", "--record", "s.menace", fast=True)
    client = daemon.connect()
    floors = Floors(client.call("world")["level"])
    kinds, tracks = watch(client, 600)
    daemon.stop()

    hunters = [id for id in tracks if kinds[id] == kind]
    assert len(hunters) == count
    hitters = {event["agent"] for event in client.mirror.events if event["type"] == "hit"}
    for id in hunters:
        assert travelled(tracks[id]) >= 200 and id in hitters
    for id in (id for id in tracks if kinds[id] in (kind, "bot")):
        assert [at for at, _ in tracks[id] if not floors.hold(*at)] == []
        assert stuck_at(tracks[id]) is None

    (menace_fast.folder / source).unlink()
    shutil.rmtree(menace_fast.folder / ".cache")
    assert menace_fast.json("replay", "s.menace", "--verify")["same"]


@pytest.mark.parametrize("world", ["crypt", "villa"])
def test_the_shipped_levels_are_clean_and_replay_without_their_files(menace, world):
    shutil.copytree(ROOT / "worlds" / world, menace.folder / "copy")
    assert "warning" not in menace("check", "copy").stdout
    menace("run", "copy", "--ticks", 150, "--record", "s.menace")
    shutil.rmtree(menace.folder / "copy")
    shutil.rmtree(menace.folder / ".cache", ignore_errors=True)
    assert menace.json("replay", "s.menace", "--verify")["same"]


def test_the_villas_guard_does_his_rounds_on_both_storeys(serve):
    client = serve("villa", "--lockstep", fast=True).connect()
    floors = Floors(client.call("world")["level"])
    _, tracks = watch(client, 150)
    track = tracks[client.call("inspect", name="watchman")["id"]]
    assert all(floors.hold(*at) for at, _ in track) and stuck_at(track) is None
    storeys = [z for (_, _, z), _ in track if z in (0, 3.2)]
    assert sum(a != b for a, b in zip(storeys, storeys[1:])) >= 3


def test_nobody_is_seen_heard_clearly_or_bumped_through_a_ceiling(menace, serve):
    shutil.copy(ROOT / "worlds/villa/villa.gltf", menace.folder)
    menace.write("w.yaml", """
        format: 1
        level: {file: villa.gltf, objects: {guard: ignore, soldier: ignore}}
        kinds:
          sentry:
            extends: human
            senses:
              eyes: {type: sight, notices: [player], cones: [{angle: 360, range: 30}]}
              skin: {type: touch, notices: [player]}
        spawn: [{kind: sentry, name: post, at: [14, 20.5]}]
        """)
    client = serve("w.yaml", "--lockstep").connect()
    above = client.call("spawn", kind="player", at=[12, 20.5, 3.2])["id"]
    client.call("step", ticks=1)
    for _ in range(40):
        client.call("move", id=above, velocity=[2, 0])
        client.call("step", ticks=1)
    post, player = client.call("inspect", name="post"), client.call("inspect", id=above)
    assert post["percepts"] == [] and post["at"] == pytest.approx([14, 20.5, 0])
    assert player["at"][0] > 14 and player["at"][1:] == pytest.approx([20.5, 3.2])

    client.call("move", id=above, to=[12, 20.5])
    client.call("step", ticks=15)
    assert [percept["visible"] for percept in client.call("inspect", name="post")["percepts"]] == [
        True]


def test_a_client_adds_and_moves_a_box_on_a_mesh(menace, serve):
    menace.write("hall.obj", "v 0 0 0\nv 0 0 3\nv 20 0 3\nv 20 0 0\nf 1 2 3 4\n")
    menace.write("w.yaml", "format: 1\nlevel: hall.obj")
    client = serve("w.yaml", "--lockstep").connect()
    player = client.call("spawn", kind="player", at=[2, 1.5])["id"]
    box = client.call("spawn", kind="block", at=[5, 1.5], size=[1, 3])["id"]

    def walk():
        for _ in range(12):
            client.call("move", id=player, velocity=[2, 0])
            client.call("step", ticks=10)
        return client.call("inspect", id=player)["at"][0]

    assert walk() == pytest.approx(4.1, abs=.05)
    client.call("move", id=box, to=[9, 1.5])
    assert walk() == pytest.approx(8.1, abs=.05)


def test_watch_follows_a_maps_tileset(menace, serve):
    shutil.copytree(ROOT / "worlds/crypt", menace.folder / "copy")
    client = serve("copy", "--watch").connect()
    before = client.call("world")["level"]
    tileset = menace.folder / "copy/stone.tsx"
    tileset.write_text(tileset.read_text().replace("glass", "low_cover"))
    wait_for(lambda: client.call("world")["level"] != before)
