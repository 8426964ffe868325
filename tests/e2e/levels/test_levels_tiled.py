"""Grid levels: rows, Moving AI maps and Tiled maps, as `menace level` reads them."""

import base64
import gzip
import json
import struct
import zlib

import pytest

ACROSS, DOWN, DIAGONAL, HEX_TURN = 1 << 31, 1 << 30, 1 << 29, 1 << 28
# A ring of walls with a gap, with each flag bit set somewhere, and one on an empty cell.
GIDS = [1, 1 | ACROSS, 1 | DOWN, 1, 1 | DIAGONAL, 0, ACROSS, 0, 1 | HEX_TURN, 1, 1, 1]
RING = ["####", "#...", "####"]


def tmx(body, width=4, height=3, more='orientation="orthogonal" tilewidth="16" tileheight="16"'):
    return (f'<?xml version="1.0" encoding="UTF-8"?>\n<map width="{width}" height="{height}" '
            f'{more}>\n{body}\n</map>\n')


def layer(name, gids, width=4, more=""):
    return (f'<layer name="{name}" width="{width}" height="{len(gids) // width}" {more}>'
            f'<data encoding="csv">{",".join(map(str, gids))}</data></layer>')


def tmj(layers, **more):
    return json.dumps({"type": "map", "orientation": "orthogonal", "width": 4, "height": 3,
                       "tilewidth": 16, "tileheight": 16, "layers": layers, **more}, indent=1)


def zstd(data):
    """One raw block in a frame, which needs no library."""
    block = (len(data) << 3 | 1).to_bytes(3, "little")
    return b"\x28\xb5\x2f\xfd\x20" + bytes([len(data)]) + block + data


def packed(gids, compression):
    data = struct.pack(f"<{len(gids)}I", *gids)
    pack = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd}[compression]
    return base64.b64encode(pack(data)).decode()


def drawn(menace, name):
    return menace("level", name, "--draw").stdout.split()


def test_every_shared_map_matches_tiled(menace, shared):
    rows = [line.split("\t") for line in (shared / "tiled/expected.tsv").read_text().splitlines()
            if not line.startswith("#")]
    assert len(rows) >= 18
    for file, *expected in rows:
        got = menace.json("level", shared / "tiled" / file)
        layers = [value for one in got["layers"] for value in (one["name"], one["tiles"])]
        values = [got["orientation"], got["width"], got["height"], *layers]
        assert list(map(str, values)) == expected


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd"])
def test_base64_in_both_formats(menace, compression):
    data = packed(GIDS, compression)
    menace.write("a.tmx", tmx(f'<layer name="Walls" width="4" height="3"><data encoding="base64" '
                              f'compression="{compression}">\n {data}\n</data></layer>'))
    menace.write("a.tmj", tmj([{"type": "tilelayer", "name": "Walls", "width": 4, "height": 3,
                                "encoding": "base64", "compression": compression, "data": data}]))
    assert drawn(menace, "a.tmx") == drawn(menace, "a.tmj") == RING


def test_plain_encodings(menace):
    tiles = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)
    menace.write("a.tmx", tmx(f'<layer name="wall"><data>{tiles}</data></layer>'))
    menace.write("b.tmx", tmx(f'<group name="OuterWalls">{layer("any", GIDS)}</group>'))
    menace.write("c.json", tmj([{"type": "tilelayer", "name": "Collision", "data": [1.0, *GIDS[1:]],
                                 "width": 4, "height": 3, "visible": False}]))
    assert [drawn(menace, name) for name in ("a.tmx", "b.tmx", "c.json")] == [RING] * 3
    assert menace.json("level", "c.json")["layers"] == [{"name": "Collision", "tiles": 9}]


