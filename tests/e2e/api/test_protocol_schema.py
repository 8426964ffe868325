"""The schema against what the server really sends, against its past, and against its reference."""

import copy
import importlib.util
import json

import pytest

from harness import ROOT

spec = importlib.util.spec_from_file_location("reference", ROOT / "proto/reference.py")
reference = importlib.util.module_from_spec(spec)
spec.loader.exec_module(reference)

WORLDS = sorted(path.parent.name for path in (ROOT / "worlds").glob("*/world.yaml"))
PLAIN = dict(bool=(bool,), int=(int,), id=(int,), float=(int, float), text=(str,), bytes=(bytes,),
             point=(list,), list=(list,), map=(dict,))


def value_faults(value, kind, field, types):
    container, _, item = kind.partition(" of ")
    if kind in types:
        yield from map_faults(value, types[kind]["fields"], types)
    elif kind != "any" and type(value) not in PLAIN[container]:
        yield f"is not of type {kind}"
    elif item:
        for each in value.values() if container == "map" else value:
            yield from value_faults(each, item, field, types)
    elif kind == "point" and len(value) != 3:
        yield "is not [x, y, z]"
    elif "choices" in field and value not in field["choices"]:
        yield f"is {value!r}, which is not among its choices"


def map_faults(value, fields, types):
    if type(value) is not dict:
        yield "is not a map"
        return
    yield from (f"{key} is not declared" for key in value.keys() - fields.keys())
    for name, field in fields.items():
        if value.get(name) is not None:
            faults = value_faults(value[name], field["type"], field, types)
            yield from (f"{name} {fault}" for fault in faults)
        elif field["required"]:
            yield f"{name} is missing"


@pytest.mark.parametrize("world", WORLDS)
def test_all_that_a_built_in_world_sends_fits_the_schema(serve, world):
    client = serve(world, "--lockstep", fast=True).connect()
    schema = client.call("describe")
    faults = set()

    def check(what, value, fields):
        faults.update(f"{what}: {fault}" for fault in map_faults(value, fields, schema["types"]))

    def call(method, **args):
        result = client.call(method, **args)
        check(method, result, schema["methods"][method]["result"])
        return result

    mirror = client.subscribe(every=50)
    call("step", ticks=600)
    # Walk in on the agents that think, and hurt some, so that their rarer events happen too.
    thinkers = [id for id, agent in mirror.agents.items() if agent["decision"]]
    for id in thinkers[::max(1, len(thinkers) // 6)]:
        if id in mirror.agents:
            at = call("inspect", id=id)["at"]
            client.notify("spawn", kind="player", at=at)
            call("noise", at=at, radius=20)
            client.notify("damage", id=id, amount=60)
            call("step", ticks=600)
    for id in mirror.agents:
        call("inspect", id=id)
    for method in ("hello", "describe", "stats", "world", "agents", "save", "timeline", "reload"):
        call(method)
    call("why", id=max(mirror.agents, key=lambda id: len(mirror.agents[id]["decision"])))

    assert not thinkers or len({event["type"] for event in mirror.events}) >= 3
    for event in mirror.events:
        declared = schema["events"].get(event["type"], {})
        check(f"event {event['type']}", event, declared.get("fields", {}))
    for name, fields in client.notes + [("frame", frame) for frame in client.frames]:
        check(name, fields, schema["notifications"][name]["fields"])
    for frame in client.frames:
        for key, kind in (("status", "status"), ("decisions", "decision")):
            for _, value in frame.get(key, []):
                if value:
                    check(kind, value, schema["types"][kind]["fields"])
    assert not faults, "\n".join(sorted(faults))


def test_every_declared_method_is_answered(serve, yard, menace):
    client = serve(yard, "--lockstep").connect()
    schema = client.call("describe")
    assert schema == menace.json("describe")
    samples = dict(bool=True, text="post", bytes=b"x", point=[2, 2], id=1, any=1, map={}, list=[])

    def sample(field):
        kind = field["type"].split()[0]
        if kind in schema["types"]:
            return required(schema["types"][kind]["fields"])
        if kind == "text" and "choices" in field:
            return field["choices"][0]
        return samples.get(kind, field.get("min", 1))

    def required(fields):
        return {name: sample(field) for name, field in fields.items() if field["required"]}

    for name, method in schema["methods"].items():
        agent = dict(name="post") if method.get("agent") else {}
        number = client.send(name, **required(method["args"]), **agent)
        client.until(lambda: number in client.replies)
        assert "does not answer" not in str(client.replies[number][0]), name


def test_the_protocol_has_only_grown(menace):
    released = json.loads(reference.FIXTURE.read_bytes())
    today = reference.promises(menace.json("describe"))
    assert list(reference.broken_promises(released, today)) == []


def test_growth_is_told_from_breakage(menace):
    old = reference.promises(menace.json("describe"))

    def broken(change):
        new = copy.deepcopy(old)
        change(new["methods"])
        return list(reference.broken_promises(old, new))

    optional, needed = dict(type="int", required=False), dict(type="int", required=True)
    assert not broken(lambda methods: methods["step"]["args"].update(more=optional))
    assert not broken(lambda methods: methods["step"]["result"].update(more=needed))
    assert not broken(lambda methods: methods["subscribe"]["args"]["topics"]["choices"].append("x"))
    assert broken(lambda methods: methods.pop("step")) == ["methods.step was removed"]
    assert broken(lambda methods: methods["step"]["result"].pop("hash"))
    assert broken(lambda methods: methods["step"]["args"].update(more=needed))
    assert broken(lambda methods: methods["step"]["args"]["ticks"].update(type="float"))
    assert broken(lambda methods: methods["hello"]["args"]["token"].update(longest=3))
    assert broken(lambda methods: methods["subscribe"]["args"]["topics"]["choices"].pop())


def test_the_reference_and_the_fixture_are_current(menace):
    described = menace.json("describe")
    current = (reference.PAGE.read_text(encoding="utf-8") == reference.page(described)
               and reference.FIXTURE.read_text(encoding="utf-8") == reference.fixture(described))
    assert current, "run `make protocol`"
