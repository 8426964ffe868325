"""What is drawn bent, round or at an angle keeps its shape, and is not read as its bounds."""

import json
import math

import pytest

from models import gltf
from player_fixtures import room

ELL = [[2, 2], [22, 2], [22, 6], [6, 6], [6, 14], [2, 14]]
ASKER = {"extends": "human", "blackboard": {"here": False, "spot": {"type": "point"}},
         "machines": {"ask": {"repeat": True, "execute": {
             "set": "here = inside(yard); spot = random_in(yard)"}}}}


def in_ell(x, y, _=0):
    return 2 <= x <= 22 and 2 <= y <= 14 and (x <= 6 or y <= 6)


def tiled(menace, *objects):
    """A level of 24 by 16 m, in which a pixel is a metre."""
    return {"file": menace.write("m.tmj", json.dumps({
        "orientation": "orthogonal", "width": 24, "height": 16, "tilewidth": 1, "tileheight": 1,
        "layers": [{"type": "objectgroup", "objects": objects}]})).name}


def polygon(corners, **more):
    return {"x": 0, "y": 0, "polygon": [{"x": x, "y": y} for x, y in corners], **more}


def node(at, size, degrees=0, **more):
    """A box, in Menace's axes."""
    half = math.radians(-degrees) / 2
    return {"mesh": 0, "translation": [at[0], at[2], at[1]], "scale": [size[0], size[2], size[1]],
            "rotation": [0, math.sin(half), 0, math.cos(half)], **more}


def model(menace, *nodes):
    ground = node([12, 12, -0.5], [24, 24, 1])
    return {"file": menace.write("m.gltf", json.dumps(gltf([ground, *nodes]))).name}


def askers(play, level, places, **keys):
    spawn = [{"kind": "asker", "name": f"a{i}", "at": at} for i, at in enumerate(places)]
    game = play(level, spawn, kinds={"asker": ASKER}, **keys)
    game.wait(0.5)
    return game, [game.see(f"a{i}")["blackboard"]["here"] for i in range(len(places))]


def path(game, start, goal, **more):
    return game.call("path", **{"from": start, "to": goal}, **more)


def test_a_bent_zone_holds_only_what_is_in_it(menace, play):
    level = tiled(menace, polygon(ELL, type="zone", name="yard"))
    game, held = askers(play, level, [[4, 12], [20, 4], [15, 11]])
    assert held == [True, True, False]
    for _ in range(30):
        game.step(3)
        assert in_ell(*game.see("a0")["blackboard"]["spot"])
    assert [at[:2] for at in game.call("world")["zones"]["yard"][2:]] == ELL


def test_a_round_zone_has_no_corners(menace, play):
    level = tiled(menace, {"type": "zone", "name": "yard", "x": 2, "y": 2, "width": 12,
                           "height": 12, "ellipse": True})
    assert askers(play, level, [[8, 3], [3, 3]])[1] == [True, False]


def test_creatures_are_scattered_over_a_shape(menace, play):
    count = [{"name": "count", "type": "int", "value": 20}]
    level = tiled(menace, polygon(ELL, type="deer", properties=count),
                  polygon(ELL, type="zone", name="yard"))
    agents = play(level, [{"kind": "rat", "count": 20, "area": "yard"}]).call("agents")["agents"]
    assert len(agents) == 40 and all(in_ell(*agent["at"]) for agent in agents)


def test_a_bent_zone_costs_only_its_own_floor(play):
    game = play(room(24, 16), zones={"fire": {"outline": ELL}},
                kinds={"cat": {"costs": {"fire": "forbidden"}}})
    assert path(game, [8.5, 8.5], [20.5, 12.5], kind="cat")["length"] < 13
    assert not path(game, [8.5, 8.5], [4.5, 10.5], kind="cat")["reached"]