def test_an_infinite_map_keeps_its_negative_coordinates(menace):
    chunks = [{"x": -4, "y": -2, "width": 2, "height": 2, "data": [1, 1, 1, 1]},
              {"x": 0, "y": -2, "width": 2, "height": 2, "data": [1, 0, 1, 1]}]
    thing = {"class": "cover", "x": -56, "y": -24, "point": True}
    menace.write("a.tmj", tmj([{"type": "tilelayer", "name": "Ground", "chunks": chunks},
                               {"type": "objectgroup", "objects": [thing]}], infinite=True))
    level = menace.json("level", "a.tmj")
    assert level["bounds"] == [[-4, -2, 0], [2, 0, 0]]
    assert level["markup"]["places"] == [{"type": "cover", "at": [-3.5, -1.5]}]
    assert drawn(menace, "a.tmj") == ["..##.#", "..##.."]


TILES = """<tileset name="t" tilewidth="16" tileheight="16"><image source="gone.png"/>
<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
<tile id="2" class="glass"><properties><property name="solid" value="true"/></properties></tile>
<tile id="3" type="low_cover"/>
<tile id="4"><properties><property name="dark" type="bool" value="true"/></properties></tile>
<tile id="5"><objectgroup><object x="0" y="12" width="16" height="4"/></objectgroup></tile>
<tile id="6"><properties><property name="terrain" value="water"/></properties></tile>
<tile id="7"><properties><property name="solid" type="bool" value="false"/></properties></tile>
</tileset>"""


def test_walls_by_property_shape_and_layer(menace):
    menace.write("sets/t.tsx", TILES)
    menace.write("maps/a.tmx", tmx('<tileset firstgid="11" source="../sets/t.tsx"/>'
                                   + layer("Base", list(range(11, 19)), 8)
                                   + layer("Hedge", [1, 0, 0, 0, 0, 0, 0, 0], 8), 8, 1))
    assert drawn(menace, "maps/a.tmx") == [".#=%,#.."]
    menace.write("w.yaml", """
        level:
          file: maps/a.tmx
          wall: {properties: [terrain=water], shapes: false}
          low_cover: {layers: [hedge], properties: []}
        """)
    assert drawn(menace, "w.yaml") == ["%.=.,.#."]
    menace.write("w.yaml", "level: {file: maps/a.tmx, wall: {layers: [Hegde]}}")
    assert "w.yaml:1:43: maps/a.tmx has no layer 'Hegde'; did you mean 'Hedge'?" in menace(
        "level", "w.yaml", status=2).stderr


@pytest.mark.parametrize("flags, expected", [
    (0, ["#...", "....", "...."]), (ACROSS, [".#..", "....", "...."]),
    (DOWN, ["....", "#...", "...."]), (DIAGONAL | ACROSS, [".#..", "....", "...."])])
def test_a_large_tiles_shape_follows_its_flips(menace, flags, expected):
    tileset = ('<tileset firstgid="1" tilewidth="32" tileheight="32"><tile id="0"><objectgroup>'
               '<object x="2" y="2" width="12" height="12"/></objectgroup></tile></tileset>')
    menace.write("a.tmx", tmx(tileset + layer("Trees", [0] * 4 + [1 | flags] + [0] * 7)))
    assert drawn(menace, "a.tmx") == expected


def test_objects_on_a_wall_layer_are_walls(menace):
    menace.write("a.tmx", tmx("""<objectgroup name="Collisions">
        <object x="-1" y="0" width="34" height="17"/>
        <object x="64" y="0" width="48" height="16" rotation="90"/>
        <object x="0" y="62" width="32" height="2"/>
        <object x="88" y="8"><polyline points="0,0 0,32"/></object></objectgroup>""", 6, 4))
    assert drawn(menace, "a.tmx") == ["##.#.#", "...#.#", "...#.#", "##...."]


