"""Surfaces, turned crates and platforms as level editors mark them, and what counts links."""

import json
import math

import pytest

from models import gltf
from stalker_fixtures import hall

WIDTH, HEIGHT = 12, 7
WADER = {"wader": {"costs": {"water": "forbidden"}}}
WATER = [{"name": "Surface", "type": "string", "value": "Water"}]


def tiled(menace, *layers, tiles=()):
    level = {"orientation": "orthogonal", "width": WIDTH, "height": HEIGHT, "tilewidth": 16,
             "tileheight": 16, "layers": layers,
             "tilesets": [{"firstgid": 1, "tilecount": 1, "tiles": tiles}]}
    return {"file": menace.write("a.tmj", json.dumps(level)).name}


def cells(holds, **more):
    return {"type": "tilelayer", "name": "Pond", "width": WIDTH, "height": HEIGHT, **more,
            "data": [int(holds(x, y)) for y in range(HEIGHT) for x in range(WIDTH)]}


def objects(*shapes):
    return {"type": "objectgroup", "name": "Things",
            "objects": [{"id": i + 1, **shape} for i, shape in enumerate(shapes)]}


def path(game, start, goal, **more):
    return game.call("path", **{"from": start, "to": goal}, **more)


def is_clear(game, start, goal):
    return game.call("line", **{"from": [*start, 0.5], "to": [*goal, 0.5]})["clear"]


def in_pond(x, y):
    return 4 <= x < 8 and y < 5


@pytest.mark.parametrize("layer, tiles", [
    (cells(in_pond), [{"id": 0, "properties": WATER}]),
    (cells(in_pond, properties=WATER), []),
    (objects({"x": 64, "y": 0, "width": 64, "height": 80, "properties": WATER}), []),
], ids=["tile", "layer", "shape"])
def test_a_surface_is_marked_in_tiled(play, menace, layer, tiles):
    game = play(tiled(menace, layer, tiles=tiles), kinds=WADER)
    assert path(game, [1.5, 1.5], [10.5, 1.5])["length"] == pytest.approx(9)
    way = path(game, [1.5, 1.5], [10.5, 1.5], kind="wader")
    assert way["reached"] and 5 <= max(y for _, y, _ in way["points"]) < 6


def test_a_crate_that_is_turned_in_tiled_keeps_its_shape(play, menace):
    crate = {"type": "crate", "x": 64, "y": 16, "width": 96, "height": 8, "rotation": 45}
    game = play(tiled(menace, objects(crate)))
    assert not is_clear(game, [7, 2], [5, 4])
    assert is_clear(game, [5, 1], [8.5, 4.5]) and is_clear(game, [3.5, 2], [7, 5.5])


def test_a_crate_that_is_turned_in_a_model_keeps_its_shape(play, menace):
    def node(name, at, size, **more):
        return {"name": name, "mesh": 0, "translation": at, "scale": size, **more}

    eighth = [0, -math.sin(math.pi / 8), 0, math.cos(math.pi / 8)]
    nodes = [node("Floor", [6, -0.5, 4], [12, 1, 8]),
             node("spawn_crate", [6, 0.6, 4], [6, 1.2, 0.5], rotation=eighth)]
    game = play({"file": menace.write("a.gltf", json.dumps(gltf(nodes))).name})
    assert not is_clear(game, [7, 3], [5, 5]) and not is_clear(game, [8.5, 5], [7, 6.5])
    assert is_clear(game, [5, 2], [8.5, 5.5]) and is_clear(game, [3.5, 2.5], [7, 6])


def test_the_threat_meter_counts_a_link_that_the_stalker_can_take(hunt):
    def cues(**alien):
        scene = hunt(hall(40, 9, wall=[(x, 4) for x in range(1, 37)]), [2.5, 3.5], still=True,
                     alien=alien)
        scene.spawn([4.5, 5.5])
        for change in ({"type": "ladder", "from": [3.5, 3.5], "to": [3.5, 5.5]}, {"closed": True}):
            scene.call("link", link="hatch", **change)
            scene.wait(1)
            yield scene.look("you")["threat"]["cues"]

    assert list(cues()) == [["near"], []]
    assert list(cues(body={"climbs": False})) == [[], []]
