"""Recording, verifying, resuming, playing and summing up sessions."""

import copy
import json
import re
import shutil

import pytest

from harness import ROOT
from rpc_client import BAD_ARGUMENT, REFUSED, Mirror
from session_fixtures import WORLDS, drop, play, sql


def views(frames):
    """Each tick's agents, as a client that had these frames saw them."""
    mirror, seen = Mirror(), {}
    for frame in frames:
        mirror.apply(frame)
        seen[mirror.tick] = copy.deepcopy(mirror.agents)
    return seen


def test_two_clients_verify_to_the_live_hash(menace, played):
    result = menace.json("replay", played.path, "--verify", "--threads", 2)
    assert (result["ticks"], result["hash"], result["same"]) == (400, played.hashes[400], True)
    assert [path.name for path in menace.folder.glob("*played*")] == ["played.db"]
    assert sql(played.path, "PRAGMA journal_mode") == [("delete",)]


def test_a_session_resumed_from_its_middle_goes_on_exactly_and_verifies(menace, serve, played):
    daemon = serve("--resume", played.path, "--from", 220, "--lockstep", "--record", "next.db")
    ada, cat = daemon.connect(), daemon.connect()
    assert ada.call("step", ticks=0) == {"tick": 220, "hash": played.hashes[220]}
    cat.call("spawn", kind="player", name="cat", at=[20.5, 2.5])
    ada.call("move", name="ada", velocity=[0, -1])
    ada.call("step", ticks=60)
    drop(cat, ada)
    live = ada.call("step", ticks=120)
    daemon.stop()
    result = menace.json("replay", "next.db", "--verify")
    assert (result["ticks"], result["hash"], result["same"]) == (180, live["hash"], True)
    assert menace.json("info", "next.db")["origin"].endswith("played.db at tick 220")


@pytest.mark.parametrize("world", WORLDS)
def test_built_in_worlds_verify_and_resume_to_an_unbroken_runs_hash(menace_fast, serve, world):
    whole = menace_fast.json("run", world, "--ticks", 900, "--seed", 3, "--record", "run.db")
    assert menace_fast.json("replay", "run.db", "--verify")["hash"] == whole["hash"]
    client = serve("--resume", "run.db", "--from", 677, "--lockstep", fast=True).connect()
    assert client.call("step", ticks=223)["hash"] == whole["hash"]


def test_resuming_starts_at_the_end_unless_told(menace, serve, played):
    client = serve("--resume", played.path, "--lockstep").connect()
    assert client.call("step", ticks=0) == {"tick": 400, "hash": played.hashes[400]}
    refusal = menace("serve", "--resume", played.path, "--from", 401, status=2)
    assert "runs from tick 0 to 400" in refusal.stderr


def test_a_session_is_resumed_in_an_edited_world(menace, serve, played, farm):
    edited = farm("b.yaml", ("{naps: 0}", "{fleas: 3, naps: 0}"))
    daemon = serve(edited, "--resume", played.path, "--lockstep", "--record", "next.db")
    client = daemon.connect()
    live = client.call("step", ticks=50)
    board = client.call("inspect", name="rex")["blackboard"]
    assert live["tick"] == 450 and board["fleas"] == 3 and board["naps"] > 1
    daemon.stop()
    assert menace.json("replay", "next.db", "--verify")["hash"] == live["hash"]


def test_serve_records_by_default_and_never_overwrites(menace, serve, farm):
    for daemon in [serve(farm(), record=True) for _ in range(3)]:
        daemon.stop()
    files = list((menace.folder / "sessions").iterdir())
    assert len(files) == 3
    before = files[0].read_bytes()
    for command in (["serve", "--port", 0, "--http-port", 0], ["run", "--ticks", 5]):
        refusal = menace(*command, farm(), "--record", files[0], status=2)
        assert "never overwritten" in refusal.stderr
    assert files[0].read_bytes() == before


