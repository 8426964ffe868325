"""Jumps, drops, vaults, ladders and lifts: placed, found by the bake, and changed by a game."""

import json
import math

import pytest

from player_fixtures import boxes, room

GROUND = (0, 0, -1, 24, 14, 0)
TOUGH = {"player": {"extends": "player", "body": {"health": 1e6}}}
KINDS = {
    "cat": {"body": {"jump": {"up": 1.6, "down": 4, "across": 2.2}, "climbs": True}},
    "cow": {},
    "hurdler": {"body": {"vaults": True}},
}
WALL = room(16, 7, {(8, y): "#" for y in range(7)})
TOWER = boxes(GROUND, (10, 4, 0, 18, 10, 6))
LADDER = {"type": "ladder", "from": [9.5, 7, 0], "to": [10.5, 7, 6]}


def one(kind, at, name="a"):
    return {"kind": kind, "name": name, "at": at}


def go(game, to, name="a"):
    game.call("order", name=name, action="go_to", args={"to": to})


def hows(game, start, goal, kind="cat"):
    """The links on a path, or None if it does not get there."""
    path = game.call("path", **{"from": start, "to": goal, "kind": kind})
    return [link["how"] for link in path["links"]] if path["reached"] else None


@pytest.mark.parametrize("solids, goal, expected", [
    ([GROUND, (12, 3, 0, 18, 11, 1.5)], [15, 7, 1.5], ["jump"]),
    ([GROUND, (12, 3, 0, 18, 11, 1.8)], [15, 7, 1.8], None),
    ([(0, 0, -1, 10, 14, 0), (12.1, 0, -1, 24, 14, 0)], [15, 7, 0], ["jump"]),
    ([(0, 0, -1, 10, 14, 0), (12.4, 0, -1, 24, 14, 0)], [15, 7, 0], None),
    ([(0, 0, -5, 10, 14, 0), (10, 0, -5, 24, 14, -3.8)], [15, 7, -3.8], ["drop"]),
    ([(0, 0, -5, 10, 14, 0), (10, 0, -5, 24, 14, -4.3)], [15, 7, -4.3], None),
    ([(0, 0, -1, 10, 14, 0), (12, 0, -1, 24, 14, 0), (10.9, 0, -1, 11.1, 14, 4)], [15, 7, 0], None),
    ([(0, 0, -1, 10, 14, 0), (12, 0, -1, 24, 14, 0), (10.9, 0, 1.2, 11.1, 14, 6)], [15, 7, 0],
     None),
], ids=["ledge", "too high", "gap", "too wide", "drop", "too deep", "wall in the gap",
        "beam over it"])
def test_the_bake_finds_just_what_a_kind_can_jump(play, solids, goal, expected):
    game = play(boxes(*solids), [one("cat", [5, 7, 0])], kinds=KINDS)
    assert hows(game, [5, 7, 0], goal) == expected
    assert hows(game, [5, 7, 0], goal, "cow") is None
    go(game, goal)
    game.wait(12)
    assert [link["how"] for link in game.events("link")] == (expected or [])
    assert [done["ok"] for done in game.events("order_done")] == [bool(expected)]


@pytest.mark.parametrize("kind, height, reaches", [
    ("guard", 1, True), ("wolf", 1.2, True), ("alien", 2.8, True), ("guard", 2.8, False)])
def test_standard_kinds_follow_a_player_onto_a_ledge(play, kind, height, reaches):
    game = play(boxes(GROUND, (12, 3, 0, 19, 11, height)), [one(kind, [3, 7])], kinds=TOUGH)
    game.enter([14, 7, height]).call("stimulus", name="a", subject=game.player)
    game.wait(15)
    assert bool(game.events("link") and game.events("hit")) == reaches


def test_a_body_does_not_jump_into_a_pit_for_a_goal_that_it_cannot_reach(play):
    level = boxes((0, 0, -4, 10, 14, 0), (10, 0, -4, 18, 14, -3), (18, 0, -4, 24, 14, 0))
    game = play(level, [one("cat", [5, 7, 0])], kinds=KINDS)
    go(game, [21, 7, 0])
    game.wait(10)
    assert game.events("unreachable") and game.see("a")["at"][2] == 0


@pytest.mark.parametrize("level", [
    room(16, 7, {(8, y): "%" for y in range(7)}), boxes(GROUND, (8.3, 0, 0, 8.6, 14, 1.1))], ids=[
        "grid", "mesh"])
def test_low_cover_stops_all_but_those_that_vault(play, level):
    game = play(level, [one("hurdler", [3.5, 3.5])],
                kinds={**KINDS, "cat": {"body": {"jump": {"up": 0.5}}}})
    assert hows(game, [3.5, 3.5], [13, 2], "cat") is None
    assert hows(game, [3.5, 3.5], [13, 2], "soldier") is None
    go(game, [13, 2])
    game.wait(10)
    assert [link["how"] for link in game.events("link")] == ["vault"]
    assert math.dist(game.see("a")["at"], [13, 2, 0]) < 0.5


