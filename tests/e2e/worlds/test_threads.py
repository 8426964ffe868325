"""Keeps every thread busy at once. `make threads` runs this under ThreadSanitizer."""

import shutil

import pytest

from harness import ROOT

WORLDS = sorted(path.parent.name for path in (ROOT / "worlds").glob("*/world.yaml"))


@pytest.mark.parametrize("world", WORLDS)
def test_a_run_on_four_threads_verifies(menace_fast, world):
    menace_fast("run", world, "--ticks", 200, "--threads", 4, "--record", "s.db")
    assert menace_fast.json("replay", "s.db", "--verify")["same"]


def test_a_crowd_on_a_mesh_is_the_same_on_any_number_of_threads(menace_fast):
    shutil.copy(ROOT / "worlds/villa/villa.gltf", menace_fast.folder)
    menace_fast.write("w.yaml", """
        format: 1
        level: villa.gltf
        spawn: [{kind: soldier, count: 100}, {kind: wolf, count: 100}, {kind: deer, count: 100}]
        """)
    one, four = (menace_fast.json("run", "w.yaml", "--ticks", 60, "--threads", threads)["hash"]
                 for threads in (1, 4))
    assert one == four


def test_a_daemon_ticks_records_reloads_and_explains_at_once(menace_fast, serve):
    shutil.copytree(ROOT / "worlds/crypt", menace_fast.folder / "copy")
    daemon = serve("copy", "--threads", 4, "--watch", "--record", "s.db", fast=True)
    client, watcher = daemon.connect(), daemon.connect()
    mirror = watcher.subscribe()
    for turn in range(1, 4):
        watcher.until(lambda: mirror.tick > 15 * turn)
        calls = [client.send("why", name="sexton"), client.send("reload"), client.send("save")]
        assert all(client.reply(call) for call in calls)
    daemon.stop()
    assert menace_fast.json("replay", "s.db", "--verify")["same"]
