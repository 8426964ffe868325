"""Level files as Tiled 1.12 and glTF optimisers write them."""

import base64
import json
import os
import struct
import subprocess
from pathlib import Path

import pytest

MAP = ('<map orientation="{}" width="12" height="8" tilewidth="16" tileheight="16" {}>'
       '<objectgroup name="things">{}</objectgroup></map>')


def tmx(menace, objects, orientation="orthogonal", more=""):
    return menace.write("m.tmx", MAP.format(orientation, more, objects))


def tmj(menace, *objects):
    return menace.write("m.tmj", json.dumps({
        "orientation": "orthogonal", "width": 12, "height": 8, "tilewidth": 16, "tileheight": 16,
        "layers": [{"type": "objectgroup", "objects": objects}]}))


def spawns(menace, path):
    return menace.json("level", path)["markup"]["spawn"]


def test_lists_read_alike_in_both_formats(menace):
    xml = tmx(menace, """<object id="1" type="door" x="32" y="32"><properties>
        <property name="tags" type="list"> <item value="locked"/> <item value="open"/> </property>
        <property name="setup" type="class"><properties><property name="spot" type="list">
          <item type="float" value="1.5"/><item type="int" value="4"/></property></properties>
        </property></properties></object>""")
    as_json = tmj(menace, {"id": 1, "type": "door", "x": 32, "y": 32, "properties": [
        {"name": "tags", "type": "list", "value": [
            {"type": "string", "value": "locked"}, {"type": "string", "value": "open"}]},
        {"name": "setup", "type": "class", "value": {"spot": [
            {"type": "float", "value": 1.5}, {"type": "int", "value": 4}]}}]})
    for path in xml, as_json:
        (door,) = spawns(menace, path)
        assert (door["tags"], door["set"]) == (["locked", "open"], {"spot": [1.5, 4]})


