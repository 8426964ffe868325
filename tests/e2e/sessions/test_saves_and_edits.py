"""What a save holds, and how saves, reloads and resuming follow edits and clients."""

import json

import pytest

from rpc_client import BAD_ARGUMENT, NOT_FOUND
from serve_fixtures import wait_for

ROOM = ["#" * 16, *["#" + "." * 14 + "#"] * 8, "#" * 16]
DUMMY = {"extends": "human", "params": {"pace": 1}, "blackboard": {"score": 0}}


def door(x, **more):
    return {"kind": "door", "at": [x + 0.5, 4.5], **more}


def dummy(name, x, **more):
    return {"kind": "dummy", "name": name, "at": [x, 2], **more}


def write(menace, *spawn, file="w.yaml", rows=ROOM, kinds=None, **more):
    return menace.write(file, json.dumps({
        "level": {"rows": rows}, "spawn": spawn, "kinds": kinds or {"dummy": DUMMY}, **more}))


def of_kind(client, kind):
    return client.call("agents", kind=kind)["agents"]


def doors(client):
    return {agent["at"][0] - 0.5: agent for agent in of_kind(client, "door")}


def test_a_save_holds_the_calls_before_it_and_none_after(menace, serve):
    client = serve(write(menace, dummy("a", 3), dummy("b", 6)), "--lockstep").connect()
    client.call("set", name="a", values={"score": 7})
    guest = client.call("spawn", kind="dummy", name="guest", at=[9, 2])["id"]
    client.call("damage", id=guest, amount=30)
    client.call("despawn", name="b")
    state = client.call("save")["state"]
    assert client.call("inspect", name="a")["blackboard"]["score"] == 0
    client.call("damage", name="a", amount=1000)
    client.call("step", ticks=3)
    client.call("load", state=state)
    client.call("step")
    assert {agent["name"]: agent["health"] for agent in of_kind(client, "dummy")} == {
        "a": 100, "guest": 70}
    assert client.call("inspect", name="a")["blackboard"]["score"] == 7


@pytest.mark.parametrize("mode", ["--paused", "--lockstep"])
def test_a_load_shows_at_once_and_the_session_still_verifies(menace, serve, mode):
    daemon = serve(write(menace, dummy("a", 3), door(8)), mode, "--record", "s.db")
    client, watcher = daemon.connect(), daemon.connect()
    mirror = watcher.subscribe()
    state = client.call("save")["state"]
    client.call("despawn", name="a")
    client.call("step", ticks=4)
    watcher.until(lambda: mirror.tick == 4)
    client.fails(NOT_FOUND, "inspect", name="a")
    client.call("load", state=state)
    assert client.call("inspect", name="a")["health"] == 100
    watcher.until(lambda: len(mirror.agents) == 2)
    assert mirror.tick == client.call("stats")["tick"] == 4
    # Calls, a save and a reload all build on what is shown.
    client.call("damage", name="a", amount=25)
    client.call("load", state=client.call("save")["state"])
    write(menace, dummy("a", 3), door(8), door(10))
    client.call("reload")
    assert client.call("inspect", name="a")["health"] == 75
    shown = client.call("agents")["agents"]
    live = client.call("step", ticks=2)
    assert client.call("agents")["agents"] == shown
    watcher.until(lambda: mirror.tick == 6)
    assert [event["tick"] for event in mirror.events if event["type"] == "loaded"] == [5, 5]
    client.call("load", state=state)
    daemon.stop()
    assert menace.json("replay", "s.db", "--verify")["hash"] == live["hash"]


def test_a_save_of_another_level_is_refused_by_name(menace, serve):
    hall = write(menace, dummy("a", 3), file="hall.yaml")
    saved = serve(hall, "--lockstep").connect().call("save")
    yard = write(menace, dummy("a", 3), file="yard.yaml", rows=[row[:9] + "#" for row in ROOM])
    client = serve(yard, "--lockstep").connect()
    assert saved["world"] == "hall"
    assert "a save of 'hall'" in client.fails(BAD_ARGUMENT, "load", state=saved["state"])
    client.call("load_world", world="hall.yaml")
    client.call("load", state=saved["state"])
    # A new wall is an edit.
    write(menace, dummy("a", 3), file="hall.yaml", rows=[*ROOM[:7], "#" * 16, *ROOM[8:]])
    client.call("reload")
    client.call("load", state=saved["state"])
    # A level that its agents do not fit in is another, whatever its name.
    far = serve(write(menace, dummy("a", 12), dummy("b", 14)), "--lockstep").connect().call("save")
    small = serve(write(menace, rows=["####", "#..#", "####"]), "--lockstep").connect()
    assert "another level" in small.fails(BAD_ARGUMENT, "load", state=far["state"])


@pytest.mark.parametrize("how", ["reload", "load"])
def test_doors_follow_the_file_and_keep_their_state(menace, serve, how):
    deer = {"kind": "deer", "count": 3}
    daemon = serve(write(menace, door(3), door(5), door(7), door(9), deer, dummy("a", 3)),
                   "--lockstep", "--record", "s.db")
    client = daemon.connect()
    before = doors(client)
    client.call("tag", id=before[7]["id"], add=["open"])
    client.call("step", ticks=90)
    herd, state = of_kind(client, "deer"), client.call("save")["state"]
    write(menace, door(5), door(7), door(9, tags=["locked"]), deer, dummy("a", 3),
          {"kind": "light", "at": [2, 7]})
    changes = client.call("reload")
    if how == "load":
        changes = client.call("load", state=state)
    after = doors(client)
    assert {x: agent["id"] for x, agent in after.items()} == {x: before[x]["id"] for x in (5, 7, 9)}
    assert "open" in after[7]["tags"] and "locked" in after[9]["tags"]
    assert [agent["at"] for agent in of_kind(client, "deer")] == [agent["at"] for agent in herd]
    assert len(of_kind(client, "light")) == 1
    assert [changes[key] for key in ("dropped", "added", "edited")] == [
        ["door 1 at [3.5, 4.5]"], ["light at [2, 7]"], ["door at [9.5, 4.5]"]]
    client.call("step", ticks=5)
    log = daemon.stop()
    assert "dropped door 1" in log and "added light" in log
    assert menace.json("replay", "s.db", "--verify")["same"]


