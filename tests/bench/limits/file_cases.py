"""The limits on files, levels and sessions."""

import base64
import contextlib
import json
import sqlite3

from rig import MIB, YARD, Case, zeroes_packed

CASES = []
TMX = ('<map orientation="orthogonal" width="4" height="4" tilewidth="1" tileheight="1">'
       '<tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="1"/>')
TMJ = '{"orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 1, "tileheight": 1, '
GLTF = '{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], '
TRIANGLE = "v 0 0 0\nv 0 0 9\nv 9 0 0\n"


def case(name, expected):
    return lambda run: CASES.append(Case(name, expected, run))


def check(rig, *parts):
    return rig.command("check", rig.write("world.yaml", *parts))


def world(name, expected, *parts):
    case(name, expected)(lambda rig: check(rig, *parts))


def level(name, expected, file, *parts):
    case(name, expected)(lambda rig: rig.command("level", rig.write(file, *parts)))


def tree(name, expected, *parts):
    case(name, expected)(lambda rig: rig.write("tree.xml", *parts) and
                         check(rig, YARD, "kinds: {it: {tree: tree.xml}}"))


def too_large(name, expected, file, size, *command):
    case(name, expected)(lambda rig: rig.sparse(file, size + 1) and
                         rig.write("yard.yaml", YARD) and rig.command(*command))


def rule(expression):
    return (YARD, "kinds: {it: {machines: {m: {states: {a: {transitions: {a: '", expression,
            "'}}}}}}}")


@case("a world's files", "at most 4096 files")
def _(rig):
    for i in range(4096):
        rig.write(f"kinds/k{i}.yaml", "{}")
    return check(rig, YARD)


def soldiers(rig, count, status):
    changes = ["body: {health: %d}", "weapons: {rifle: {damage: %d}}", "params: {contact: %d}"]
    kinds = (f"  k{i}: {{extends: soldier, {changes[i % 3] % (10 + i)}}}\n" for i in range(count))
    said = rig.command("check", rig.write("world.yaml", YARD, "kinds:\n", *kinds), status=status)
    return f"{rig.peak_mb:.0f} MB; {said}"


case("within the limits: 300 kinds of soldier", "ok: ")(lambda rig: soldiers(rig, 300, 0))
case("within the limits: 900 kinds of soldier", "ok: ")(lambda rig: soldiers(rig, 900, 0))
case("1,025 kinds of soldier", "may have 1024 kinds")(lambda rig: soldiers(rig, 1025, 2))


@case("folders under kinds/", "8 folders deep")
def _(rig):
    rig.write("kinds/" + "a/" * 9 + "deep.yaml", "{}")
    return check(rig, YARD)


too_large("a file's size", "limit of 512 MiB", "big.map", 512 * MIB, "level", "big.map")
world("YAML: size", "at most 64 MiB", ("# " + "a" * 1021 + "\n", 65537))
world("YAML: depth", "64 deep", "a: ", ("[", 100000))
world("YAML: values", "at most 1048576 values", "a: [", ("0,", 1 << 20), "0]")
world("YAML: values, by aliases", "at most 1048576 values", "a0: &a0 [0, 0]\n",
      *(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40)))
world("a kind's ancestors", "too many ancestors", YARD, "kinds:\n",
      *(f"  k{i}: {{extends: k{i + 1}}}\n" for i in range(34)), "  k34: {}")
world("an expression: size", "at most 16384 bytes", *rule("true" + " " * 16384 + "or true"))
world("an expression: depth", "more than 128", *rule("not " * 129 + "true"))
level("XML: depth", "more than 256 deep", "a.tmx", TMX, ("<group>", 257))
level("XML: elements", "more than 2000000 elements", "a.tmx", TMX, ("<a/>", 2000000), "</map>")
tree("a tree file: size", "at most 4 MiB", "<root>", (" ", 4 * MIB), "</root>")
tree("a tree file: depth", "200", '<root BTCPP_format="4" main_tree_to_execute="t0">',
     *(f'<BehaviorTree ID="t{i}"><Inverter><Inverter><SubTree ID="t{i + 1}"/></Inverter></Inverter>'
       "</BehaviorTree>" for i in range(101)),
     '<BehaviorTree ID="t101"><AlwaysSuccess/></BehaviorTree></root>')
level("JSON: depth", "more than 64 deep", "a.gltf", GLTF, '"a": ', ("[", 65), ("]", 65), "}")
level("JSON: depth, far past", "more than 64 deep", "a.gltf", GLTF, '"a": ', ("[", 10**6))
level("JSON: values in a Tiled map", "8000000 values", "a.tmj", TMJ, '"a": [', ("0,", 8 * 10**6),
      "0]}")
level("JSON: values in a glTF file", "8000000 values", "a.gltf", GLTF, '"a": [', ("0,", 8 * 10**6),
      "0]}")
level("glTF: nodes", "more than 500000 nodes", "a.gltf", GLTF, '"nodes": [', ("{},", 500000),
      "{}]}")
level("glTF: depth", "256 deep", "a.gltf", GLTF, '"nodes": [',
      *(f'{{"children": [{i + 1}]}},' for i in range(257)), "{}]}")