def test_an_object_inside_a_nested_class_is_its_name(menace, serve):
    tmj(menace,
        {"id": 3, "name": "a", "type": "guard", "x": 40, "y": 40, "properties": [
            {"name": "setup", "type": "class",
             "value": {"walk": {"route": 7}, "pal": 3, "legs": 7}}]},
        {"id": 7, "name": "lap", "x": 4, "y": 4, "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 0}]})
    menace.write("w.yaml", """
        level: m.tmj
        kinds: {guard: {extends: guard, blackboard: {pal: nobody, legs: 4}}}""")
    assert spawns(menace, "m.tmj")[0]["route"] == "lap"
    known = serve("w.yaml", "--lockstep").connect().call("inspect", name="a")["blackboard"]
    assert (known["pal"], known["legs"]) == ("a", 7)


def a_class(name, *members):
    return {"type": "class", "name": name, "members": [
        dict(zip(("name", "type", "value", "propertyType"), member)) for member in members]}


def test_a_class_has_the_defaults_that_the_project_gives_it(menace, serve):
    menace.write("game.tiled-project", json.dumps({"propertyTypes": [
        a_class("Rock", ("solid", "bool", True)),
        a_class("Pace", ("speed_scale", "float", 2), ("sense_scale", "float", 3)),
        a_class("guard", ("route", "object", 0), ("tags", "string", ""),
                ("pace", "class", {"sense_scale": 4}, "Pace"))]}))
    menace.write("ai/maps/m.tmx", MAP.format("orthogonal", "", """
        <object type="Rock" x="0" y="0" width="32" height="16"/>
        <object type="Rock" x="64" y="0" width="32" height="16"><properties>
          <property name="solid" type="bool" value="false"/></properties></object>
        <object type="guard" x="40" y="40"/>
        <object type="deer" x="40" y="80"><properties><property name="p" type="class"
          propertytype="Pace"/></properties></object>"""))
    assert menace("level", "ai/maps/m.tmx", "--draw").stdout.split()[0] == "##.........."
    assert [each["set"] for each in spawns(menace, "ai/maps/m.tmx")] == [
        {"speed_scale": 2, "sense_scale": 4}, {"speed_scale": 2, "sense_scale": 3}]
    menace.write("ai/world.yaml", "level: maps/m.tmx")
    menace("run", "ai", "--ticks", 60, "--record", "run.db")
    menace.write("game.tiled-project", json.dumps({"propertyTypes": [
        a_class("Knot", ("again", "class", {}, "Knot"))]}))
    assert menace.json("replay", "run.db", "--verify")["same"]
    assert "the class 'Knot'" in menace("check", "ai", status=2).stdout


def test_a_capsule_has_round_ends(menace):
    tmx(menace, '<object type="wall" x="16" y="16" width="160" height="96"><capsule/></object>')
    rows = menace("level", "m.tmx", "--draw").stdout.split()
    assert rows[1] == rows[6] == "..########.."
    assert rows[3] == rows[4] == ".##########."


def test_an_oblique_maps_skew_moves_nothing_on_the_ground(menace):
    things = ('<object type="deer" x="40" y="72"><point/></object>'
              '<object type="wall" x="96" y="16" width="48" height="64"/>')
    plain = menace("level", tmx(menace, things), "--draw").stdout
    path = tmx(menace, things, "oblique", 'skewx="8" skewy="-3"')
    assert menace("level", path, "--draw").stdout == plain
    assert spawns(menace, path)[0]["at"] == pytest.approx([2.5, 4.5])
    flat = tmx(menace, "", "oblique", 'skewx="16" skewy="16"')
    assert "one line" in menace("level", flat, status=2).stderr


@pytest.mark.parametrize("thing, words", [
    ('<object type="deer" x="48,5" y="20"/>', "`x` must be a number such as 3.2, not '48,5'"),
    ('<object type="door" x="8" y="8" width="16px"/>', "`width`"),
    ('<object x="8" y="8"><polyline points="0,0 3,5,7,5"/></object>', "in `points`"),
    ('<object type="deer"><properties><property name="speed_scale" type="float" value="1,5"/>'
     "</properties></object>", "`speed_scale`")])
def test_a_number_with_a_comma_is_an_error(menace, thing, words):
    said = menace("level", tmx(menace, thing), status=2).stderr
    assert "m.tmx:1:" in said and words in said


def test_a_null_is_not_read_as_zero(menace):
    said = menace("level", tmj(menace, {"type": "deer", "x": None, "y": 8}), status=2).stderr
    assert "`x` must be a number such as 3.2, not 'null'" in said


def test_spaces_after_an_obj_name_are_not_part_of_it(menace):
    floor = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"
    menace.write("a.obj", floor + "o locker:tall \t\nv 4 0 4\nv 5 0 5\nv 5 2 4\nf 5 6 7\n")
    (locker,) = spawns(menace, "a.obj")
    assert (locker["kind"], locker["name"]) == ("locker", "tall")


class Model:
    """A glTF file, whose first mesh is a square floor from (0, 0, 0) to (side, 0, side)."""

    TYPES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "f": 5126}

    def __init__(self):
        self.data, self.views, self.accessors = b"", [], []

    def view(self, code, rows):
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed
        return len(self.views) - 1

    def accessor(self, code, rows, **more):
        self.accessors.append({"bufferView": self.view(code, rows), "count": len(rows), **more,
                               "componentType": self.TYPES[code], "type": f"VEC{len(rows[0])}"})
        return len(self.accessors) - 1

    def square(self, code="f", side=8, **more):
        corners = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)]
        return self.accessor(code, [(x * side, 0, z * side) for x, z in corners], **more)

    def raised(self, height, at=range(6)):
        """An accessor with no buffer of its own, whose sparse elements go up."""
        self.accessors.append({"count": 6, "componentType": 5126, "type": "VEC3", "sparse": {
            "count": len(at), "values": {"bufferView": self.view("f", [(0, height, 0)] * len(at))},
            "indices": {"bufferView": self.view("B", [at]), "componentType": 5121}}})
        return len(self.accessors) - 1

    def write(self, menace, nodes, *meshes):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return menace.write("a.gltf", json.dumps({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": list(range(len(nodes)))}],
            "extensionsRequired": ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing"],
            "nodes": nodes, "meshes": meshes, "accessors": self.accessors,
            "bufferViews": self.views, "buffers": [{"byteLength": len(self.data), "uri": uri}]}))


def mesh(positions, *targets, **more):
    return {"primitives": [{"attributes": {"POSITION": positions},
                            "targets": [{"POSITION": each} for each in targets]}], **more}


def far_corner(menace, path):
    return menace.json("level", path)["bounds"][1]


@pytest.mark.parametrize("code, side, normalized, scale", [
    ("H", 16383, False, 8 / 16383), ("h", 32767, True, 8),
    ("B", 255, True, 8), ("b", -127, True, -8)])
