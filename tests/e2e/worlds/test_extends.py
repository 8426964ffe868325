"""Worlds that extend worlds, and `--set`."""

import pytest

BASE = """
    level: {file: maps/yard.map}
    kinds:
      pup: {extends: dog, params: {size: 1}}
    spawn:
      - {kind: dog, name: rex, at: [1.5, 1.5]}
      - {kind: pup, name: bit, at: [3.5, 1.5]}
"""
DOG = """
    params: {size: 5, bark: 2}
    senses: {eyes: {type: sight, notices: [player], cones: [{name: ahead, angle: 90, range: 10}]}}
"""


@pytest.fixture
def base(menace):
    menace.write("base/maps/yard.map", "type octile\nheight 3\nwidth 6\nmap\n" + "......\n" * 3)
    menace.write("base/kinds/dog.yaml", DOG)
    menace.write("base/world.yaml", BASE)
    return "base"


def boards(client):
    client.call("step")
    found = {name: client.call("inspect", name=name)["blackboard"] for name in ("rex", "bit")}
    return {name: (board["size"], board["bark"]) for name, board in found.items()}


def test_a_setting_reaches_a_kind_and_those_that_extend_it(serve, base):
    client = serve(base, "--lockstep", "--set", "kinds.dog.params.bark=7", "--set",
                   "kinds.dog.params.size=9", "--set=spawn.bit.set.bark=3").connect()
    assert boards(client) == {"rex": (9, 7), "bit": (1, 3)}
    assert client.call("world")["settings"][0] == "kinds.dog.params.bark=7"


def test_a_reload_keeps_the_settings(menace, serve, base):
    client = serve(base, "--lockstep", "--set", "kinds.dog.params.bark=7").connect()
    menace.write("base/kinds/dog.yaml", DOG.replace("size: 5", "size: 6"))
    assert client.call("reload")["changed"]
    assert boards(client)["rex"] == (6, 7)


def test_presets_chain_and_find_their_ancestors_files(menace, serve, base):
    menace.write("presets/hard.yaml", "extends: ../base\nkinds: {dog: {params: {bark: 8}}}\n")
    menace.write("presets/harder.yaml", "extends: hard.yaml\nset: {kinds.pup.params.size: 4}\n")
    client = serve("presets/harder.yaml", "--lockstep").connect()
    assert boards(client) == {"rex": (5, 8), "bit": (4, 8)}
    assert client.call("world")["name"] == "harder"
    assert menace.json("level", "presets/harder.yaml") == menace.json("level", base)


def test_a_preset_a_setting_and_an_edit_are_the_same_world(menace):
    menace.write("easy.yaml", "extends: forest\nkinds: {wolf: {body: {speeds: {walk: 0.5}}}}\n")
    plain, preset, setting = (
        menace.json("run", *words, "--ticks", 90)["hash"] for words in
        (["forest"], ["easy.yaml"], ["forest", "--set", "kinds.wolf.body.speeds.walk=0.5"]))
    assert preset == setting != plain


def test_a_session_and_a_pack_hold_the_ancestors_and_the_settings(menace, base):
    menace.write("more.yaml", "extends: base\n")
    words = ("more.yaml", "--set", "spawn.rex.count=3", "--set", "spawn.rex.at=null")
    ran = menace.json("run", *words, "--ticks", 30, "--record", "run.db")
    menace("pack", *words, "--out", "more.pack")
    (menace.folder / "base").rename(menace.folder / "gone")
    assert ran["agents"] == 4 and menace.json("replay", "run.db", "--verify")["same"]
    assert menace.json("run", "more.pack", "--ticks", 30)["hash"] == ran["hash"]


def test_a_setting_alone_is_a_what_if(menace):
    menace("run", "starter", "--ticks", 60, "--record", "run.db")
    assert menace.json("replay", "run.db", "--set", "kinds.wolf.params.speed_scale=2")["same"]
    faster = menace.json("replay", "run.db", "--set", "spawn.watch.set.speed_scale=2", status=1)
    assert not faster["same"]


@pytest.mark.parametrize("setting, cause", [
    ("kinds.dgo.params.size=1", "did you mean 'dog'"),
    ("kinds.dog.params.szie=1", "did you mean 'size'"),
    ("kinds.dog.body.helth=1", "did you mean 'health'"),
    ("kinds.dog.bdoy.health=1", "did you mean 'body'"),
    ("kinds.dog.senses.eyes.cones.ahaed.range=1", "did you mean 'ahead'"),
    ("kinds.dog.senses.eyes.cones.0.range=far", "must be a number"),
    ("kinds.dog.params.size.more=1", "has no 'more'"),
    ("kinds.dog.extends=wolf", "not a path that can be set"),
    ("spawn.7.count=1", "none of the 2 entries"),
    ("rtae=20", "did you mean 'rate'"),
    ("rate", "PATH=VALUE"),
])
def test_a_wrong_setting_is_named(menace, base, setting, cause):
    said = menace("run", base, "--ticks", 1, "--set", setting, status=2).stderr
    assert "--set" in said and cause in said


@pytest.mark.parametrize("parent, cause", [
    ("ofice", "did you mean 'office'"), ("b.yaml", "leads back to it"), ("no.yaml", "no.yaml")])
def test_a_wrong_parent_is_placed(menace, parent, cause):
    menace.write("a.yaml", f"extends: {parent}\n")
    menace.write("b.yaml", "extends: a.yaml\n")
    said = menace("check", "a.yaml", status=2).stdout
    assert ".yaml:1:10" in said and cause in said