def meshes(vertices, primitives, instances):
    """A glTF file in which each instance has so many primitives, of the same vertices."""
    points = (b"\0\0\0\0" * 3 + b"\0\0\0\0" * 2 + b"\0\0\x80\x3f" + b"\0\0\x80\x3f" + b"\0" * 8)
    data = points * (vertices // 3)
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    primitive = dict(attributes=dict(POSITION=0), **(dict(indices=1) if primitives > 1 else {}))
    return json.dumps(dict(
        asset=dict(version="2.0"), scenes=[dict(nodes=list(range(instances)))],
        nodes=[dict(mesh=0)] * instances, meshes=[dict(primitives=[primitive] * primitives)],
        accessors=[dict(bufferView=0, componentType=5126, type="VEC3", count=vertices),
                   dict(bufferView=0, componentType=5121, type="SCALAR", count=3)],
        bufferViews=[dict(buffer=0, byteLength=len(data))],
        buffers=[dict(uri=uri, byteLength=len(data))]))


level("glTF: vertices", "48000000 vertices", "a.gltf", meshes(48000, 1001, 1))
level("3D: triangles, as instances", "4000000 triangles", "a.gltf", meshes(12000, 1, 1001))
level("3D: triangles, in an OBJ file", "4000000 triangles", "a.obj", TRIANGLE,
      ("f 1 2 3\n", 4000001))
level("3D: vertices, in an OBJ file", "48000000 vertices", "a.obj", ("v 0 0 0\n", 48000001))
level("3D: distance from the origin", "origin", "a.obj", TRIANGLE, "v 10001 0 0\nf 1 2 4\n")
level("3D: cells to bake", "cells", "a.obj",
      "v -9000 0 -9000\nv -9000 0 9000\nv 9000 0 -9000\nf 1 2 3\n")
level("a grid: side", "16384 a side", "a.map", "type octile\nheight 1\nwidth 16385\nmap\n",
      (".", 16385))
level("a grid: cells", "33554432 in all", "a.map", "type octile\nheight 4097\nwidth 8192\nmap\n",
      ("." * 8192 + "\n", 4097))
level("marked things", "more than 100000 things", "a.tmx", TMX, "<objectgroup>",
      ('<object type="spawn" name="" x="1" y="1"><properties><property name="kind" value="wolf"/>'
       "</properties></object>", 100001), "</objectgroup></map>")
level("Tiled: cells", "536870912 cells", "a.tmx", TMX.replace('"4"', '"4096"'),
      ('<layer name="a" width="4096" height="4096"><data encoding="base64" compression="zstd">' +
       base64.b64encode(zeroes_packed(64 * MIB)).decode() + "</data></layer>", 33), "</map>")
level("Tiled: objects", "more than 500000 objects", "a.tmx", TMX, "<objectgroup>",
      ('<object x="1" y="1"/>', 500001), "</objectgroup></map>")
level("Tiled: objects, in JSON", "more than 500000 objects", "a.tmj", TMJ,
      '"layers": [{"type": "objectgroup", "objects": [', ('{"x": 1, "y": 1},', 500000), "{}]}]}")
level("Tiled: points", "5000000 points", "a.tmx", TMX, "<objectgroup>",
      ('<object x="1" y="1"><polyline points="' + "0,0 " * 1000 + '"/></object>', 5001),
      "</objectgroup></map>")
too_large("a problem for plan", "limit of 16 MiB", "a.json", 16 * MIB, "plan", "a.json")


@case("a scenario for path", "limit of 64 MiB")
def _(rig):
    return rig.command("path", rig.write("a.map", "type octile\nheight 1\nwidth 1\nmap\n.\n"),
                       "--scen", rig.sparse("a.scen", 64 * MIB + 1))


def session(name, expected, statement, *values):
    @case(name, expected)
    def _(rig):
        rig.command("run", rig.write("yard.yaml", YARD), "--ticks", 9, "--record", "a.db", status=0)
        with contextlib.closing(sqlite3.connect(rig.folder / "a.db")) as db, db:
            db.execute(statement, values)
        return rig.command("replay", "a.db", "--verify")


session("a session: reloads", "100000 reloads",
        "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i <= 100001)"
        " INSERT INTO worlds (id, tick, method, name, rate) SELECT i, 1, 'reload', 'a', 30 FROM n")
session("a session: world files", "1024 MiB", "UPDATE contents SET data = ?",
        zeroes_packed(400 * MIB))
session("a session: one value", "512 MiB", "UPDATE keyframes SET snapshot = ?",
        zeroes_packed(512 * MIB + 1))
too_large("a token file: size", "limit of 64 KiB", "tokens", 64 << 10, "serve", "yard.yaml",
          "--port=0", "--no-viewer", "--token-file", "tokens")


@case("a token file: tokens", "at most 1024 tokens")
def _(rig):
    return rig.command("serve", rig.write("yard.yaml", YARD), "--port=0", "--no-viewer",
                       "--token-file", rig.write("tokens", *(f"t{i}\n" for i in range(1025))))