@pytest.mark.parametrize("shape, words", [
    ({"outline": [[1, 1], [2, 2]]}, "3 to 1024 corners"),
    ({"outline": [[i, i % 2] for i in range(1025)]}, "3 to 1024 corners"),
    ({"outline": [[1, 1], [2, 1], [3, 1]]}, "no area"),
    ({"outline": [[1, 1], [2, 1], 3]}, "expected a corner"),
    ({"outline": ELL, "heights": 3}, "two heights")])
def test_a_bad_outline_is_refused(menace, shape, words):
    menace.write("w.yaml", json.dumps({"level": {"rows": room(5, 5)}, "zones": {"z": shape}}))
    result = menace("check", "w.yaml", status=2)
    assert words in result.stdout + result.stderr


def test_a_models_zone_and_darkness_turn_with_their_nodes(menace, play):
    level = model(menace, node([12, 12, 1], [20, 2, 2], 45, name="zone__yard"),
                  node([12, 12, 1], [20, 2, 2], 45, name="dark"))
    game, held = askers(play, level, [[17, 17], [17, 7]])
    assert held == [True, False]
    dark = game.call("world")["level"]["dark"]
    assert [any(box[0] <= x < box[3] and box[1] <= y < box[4] for box in dark)
            for x, y in ([17, 17], [17, 7])] == [True, False]


@pytest.mark.parametrize("kind", ["block", "door", "window"])
@pytest.mark.parametrize("degrees", [30, 45, 120, -135])
def test_an_obstacle_at_an_angle_leaves_the_floor_beside_it(menace, play, kind, degrees):
    def beside(along, across):
        turn = math.radians(degrees)
        return [12 + along * math.cos(turn) - across * math.sin(turn),
                8 + along * math.sin(turn) + across * math.cos(turn)]
    x, y = beside(-6, -0.1)
    drawn = tiled(menace, {"type": kind, "x": x, "y": y, "width": 12, "height": 0.2,
                           "rotation": degrees})
    built = model(menace, node([12, 8, 1], [12, 0.2, 2], degrees, name=f"spawn_{kind}"))
    for level in drawn, built:
        game = play(level, kinds={"cat": {"body": {"opens_doors": False}}})
        along = path(game, beside(-3, 2), beside(3, 2), kind="cat")
        assert math.dist(along["points"][0][:2], beside(-3, 2)) < 0.01 and along["length"] < 6.1
        assert path(game, beside(0, 2), beside(0, -2), kind="cat")["length"] > 12


def test_a_quarter_turn_leaves_a_blocks_size_along_x_and_y(play):
    game = play(room(24, 16), [{"kind": "block", "at": [12, 8], "size": [12, 1], "facing": 90}])
    assert path(game, [8, 10], [16, 10])["length"] < 8.1


@pytest.mark.parametrize("degrees", [30, 45])
def test_the_floor_is_baked_through_a_narrow_door_at_an_angle(menace, play, degrees):
    axis = [math.cos(math.radians(degrees)), math.sin(math.radians(degrees))]
    walls = [node([12 + side * 10.35 * axis[0], 12 + side * 10.35 * axis[1], 1.5], [20, 0.2, 3],
                  degrees) for side in (-1, 1)]
    game = play(model(menace, *walls, node([12, 12, 1], [0.7, 0.1, 2], degrees, name="door")))
    way = path(game, [12 - 3 * axis[1], 12 + 3 * axis[0]], [12 + 3 * axis[1], 12 - 3 * axis[0]])
    assert way["reached"] and way["length"] < 6.5


def test_a_wall_with_hundreds_of_teeth_keeps_them_all(menace):
    teeth = [corner for x in range(0, 1600, 8) for corner in
             ([x, 9], [x, 0], [x + 5, 0], [x + 5, 9])]
    menace.write("m.tmj", json.dumps({
        "orientation": "orthogonal", "width": 1600, "height": 10, "tilewidth": 1, "tileheight": 1,
        "layers": [{"type": "objectgroup", "objects": [
            polygon([*teeth, [1597, 10], [0, 10]], type="wall")]}]}))
    assert "#####..." * 200 in menace("level", "m.tmj", "--draw").stdout
