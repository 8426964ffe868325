"""Hot reload, changing level, and resuming."""

import pytest

from rpc_client import NOT_FOUND, REFUSED
from yard_fixtures import YARD

BLIND = YARD.replace("range: 10", "range: 1")
BROKEN = YARD.replace("range: 10", "rnage: 10").replace("kind: sentry", "kind: sentyr")
MAP = "type octile\nheight 3\nwidth 5\nmap\n@@@@@\n@.{}.@\n@@@@@\n"


def sees(client):
    client.call("step", ticks=15)
    return any(percept["visible"] for percept in client.call("inspect", name="post")["percepts"])


def save_by_rename(menace, name, text):
    menace.write(f"{name}.tmp", text).rename(menace.folder / name)


def test_reload_changes_the_running_game_and_the_session_verifies(serve, yard, menace):
    daemon = serve(yard, "--lockstep", "--record", "run.db")
    client = daemon.connect()
    mirror = client.subscribe()
    me = client.call("spawn", kind="player", at=[6, 1.5])["id"]
    assert sees(client)
    unchanged = dict(changed=False, dropped=[], added=[], edited=[], warnings=[])
    assert client.call("reload") == dict(tick=15, **unchanged)

    menace.write(yard, BROKEN)
    assert "yard/world.yaml:12:" in client.fails(REFUSED, "reload")
    told = client.note("reload")
    assert not told["ok"] and any("did you mean 'range'" in line for line in told["errors"])
    assert all(line in daemon.log().splitlines() for line in told["errors"])
    late = daemon.connect()
    late.subscribe()
    assert late.note("reload") == told
    assert sees(client)

    menace.write(yard, BLIND)
    assert client.call("reload")["changed"]
    told = client.note("reload")
    assert (told["ok"], told["tick"], told["errors"], told["warnings"]) == (True, 30, [], [])
    assert client.frames[-1]["reloaded"] and mirror.agents[me]["at_cm"] == [600, 150, 0]
    assert not sees(client)
    later = daemon.connect()
    later.subscribe()
    live = later.call("step", ticks=0)
    assert not later.notes
    daemon.stop()
    assert menace.json("replay", "run.db", "--verify")["hash"] == live["hash"]


def test_watch_sees_saves_renames_maps_and_new_kinds(serve, menace):
    world = "format: 1\nlevel: {file: maps/a.map}\n" + YARD[YARD.index("kinds:"):]
    menace.write("w/maps/a.map", MAP.format("."))
    client = serve(menace.write("w/world.yaml", world), "--lockstep", "--watch").connect()
    client.call("hello")
    client.call("spawn", kind="player", at=[3.5, 1.5])
    assert sees(client)
    for cell in "@.":
        save_by_rename(menace, "w/maps/a.map", MAP.format(cell))
        assert client.note("reload")["ok"]
        assert sees(client) == (cell == ".")

    menace.write("w/kinds/wild/cub.yaml", "extends: wolf\n")
    assert client.note("reload")["ok"]
    client.call("spawn", kind="cub", at=[3.5, 1.5])

    save_by_rename(menace, "w/world.yaml", world.replace("maps/a", "later/b"))
    assert "later/b.map" in client.note("reload")["errors"][0]
    menace.write("w/later/b.map", MAP.format("@"))
    while not client.note("reload")["ok"]:
        pass
    assert not sees(client)


def test_mending_a_file_back_to_what_runs_clears_the_error(serve, yard, menace):
    client = serve(yard, "--lockstep", "--watch").connect()
    client.subscribe()
    for text, ok in ((BROKEN, False), (YARD, True)):
        save_by_rename(menace, yard, text)
        assert client.note("reload")["ok"] == ok
    assert len(client.frames) == 1


def test_load_world_changes_level_and_keeps_clients(serve, yard, menace):
    menace.write("yard/next/world.yaml", YARD.replace("name: yard", "name: next") + "rate: 60\n")
    daemon = serve(yard, "--lockstep", "--record", "run.db")
    client = daemon.connect()
    mirror = client.subscribe()
    ids = set(mirror.agents)
    for tick, (name, called) in enumerate(
            [("next", "next"), ("forest", "forest"), ("world.yaml", "yard")], 1):
        assert client.call("load_world", world=name)["world"] == called
        live = client.call("step")
        assert live["tick"] == tick and mirror.agents and not ids & set(mirror.agents)
        assert client.call("hello")["rate"] == (60 if name == "next" else 30)
        assert not client.call("reload")["changed"]
        ids |= set(mirror.agents)
    daemon.stop()
    assert menace.json("replay", "run.db", "--verify")["hash"] == live["hash"]


@pytest.mark.parametrize("builtin", [False, True])
def test_load_world_stays_below_the_served_folder(serve, yard, menace, builtin):
    outside = menace.write("yard2/world.yaml", YARD)
    (menace.folder / "yard/link").symlink_to(outside.parent)
    (menace.folder / "yard/inner").mkdir()
    (menace.folder / "yard/inner/world.yaml").symlink_to(outside)
    client = serve("forest" if builtin else yard, "--lockstep").connect()
    for name in ("../yard2", "inner/../../yard2", "..\\yard2", str(outside), "link", "inner",
                 "link/world.yaml", "yard2", ""):
        client.fails(NOT_FOUND, "load_world", world=name)
    assert client.call("hello")["world"] == ("forest" if builtin else "yard")


def test_resume_goes_on_exactly_or_in_an_edited_world(serve, yard, menace):
    daemon = serve(yard, "--lockstep", "--record", "run.db")
    client = daemon.connect()
    first = client.call("hello")
    client.call("spawn", kind="player", at=[6, 1.5])
    middle, end = client.call("step", ticks=20), client.call("step", ticks=20)
    daemon.stop()
    for world in ([], [yard]):
        client = serve(*world, "--lockstep", "--resume", "run.db", "--from", 20).connect()
        assert client.call("hello")["client"] > first["client"]
        assert client.call("hello", key=first["key"])["client"] == first["client"]
        assert [client.call("step", ticks=ticks) for ticks in (0, 20)] == [middle, end]
    client = serve("--lockstep", "--resume", "run.db").connect()
    assert "WORLD" in client.fails(REFUSED, "reload")
    assert sees(client)
    menace.write(yard, BLIND)
    assert not sees(serve(yard, "--lockstep", "--resume", "run.db").connect())
