"""`menace soak`. The faults that a world file cannot cause are planted in a unit test."""

import json
import os
import shlex
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from serve_fixtures import wait_for
from session_fixtures import WORLDS

SHORT = ("--seeds", "1..4", "--ticks", 300)


def world_with(farm, text, name="farm.yaml"):
    return farm(name, ("spawn:\n", f"{text}\nspawn:\n"))


def planted(farm, kind):
    return farm("farm.yaml", ("kinds:\n", f"kinds:\n  fault: {kind}\n"),
                ("spawn:\n", "spawn:\n  - {kind: fault, name: it, at: [2.5, 2.5]}\n"))


@pytest.mark.parametrize("world", WORLDS)
def test_a_short_soak_of_each_built_in_world_passes(menace_fast, world):
    text = menace_fast("soak", world, "--seeds", "1..2", "--ticks", 3000).stdout
    assert "Passed: 0 of 2 runs" in text
    assert sorted(os.listdir(menace_fast.folder / "soak")) == ["report.html", "report.json"]


@pytest.mark.parametrize("check, kind", [
    ("stuck", "{params: {speed_scale: 0}, machines: {m: {repeat: true, execute: "
              "{go_to: {to: [9, 7]}}}}}"),
    ("flapping", "{machines: {m: {states: {a: {execute: {wait: 0.1}, transitions: {b: done}},"
                 " b: {execute: {wait: 0.1}, transitions: {a: done}}}}}}"),
    ("flapping", "{machines: {m: {states: {a: {transitions: {b: health > 0}},"
                 " b: {transitions: {a: health > 0}}}}}}"),
    ("no_plan", "{blackboard: {rich: false, lucky: false}, planner: {goals: {retire: {relevance: 1,"
                " wants: {rich: true}}}, actions: {win: {needs: {lucky: true},"
                " gives: {rich: true}, do: {wait: 1}}}}}"),
    ("growing", "{machines: {m: {repeat: true, execute: [{spawn: {kind: smoke, seconds: 999}},"
                " {wait: 0.05}]}}}"),
])
def test_a_planted_fault_is_found(menace, farm, check, kind):
    report = menace.json("soak", planted(farm, kind), "--seeds", 1, "--ticks", 1000, status=1)
    failure, = report["runs"][0]["failures"]
    assert failure["check"] == check
    assert failure.get("name") == (None if check == "growing" else "it")
    assert bool(report["runs"][0]["stuck"]) == (check == "stuck")
    first, *_, last = report["runs"][0]["state_kb"]
    assert (last > 2 * first) == (check == "growing")


def test_a_failure_leaves_a_session_and_commands_that_work(menace, farm, serve):
    world = world_with(farm, "expect: [{event: state, with: {to: roam}, agent: rex, at_most: 1,"
                             " name: '<rex> & co'}]", "it's mine.yaml")
    report = menace.json("soak", world, *SHORT, "--junit", "out/junit.xml", status=1)
    run = next(run for run in report["runs"] if run["failures"])
    failure, = run["failures"]
    why = menace.json(*shlex.split(failure["why"])[1:])
    assert (why["name"], why["doing"], why["since"]) == ("rex", "roam", failure["tick"])
    client = serve(*shlex.split(failure["view"])[2:], command="replay").connect()
    assert client.call("stats")["tick"] == failure["tick"]
    cases = ElementTree.parse(menace.folder / "out/junit.xml").findall(".//testcase")
    failed = [case.find("failure") for case in cases if len(case)]
    assert len(cases) == 4 and len(failed) == report["failed_runs"]
    assert "<rex> & co" in failed[0].get("message") and failure["view"] in failed[0].text
    assert "<rex>" not in (menace.folder / "soak/report.html").read_text()
    again = menace.json(*shlex.split(run["reproduce"])[1:], status=1)["runs"]
    # It writes to a folder of its own, so as to leave the soak's report alone.
    moved = {key: failure[key].replace("soak/", f"soak/seed-{run['seed']}/")
             for key in ("view", "why")}
    assert [(it["hash"], it["failures"]) for it in again] == [(run["hash"], [{**failure, **moved}])]