def test_a_moved_door_blocks_where_it_now_is(menace, serve):
    rows = [*ROOM[:4], "###.#####.######", *ROOM[5:]]
    client = serve(write(menace, door(3), rows=rows), "--lockstep").connect()
    (first,) = of_kind(client, "door")
    write(menace, door(9), rows=rows)
    client.call("reload")
    assert [(each["id"], each["at"][0]) for each in of_kind(client, "door")] == [(first["id"], 9.5)]
    clear = [client.call("line", **{"from": [x, 3, 1], "to": [x, 6, 1]})["clear"]
             for x in (3.5, 9.5)]
    assert clear == [True, False]


def test_an_edited_creature_takes_only_what_changed(menace, serve):
    flock = {"kind": "dummy", "area": [1, 6, 15, 9]}
    client = serve(write(menace, dummy("a", 3, set={"pace": 5}), dummy("b", 6), dummy("c", 9),
                         {**flock, "count": 4}), "--lockstep").connect()
    client.call("damage", name="a", amount=40)
    client.call("damage", name="c", amount=1000)
    client.call("despawn", name="b")
    client.call("step")
    write(menace, dummy("a", 12), dummy("b", 6), dummy("c", 10), {**flock, "count": 2})
    client.call("reload")
    a, c = (client.call("inspect", name=name) for name in "ac")
    assert (a["at"][0], a["health"], a["blackboard"]["pace"]) == (12, 60, 1)
    assert (c["at"][0], c["alive"]) == (9, False)
    assert [agent["id"] for agent in of_kind(client, "dummy")] == [1, 3, 4, 5]
    write(menace, dummy("a", 12), dummy("b", 6), dummy("c", 10), {**flock, "count": 5})
    assert client.call("reload")["added"][0].startswith("3 dummy")
    assert len(of_kind(client, "dummy")) == 7


def test_an_edit_names_the_kinds_entries_and_states_that_it_drops(menace, serve):
    def minded(*states):
        return {"machines": {"life": {"states": {name: {"external": True} for name in states}}}}

    client = serve(write(menace, dummy("a", 3), {"kind": "imp", "count": 2},
                         kinds={"dummy": {**DUMMY, **minded("idle", "dance")}, "imp": DUMMY}),
                   "--lockstep").connect()
    write(menace, dummy("a", 3),
          kinds={"dummy": {**DUMMY, "blackboard": {"fame": 0}, **minded("idle")}})
    changes = client.call("reload")
    assert sorted(changes["dropped"]) == [
        "2 of the kind imp, which is no more", "dummy's 'dance'", "dummy's entry 'score'"]
    assert changes["added"] == ["dummy's entry 'fame'"]


@pytest.mark.parametrize("returns", [False, True])
def test_after_resuming_earlier_clients_have_the_grace_period(menace, serve, returns):
    world = write(menace, dummy("a", 3), game={"grace": 2})
    daemon = serve(world, "--lockstep", "--record", "a.db")
    game = daemon.connect()
    hello = game.call("hello")
    game.call("take", name="a")
    game.call("spawn", kind="player", name="p", at=[5, 7])
    game.call("spawn", kind="light", name="kept", at=[6, 7], keep=True)
    game.call("step")
    daemon.stop()
    assert hello["key"].encode() not in (menace.folder / "a.db").read_bytes()
    serve("--resume", "a.db", "--lockstep", "--record", "b.db").stop()
    daemon = serve("--resume", "b.db", "--lockstep", "--record", "c.db")
    admin = daemon.connect()
    admin.call("step", ticks=30)
    assert admin.call("inspect", name="p")
    if returns:
        back = daemon.connect().call("hello", key=hello["key"])
        assert back["rejoined"] and (back["client"], back["key"]) == (hello["client"], hello["key"])
    admin.call("step", ticks=60)
    names = {agent["name"] for agent in admin.call("agents")["agents"]}
    assert names == {"a", "kept"} | ({"p"} if returns else set())
    if returns:
        admin.fails(4, "take", name="a")
    else:
        admin.call("take", name="a")
    daemon.stop()
    assert menace.json("replay", "c.db", "--verify")["same"]


def test_a_body_taken_over_from_a_dropped_client_stays(menace, serve):
    daemon = serve(write(menace, game={"grace": 1}), "--lockstep")
    first, second = daemon.connect(), daemon.connect()
    for name in "taken", "left":
        first.call("spawn", kind="dummy", name=name, at=[5, 7], linger=True)
    first.call("step")
    first.close()
    wait_for(lambda: second.call("stats")["clients"] == 1)
    second.call("step")
    second.call("take", name="taken")
    second.call("step", ticks=60)
    assert [(agent["name"], agent["owner"]) for agent in of_kind(second, "dummy")] == [
        ("taken", second.call("hello")["client"])]