@pytest.mark.parametrize("name", ["file:a?mode=memory", ":memory:", "new/100% #1.db"])
def test_any_file_name_is_a_file(menace, farm, name):
    menace("run", farm(), "--ticks", 5, "--record", name)
    assert (menace.folder / name).is_file()
    assert menace.json("info", name)["ticks"] == 5


def test_verify_names_the_first_tick_and_agent_that_differ(menace, played, farm):
    # The same inputs but for bob's jump in tick 101.
    menace("run", farm(), "--ticks", 400, "--seed", 7, "--record", "alone.db")
    sql(played.path, "DELETE FROM inputs")
    for row in sql(menace.folder / "alone.db", "SELECT * FROM inputs"):
        sql(played.path, "INSERT INTO inputs VALUES (?, ?, ?)", *row)
    result = menace.json("replay", played.path, "--verify", status=1)
    assert (result["same"], result["first_tick"], result["agent"]) == (False, 1, played.ada)
    assert "tick 1 (0:00.0), for ada" in menace("replay", played.path, "--verify", status=1).stdout


def test_verify_notices_a_hash_that_differs(menace, played):
    sql(played.path, "UPDATE hashes SET hash = '0' WHERE tick = 90")
    result = menace.json("replay", played.path, "--verify", status=1)
    assert result["first_tick"] == 90 and "last the same at tick 60" in result["difference"]


def test_a_replay_shows_a_client_what_the_live_run_did(serve, played):
    client = serve(played.path, "--lockstep", command="replay").connect()
    assert client.call("hello", protocol=1)["world"] == "farm"
    mirror = client.subscribe()
    assert client.call("step", ticks=1000) == {"tick": 400, "hash": played.hashes[400]}
    assert views(client.frames) == views(played.frames)
    assert mirror.events == played.mirror.events


def test_a_replay_seeks_and_steps_both_ways(serve, played):
    live = views(played.frames)
    client = serve(played.path, "--lockstep", command="replay").connect()
    mirror = client.subscribe()
    for tick in (333, 10, 150, 149, 400, 0):
        assert client.call("seek", tick=tick)["tick"] == tick
        assert mirror.agents == live[tick]
    client.call("seek", tick=152)
    for ticks, tick in ((-1, 151), (-2, 149), (3, 152), (-999, 0)):
        assert client.call("step", ticks=ticks)["tick"] == tick
        assert mirror.agents == live[tick]
    assert "replay" in client.fails(REFUSED, "spawn", kind="player", at=[2, 2])
    client.fails(REFUSED, "mark", text="no")
    assert "runs from tick 0 to 400" in client.fails(BAD_ARGUMENT, "frame_at", tick=401)


def test_a_replay_plays_by_the_clock_and_pauses_at_its_end(serve, played):
    client = serve(played.path, "--from", 100, "--paused", command="replay").connect()
    mirror = client.subscribe()
    assert mirror.tick == 100
    client.call("speed", factor=200)
    client.call("resume")
    while (clock := client.note("clock"))["cause"] != "end":
        pass
    assert clock["tick"] == 400


def test_reloads_and_changes_of_level_verify(menace, serve, farm):
    farm("other.yaml", ("name: farm", "name: other"), ("count: 2", "count: 4"))
    daemon = serve(farm(), "--lockstep", "--record", "edits.db")
    client, _ = play(daemon)
    for patience in (5, 1):
        farm("farm.yaml", ("patience: 2", f"patience: {patience}"))
        client.call("reload")
    client.call("step", ticks=40)
    client.call("load_world", world="other.yaml")
    live = client.call("step", ticks=100)
    assert client.call("why", name="rex", tick=405)["tick"] == 405
    client.call("load_world", world="farm.yaml")
    daemon.stop()
    assert menace.json("replay", "edits.db", "--verify")["hash"] == live["hash"]
    replay = serve("edits.db", "--lockstep", command="replay").connect()
    assert [replay.call("world", tick=tick)["name"] for tick in (440, 441)] == ["farm", "other"]
    resumed = serve("--resume", "edits.db", "--lockstep").connect()
    assert resumed.call("step", ticks=0) == live
    # Files that a reload left alone are stored once.
    contents, files = sql(menace.folder / "edits.db",
                          "SELECT count(*), (SELECT count(*) FROM files) FROM contents")[0]
    assert contents < files / 2