def test_replaying_fewer_seeds_changes_no_result_and_failures_are_still_recorded(menace, farm):
    sound = [menace.json("soak", farm(), *SHORT, "--replay-every", every)["runs"]
             for every in (1, 3)]
    assert [run["hash"] for run in sound[0]] == [run["hash"] for run in sound[1]]
    assert [[run["replayed"] for run in runs] for runs in sound] == [
        [True] * 4, [True, False, False, True]]
    world = world_with(farm, "expect: [{never: naps > 1, agent: rex}]")
    for run in menace.json("soak", world, *SHORT, "--replay-every", 3, status=1)["runs"]:
        assert run["replayed"] and "replay-every" not in run["reproduce"]
        assert menace.json(*shlex.split(run["failures"][0]["why"])[1:])["name"] == "rex"


def test_a_crash_that_does_not_come_again_is_still_a_failure(menace_fast, farm):
    words = ["soak", farm(), "--seeds", "2", "--ticks", "100000", "--replay-every", "9", "--json"]
    with subprocess.Popen([menace_fast.path, *words], text=True, cwd=menace_fast.folder,
                          stdout=subprocess.PIPE) as soak:
        children = Path(f"/proc/{soak.pid}/task/{soak.pid}/children")
        wait_for(children.read_text)
        os.kill(int(children.read_text()), signal.SIGKILL)
        run, = json.loads(soak.stdout.read())["runs"]
    assert soak.returncode == 1 and "signal 9" in run["failures"][0]["text"]
    assert (menace_fast.folder / run["session"]).exists()


def test_expectations_are_judged(menace, farm):
    world = world_with(farm, """expect:
      - {event: state, kind: dog, at_least: 3}
      - {always: health > 0, kind: dog}
      - {eventually: naps >= 2, agent: rex}
      - {event: death, at_least: 1}
      - {never: naps > 1, kind: dog}
      - {eventually: naps > 99, agent: rex}
      - {never: naps > 1, kind: dog, rate: [0.6, 1]}
      - {always: health > 0, kind: dog, rate: [0.4, 0.7]}""")
    report = menace.json("soak", world, *SHORT, status=1)
    assert [entry["held"] for entry in report["expectations"]] == [4, 4, 4, 0, 0, 0, 0, 4]
    failures = {failure["check"]: failure for failure in report["runs"][0]["failures"]}
    assert sorted(failures) == ["expect 4", "expect 5", "expect 6"]
    assert "naps is 2" in failures["expect 5"]["text"] and failures["expect 5"]["tick"] < 300
    assert [failure["check"] for failure in report["failures"]] == ["expect 7"]
    assert [entry.get("verdict") for entry in report["expectations"][6:]] == ["failed", "undecided"]


@pytest.mark.parametrize("entry, cause", [
    ("{event: deth, at_most: 0}", "did you mean 'death'"),
    ("{event: state, with: {form: a}, at_most: 0}", "did you mean 'from'"),
    ("{event: death}", "at_least"),
    ("{event: death, at_mots: 0}", "did you mean 'at_most'"),
    ("{always: true, rate: [40, 70]}", "within 0 and 1"),
])
def test_a_mistake_in_expect_is_placed(menace, farm, entry, cause):
    said = menace("soak", world_with(farm, f"expect: [{entry}]"), status=2).stderr
    assert "farm.yaml:" in said and cause in said