def test_a_placed_link_is_one_way_or_two_and_only_for_those_who_can(play):
    links = [{"type": "drop", "from": [7.5, 1.5], "to": [9.5, 1.5]},
             {"type": "ladder", "from": [9.5, 5.5], "to": [7.5, 5.5], "one_way": True}]
    game = play(WALL, links=links, kinds=KINDS)
    assert hows(game, [3, 5], [13, 5]) == ["drop"]
    assert hows(game, [13, 1.5], [3, 1.5]) == ["ladder"]
    assert hows(game, [3, 5], [13, 5], "cow") is None
    assert hows(game, [13, 5], [3, 5], "wolf") is None
    assert [link["one_way"] for link in game.call("world")["links"]] == [True, True]


def test_one_body_uses_a_ladder_at_a_time(play):
    ends = [[5, 5 + i, 0] for i in range(3)] + [[14, 5 + 2 * i, 6] for i in range(3)]
    game = play(TOWER, [one("cat", at, f"c{i}") for i, at in enumerate(ends)], links=[LADDER],
                kinds=KINDS)
    for i in range(6):
        go(game, ends[5 - i], f"c{i}")
    game.wait(50)
    climbs = game.events("link", how="ladder")
    assert len(climbs) == len(game.events("order_done", ok=True)) == 6
    assert all(second["tick"] - first["tick"] >= first["seconds"] * 30 for first,
               second in zip(climbs, climbs[1:]))


def test_queries_count_links(play):
    asks = {"extends": "cat", "blackboard": {"far": 0},
            "machines": {"ask": {"execute": {"set": "far = path_length(place(top))"}}}}
    game = play(TOWER, [one("asks", [5, 7])], links=[LADDER], kinds={**KINDS, "asks": asks},
                places=[{"name": "top", "at": [15, 7, 6]}])
    game.wait(1)
    assert game.see("a")["blackboard"]["far"] == pytest.approx(15.1, abs=0.5)


def test_a_game_is_told_each_link_ahead_and_then_as_an_animation(play):
    game = play(TOWER, [one("cat", [5, 7])], links=[LADDER], kinds=KINDS)
    game.call("take", name="a")
    go(game, [15, 7, 6])
    game.step(3)
    walk = game.see("a")["action"]
    assert [link["how"] for link in walk["links"]] == ["ladder"]
    assert walk["links"][0]["from"] in walk["path"]
    game.call("poses", agents=[{"name": "a", "at": walk["links"][0]["from"]}])
    game.wait(3)
    climb = game.see("a")["action"]
    assert (climb["body"], climb["animation"]) == ("animate", "ladder")
    assert climb["id"] != walk["id"]
    assert math.dist(climb["ends_at"], LADDER["to"]) < 0.2
    game.call("finish", name="a", action=climb["id"])
    game.step(2)
    onward = game.see("a")["action"]
    assert onward["body"] == "go_to"
    assert onward["id"] > climb["id"] and len(game.events("link")) == 1


def test_a_game_adds_moves_and_closes_links_and_a_save_keeps_them(play):
    game = play(WALL, [one("cow", [2.5, 3.5])], kinds=KINDS)
    game.call("link", link="lift", type="lift", seconds=2, **{"from": [7.5, 1.5], "to": [9.5, 1.5]})
    game.call("link", link="lift", **{"from": [7.5, 5.5]})
    go(game, [13, 3])
    game.wait(1)
    saved = game.call("save")["state"]
    game.call("link", link="lift", closed=True)
    game.wait(8)
    assert not game.events("link") and game.events("unreachable")
    game.call("load", state=saved)
    game.wait(10)
    (ride,) = game.events("link")
    assert math.dist(ride["from"], [7.5, 5.5, 0]) < 0.3 and ride["seconds"] == 2
    game.call("unlink", link="lift")
    game.step()
    assert game.call("links")["links"] == [] and hows(game, [3, 3], [13, 3], "cow") is None


def test_links_are_marked_in_tiled_and_in_a_model(menace):
    line = {"id": 1, "type": "Ladder", "name": "up", "x": 24, "y": 8,
            "polyline": [{"x": 0, "y": 0}, {"x": 32, "y": 0}],
            "properties": [{"name": "one_way", "type": "bool", "value": True}]}
    layers = [
        {"type": "tilelayer", "name": "Walls", "width": 5, "height": 1, "data": [0, 0, 1, 0, 0]},
        {"type": "objectgroup", "name": "Links", "objects": [line]}]
    tiled = {"orientation": "orthogonal", "width": 5, "height": 1, "tilewidth": 16,
             "tileheight": 16, "layers": layers, "tilesets": [{"firstgid": 1}]}
    assert menace.json("level", menace.write("a.tmj", json.dumps(tiled)))["markup"]["links"] == [
        {"type": "ladder", "name": "up", "from": [1.5, 0.5], "to": [3.5, 0.5], "one_way": True}]
    assert [link["type"] for link in menace.json("level", "villa")["markup"]["links"]] == ["ladder"]


@pytest.mark.parametrize("link, message", [
    ({**LADDER, "type": "lader"}, "did you mean 'ladder'"),
    ({**LADDER, "to": [10.5, 7, 9]}, "no floor within 1.5 m"),
    ({**LADDER, "to": [9.5, 7]}, "ends where it starts"),
])
def test_a_link_that_cannot_be_is_refused_with_its_place(menace, link, message):
    world = {"level": menace.write("level.obj", TOWER).name, "links": [link]}
    said = menace("check", menace.write("w.yaml", json.dumps(world, indent=1)), status=2).stdout
    assert message in said and "w.yaml:" in said
