"""3D levels: OBJ, glTF and GLB files, as `menace level` reads them."""

import json
import math
import struct

import pytest

from models import CUBE, gltf
from player_fixtures import boxes

FLOOR = "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\n"
SLAB = {"mesh": 0, "translation": [10, -.5, 5], "scale": [20, 1, 10]}


def glb(document):
    text = json.dumps({**document, "buffers": [{"byteLength": len(CUBE)}]}).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack(
        "<I4s", len(CUBE), b"BIN\0") + CUBE
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def save(menace, name, content):
    content = json.dumps(content) if isinstance(content, dict) else content
    (menace.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def rounded(value):
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 3))


def test_the_three_formats_agree(menace):
    save(menace, "my cube.bin", CUBE)
    beside = gltf([SLAB], buffers=[{"byteLength": len(CUBE), "uri": "my%20cube.bin"}])
    levels = [menace.json("level", save(menace, name, content)) for name, content in [
        ("a.gltf", gltf([SLAB])), ("b.GLB", glb(gltf([SLAB]))), ("c.gltf", beside)]]
    assert levels[0] == levels[1] == levels[2]
    assert (levels[0]["type"], levels[0]["triangles"]) == ("mesh", 12)
    flat = menace.json("level", save(menace, "a.obj", FLOOR))
    assert flat["triangles"] == 2 and flat["bounds"] == [[0, 0, 0], [20, 10, 0]]
    for level in (flat, levels[0]):
        assert 19 * 9 - 4 < level["floor"] < 19.2 * 9.2 and level["islands"] == 1


def test_up_and_scale(menace):
    save(menace, "a.obj", "v 0 0 100\nv 2000 0 100\nv 2000 1000 100\nv 0 1000 100\nf 1 2 3 4\n")
    level = menace.json("level", "a.obj", "--up", "z", "--scale", 0.01)
    assert rounded(level["bounds"]) == [[0, -10, 1], [20, 0, 1]]
    assert "check `up`" in menace("level", "a.obj", "--scale", 0.01, status=2).stderr


def test_an_obj_as_exporters_write_it(menace):
    text = ("\ufeff# made\r\nmtllib gone.mtl\r\no Floor\r\nv 0 0 0 1 1 1\r\nv\t0 0 1e1\r\n"
            "v 20. 0 +10\r\nv 20,0 .0 0\r\nvt 0 0\r\nusemtl stone\r\nf -4/1 -3/1 \\\r\n-2/1 -1/1")
    assert menace.json("level", save(menace, "a.obj", text)) == menace.json(
        "level", save(menace, "b.obj", FLOOR))


