"""Recordings that outgrow a file, their limit or their folder, or that someone is reading."""

import shutil
import sqlite3

import pytest

from serve_fixtures import wait_for

# Two dummies whose decisions and events are known, with enough on record to fill files quickly.
WORLD = """
    level: {rows: ["############", "#..........#", "#..........#", "#..........#", "############"]}
    kinds:
      metronome:
        machines:
          life:
            states:
              tick: {transitions: {tock: time_in_state > 0.2}}
              tock: {transitions: {tick: time_in_state > 0.2}}
      statue: {machines: {life: {states: {still: {}}}}}
    spawn:
      - {kind: metronome, name: m, at: [1.5, 1.5]}
      - {kind: statue, name: s, at: [2.5, 1.5]}
      - {kind: metronome, count: 12}
"""


@pytest.fixture
def world(menace):
    return menace.write("w.yaml", WORLD)


def play(daemon, ticks):
    client = daemon.connect()
    client.subscribe(["events"])
    for _ in range(ticks // 300):
        client.call("step", ticks=300)
        wait_for(lambda: not client.call("stats")["recorder_backlog"])
    return client


def all_events(client, **args):
    events, page = [], {"more": True}
    while page["more"]:
        cursor = {"cursor": page["cursor"]} if "cursor" in page else {}
        page = client.call("events", limit=700, **args, **cursor)
        events += page["events"]
    return events


def test_a_recording_goes_on_in_parts_that_stand_alone(menace, serve, world):
    daemon = serve(world, "--lockstep", "--record", "run.db", "--record-part", 0.3)
    key = daemon.connect().call("hello")["key"]
    client = play(daemon, 3000)
    client.call("mark", tick=10, text="early")
    assert all_events(client) == client.mirror.events
    assert all_events(client, newest=True) == client.mirror.events[::-1]
    timeline = client.call("timeline")
    assert (timeline["first_tick"], timeline["last_tick"]) == (0, 3000) and "gaps" not in timeline
    assert [mark["text"] for mark in timeline["marks"]] == ["early"]
    for newest in False, True:
        decisions = client.call("decisions", name="s", newest=newest)["decisions"]
        assert sorted(each["tick"] for each in decisions) == [0, 1]
    changes = [event["tick"] for event in client.mirror.events if event.get("agent") == 1]
    decisions = client.call("decisions", name="m")["decisions"]
    assert [each["tick"] for each in decisions] == [0, *changes]
    assert client.call("why", name="m", tick=20)["tick"] == client.call("frame_at", tick=20)["tick"]
    last = client.call("step", ticks=0)
    daemon.stop()

    count = len(list(menace.folder.glob("*.db")))
    parts = ["run.db", *(f"run.part{n}.db" for n in range(2, count + 1))]
    assert len(parts) >= 3
    next_tick = 0
    for part in parts:
        assert (menace.folder / part).stat().st_size <= 0.35 * 2**20
        shutil.copy(menace.folder / part, menace.folder / "alone")
        info = menace.json("info", "alone")
        assert info["first_tick"] == next_tick
        verified = menace.json("replay", "alone", "--verify")
        next_tick = info["last_tick"] + 1
    assert verified["hash"] == last["hash"]
    assert menace.json("why", "run.db", "--agent", "m", "--tick", 2990)["tick"] == 2990
    hello = serve("--resume", "run.db", "--lockstep").connect().call("hello", key=key)
    assert (hello["tick"], hello["rejoined"]) == (3000, True)


def record_a_story(menace, serve, *options):
    """A run in which something happens early, late, and on each side of a reload."""
    world = menace.write("w.yaml", WORLD)
    daemon = serve(world, "--lockstep", "--record", *options)
    client = daemon.connect()
    client.call("spawn", kind="statue", name="early", at=[5.5, 2.5])
    client.call("mark", text="kept")
    client.call("mark", text="a slip")
    for lap in range(10):
        client.call("step", ticks=300)
        wait_for(lambda: not client.call("stats")["recorder_backlog"])
        if lap == 0:
            client.call("despawn", name="early")
        if lap == 5:
            menace.write("w.yaml", WORLD.replace("0.2", "0.25"))
            client.call("reload")
    client.call("mark", text="late", name="m", tick=2900)
    client.call("unmark", text="a slip", tick=0)
    daemon.stop()


def test_a_recording_in_parts_reads_as_one_file_does(menace, serve):
    record_a_story(menace, serve, "one.db")
    record_a_story(menace, serve, "many.db", "--record-part", 0.3)
    one, many = (menace.json("info", name) for name in ("one.db", "many.db"))
    assert one["parts"] == 1 and many["parts"] >= 3
    assert [mark["text"] for mark in many["marks"]] == ["kept", "late"]
    for key in "ticks", "ended", "marks", "worlds", "agents", "kinds", "named", "events":
        assert many[key] == one[key]
    assert many["states"]["metronome"] == pytest.approx(one["states"]["metronome"], abs=0.02)

    menace.write("w.yaml", WORLD.replace("tock", "tack"))
    for command, *words, status in [
            ("replay", "--verify", 0), ("replay", "--world", "w.yaml", "--from", 2500, 1),
            ("why", "--mark", 2, 0), ("why", "--agent", "s", "--tick", "1:30", 0)]:
        said = [menace.json(command, name, *words, status=status) for name in ("one.db", "many.db")]
        assert said[0] == said[1]
    assert "from tick 1 to 300" in menace("why", "many.db", "--agent", "early", status=2).stderr
    menace("capture", "many.db", "--out", "late.yaml", "--world", "w.yaml")
    assert menace.json("info", "late.start.db")["last_tick"] == 2900

    seen = []
    for name in "one.db", "many.db":
        client = serve(name, "--paused", command="replay").connect()
        client.subscribe(["poses", "decisions", "events"])
        assert client.call("step", ticks=4000)["tick"] == 3000
        assert all_events(client) == client.mirror.events
        assert client.call("seek", tick=5)["tick"] == 5
        seen.append((all_events(client), client.call("inspect", name="early")))
    assert seen[0] == seen[1]


def test_a_large_world_has_fewer_keyframes_and_is_explained_between_them(menace_fast):
    world = menace_fast.write("w.yaml", WORLD.replace("count: 12", "count: 900").replace(
        "metronome:", "metronome:\n        body: {solid: false}"))
    menace_fast("run", world, "--ticks", 750, "--record", "run.db")
    rows = sqlite3.connect(menace_fast.folder / "run.db").execute("select tick from keyframes")
    assert [tick for (tick,) in rows] == [0, 300, 600, 750]
    assert "note" not in menace_fast.json("why", "run.db", "--agent", "m", "--tick", 590)


def test_a_recording_does_not_begin_where_it_could_not_go_on(menace, world):
    menace.write("run.part2.db", "someone's")
    said = menace("run", world, "--ticks", 1, "--record", "run.db", status=2).stderr
    assert "run.part2.db" in said
    assert not (menace.folder / "run.db").exists()


def test_a_mark_that_would_not_be_listed_is_refused(serve, world):
    client = serve(world, "--lockstep", "--record", "run.db").connect()
    for number in range(10000):
        client.notify("mark", text=str(number))
    assert "10000 marks" in client.fails(4, "mark", text="one more")
    client.call("unmark", tick=0, text="7")
    client.call("mark", text="one more")
    wait_for(lambda: client.call("timeline")["marks"][-1]["text"] == "one more")


@pytest.mark.parametrize("ticks, has_gap", [(2400, False), (6000, True)])
def test_history_joins_an_ended_file_to_memory(serve, menace, world, ticks, has_gap):
    daemon = serve(world, "--lockstep", "--record", "run.db", "--record-limit", 0.4)
    client = play(daemon, ticks)
    ended = menace.json("info", "run.db")["last_tick"]
    assert 0 < ended < 2000 and not list(menace.folder.glob("run.part*"))
    gaps = client.call("timeline").get("gaps", [])
    assert gaps == client.call("events").get("gaps", []) == (
        [[ended + 1, ticks - 24 * 150]] if has_gap else [])
    assert "gaps" not in client.call("events", to=ended)
    assert all_events(client) == [event for event in client.mirror.events
                                  if not any(low <= event["tick"] <= high for low, high in gaps)]


def test_sessions_are_deleted_only_when_asked_and_never_while_in_use(menace, serve, world):
    folder = menace.folder / "sessions"
    notes = menace.write("sessions/notes.db", "mine" * 500000)
    for _ in range(2):
        daemon = serve(world, "--lockstep", record=True)
        play(daemon, 1800)
        daemon.stop()
    old = set(folder.glob("*.db")) - {notes}
    assert len(old) == 2
    other = serve(world, "--lockstep", record=True).connect()
    busy = menace.folder / other.call("stats")["recording"]
    daemon = serve(world, "--lockstep", "--keep-sessions", 1.2, record=True)
    client = play(daemon, 4500)
    timeline = client.call("timeline")
    assert timeline["first_tick"] > 0
    assert client.call("events")["gaps"] == [[0, timeline["first_tick"] - 1]]
    daemon.stop()
    kept = set(folder.glob("*.db"))
    assert notes in kept and busy in kept and not old & kept
    assert sum(path.stat().st_size for path in kept - {notes}) <= 1.2 * 2**20


def test_a_file_is_whole_by_itself_though_a_reader_holds_a_transaction(menace, serve, world):
    daemon = serve(world, "--lockstep", "--record", "run.db")
    client = play(daemon, 300)
    reader = sqlite3.connect(f"file:{menace.folder}/run.db?mode=ro", uri=True)
    reader.execute("begin")
    before = reader.execute("select count(*) from events").fetchone()
    live = client.call("step", ticks=200)
    daemon.stop()
    shutil.copy(menace.folder / "run.db", menace.folder / "sent.db")
    assert menace.json("replay", "sent.db", "--verify")["hash"] == live["hash"]
    assert reader.execute("select count(*) from events").fetchone() == before
    reader.close()
    assert menace.json("replay", "run.db", "--verify")["hash"] == live["hash"]