def test_quantised_positions(menace, code, side, normalized, scale):
    model = Model()
    node = {"mesh": 0, "scale": [scale, 1, scale]}
    path = model.write(menace, [node], mesh(model.square(code, side, normalized=normalized)))
    assert far_corner(menace, path)[:2] == pytest.approx([8, 8], abs=0.01)


@pytest.mark.parametrize("node, height", [({}, 4), ({"weights": [0, 1]}, 6)])
def test_sparse_morph_targets_count_by_their_default_weights(menace, node, height):
    model = Model()
    floor = mesh(model.square(), model.raised(1), model.raised(6), weights=[1, 0.5])
    path = model.write(menace, [{"mesh": 0, **node}], floor)
    assert menace.json("level", path)["bounds"][0][2] == pytest.approx(height, abs=0.3)


def test_a_sparse_index_out_of_range_is_refused(menace):
    model = Model()
    path = model.write(menace, [{"mesh": 0}], mesh(model.raised(1, at=[6])))
    assert "sparse accessor" in menace("level", path, status=2).stderr


def test_each_instance_is_geometry_or_a_thing_of_its_own(menace):
    model = Model()

    def batch(**attributes):
        return {"EXT_mesh_gpu_instancing": {"attributes": attributes}}

    floors = batch(TRANSLATION=model.accessor("f", [(0, 0, 0), (8, 0, 0), (16, 0, 0)]))
    turns = [(0, 0, 0, 32767), (0, 32767, 0, 0)]
    lockers = batch(TRANSLATION=model.accessor("f", [(2, 0, 2), (12, 0, 2)]),
                    ROTATION=model.accessor("h", turns, normalized=True),
                    SCALE=model.accessor("f", [(0.125, 1, 0.125)] * 2))
    nodes = [{"mesh": 0, "extensions": floors},
             {"mesh": 0, "name": "locker", "translation": [0, 0, 1], "extensions": lockers}]
    level = menace.json("level", model.write(menace, nodes, mesh(model.square())))
    assert (level["triangles"], level["islands"]) == (6, 1)
    assert [[round(x, 2) for x in each["at"][:2]] for each in level["markup"]["spawn"]] == [
        [2.5, 3.5], [11.5, 2.5]]


VILLA = Path(__file__).parents[3] / "worlds/villa/villa.gltf"


def packed_villa(menace, name, *options):
    subprocess.run(["gltfpack", "-i", VILLA, "-o", menace.folder / name, "-kn", "-ke", "-km",
                    *options], check=True)
    return menace.json("level", name)


@pytest.mark.parametrize("name, options", [("c.glb", ["-cc"]), ("c.gltf", ["-c", "-noq"])])
def test_meshopt_compression_changes_nothing(menace, name, options):
    plain, packed = menace.json("level", VILLA), packed_villa(menace, name, *options)
    assert b"EXT_meshopt_compression" in (menace.folder / name).read_bytes()
    assert (packed["triangles"], packed["islands"]) == (plain["triangles"], plain["islands"])
    spawned = [sorted((each["kind"], [round(x, 1) for x in each.get("at", [])])
                      for each in level["markup"]["spawn"]) for level in (plain, packed)]
    assert spawned[0] == spawned[1] != []


@pytest.mark.parametrize("change, words", [
    ({"byteStride": 6}, "cannot be unpacked"), ({"byteLength": 9}, "cannot be unpacked"),
    ({"byteOffset": 10**9}, "cannot be unpacked"), ({"filter": "SEPIA"}, "cannot be unpacked"),
    ({"count": 10**9}, "more than 512 MiB")])
def test_damaged_meshopt_compression_is_refused(menace, change, words):
    packed_villa(menace, "c.gltf", "-c")
    model = json.loads((menace.folder / "c.gltf").read_text())
    for view in model["bufferViews"]:
        view["extensions"]["EXT_meshopt_compression"].update(change)
    assert words in menace("level", menace.write("c.gltf", json.dumps(model)), status=2).stderr


def test_the_bake_cache_forgets_what_was_used_longest_ago(menace):
    cache = menace.folder / ".cache/menace"
    cache.mkdir(parents=True)
    for age, name in enumerate(["used", "unused"], 1):
        with open(cache / name, "wb") as hollow:
            hollow.truncate(600 << 20)
        os.utime(cache / name, (1e9 - age, 1e9 - age))
    model = Model()
    menace("level", model.write(menace, [{"mesh": 0}], mesh(model.square())))
    assert (cache / "used").exists() and not (cache / "unused").exists()
    assert len(list(cache.iterdir())) == 2
