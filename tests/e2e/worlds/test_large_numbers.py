"""Nothing is left out in silence because there is a lot of it."""

import json


def events(menace, world, ticks, of_type):
    lines = menace("run", menace.write("w.yaml", world), "--ticks", ticks, "--events").stdout
    found = [json.loads(line) for line in lines.splitlines() if line.startswith("{")]
    return [event for event in found if event["type"] == of_type]


def test_a_blast_reaches_everyone_in_its_radius(menace):
    hurt = events(menace, f"""
        level: {{rows: {["." * 30] * 30}}}
        kinds:
          dummy: {{body: {{}}}}
          bomb: {{body: {{type: thing}}, machines: {{fuse: {{execute: {{explode: 100}}}}}}}}
        spawn: [{{kind: dummy, count: 400}}, {{kind: bomb, at: [15, 15]}}]""", 5, "damage")
    assert [event["agent"] for event in hurt] == list(range(1, 401))


def test_a_count_of_things_with_no_place_is_scattered(menace, serve):
    world = menace.write("w.yaml", f"""
        level: {{rows: {["#" * 30] + ["#" + "." * 29] * 29}}}
        spawn: [{{kind: locker, count: 20}}]""")
    places = {tuple(each["at"]) for each in serve(world).connect().call("agents")["agents"]}
    assert len(places) == 20 and all(at[0] >= 1 and at[1] >= 1 for at in places)


def test_a_level_with_more_cover_than_is_kept_has_some_everywhere(menace_fast, serve):
    rows = ["%" * 640 if row % 3 == 1 else "." * 640 for row in range(690)]
    world = menace_fast.write("w.yaml", f"""
        level: {{rows: {rows}}}
        kinds:
          shy:
            extends: human
            cover: {{threat: "[320, 689.5]"}}
            machines: {{life: {{execute: [{{claim_cover: near}}, {{wait: 9}}]}}}}
        spawn: [{{kind: shy, at: [320, 680.5]}}]""")
    client = serve(world, "--lockstep", fast=True).connect()
    client.call("step", ticks=10)
    assert client.call("inspect", id=1)["cover"]["at"][1] > 670
