"""`menace soak --clients`. Pace depends on the machine, so only one test here judges it."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from serve_fixtures import wait_for

ANY_PACE = ("--min-pace", 0)


def test_a_short_soak_with_every_sort_of_client_passes(menace):
    report = menace.json("soak", "forest", "--clients", 24, "--misbehaving", 0.5, "--ticks", 150,
                         *ANY_PACE)
    run, = report["runs"]
    clients = run["clients"]
    assert report["passed"] and run["ticks"] >= 150 and run["events"]["spawn"] > 0
    assert clients["well_behaved"] == clients["misbehaving"] == 12
    assert clients["visits"] > 12 and clients["events"] > 0 and clients["misbehaving_bytes"] > 0
    assert clients["stats"]["clients_dropped"] > 0 and clients["stats"]["calls_failed"] > 0
    assert sorted(os.listdir(menace.folder / "soak")) == ["report.html", "report.json"]
    assert "misbehaving_visits" in (menace.folder / "soak/report.html").read_text()


def soak_with(menace, fault, *options, status=1):
    """Three clients, since the fourth would use a WebSocket, which passes the proxy by."""
    words = [sys.executable, str(Path(__file__).with_name("faulty_server.py")), fault,
             str(menace.path)]
    program = menace.write("faulty", f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
    program.chmod(0o755)
    # Noises and notices by the hundred, so that any client has some to lose.
    menace.write("world.yaml", """
        level: {rows: ["######", "#....#", "######"]}
        kinds:
          player:
            extends: player
            machines: {m: {repeat: true, execute: [{noise: {radius: 3}}, {wait: 0.1}]}}
        spawn: [{kind: player, count: 3, area: [1, 1, 5, 2]}]
        """)
    return menace.json("soak", "world.yaml", "--clients", 3, "--misbehaving", 0, "--ticks", 90,
                       "--server", program, "--junit", "junit.xml", *options, status=status)


def test_the_proxy_that_plants_faults_is_harmless_without_one(menace_fast):
    report = soak_with(menace_fast, "none", *ANY_PACE, status=0)
    assert report["runs"][0]["clients"]["events"] > 20


@pytest.mark.parametrize("fault, check, words", [
    ("own_event", "lost_event", "its own agent's"),
    ("order", "lost_event", "not the session's"),
    ("no_frames", "lost_event", ""),
    ("hang_up", "dropped", "was cut off"),
    ("crash", "crash", "signal 9"),
    ("hang", "hang", "did not answer"),
    ("slow", "starved", "ticks ran in"),
])
def test_each_check_finds_its_planted_fault(menace_fast, fault, check, words):
    report = soak_with(menace_fast, fault, *(() if fault == "slow" else ANY_PACE))
    failure, = report["runs"][0]["failures"]
    assert failure["check"] == check and words in failure["text"]


def test_one_lost_event_is_traced_to_its_tick_and_leaves_a_session(menace_fast):
    report = soak_with(menace_fast, "one_event", *ANY_PACE)
    assert report == json.loads((menace_fast.folder / "soak/report.json").read_text())
    run, = report["runs"]
    failure, = run["failures"]
    assert failure["check"] == "lost_event"
    assert f"lost at tick {failure['tick']}\n" in failure["log"]
    assert failure["view"] == f"menace replay soak/seed-1.db --from {failure['tick']} --paused"
    assert menace_fast.json("replay", run["session"], "--verify")["same"]
    junit = ElementTree.parse(menace_fast.folder / "junit.xml")
    assert junit.find(".//failure").get("type") == "lost_event"
    assert "FAILED seed 1: lost_event" in menace_fast(
        *shlex.split(run["reproduce"])[1:], status=1).stdout


def test_a_soak_that_is_stopped_takes_its_server_with_it(menace):
    soak = subprocess.Popen([menace.path, "soak", "maze", "--clients", "5"], cwd=menace.folder,
                            env=menace.env, stderr=subprocess.PIPE, text=True)
    wait_for((menace.folder / "soak/seed-1.db").exists)
    server, = Path(f"/proc/{soak.pid}/task/{soak.pid}/children").read_text().split()
    soak.terminate()
    assert "the soak was stopped" in soak.communicate()[1] and soak.returncode == 2
    assert not Path("/proc", server).exists()
    assert not list(menace.folder.glob("soak/*.tokens"))


@pytest.mark.parametrize("options, words", [
    (("--min-pace", 0.5), "--min-pace needs --clients"),
    (("--clients", 2, "--jobs", 2), "--jobs does not go with --clients"),
    (("--clients", 2, "--server", "./absent"), "cannot start ./absent"),
])
def test_wrong_usage_is_explained(menace, options, words):
    assert words in menace("soak", "maze", *options, status=2).stderr
