"""`menace test` and `menace capture`."""

import shlex
from xml.etree import ElementTree

import pytest

from harness import ROOT

ROOM = "level: {rows: ['......', '......']}\nspawn: [{kind: player, name: ann, at: [1, 1]}]\n"
ALERT = "              - send: {name: alert, range: alert_range, audience: friend, at: spot}\n"


def test_the_alarm_scene_from_init_is_short_and_fails_when_the_guard_is_broken(menace_fast):
    menace = menace_fast
    menace("init", "game")
    assert len((menace.folder / "game/tests/alarm.yaml").read_text().splitlines()) <= 10
    assert "1 passed, 0 failed" in menace("test", "game").stdout
    assert not (menace.folder / "test-results").exists()
    guard = menace.folder / "game/kinds/guard.yaml"
    assert ALERT in guard.read_text()
    guard.write_text(guard.read_text().replace(ALERT, ""))
    scene, = menace.json("test", "game", "--junit", "junit.xml", status=1)["scenes"]
    assert [failure["seed"] for failure in scene["failures"]] == [1, 2, 3, 4, 5]
    assert menace.json(*shlex.split(scene["failures"][1]["why"])[1:])["name"] == "finder"
    case, = ElementTree.parse(menace.folder / "junit.xml").findall(".//testcase")
    assert case.get("name") == "game/tests/alarm.yaml"
    assert "did not follow in time" in case.find("failure").get("message")


def test_a_folder_is_searched_and_no_slip_passes_in_silence(menace):
    short = ROOM + "test: {seconds: 1, seeds: 2}\n"
    menace.write("s/good.yaml", short + "expect: [{always: alive(ann)}]")
    menace.write("s/deep/unjudged.yml", short + "expect: [{after: time > 5, then: time > 6}]")
    menace.write("s/plain.yaml", ROOM)
    menace.write("s/ci.yaml", "jobs: {}")
    result = menace.json("test", "s", status=1)
    assert {scene["path"]: scene["passed"] for scene in result["scenes"]} == {
        "s/deep/unjudged.yml": False, "s/good.yaml": True}
    assert "never judged" in result["scenes"][0]["failures"][0]["text"]
    menace.write("s/typo.yaml", short + "expcet: [{always: alive(ann)}]")
    said = menace("test", "s/good.yaml", "s/typo.yaml", status=2).stdout
    assert "did you mean 'expect'" in said and "1 passed, 1 failed" in said
    assert "no world with an `expect`" in menace("test", "s/plain.yaml", status=2).stderr


@pytest.mark.parametrize("mark", [True, False])
def test_a_mark_becomes_a_test_that_starts_there_and_follows_the_files(menace, serve, mark):
    world = menace.write("game/world.yaml", ROOM + """kinds:
      dog:
        params: {bold: false}
        blackboard: {wounds: 0}
        machines: {m: {states: {rest: {transitions: {
          bite: {message: hurt, when: bold and wounds > 0},
          rest: {message: hurt, do: {set: wounds += 1}}}}, bite: {}}}}
""")
    server = serve("game", "--lockstep", "--record", "play.db", "--set", "spawn.ann.at=[5, 1]")
    client = server.connect()
    client.call("spawn", kind="dog", name="rex", at=[3, 1], keep=True)
    client.call("step", ticks=10)
    client.call("damage", name="rex", amount=1)
    client.call("step", ticks=50)
    client.call("mark", text="rex takes it\nlying down")
    client.call("step", ticks=30)
    kicker = client.call("spawn", kind="player", at=[2, 1])["id"]
    client.call("damage", name="rex", amount=1, by=kicker)
    client.call("step", ticks=30)
    server.stop()

    moment = ["--mark", 1] if mark else ["--tick", 90, "--before", 1]
    menace("capture", "play.db", *moment, "--seconds", 3, "--out", "game/tests/rex.yaml")
    assert "is already there" in menace("capture", "play.db", "--out", "game/tests/rex.yaml",
                                        status=2).stderr
    (menace.folder / "play.db").unlink()
    assert "`expect` is empty" in menace("test", "game", status=2).stdout
    scene = menace.folder / "game/tests/rex.yaml"
    scene.write_text(scene.read_text().replace("expect: []", f"""expect:
      - after: {{event: damage, agent: rex, with: {{by: {kicker}}}}}
        then: {{event: state, with: {{to: bite}}}}
        within: 0.5"""))
    failure, = menace.json("test", "game", status=1)["scenes"][0]["failures"]
    assert "came at tick 91" in failure["text"]
    world.write_text(world.read_text().replace("bold: false", "bold: true"))
    menace("test", "game")


def test_the_projects_own_scenes_pass(menace_fast):
    said = menace_fast("test", ROOT / "tests/scenes").stdout
    assert " 0 failed" in said and "too few seeds" not in said and "warning" not in said
