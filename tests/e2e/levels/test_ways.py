"""Sizes, costs, and a level that changes, on grids and meshes alike."""

import json
import math

import pytest

from player_fixtures import boxes, room

GROUND = (0, 0, -1, 24, 14, 0)
BOTH = pytest.mark.parametrize("level", [room(24, 14), boxes(GROUND)], ids=["grid", "mesh"])
PATCH = [9, 0, 14, 9]


def track(game, to, seconds=20):
    """Sends `a` somewhere, and returns where it was five times a second."""
    game.call("order", name="a", action="go_to", args={"to": to})
    places = []
    for _ in range(5 * seconds):
        game.step(6)
        places.append(game.see("a")["at"])
    return places


def inside(box, places):
    return sum(box[0] < x < box[2] and box[1] < y < box[3] for x, y, _ in places)


def path(game, start, goal, **more):
    return game.call("path", **{"from": start, "to": goal}, **more)


def cat(play, level, costs, spawn=(), **keys):
    return play(level, [{"kind": "cat", "name": "a", "at": [3.5, 3.5]}, *spawn],
                kinds={"cat": {"costs": costs}}, **keys)


def test_each_size_of_body_goes_only_where_it_fits(play):
    wall = [(12, 0, 0, 12.3, 2, 6), (12, 2, 0.7, 12.3, 3, 6), (12, 3, 0, 12.3, 6, 6),
            (12, 6, 2, 12.3, 7.2, 6), (12, 7.2, 0, 12.3, 9.5, 6), (12, 12.5, 0, 12.3, 14, 6)]
    sizes = {"mouse": (0.1, 0.2), "man": (0.35, 1.8), "giraffe": (0.4, 4), "ogre": (1.2, 3),
             "titan": (2.5, 5)}
    game = play(boxes(GROUND, *wall), kinds={
        kind: {"body": {"radius": radius, "height": height}} for kind,
        (radius, height) in sizes.items()})
    crossings = {}
    for kind in sizes:
        way = path(game, [6, 2.5], [18, 2.5], kind=kind)
        crossings[kind] = max(y for _, y, _ in way["points"]) if way["reached"] else None
    assert crossings["mouse"] < 3 and 6 < crossings["man"] < 7.2 and crossings["titan"] is None
    assert 9.5 < crossings["giraffe"] < crossings["ogre"] < 12.5


@BOTH
@pytest.mark.parametrize("cost, enters", [(1.1, True), (6, False), ("forbidden", False)])
def test_a_walker_goes_round_a_zone_if_that_is_cheaper(play, level, cost, enters):
    places = track(cat(play, level, {"mud": cost}, zones={"mud": PATCH}), [20.5, 3.5])
    assert bool(inside(PATCH, places)) == enters and math.dist(places[-1], [20.5, 3.5, 0]) < 0.5


@BOTH
def test_forbidden_floor_is_never_entered_but_is_left(play, level):
    fire = [9, 0, 14, 14]
    game = cat(play, level, {"fire": "forbidden"}, zones={"fire": fire})
    assert not inside(fire, track(game, [20.5, 3.5], 6) + track(game, [11, 9], 6))
    assert len(game.events("unreachable")) == 2
    game.call("poses", agents=[{"name": "a", "at": [10, 7]}])
    assert math.dist(track(game, [3.5, 7], 8)[-1], [3.5, 7, 0]) < 0.5


@BOTH
def test_a_road_is_worth_a_detour(play, level):
    road = [2, 7, 22, 9]
    places = track(cat(play, level, {"road": 0.3}, surfaces={"road": [road]}), [20.5, 3.5], 16)
    assert inside([2, 6.9, 22, 9], places) > 30 and math.dist(places[-1], [20.5, 3.5, 0]) < 0.5


def test_a_surface_is_drawn_in_rows(play):
    rows = room(24, 14, {(x, y): "~" for x in range(9, 14) for y in range(1, x - 3)})
    game = cat(play, {"rows": rows, "legend": {"~": {"surface": "water"}}}, {"water": "forbidden"})
    places = track(game, [20.5, 3.5])
    assert all(rows[int(y)][int(x)] == "." for x, y, _ in places) and places[-1][0] > 20


@BOTH
def test_a_client_changes_costs_during_a_walk(play, level):
    game = cat(play, level, {"mud": 1}, zones={"mud": PATCH})
    track(game, [20.5, 3.5], 1)
    game.call("costs", kind="cat", values={"mud": "forbidden"})
    assert not inside(PATCH, track(game, [20.5, 3.5]))
    assert game.see("a")["costs"] == {"mud": "forbidden"}
    game.call("order", name="a", action="set_cost", args={"floor": "mud", "times": 1})
    assert inside(PATCH, track(game, [3.5, 3.5], 8))