def test_node_transforms_nest_and_mirror(menace):
    half = math.sqrt(.5)
    nodes = [{"children": [1], "translation": [100, 2, 0], "rotation": [0, half, 0, half]},
             {"children": [2], "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}, SLAB]
    level = menace.json("level", save(menace, "a.gltf", gltf(nodes, [0])))
    assert rounded(level["bounds"]) == [[100, 0, 1], [110, 20, 2]]
    assert level["largest_island"]["at"][2] == 2


def test_names_and_extras_become_markup(menace):
    half = math.sqrt(.5)
    nodes = [
        SLAB,
        {"name": "Door.001", "mesh": 0, "translation": [5, 1, 5], "scale": [.2, 2, 1.5]},
        {"name": "wolf:grey", "translation": [2, .7, 3], "rotation": [0, -half, 0, half],
         "extras": {"speed_scale": 2, "route": "beat"}},
        {"name": "Statue", "mesh": 0, "translation": [8, .5, 8], "extras": {"type": "deer"}},
        {"name": "Crate.002", "mesh": 0, "translation": [15, .5, 5]},
        {"name": "Skybox", "mesh": 0, "scale": [9000] * 3},
        {"name": "zone__yard", "translation": [3, 1, 3], "scale": [2, 1, 2]},
        {"name": "cover (2)", "translation": [14, 0, 5]},
        {"name": "route:beat", "children": [9, 10]},
        {"name": "p10", "translation": [9, 0, 9]}, {"name": "p9", "translation": [1, 0, 1]}]
    save(menace, "a.glb", glb(gltf(nodes, list(range(9)))))
    menace.write("w.yaml", "level: {file: a.glb, objects: {Skybox: ignore}}")
    level = menace.json("level", "w.yaml")
    assert level["triangles"] == 24
    assert rounded(level["markup"]) == {
        "spawn": [{"kind": "door", "at": [5, 5, 0], "size": [.2, 1.5, 2]},
                  {"kind": "wolf", "name": "grey", "facing": 90, "set": {"speed_scale": 2},
                   "route": "beat", "at": [2, 3, 0]},
                  {"kind": "deer", "at": [8, 8, 0]}],
        "zones": {"yard": [1, 1, -.25, 5, 5, 2]},
        "places": [{"type": "cover", "at": [14, 5, 0]}],
        "routes": {"beat": [[1, 1, 0], [9, 9, 0]]}}


def test_obj_objects_mark_things_too(menace):
    door = "o door:front\ng part\nv 5 0 4\nv 5 0 5\nv 5 2 5\nf 5 6 7\n"
    level = menace.json("level", save(menace, "a.obj", FLOOR + door))
    assert level["triangles"] == 2
    assert rounded(level["markup"]["spawn"]) == [
        {"kind": "door", "name": "front", "at": [5, 4.5, 0], "size": [.1, 1, 2]}]


@pytest.mark.parametrize("width", [.7, .9, 1.2])
def test_a_marked_door_joins_rooms_however_narrow(menace, width):
    walls = [{"mesh": 0, "translation": [10, 1.5, 5 + side * (width + 10) / 2],
              "scale": [.2, 3, 10]} for side in (-1, 1)]
    door = {"name": "door", "mesh": 0, "translation": [10, 1, 5], "scale": [.1, 2, width]}
    assert menace.json("level", save(menace, "a.gltf", gltf([SLAB, *walls, door])))["islands"] == 1


def test_the_bake_is_cached_and_a_damaged_one_is_replaced(menace):
    first = menace.json("level", save(menace, "a.obj", FLOOR))
    [cached] = (menace.folder / ".cache").rglob("*.floor")
    good, written = cached.read_bytes(), cached.stat().st_ino
    assert menace.json("level", "a.obj") == first and cached.stat().st_ino == written
    cached.write_bytes(good[:40] + bytes(8) + good[48:-1])
    assert menace.json("level", "a.obj") == first and cached.read_bytes() == good


def test_extensions_for_looks_are_no_obstacle(menace):
    document = gltf([SLAB], extensionsRequired=["KHR_texture_basisu", "KHR_materials_unlit"],
                    images=[{"uri": "gone.ktx2"}])
    assert menace.json("level", save(menace, "a.gltf", document))["triangles"] == 12


def with_accessor(index, **changes):
    document = gltf([SLAB])
    document["accessors"][index].update(changes)
    return document


BROKEN = {
    "draco": ("a.gltf", gltf([SLAB], extensionsRequired=["KHR_draco_mesh_compression"]),
              "KHR_draco_mesh_compression"),
    "cut_glb": ("a.glb", glb(gltf([SLAB]))[:-50], "cut short"),
    "cut_gltf": ("a.gltf", json.dumps(gltf([SLAB]))[:-50], "a.gltf:1:"),
    "not_glb": ("a.glb", "version https://git-lfs", "not a GLB file"),
    "no_buffer": ("a.gltf", gltf([SLAB], buffers=[{"byteLength": 9, "uri": "gone.bin"}]),
                  "'gone.bin' is missing"),
    "huge_count": ("a.gltf", with_accessor(0, count=2 ** 31), "runs past its buffer"),
    "bad_index": ("a.gltf", with_accessor(0, count=5), "names vertex"),
    "cycle": ("a.gltf", gltf([{"children": [0], "mesh": 0}]), "inside itself"),
    "no_mesh": ("a.gltf", gltf([{"mesh": 3}]), "one of its meshes"),
    "cut_obj": ("a.obj", FLOOR + "v 1 2", "a.obj:6:1: a vertex needs three numbers"),
    "bad_face": ("a.obj", FLOOR + "f 1 2 9\n", "a.obj:6:1: this face names vertex 9"),
    "nan": ("a.obj", "v nan 0 0\n" + FLOOR, "'nan' is not a coordinate"),
    "empty": ("a.obj", "", "no walkable floor"),
    "upside_down": ("a.obj", FLOOR.replace("1 2 3 4", "4 3 2 1"), "flip their normals"),
    "tiny": ("a.obj", FLOOR.replace("10", ".5"), "no walkable floor"),
    "vast": ("a.obj", FLOOR.replace("10", "9000").replace("20", "9000"), "check `scale`"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_file_is_named_with_the_cause(menace, case):
    name, content, cause = BROKEN[case]
    said = menace("level", save(menace, name, content), status=2).stderr
    assert name in said and cause in said


@pytest.mark.parametrize("name, scale, triangles", [
    ("dungeon.obj", 1, 10133), ("nav_test.obj", 1, 1612), ("level.glb", 5, 1612)])
def test_the_shared_meshes_are_read(menace_fast, shared, name, scale, triangles):
    level = menace_fast.json("level", shared / "meshes" / name, "--scale", scale)
    assert level["triangles"] == triangles and level["largest_island"]["floor"] > 1000


def test_clients_get_all_of_a_vast_level_live_and_in_a_replay(menace_fast, serve):
    side = 110
    steps = [(4 * x + 1, 4 * y + 1, 0, 4 * x + 3, 4 * y + 3, 1)
             for x in range(side) for y in range(side)]
    menace_fast.write("steps.obj", boxes((0, 0, -1, 4 * side, 4 * side, 0), *steps))
    menace_fast.write("w.yaml", "level: {file: steps.obj, cell: 0.2}")
    polygons = menace_fast.json("level", "w.yaml")["polygons"]
    menace_fast("run", "w.yaml", "--ticks", 2, "--record", "s.db")
    live = serve("w.yaml", "--lockstep", fast=True).connect()
    level = live.call("world")["level"]
    assert len(level["floors"]) == polygons > 50_000
    assert len(level["walls"]) == 4 * len(steps) + 4
    assert len(live.call("links", found=True)["found"]) > 20_000
    replay = serve("s.db", "--paused", command="replay", fast=True).connect()
    assert replay.call("world")["level"] == level
