"""Saves, and the files of earlier releases."""

import json
import shutil

import pytest

from rpc_client import Mirror
from session_fixtures import FARM, play

RELEASES = sorted(path for path in FARM.parent.glob("release-*"))


def essence(client, name):
    agent = client.call("inspect", name=name)
    return {key: agent[key] for key in ("id", "at", "facing", "health", "doing", "blackboard")}


def test_a_load_goes_on_as_the_saved_run_did_but_never_turns_the_tick_back(menace, serve, farm):
    daemon = serve(farm(), "--lockstep", "--record", "loaded.db")
    client, seen = play(daemon)
    blob = client.call("save")["state"]
    client.call("step", ticks=95)
    first = essence(client, "rex")
    client.call("despawn", name="rex")
    client.call("step", ticks=6)
    client.call("load", state=blob)
    live = client.call("step", ticks=95)
    assert live["tick"] == 596 and essence(client, "rex") == first
    shown = Mirror()
    shown.apply(client.call("frame_at"))
    assert shown.agents == seen.mirror.agents
    daemon.stop()
    assert menace.json("replay", "loaded.db", "--verify")["hash"] == live["hash"]


def test_a_save_loads_in_an_edited_world_by_name(serve, farm):
    client, _ = play(serve(farm(), "--lockstep"))
    blob, before = client.call("save")["state"], essence(client, "rex")
    patched = serve(farm("patched.yaml", ("{naps: 0}", "{fleas: 3, naps: 0}"),
                         ("kinds:\n", "kinds:\n  statue: {}\n"),
                         ("  doze:\n", "  beg: {external: true}\n          doze:\n")),
                    "--lockstep").connect()
    patched.call("load", state=blob)
    patched.call("step", ticks=1)
    after = essence(patched, "rex")
    assert after["at"] == pytest.approx(before["at"], abs=0.2)
    assert (after["health"], after["doing"]) == (before["health"], before["doing"])
    assert after["blackboard"]["naps"] == before["blackboard"]["naps"] > 0
    assert after["blackboard"]["fleas"] == 3


# These expect only what was recorded beside each file, never what today's simulation would do.
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_an_earlier_releases_session_plays_and_explains(menace, serve, release):
    facts = json.loads((release / "facts.json").read_text())
    shutil.copy(release / "session.db", menace.folder)
    assert menace.json("info", "session.db")["events"] == facts["events"]
    why = menace.json("why", "session.db", "--agent", "rex")
    assert (why["doing"], why["reason"]) == (facts["rex"]["doing"], facts["reason"])
    client = serve("session.db", "--lockstep", command="replay").connect()
    mirror = client.subscribe()
    assert client.call("step", ticks=1000)["tick"] == facts["tick"]
    assert {str(id): agent["at_cm"] for id, agent in mirror.agents.items()} == facts["places"]
    resumed = serve("--resume", "session.db", "--lockstep").connect()
    assert resumed.call("inspect", name="rex")["at"] == pytest.approx(facts["rex"]["at"])


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_an_earlier_releases_save_loads(serve, release):
    rex = json.loads((release / "facts.json").read_text())["rex"]
    client = serve(release / "farm.yaml", "--lockstep").connect()
    client.call("load", state=(release / "save.bin").read_bytes())
    client.call("step", ticks=1)
    loaded = essence(client, "rex")
    assert loaded["at"] == pytest.approx(rex["at"], abs=0.2) and loaded["health"] == rex["health"]
    assert loaded["blackboard"]["naps"] >= rex["blackboard"]["naps"] > 0


def test_some_releases_files_are_kept():
    assert RELEASES