@pytest.mark.parametrize("mesh", [False, True], ids=["grid", "mesh"])
def test_the_light_is_avoided_while_the_lamp_is_on(play, menace, mesh):
    level = {"file": menace.write("level.obj", boxes(GROUND)).name} if mesh else {
        "rows": room(24, 14)}
    lamp = {"kind": "light", "name": "lamp", "at": [12, 3.5], "set": {"light_range": 5}}
    game = cat(play, {**level, "light": 0.1}, {"light": 8}, [lamp])
    assert min(math.dist(at, [12, 3.5, 0]) for at in track(game, [20.5, 3.5], 14)) > 3
    game.call("order", name="lamp", action="tag", args={"tag": "off"})
    assert min(math.dist(at, [12, 3.5, 0]) for at in track(game, [3.5, 3.5], 10)) < 1


@BOTH
def test_a_kind_of_thing_marks_the_floor_under_it(play, level):
    game = cat(play, level, {"smoke": 10})
    game.call("spawn", kind="smoke", at=[12, 3.5])
    assert not inside([10, 1.5, 14, 5.5], track(game, [20.5, 3.5], 13))


@BOTH
def test_a_crate_is_turned_by_its_facing(play, level):
    game = play(level,
                [{"kind": "crate", "name": "c", "at": [12, 7], "size": [10, 0.4], "facing": 45}])

    def is_open(start, goal):
        clear = game.call("line", **{"from": [*start, 0.5], "to": [*goal, 0.5]})["clear"]
        assert clear == (path(game, start, goal)["length"] < math.dist(start, goal) + 0.1)
        return clear

    assert is_open([11, 3.5], [16, 8.5]) and not is_open([9.5, 9.5], [14.5, 4.5])
    game.call("poses", agents=[{"name": "c", "at": [12, 7], "facing": 0}])
    game.step()
    assert not is_open([11, 3.5], [16, 8.5])


@pytest.mark.parametrize("level, z", [
    (room(24, 14, {(x, y): "=" for x in range(9, 15) for y in range(14)}), 0),
    (boxes((0, 0, -1, 9, 14, 0), (15, 0, -1, 24, 14, 0)), -0.2)], ids=["grid", "mesh"])
@pytest.mark.parametrize("facing", [0, 25])
def test_a_platform_is_a_bridge_while_it_is_there(play, level, z, facing):
    game = play(level, [{"kind": "cow", "name": "a", "at": [3.5, 3.5]}], kinds={"cow": {}})
    assert not path(game, [3.5, 3.5], [20.5, 3.5])["reached"]
    game.call("spawn", kind="platform", name="bridge", at=[12, 8], size=[8 if facing else 6, 2],
              facing=facing)
    game.step()
    game.call("poses", agents=[{"name": "bridge", "at": [12, 8, z], "facing": facing}])
    assert math.dist(track(game, [20.5, 3.5], 15)[-1], [20.5, 3.5, 0]) < 0.5
    assert math.dist(track(game, [12, 8, 0], 8)[-1], [12, 8, 0]) < 0.5
    game.call("despawn", name="bridge")
    game.wait(2)
    assert not 9 < game.see("a")["at"][0] < 15
    assert not path(game, [3.5, 3.5], [20.5, 3.5])["reached"]


@pytest.mark.parametrize("level", [
    room(24, 14, {(x, y): "#" for x in range(10, 15) for y in range(5, 10)}),
    boxes(GROUND, (10, 5, 0, 15, 10, 9))], ids=["grid", "mesh"])
def test_of_equally_near_points_the_nearest_on_foot_is_taken(play, level):
    game = play(level)
    for start in ([3, 7.5], [21, 7.5], [12.5, 1.5], [12.5, 12.5]):
        way = path(game, start, [12.5, 7.5, 0])
        assert not way["reached"] and way["length"] < math.dist(start, [12.5, 7.5]) - 2


def test_a_cost_for_nothing_is_a_warning_and_a_bad_one_an_error(menace):
    world = {"level": {"rows": room(5, 5)}, "zones": {"mud": [1, 1, 3, 3]},
             "kinds": {"cat": {"costs": {"mudd": 2}}}}
    assert "did you mean 'mud'" in menace("check", menace.write("w.yaml", json.dumps(world))).stdout
    world["kinds"]["cat"]["costs"] = {"mud": 0}
    said = menace("check", menace.write("w.yaml", json.dumps(world)), status=2).stdout
    assert "'mud' must be `forbidden`, or a number" in said and "not '0'" in said
    world["kinds"]["cat"]["costs"] = {"mud": "2.5"}
    menace("check", menace.write("w.yaml", json.dumps(world)))


def test_one_that_flees_does_not_make_for_what_lies_behind_a_shut_door(play):
    level = room(30, 16, {(12, y): "#" for y in range(16) if y != 3})
    spawn = [{"kind": "cow", "name": "a", "at": [10.5, 3.5]}, {"kind": "door", "at": [12.5, 3.5]}]
    game = play(level, spawn, kinds={"cow": {}})
    game.call("order", name="a", action="flee", args={"from": [7, 3.5], "distance": 30})
    game.wait(5)
    assert game.see("a")["at"][1] > 9 and not game.events("unreachable")