def test_objects_become_markup(menace):
    menace.write("t/door.tx", """<template><object type="Door" width="16" height="32">
        <properties><property name="tags" value="locked"/></properties></object></template>""")
    menace.write("t/wolf.tj", json.dumps({"type": "template", "object": {"gid": 1, "width": 16,
                 "height": 16}, "tileset": {"firstgid": 1, "source": "beasts.tsj"}}))
    menace.write("t/beasts.tsj", json.dumps({"type": "tileset", "tiles": [{"id": 0, "type": "wolf",
                 "properties": [{"name": "speed_scale", "type": "float", "value": 2}]}]}))
    menace.write("a.tmx", tmx("""<group offsetx="16"><objectgroup offsety="16">
        <object id="1" template="t/door.tx" name="gate" x="0" y="0"/>
        <object id="2" template="t/wolf.tj" x="16" y="16"><properties>
          <property name="speed_scale" type="float" value="1.5"/>
          <property name="route" type="object" value="3"/></properties></object>
        <object id="3" x="0" y="0"><polyline points="0,0 32,0"/></object>
        <object id="4" class="zone" name="yard" x="0" y="0" width="32" height="16"/>
        <object id="5" class="deer" x="0" y="0" width="32" height="16"><properties>
          <property name="count" type="int" value="3"/></properties></object>
        <object id="6" type="NPC" name="gate" x="8" y="8"><polyline points="0,0 0,16"/></object>
        <object id="7" type="cover" x="8" y="8" rotation="90"><point/></object>
        <object id="8" type="Sign" x="8" y="8"/></objectgroup></group>""", 8, 8))
    menace.write("w.yaml", "level: {file: a.tmx, cell: 2, objects: {NPC: deer}}")
    assert menace.json("level", "w.yaml")["markup"] == {
        "spawn": [
            {"kind": "door", "name": "gate", "tags": ["locked"], "at": [3, 4], "size": [2, 4]},
            {"kind": "wolf", "set": {"speed_scale": 1.5}, "route": "object_3", "at": [5, 3]},
            {"kind": "deer", "count": 3, "area": [2, 2, 6, 4]},
            {"kind": "deer", "name": "gate_2", "route": "gate_2", "at": [3, 3]}],
        "routes": {"object_3": [[2, 2], [6, 2]], "gate_2": [[3, 3], [3, 5]]},
        "zones": {"yard": [2, 2, 6, 4]},
        "places": [{"type": "cover", "facing": 90, "at": [3, 3]}]}


def test_isometric_objects_are_measured_in_tile_heights(menace):
    menace.write("a.tmx", tmx("""<tileset firstgid="1" tilewidth="64" tileheight="96"/>
        <objectgroup><object type="zone" name="z" x="32" y="0" width="64" height="32"/>
        <object type="cover" gid="1" x="64" y="96" width="64" height="96"/></objectgroup>""",
                              more='orientation="isometric" tilewidth="64" tileheight="32"'))
    assert menace.json("level", "a.tmx")["markup"] == {
        "zones": {"z": [1, 0, 3, 1]}, "places": [{"type": "cover", "at": [1.5, 2.5]}]}


@pytest.mark.parametrize("orientation", ["hexagonal", "staggered"])
def test_other_orientations_are_described_but_not_played(menace, orientation):
    menace.write("a.tmx", tmx(layer("Walls", GIDS), more=f'orientation="{orientation}" '
                              'tilewidth="16" tileheight="16"'))
    assert menace.json("level", "a.tmx")["layers"] == [{"name": "Walls", "tiles": 9}]
    menace.write("w.yaml", "format: 1\nlevel: a.tmx")
    assert f"a {orientation} map cannot be a world's level" in menace(
        "check", "w.yaml", status=2).stdout


def test_check_warns_of_no_walls_and_of_what_it_leaves_out(menace):
    menace.write("a.tmj", tmj([{"type": "objectgroup", "objects": [
        {"type": "wolff", "x": 8, "y": 8},
        {"type": "wolf", "x": 8, "y": 8, "properties": [{"name": "sped_scale", "value": 2}]},
        {"type": "door", "x": 24, "y": 8, "properties": [{"name": "locked", "value": True}]}]}]))
    menace.write("w.yaml", "format: 1\nlevel: {file: a.tmj}")
    said = menace("check", "w.yaml").stdout
    assert "no walls at all" in said and "locked" not in said
    assert "a.tmj:12:5: warning: objects of class 'wolff'" in said and "mean 'wolf'?" in said
    assert "did you mean 'speed_scale'?" in said


def compressed_layer(data, width=4, height=3):
    return (f'<layer name="L" width="{width}" height="{height}"><data encoding="base64" '
            f'compression="zlib">{base64.b64encode(data).decode()}</data></layer>')


