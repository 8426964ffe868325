"""Taking turns, and slots round a target."""

import itertools
import math

import pytest

from stories import room


def gang(token, count=5, more="", spawn=""):
    return f"""{more}
kinds:
  thug:
    extends: human
    faction: soldiers
    blackboard: {{keen: true}}
    senses: {{radar: {{type: radar, range: 50, notices: [enemy]}}}}
    targets: {{foe: {{when: it.is(enemy)}}}}
    tokens: {{turn: {token}}}
    abilities: {{pass: {{do: {{give_token: turn}}}}}}
    machines:
      curse: {{outer: true, states: {{frozen: {{takes_over: true, execute: {{wait: 100}}}}}}}}
      life: {{states: {{stand: {{repeat: true, execute: {{surround: turn}}}}}}}}
spawn:
  - {{kind: thug, name: thug, count: {count}, area: [2, 9, 8, 11]}}
  - {{kind: player, name: ann, at: [20, 10]}}
  {spawn}
"""


def holders(world):
    held = set()
    for event in world.events("token"):
        (held.add if event["held"] else held.remove)(event["agent"])
    return held


def test_turns_are_limited_spaced_and_shared_fairly(stage):
    world = stage(gang("{count: 2, seconds: 1, gap: 0.3}"))
    for _ in range(40):
        world.run(0.3)
        assert len(holders(world)) <= 2
    turns = world.events("token", held=True)
    assert all(b["tick"] - a["tick"] >= 9 for a, b in itertools.pairwise(turns))
    counts = [len(world.events("token", agent=agent, held=True)) for agent in range(1, 6)]
    assert min(counts) >= 3 and max(counts) - min(counts) <= 1


@pytest.mark.parametrize("method, args, cause", [
    ("damage", {"amount": 1000}, "gone"),
    ("despawn", {}, "gone"),
    ("act", {"ability": "pass"}, "given"),
    ("set", {"values": {"keen": False}}, "unwanted"),
    ("set_state", {"state": "frozen"}, "interrupted"),
    ("order", {"action": "wait", "args": {"seconds": 9}}, "interrupted"),
])
def test_a_token_comes_back(stage, method, args, cause):
    world = stage(gang("{when: keen}"))
    world.run(0.5)
    first, = holders(world)
    world.call(method, id=first, **args)
    world.run(0.5)
    assert [event["cause"] for event in world.events("token", held=False)] == [cause]
    assert len(holders(world) - {first}) == 1


def test_one_whose_tree_is_running_takes_turns(stage, menace):
    menace.write("tree.xml", """<root BTCPP_format="4"><BehaviorTree ID="Main">
      <Wait seconds="100"/></BehaviorTree></root>""")
    world = stage(gang("{count: 2}").replace("life: {states", "# {states").replace(
        "    abilities:", "    tree: tree.xml\n    abilities:"))
    world.run(2)
    first, _ = holders(world)
    world.call("set_state", id=first, state="frozen")
    world.run(0.5)
    assert [event["cause"] for event in world.events("token", held=False)] == ["interrupted"]
    assert len(holders(world) - {first}) == 2


def test_each_target_has_a_count_of_its_own(stage):
    world = stage(
        gang(
            "{target: foe}", 2, spawn="- {kind: thug, count: 2, area: [36, 9, 38, 11]}\n"
            "  - {kind: player, name: bob, at: [32, 10]}"))
    world.run(1)
    assert sorted(event["target"]
                  for event in world.events("token")) == [world.id("ann"),
                                                          world.id("bob")]


def bearings(world, count):
    x, y = world.at("ann")
    return sorted(
        math.degrees(math.atan2(b - y, a - x)) for a, b in map(world.at, range(1, count + 1)))


def test_those_who_come_from_one_side_spread_all_round_without_cutting_past(stage):
    world = stage(gang("{target: foe, count: 8, radius: 3}"))
    for _ in range(40):
        world.run(0.25)
        assert all(world.apart(agent, "ann") > 1.5 for agent in range(1, 6))
    around = bearings(world, 5)
    assert all(45 < (b - a) % 360 < 100 for a, b in zip(around, around[1:] + around[:1]))
    assert all(2.2 < world.apart(agent, "ann") < 3.8 for agent in range(1, 6))
    before = [world.at(agent) for agent in range(1, 6)]
    world.run(3)
    assert [world.at(agent) for agent in range(1, 6)] == before


def test_in_a_corridor_they_take_both_sides_and_no_slot_is_in_a_wall(stage):
    rows = room(40, 20)["rows"]
    rows = [row if y in (9, 10) else "#" * 40 for y, row in enumerate(rows)]
    world = stage(gang("{target: foe, count: 8, radius: 3}", 4, more=f"level: {{rows: {rows}}}"))
    world.run(1)
    slots = [world.call("inspect", id=agent)["tokens"][0]["slot"] for agent in range(1, 5)]
    assert all(9 < y < 11 for _, y, _ in slots) and sum(x > 20 for x, _, _ in slots) == 2
    assert all(math.dist(a, b) > 0.7 for a, b in itertools.combinations(slots, 2))
