"""Running a session's inputs in an edited world."""

import shutil

import pytest

from harness import ROOT
from session_fixtures import WORLDS, play

PATIENT = ("patience: 2", "patience: 4")


def test_a_world_that_only_reads_differently_is_the_same(menace, played, farm):
    world = farm("moved.yaml", ("kinds:", "\n\nkinds:"), ("got bored", "grew restless"))
    result = menace.json("replay", played.path, "--world", world)
    assert (result["same"], result["first_tick"], result["agent"]) == (True, None, None)
    assert result["outcomes"]["recorded"] == result["outcomes"]["what_if"]
    assert menace.json("replay", played.path, "--world", farm(), "--from", 123)["same"]


def test_it_reports_the_first_decision_both_reasons_and_the_outcomes(menace, played, farm):
    event = next(event for event in played.mirror.events if event.get("reason") == "got bored")
    result = menace.json("replay", played.path, "--world", farm("b.yaml", PATIENT), status=1)
    assert (result["same"], result["first_tick"]) == (False, event["tick"])
    assert result["agent"] == event["agent"]
    assert (result["recorded"]["doing"], result["recorded"]["reason"]) == ("roam", "got bored")
    assert result["what_if"]["doing"] == "doze" and result["what_if"]["reason"]
    before, after = (result["outcomes"][side]["seconds"] for side in ("recorded", "what_if"))
    assert after["dog: doze"] > before["dog: doze"]
    text = menace("replay", played.path, "--world", "b.yaml", status=1).stdout
    assert "cannot react" in text and "got bored" in text and "seconds of dog: doze" in text


def test_it_carries_state_over_from_a_tick_and_records_a_session(menace, serve, played, farm):
    result = menace.json("replay", played.path, "--world", farm("b.yaml", PATIENT), "--from", 100,
                         "--record", "tried.db", status=1)
    assert result["from"] == 100 < result["first_tick"]
    assert menace.json("replay", "tried.db", "--verify")["ticks"] == 300
    client = serve("tried.db", "--lockstep", "--overlay", played.path, command="replay").connect()
    new, old = (client.call("inspect", name="rex", tick=100, overlay=it) for it in (False, True))
    assert (new["at"], new["doing"]) == (old["at"], old["doing"])
    assert new["blackboard"]["naps"] == old["blackboard"]["naps"] > 0


@pytest.mark.parametrize("world", WORLDS)
def test_from_a_tick_running_actions_go_on_through_an_edit_that_spares_them(menace_fast, world):
    menace_fast("run", world, "--ticks", 1000, "--record", "run.db")
    shutil.copytree(ROOT / "worlds" / world, menace_fast.folder / world)
    # An early kind, whose symbols shift the numbers of all that follow.
    menace_fast.write(f"{world}/kinds/aardvark.yaml", "blackboard: {mood: sleepy, food: ants}")
    for tick in (300, 517, 803):
        result = menace_fast.json("replay", "run.db", "--world", world, "--from", tick)
        assert result["same"] and not any("restarted" in note for note in result["notes"])


def test_from_a_tick_the_first_difference_is_the_edits(menace, played, farm):
    rule = "transitions: {sulk: {when: time > 7, reason: it is late}}"
    late = (("states:\n", f"{rule}\n        states:\n"),
            ("          chase:\n", "          sulk: {}\n          chase:\n"))
    result = menace.json("replay", played.path, "--world", farm("b.yaml", *late), "--from", 130,
                         status=1)
    assert 210 <= result["first_tick"] <= 220 and result["what_if"]["reason"] == "it is late"
    assert len(result["notes"]) == 1
    steps = farm("c.yaml", ("{wait: patience}", "[{face: home}, {wait: patience}]"))
    result = menace.json("replay", played.path, "--world", steps, "--from", 130, status=1)
    assert result["first_tick"] > 130 and "restarted at tick 130" in " ".join(result["notes"])


def test_inputs_reach_the_same_agents_when_spawns_are_added(menace, serve, played, farm):
    world = farm("b.yaml", ("spawn:\n", "spawn:\n  - {kind: sentry, at: [1.5, 1.5]}\n"))
    result = menace.json("replay", played.path, "--world", world, "--record", "b.db", status=1)
    assert result["outcomes"]["what_if"]["alive"]["sentry"] == 2
    client = serve("b.db", "--lockstep", "--overlay", played.path, command="replay").connect()
    new, old = (client.call("inspect", name="ada", tick=100, overlay=it) for it in (False, True))
    assert (new["id"], new["at"]) == (old["id"], old["at"])


def test_it_skips_reloads_and_follows_changes_of_level(menace, serve, farm):
    farm("other.yaml", ("name: farm", "name: other"))
    daemon = serve(farm(), "--lockstep", "--record", "edits.db")
    client, _ = play(daemon)
    farm("farm.yaml", ("format: 1", "format: 1 # saved again"))
    client.call("reload")
    client.call("step", ticks=1)
    client.call("load_world", world="other.yaml")
    client.call("step", ticks=200)
    daemon.stop()
    edited = farm("b.yaml", ("name: farm", "name: other"), PATIENT)
    result = menace.json("replay", "edits.db", "--world", edited, "--record", "b.db", status=1)
    notes = " ".join(result["notes"])
    assert result["first_tick"] > 400 and "Skipped 1 recorded reload" in notes
    assert "changed to 'other', which ran as edited" in notes
    assert menace.json("replay", "b.db", "--verify")["same"]


def test_mistakes_are_refused(menace, played, farm):
    broken = farm("b.yaml", ("when: quarry", "when: quary"))
    assert "b.yaml:" in menace("replay", played.path, "--world", broken, status=2).stderr
    for options in (["--world", farm(), "--from", 401], ["--verify", "--world", farm()],
                    ["--record", "x.db"], ["--json"], ["--world", farm(), "--record", played.path]):
        assert menace("replay", played.path, *options, status=2).stderr


def test_outcomes_list_every_death(menace_fast):
    menace_fast.write("w.yaml", """
        level: {rows: ["....", "...."], cell: 50}
        kinds: {mayfly: {extends: human, machines: {life: {execute: [{wait: 0.2}, {die: age}]}}}}
        spawn: [{kind: mayfly, count: 1500}]""")
    menace_fast("run", "w.yaml", "--ticks", 20, "--record", "s.db")
    outcomes = menace_fast.json("replay", "s.db", "--world", "w.yaml")["outcomes"]
    assert len(outcomes["recorded"]["died"]) == len(outcomes["what_if"]["died"]) == 1500