BROKEN = {
    "missing_tileset": ("a.tmx", tmx('<tileset firstgid="1" source="gone.tsx"/>'),
                        "a.tmx:3:1: the tileset 'gone.tsx' is missing"),
    "missing_template": ("a.tmx", tmx('<objectgroup><object template="gone.tx"/></objectgroup>'),
                         "the template 'gone.tx' is missing"),
    "own_tileset": ("a.tmx", tmx('<tileset firstgid="1" source="a.tmx"/>'), "not a Tiled tileset"),
    "cut_xml": ("a.tmx", tmx(layer("L", GIDS))[:-40], "cut short"),
    "cut_json": ("a.tmj", tmj([{"type": "tilelayer", "data": GIDS}])[:-30], "cut short"),
    "few_tiles": ("a.tmx", tmx(layer("L", GIDS).replace(",1,1,1", "")), "layer 'L' is cut short"),
    "cut_zlib": ("a.tmx", tmx(compressed_layer(zlib.compress(bytes(48))[:-6])), "cut short"),
    "bomb": ("a.tmx", tmx(compressed_layer(zlib.compress(bytes(1 << 24)))), "more tiles than"),
    "many_layers": ("a.tmx", tmx(compressed_layer(b"", 4096, 4096) * 33), "between them"),
    "huge": ("a.tmx", tmx("", 100000, 100000), "the limit is"),
    "entities": ("a.tmx", '<!DOCTYPE map [<!ENTITY a "aa">]><map/>', "entities"),
    "other_json": ("a.json", '{"name": "a package"}', "not a Tiled map"),
    "empty": ("a.tmx", "", "it is empty"),
    "cut_map": ("a.map", "type octile\nheight 3\nwidth 2\nmap\n..\n", "cut short: 1 of 3 rows"),
    "bad_cell": ("a.map", "type octile\nheight 1\nwidth 2\nmap\n.?\n", "a.map:5:2: a cell is"),
    "ragged": ("a.yaml", 'level:\n  rows:\n  - "###"\n  - "#."\n', "a.yaml:4:6: this row has 2"),
    "stray": ("a.yaml", 'level: {rows: ["#x"]}', "character 2 of this row, 'x'"),
    "unquoted": ("a.yaml", "level:\n  rows:\n  - ###\n", "in quotes"),
    "format": ("a.fbx", "binary", "no format that can be read"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_file_is_named_with_the_cause(menace, case):
    name, text, cause = BROKEN[case]
    menace.write(name, text)
    said = menace("level", name, status=2).stderr
    assert name in said and cause in said


def test_a_map_of_4096_by_4096(menace_fast):
    row = ",".join(["1"] + ["0"] * 4095)
    menace_fast.write("a.tmj", tmj([{"type": "tilelayer", "name": "Walls", "data": "DATA"}],
                                   width=4096, height=4096
                                   ).replace('"DATA"', f"[{','.join([row] * 4096)}]"))
    assert menace_fast.json("level", "a.tmj")["cells"]["wall"] == 4096


def test_a_legend_marks_up_rows(menace):
    menace.write("w.yaml", """
        level:
          cell: 2
          legend:
            D: {kind: door, join: true, name: gate}
            w: wolf
            "1": {route: beat}
            "2": {route: beat}
            z: {zone: den, terrain: dark}
            c: {place: cover, facing: 90}
          rows: |
            ########
            #2.D,w1#
            #zzD%c=D
        """)
    assert drawn(menace, "w.yaml") == ["########", "#...,..#", "#,,.%.=."]
    assert menace.json("level", "w.yaml")["markup"] == {
        "spawn": [{"kind": "door", "name": "gate", "at": [7, 4], "size": [2, 4]},
                  {"kind": "wolf", "at": [11, 3]},
                  {"kind": "door", "name": "gate_2", "at": [15, 5], "size": [2, 2]}],
        "places": [{"type": "cover", "facing": 90, "at": [11, 5]}],
        "routes": {"beat": [[13, 3], [3, 3]]}, "zones": {"den": [2, 4, 6, 6]}}