def test_info_sums_up_a_session(menace, played):
    info = menace.json("info", played.path)
    assert (info["ticks"], info["seed"], info["clients"], info["ended"]) == (400, 7, 2, "stopped")
    assert info["kinds"] == {"dog": 3, "player": 2, "sentry": 1}
    counts = {}
    for event in played.mirror.events:
        counts[event["type"]] = counts.get(event["type"], 0) + 1
    assert info["events"] == counts
    seconds = {}
    for tick, agents in views(played.frames).items():
        for agent in agents.values():
            doing = agent["decision"].get("doing")
            if tick < 400 and doing and agent["status"]["kind"] == "dog":
                seconds[doing] = seconds.get(doing, 0) + 1 / 30
    assert len(seconds) >= 2 and info["states"]["dog"] == pytest.approx(seconds, abs=0.01)
    text = menace("info", played.path).stdout
    assert "0:13.3" in text and "1. tick 170 (0:05.7), rex: the dog ignores me" in text


def test_a_marks_words_stay_text(menace, serve, farm):
    daemon = serve(farm(), "--lockstep", "--record", "marked.db")
    words = "'); DROP TABLE marks; --\x1b[2J%s"
    daemon.connect().call("mark", text=words)
    daemon.stop()
    assert menace.json("info", "marked.db")["marks"] == [{"tick": 0, "text": words}]
    assert "\x1b" not in menace("info", "marked.db").stdout


def test_the_tables_hold_the_events_and_the_documented_queries_work(played):
    rows = sql(played.path, "SELECT data FROM events ORDER BY id")
    assert [json.loads(row[0])["type"] for row in rows] == [e["type"] for e in played.mirror.events]
    assert [list(json.loads(row[0])) for row in rows] == [list(e) for e in played.mirror.events]
    page = (ROOT / "docs/session-format.md").read_text()
    queries = re.findall(r"```sql\n(.*?)```", page, re.S)
    assert len(queries) == 5
    for query in queries:
        assert sql(played.path, query), query
    for table, in sql(played.path, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        row = next(line for line in page.splitlines() if line.startswith(f"| `{table}` |"))
        for column in sql(played.path, f"PRAGMA table_info({table})"):
            assert f"`{column[1]}`" in row


def test_another_revision_plays_and_shows_its_recorded_reasons(menace, serve, played, farm):
    exact = menace.json("why", played.path, "--agent", "rex", "--tick", 200)
    sql(played.path, "UPDATE session SET revision = 9999")
    shutil.copy(played.path, menace.folder / "resumable.db")
    sql(played.path, "DELETE FROM keyframes")
    recalled = menace.json("why", played.path, "--agent", "rex", "--tick", 200)
    assert "revision 9999" in recalled["note"] and exact["reason"]
    assert all(recalled[key] == exact[key] for key in ("doing", "reason", "rule", "since"))
    assert "revision 9999" in menace("replay", played.path, "--verify", status=2).stderr
    daemon = serve(played.path, "--lockstep", command="replay")
    client = daemon.connect()
    mirror = client.subscribe()
    client.call("step", ticks=200)
    assert mirror.agents == views(played.frames)[200]
    assert client.call("inspect", name="rex")["doing"] == exact["doing"]
    assert client.call("world")["name"] == "farm"
    assert [agent["name"] for agent in client.call("agents", kind="sentry")["agents"]] == ["post"]
    assert "revision 9999" in daemon.stop()
    daemon = serve("--resume", "resumable.db", "--from", 200, "--lockstep")
    assert daemon.connect().call("stats")["tick"] == 150
    assert "keyframe of tick 150" in daemon.stop()
