"""Kills, bad disks, and session files and saves that are not what they should be."""

import contextlib
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time

import pytest

from rpc_client import RpcError
from serve_fixtures import wait_for
from session_fixtures import sql

CROWD = ("count: 2", "count: 40")


def test_fifty_kills_at_random_moments_all_verify(menace_fast, serve, farm):
    chance, world = random.Random(50), farm()
    for batch in range(5):
        names = [f"killed-{batch}-{i}.db" for i in range(10)]
        daemons = [serve(world, "--rate", 120, "--record", name, fast=True) for name in names]
        for daemon in daemons:
            daemon.connect().call("spawn", kind="player", name="ada", at=[17, 4])
        for daemon in daemons:
            time.sleep(chance.uniform(0, 0.25))
            daemon.clients[0].call("move", name="ada", velocity=[chance.uniform(-2, 2), 0])
            daemon.stop(signal.SIGKILL)
        for name in names:
            assert menace_fast.json("replay", name, "--verify")["same"]
    assert menace_fast.json("info", "killed-4-9.db")["ended"] is None


def test_a_kill_during_start_up_leaves_a_whole_session_or_none(menace_fast, farm):
    world, chance = farm("farm.yaml", CROWD), random.Random(1)
    for i in range(12):
        path = menace_fast.folder / f"early-{i}.db"
        with subprocess.Popen([menace_fast.path, "run", world, "--ticks", "10000000",
                               "--record", path], env=menace_fast.env) as process:
            if i % 2:
                wait_for(path.exists)
            time.sleep(chance.uniform(0, 0.03))
            process.kill()
        assert not path.exists() or menace_fast.json("replay", path, "--verify")["same"]


def test_a_run_that_waits_is_written_without_another_tick(menace, serve, farm):
    daemon = serve(farm(), "--lockstep", "--record", "idle.db")
    live = daemon.connect().call("step", ticks=37)
    wait_for(lambda: menace.json("info", "idle.db")["last_tick"] == 37)

    # Soon even a copy that leaves SQLite's log behind has it all.
    def copied_tick():
        shutil.copy(menace.folder / "idle.db", menace.folder / "copy.db")
        return menace("info", "copy.db", status=None).stdout

    wait_for(lambda: "to 37" in copied_tick())
    daemon.stop(signal.SIGKILL)
    assert menace.json("replay", "idle.db", "--verify")["hash"] == live["hash"]


def run_until_warned(menace, daemon, name, statuses=(0,)):
    """The warning, having checked that the run goes on and that what was written verifies."""
    client = daemon.connect()
    client.call("hello")
    wait_for(lambda: client.call("step", ticks=500) and client.notes)
    warning = client.note("notice")
    assert warning["level"] == "warning" and warning["text"] in daemon.log()
    assert "recording" not in client.call("stats")
    now = client.call("step", ticks=100)["tick"]
    assert client.call("why", name="rex")["tick"] == client.call("frame_at")["tick"] == now
    assert not client.call("mark", text="too late")["recorded"]
    log = daemon.stop(statuses=statuses)
    assert ("not whole by itself" in log) == bool(daemon.process.returncode)
    result = menace.json("replay", name, "--verify")
    assert result["same"] and f"ends at tick {result['ticks']}:" in warning["text"]
    return warning["text"]


def test_the_size_limit_ends_the_recording_with_a_warning(menace_fast, serve, farm):
    daemon = serve(farm("farm.yaml", CROWD), "--lockstep", "--record", "big.db",
                   "--record-limit", 1, fast=True)
    assert "size limit of 1 MB" in run_until_warned(menace_fast, daemon, "big.db")
    assert 0.8 * 2**20 < (menace_fast.folder / "big.db").stat().st_size <= 2**20
    assert "size limit" in menace_fast.json("info", "big.db")["ended"]


def test_a_full_disk_ends_the_recording_and_not_the_run(menace_fast, serve, farm):
    daemon = serve(farm("farm.yaml", CROWD), "--lockstep", "--record", "full.db", fast=True)
    daemon.connect().call("step", ticks=300)
    daemon.clients[0].call("timeline")
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (2**20, 2**20))
    assert "could not be written" in run_until_warned(menace_fast, daemon, "full.db", (0, 1))


def test_a_stalled_file_delays_no_tick_and_loses_nothing(menace, serve, farm):
    daemon = serve(farm(), "--lockstep", "--record", "stalled.db")
    client = daemon.connect()
    with contextlib.closing(sqlite3.connect(menace.folder / "stalled.db", timeout=60)) as db:
        db.execute("BEGIN IMMEDIATE")
        live = client.call("step", ticks=500)
        assert client.call("why", name="rex")["tick"] == client.call("frame_at")["tick"] == 500
        assert db.execute("SELECT last_tick FROM session").fetchall() == [(0,)]
    daemon.stop()
    assert menace.json("replay", "stalled.db", "--verify")["hash"] == live["hash"]


