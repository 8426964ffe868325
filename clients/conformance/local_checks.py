"""What a client must also do with a world in its own process."""

import json
import subprocess
import time

from checks import EVERYTHING, assert_mirror_matches_inspect, same
from local_rig import IN_LOOP, ON_STEP, ON_THREAD, LocalRig
from rig import HERE, Map


def run(rig: LocalRig, *words: object) -> str:
    return subprocess.run([rig.menace, *map(str, words)], cwd=rig.folder, check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def check_a_long_step_skips_frames_but_no_events(rig: LocalRig) -> None:
    client = rig.connect()
    for i in range(80):
        client.do("notify", method="spawn",
                  args={"kind": "deer", "at": [1.5 + i % 28, 9.5 + i // 28]})
    client.call("subscribe", topics=EVERYTHING)
    rig.server.call("subscribe", topics=["events"])
    while not client.call("stats")["frames_skipped"]:
        assert client.call("step", ticks=1000)["tick"] < 20_000, "no frame was ever skipped"
    assert_mirror_matches_inspect(rig)
    same([event for event, in client.take("event")], rig.server.events)


def check_the_clock_runs_in_the_loop_and_on_a_thread(rig: LocalRig) -> None:
    for ticking in (IN_LOOP, ON_THREAD):
        client = rig.open_world(HERE / "world.yaml", ticking)
        client.call("subscribe", topics=EVERYTHING)
        client.until(lambda: client.do("mirror")["tick"] >= 5, "ticks")
        tick = client.call("pause")["tick"]
        time.sleep(0.1)
        stepped = client.call("step", ticks=3)
        assert stepped["tick"] == tick + 3 == client.do("mirror")["tick"]
        ran = json.loads(run(rig, "run", HERE / "world.yaml", "--ticks", tick + 3, "--json"))
        assert stepped["hash"] == ran["hash"]


def check_a_world_that_does_not_open_is_final(rig: LocalRig) -> None:
    (rig.folder / "bad.yaml").write_text("level: {rows: ['..']}\nspwan: []\n")
    client = rig.open_world(rig.folder / "bad.yaml", IN_LOOP)
    assert "spwan" in client.expect("disconnected")[0]
    state = client.poll()
    assert state["closed"] and not state["connected"]


def check_a_log_becomes_a_session(rig: LocalRig) -> None:
    pack, log = rig.folder / "Zoë.pack", rig.folder / "bug.log"
    run(rig, "pack", HERE / "world.yaml", "--out", pack)
    client = rig.open_world(pack, ON_STEP)
    client.call("spawn", kind="player", at=[4.5, 1.5])
    client.call("step", ticks=40)
    client.do("log", path=str(log))
    made: Map = json.loads(run(rig, "session", log, pack, "--out", "bug.db", "--json"))
    assert made == {"first_tick": 0, "last_tick": 40, "same": True}
