"""The Godot game, played by scripts with no window, and the exporter that makes its level."""

import json
import re

import pytest

import menace as library
from clients_fixtures import CLIENT_ENV, godot, run
from harness import ROOT
from sidecar_fixtures import assert_whole

WORLD = ROOT / "clients/godot/game/world"


def play(menace, script, *options, fps=None):
    """Returns the facts that the script tells. With `fps`, it runs in lockstep at that rate."""
    env = {**CLIENT_ENV, "MENACE": str(menace.path), "XDG_DATA_HOME": str(menace.folder),
           "XDG_CACHE_HOME": menace.env["XDG_CACHE_HOME"]}
    command = godot(f"test/{script}.gd", *(["--fixed-fps", fps] if fps else []))
    output = run(*command, *(["--lockstep"] if fps else []), *options, env=env, timeout=120)
    assert "SCRIPT ERROR" not in output and "Menace:" not in output, output
    return json.loads(re.search("^FACTS (.*)", output, re.MULTILINE)[1])


def test_a_player_is_heard_alike_at_any_frame_rate_and_is_chased_fights_and_dies(menace_fast):
    exported, heard_at = menace_fast.json("level", WORLD), []
    for fps in (30, 60, 144):
        session = menace_fast.folder / f"{fps}.db"
        facts = play(menace_fast, "play_fight", "--record", session, fps=fps)
        assert facts["gait"] == "run" and facts["chased"], facts
        assert facts["moving_hits"] >= 3 and facts["killed"], facts
        assert facts["title"] == "You died" and facts["hurt_by"], facts
        assert_whole(menace_fast, session)
        heard_at.append(facts["heard_at"])
    assert min(heard_at) > 6 and max(heard_at) - min(heard_at) < 0.3, heard_at
    assert menace_fast.json("level", WORLD) == exported, "the scene had changed: commit its export"


def test_a_guard_follows_him_onto_a_ledge(menace_fast):
    facts = play(menace_fast, "play_ledge", fps=30)
    assert facts["hurt"], facts
    assert [facts["height"], facts["guard's height"]] == pytest.approx([1.1, 1.1], abs=0.05)


@pytest.mark.parametrize("options", [[], ["--in-process"]], ids=["sidecar", "in_process"])
def test_every_key_works_and_the_game_starts_a_second_time(menace_fast, options):
    facts = play(menace_fast, "play_keys", *options)
    assert len(facts) == 14 and [fact for fact in facts if not facts[fact]] == []


def test_the_log_of_a_game_in_process_becomes_a_session_that_verifies(menace_fast):
    facts = play(menace_fast, "play_report", "--in-process")
    made = menace_fast.json("session", facts["log"], facts["pack"], "--out", "report.db")
    assert made["same"] and made["last_tick"] >= facts["tick"]
    assert menace_fast.json("replay", "report.db", "--verify")["same"]
    why = menace_fast.json("why", "report.db", "--agent", "corridor", "--tick", facts["tick"])
    assert why["doing"] == facts["doing"] and "chase" in why["doing"]


def test_the_exporter_takes_each_sort_of_static_shape_and_no_other(menace_fast):
    run(*godot("test/export_shapes.gd"), menace_fast.folder / "level.gltf")
    path = menace_fast.write("world.yaml", "format: 1\nlevel: level.gltf\n")
    with library.Lockstep(path, command=menace_fast.path) as world:
        for x in range(0, 90, 10):
            assert world.floor([x, 5, 2.5]) == pytest.approx((x, 5, 2), abs=0.15)
        assert world.floor([75, 15, -2.5]) == pytest.approx((75, 15, -3), abs=0.15), "the boundary"
        described = world.call("world")
        assert described["level"]["bounds"][1][1] < 20
        [(low, high)] = described["zones"].values()
        assert low[:2] + high[:2] == pytest.approx([7, 2, 13, 8], abs=0.01)
        guard = world.call("inspect", name="Zoë")
        assert [*guard["at"], guard["facing"]] == pytest.approx([1, 6, 2, 90], abs=0.15)
        assert guard["blackboard"]["beat"] == 7
