"""Wolves and deer, watched through their events."""

from collections import Counter

import pytest

FIELD = "level:\n  rows: |\n" + "".join(f"    {'.' * 70}\n" for _ in range(40))
# The forest spawns its wolves first, then its deer.
WOLVES, DEER = range(1, 7), 17


def entered(events, agent=None):
    return [event["to"] for event in events
            if event["type"] == "state" and agent in (None, event["agent"])]


@pytest.mark.parametrize("seed", range(101, 121))
def test_ten_minutes_of_forest(menace_fast, seed):
    events = menace_fast.events("forest", 18000, seed)
    states = Counter(entered([event for event in events if event.get("agent") in WOLVES]))
    assert all(states[name] for name in ("patrol", "chase", "eat", "help", "rest")), states
    assert any(event["type"] == "message" and event["name"] == "help" and event["heard"]
               for event in events)
    alive = {"wolf": len(WOLVES), "deer": DEER}
    for event in events:
        if event["type"] in ("spawn", "death") and event["kind"] in alive:
            alive[event["kind"]] += 1 if event["type"] == "spawn" else -1
            assert min(alive.values()) > 0
    assert any(event["type"] == "spawn" and event["kind"] == "deer" for event in events)


def test_a_wolf_with_no_prey_starves(menace_fast):
    menace_fast.write("w.yaml", FIELD + "spawn: [{kind: wolf, set: {hunger: 0.9}}]\n")
    deaths = [event for event in menace_fast.events("w.yaml", 1500) if event["type"] == "death"]
    assert [(event["cause"], round(event["tick"] / 30)) for event in deaths] == [("hunger", 42)]


def test_a_player_who_walks_in_is_hunted_down(menace, serve):
    world = menace.write("w.yaml", FIELD + "spawn: [{kind: wolf, at: [30, 20]}]\n")
    client = serve(world, "--lockstep").connect()
    mirror = client.subscribe()
    player = client.call("spawn", kind="player", at=[55, 20])["id"]
    client.call("move", id=player, velocity=[-2, 0])
    client.call("step", ticks=900)
    assert "fight" in entered(mirror.events)
    assert [(event["agent"], event["by"]) for event in mirror.events
            if event["type"] == "death"] == [(player, 1)]
    assert entered(mirror.events)[-1] != "fight"


def test_an_attacked_wolf_calls_those_in_earshot_and_flees_when_badly_hurt(menace, serve):
    world = menace.write("w.yaml", FIELD + """
spawn:
  - {kind: wolf, name: hurt, at: [10, 20], set: {territory: 1}}
  - {kind: wolf, name: near, at: [40, 20], set: {territory: 1}}
  - {kind: wolf, name: far, at: [68, 38], set: {territory: 1}}
""")
    client = serve(world, "--lockstep").connect()
    mirror = client.subscribe()
    player = client.call("spawn", kind="player", at=[5, 20], set={"damage_scale": 0})["id"]
    client.call("damage", name="hurt", amount=50, by=player)
    client.call("step", ticks=3)
    calls = [event for event in mirror.events if event.get("name") == "help"]
    assert [(call["heard"], call["place"]) for call in calls] == [([2], [5, 20, 0])]
    told = client.call("inspect", name="near")["percepts"]
    assert [(percept["id"], percept["sense"], percept["at"]) for percept in told] == [
        (player, "told", [5, 20, 0])]
    client.call("step", ticks=300)
    assert "flee" in entered(mirror.events, 1)
    assert entered(mirror.events, 2)[:3] == ["patrol", "help", "fight"]
    assert any(event["type"] == "hit" and event["agent"] == 2 for event in mirror.events)
    assert client.call("inspect", name="hurt")["at"][0] > 15