def test_a_bot_plays_and_coverage_shows_what_it_brought_out(menace_fast, farm):
    menace = menace_fast

    def never_ran(report):
        return {item["name"] for item in report["coverage"]
                if item["kind"] == "dog" and item["sort"] == "state" and not item["ran"]}

    options = ("--seeds", "1..12", "--ticks", 900, "--replay-every", 99)
    quiet, = never_ran(menace.json("soak", farm(), *options, "--out", "before"))
    assert "chase" in quiet and quiet in (menace.folder / "before/report.html").read_text()
    report = menace.json("soak", farm(), *options, "--bot", "bot", "--baseline", "before")
    assert not never_ran(report)
    assert any("chase" in change and "now runs" in change for change in report["changes"])
    assert menace.json("soak", farm(), *options, "--baseline", "before")["changes"] == []
    assert "did you mean 'bot'" in menace("soak", farm(), "--bot", "bott", status=2).stderr


@pytest.mark.parametrize("command", ["soak", "test"])
def test_a_failed_rate_leaves_a_run_that_shows_it(menace, farm, command):
    world = world_with(farm, """expect: [{never: naps > 1, agent: rex, rate: [0.9, 1]}]
test: {seeds: 4, seconds: 10}""")
    said = menace(command, world, "--seeds", "3..6", status=1).stdout
    assert "it did not hold in seed 3" in said
    (why,) = [line.split()[1:] for line in said.splitlines() if "menace why" in line]
    assert menace.json(*why)["blackboard"]["naps"] == 2
    assert [path.name for path in menace.folder.rglob("*.db")] == ["seed-3.db"]


def test_shards_merge_to_the_whole_and_a_missing_one_fails(menace, farm):
    world = world_with(farm, "expect: [{eventually: naps > 0, agent: rex, rate: [0, 0.4]}]")
    whole = menace.json("soak", world, *SHORT, status=1)
    for i in (1, 2, 3):
        menace("soak", world, *SHORT, "--shard", f"{i}/3", "--out", f"s{i}")
    merged = menace.json("soak", "--merge", "s3", "s1", "s2", status=1)
    for key in ("expectations", "outcomes", "coverage"):
        assert merged[key] == whole[key]
    assert [each["text"] for each in merged["failures"]] == [whole["failures"][0]["text"]]
    assert [run["hash"] for run in merged["runs"]] == [run["hash"] for run in whole["runs"]]
    assert "shard 2/3: it is missing" in menace("soak", "--merge", "s1", "s3", status=1).stdout
    assert "repeats" in menace("soak", "--merge", "s1", "s1", status=2).stderr
    menace("soak", world, "--seeds", "1..4", "--ticks", 9, "--shard", "2/3", "--out", "s2")
    assert "another soak" in menace("soak", "--merge", "s1", "s2", status=2).stderr
    menace.write("s2/report.json", "[1]")
    assert "not a soak report" in menace("soak", "--merge", "s2", status=2).stderr


def test_a_hang_and_a_crash_are_failures_like_any_other(menace_fast, farm):
    endless = ["soak", farm(), "--seeds", "1", "--ticks", "1000000000"]
    report = menace_fast.json(*endless, "--timeout", 0.3, "--out", "hung", status=1)
    assert report["runs"][0]["failures"][0]["check"] == "hang"
    with subprocess.Popen([menace_fast.path, *endless, "--json", "--timeout", "100"], text=True,
                          cwd=menace_fast.folder, stdout=subprocess.PIPE) as soak:
        wait_for((menace_fast.folder / "soak/seed-1.db").exists)
        child = Path(f"/proc/{soak.pid}/task/{soak.pid}/children").read_text()
        os.kill(int(child), signal.SIGKILL)
        run, = json.loads(soak.stdout.read())["runs"]
    assert soak.returncode == 1 and "signal 9" in run["failures"][0]["text"]
    verified = menace_fast.json("replay", run["session"], "--verify")
    assert verified["last_tick"] == run["failures"][0]["tick"]


@pytest.mark.parametrize("options", [
    ["--seeds", "5..1"], ["--seeds", "1..x"], ["--seeds", "2,1"], ["--seeds", "1..999999999"],
    ["--shard", "0/2"], ["--shard", "3/2"], ["--baseline", "nowhere"], ["--single"]])
def test_wrong_usage_is_refused(menace, farm, options):
    assert menace("soak", farm(), *options, status=2).stderr