def refusals(menace, path):
    commands = (["info", path], ["why", path, "--agent", "rex"], ["replay", path, "--verify"],
                ["replay", path], ["serve", "--resume", path])
    return [menace(*command, status=2).stderr for command in commands]


def test_foreign_newer_and_truncated_files_are_refused(menace, played):
    whole, folder = played.path.read_bytes(), menace.folder
    (folder / "empty.db").write_bytes(b"")
    (folder / "text.db").write_text("format: 1\n" * 100)
    sql(folder / "other.db", "CREATE TABLE session (x)")
    (folder / "half.db").write_bytes(whole[:len(whole) // 2])
    sql(played.path, "PRAGMA user_version = 3")
    for name, cause in (("empty.db", "not a Menace session"), ("text.db", "not a Menace session"),
                        ("other.db", "not a Menace session"), ("half.db", "cut short"),
                        ("played.db", "newer Menace"), ("none.db", "no such file"),
                        (".", "not a session file")):
        assert all(name in text and cause in text for text in refusals(menace, name)), name
    assert not (folder / "none.db").exists()


@pytest.mark.parametrize("change", [
    "DROP TABLE marks; CREATE VIEW marks AS WITH RECURSIVE n(tick) AS"
    " (SELECT 1 UNION ALL SELECT tick FROM n) SELECT tick, 1 AS agent, '' AS text FROM n",
    "ALTER TABLE event_rows ADD COLUMN big AS (zeroblob(1e9))",
    "UPDATE session SET first_tick = 500",
    "UPDATE worlds SET rate = 0",
    "DELETE FROM worlds",
])
def test_a_file_whose_tables_are_not_ours_is_refused(menace, played, change):
    with contextlib.closing(sqlite3.connect(played.path)) as db:
        db.executescript(change)
    assert "damaged" in menace("info", played.path, status=2, timeout=60).stderr


def test_a_damaged_session_plays_up_to_the_damage_and_says_so(menace, serve, played):
    sql(played.path, "UPDATE frames SET minds = substr(minds, 1, length(minds) - 1) || 'x'"
                     " WHERE first_tick = 150")
    result = menace("replay", played.path, "--verify", status=2)
    assert "up to tick 149" in result.stdout and "damaged at tick 150" in result.stderr
    client = serve(played.path, "--lockstep", command="replay").connect()
    client.call("hello")
    assert client.call("step", ticks=400)["tick"] == 149
    assert "damaged at tick 150" in client.note("notice")["text"]
    assert client.call("seek", tick=310)["tick"] == 310


def test_why_falls_back_on_the_recording_if_the_inputs_are_damaged(menace, played):
    sql(played.path, "DELETE FROM inputs WHERE first_tick = 150")
    why = menace.json("why", played.path, "--agent", "rex", "--tick", 200)
    assert "inputs of tick 151 are missing" in why["note"] and why["reason"]


def test_flipped_bytes_never_crash_a_reader(menace, played, farm):
    whole, chance = played.path.read_bytes(), random.Random(3)
    used = [i for i, byte in enumerate(whole) if byte]
    commands = (["info"], ["replay", "--verify"], ["why", "--agent", "rex", "--tick", 200],
                ["replay", "--world", farm(), "--from", 380])
    statuses = set()
    for i in range(24):
        damaged = bytearray(whole)
        for _ in range(1 + i):
            damaged[chance.choice(used)] ^= 1 << chance.randrange(8)
        played.path.write_bytes(damaged)
        statuses.add(menace(*commands[i % 4], played.path, status=None).returncode)
    assert 2 in statuses


def test_no_name_in_a_session_reaches_the_disk(menace, played, farm):
    # Were the name looked up, this sound world would load.
    sql(played.path, "UPDATE worlds SET main = ?", str(farm()))
    assert "not among this world's files" in menace(
        "replay", played.path, "--verify", status=2).stderr


def test_a_worlds_name_does_not_steer_the_default_file(menace, serve, farm):
    serve(farm("farm.yaml", ("name: farm", "name: ../../out")), record=True).stop()
    assert [path.name[16:] for path in (menace.folder / "sessions").iterdir()] == ["______out.db"]


def test_a_damaged_save_is_refused_and_changes_nothing(serve, farm):
    client, chance = serve(farm(), "--lockstep").connect(), random.Random(4)
    control = serve(farm(), "--lockstep").connect()
    client.call("step", ticks=100)
    blob = client.call("save")["state"]
    bad = [b"", b"junk" * 100, blob[:len(blob) // 2], blob[:-1]]
    for _ in range(40):
        at = chance.randrange(len(blob))
        bad.append(blob[:at] + bytes([blob[at] ^ 1 << chance.randrange(8)]) + blob[at + 1:])
    for data in bad:
        with pytest.raises(RpcError):
            client.call("load", state=data)
    assert client.call("step", ticks=10) == control.call("step", ticks=110)
