"""The clock, fairness between clients, and starting and stopping. Nothing here times the server:
each test holds however slow the machine is."""

import signal
import time

import msgpack
import pytest

from rpc_client import BAD_ARGUMENT, REFUSED
from serve_fixtures import wait_for


def test_ticks_keep_to_absolute_deadlines(serve, yard):
    client = serve(yard, "--rate", 200).connect()
    mirror = client.subscribe()
    client.until(lambda: mirror.tick >= 150)
    stats = client.call("stats")
    behind = stats["uptime"] * 200 - stats["tick"] - stats["ticks_lost"]
    assert stats["rate"] == 200 and behind >= 0

    def is_level():
        stats = client.call("stats")
        return stats["uptime"] * 200 - stats["tick"] - stats["ticks_lost"] < 2
    wait_for(is_level)


def test_catching_up_is_capped_and_overruns_are_reported(serve, yard):
    daemon = serve(yard, "--rate", 100)
    client = daemon.connect()
    client.call("stats")
    daemon.process.send_signal(signal.SIGSTOP)
    time.sleep(1)
    daemon.process.send_signal(signal.SIGCONT)
    wait_for(lambda: client.call("stats")["ticks_lost"] >= 50)
    wait_for(lambda: client.call("stats")["overruns"] >= 20)
    assert "overran" in daemon.log()


def test_pause_step_and_resume(serve, yard):
    daemon = serve(yard, "--rate", 200)
    client, watcher = daemon.connect(), daemon.connect()
    mirror = watcher.subscribe()
    assert "pause" in client.fails(REFUSED, "step")
    client.fails(REFUSED, "seek", tick=0)
    tick = client.call("pause")["tick"]
    assert watcher.note("clock") == dict(tick=tick, paused=True, speed=1, cause="call")
    assert mirror.tick == tick
    time.sleep(0.1)
    assert client.call("step", ticks=4)["tick"] == tick + 4
    client.call("speed", factor=4)
    assert client.call("resume")["tick"] == tick + 4
    watcher.until(lambda: mirror.tick > tick + 20)
    assert client.call("stats")["speed"] == 4


def test_lockstep_ticks_only_on_step(serve, yard):
    client = serve(yard, "--lockstep", "--rate", 200).connect()
    client.fails(REFUSED, "resume")
    time.sleep(0.1)
    assert client.call("pause") == {"tick": 0}


def test_the_clock_pauses_on_a_chosen_event(serve):
    client = serve("forest", "--paused").connect()
    mirror = client.subscribe(["events"])
    assert "did you mean 'state'" in client.fails(BAD_ARGUMENT, "resume", until=["stat"])
    client.call("step", ticks=30)
    mirror.events.clear()
    client.call("speed", factor=1000)
    client.call("resume", until=["state"])
    while (clock := client.note("clock"))["cause"] != "event":
        pass
    assert {event["tick"] for event in mirror.events if event["type"] == "state"} == {clock["tick"]}
    assert client.call("stats")["tick"] == clock["tick"]


def test_a_long_step_starves_nobody_and_ends_with_its_client(serve):
    daemon = serve("forest", "--lockstep")
    greedy, other = daemon.connect(), daemon.connect()
    for _ in range(100):
        greedy.send("step", ticks=1_000_000)
    wait_for(lambda: other.call("stats")["tick"] > 0)
    assert other.call("step", ticks=3)["tick"] < 1_000_000
    greedy.close()
    wait_for(lambda: other.call("stats")["clients"] == 1)
    assert other.call("stats")["tick"] == other.call("step")["tick"] - 1


def test_a_flood_of_inputs_is_spread_over_ticks(serve, yard):
    daemon = serve(yard, "--rate", 10, "--max-calls", 5000)
    greedy = daemon.connect()
    first = greedy.send("stats")
    greedy.write(msgpack.packb([2, "heal", [{"name": "post", "amount": 1}]]) * 5000)
    assert greedy.call("stats")["tick"] >= greedy.reply(first)["tick"] + 4


def test_a_client_that_reads_no_replies_is_made_to_wait(serve, yard):
    daemon = serve(yard, "--lockstep")
    greedy, other = daemon.connect(receive_buffer=4096), daemon.connect()
    count = (12 << 20) // len(msgpack.packb(other.call("describe")))
    greedy.write(msgpack.packb([0, 0, "describe", []]) * count)
    step = greedy.send("step")
    for _ in range(count * 2):
        assert other.call("stats")["tick"] == 0
    assert greedy.reply(step)["tick"] == 1


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly_in_the_midst_of_work(serve, menace, how):
    daemon = serve("forest", "--lockstep", record=True)
    client = daemon.connect()
    mirror = client.subscribe(["events"])
    client.send("step", ticks=1_000_000)
    client.until(lambda: mirror.tick > 40)
    asker = daemon.connect()
    for _ in range(5):
        asker.send("frame_at", tick=10)
    asker.send("reload")
    last = int(daemon.stop(how).split("stopped at tick ")[1].split()[0])
    session, = (menace.folder / "sessions").iterdir()
    verified = menace.json("replay", session, "--verify")
    assert verified["same"] and verified["ticks"] == last


def test_a_busy_port_or_a_clash_of_options_is_explained(serve, yard, menace):
    daemon = serve(yard)
    for options, words in [
        ([yard, "--port", daemon.port, "--http-port", 0], "--port"),
        ([yard, "--port", 0, "--http-port", daemon.http_port], "--http-port"),
        ([yard, "--port", 0, "--http-port", 0, "--record", yard], "world.yaml"),
        ([yard, "--record", "a", "--no-record"], "not both"),
        ([yard, "--from", 3], "needs --resume"),
        ([], "name a WORLD"),
    ]:
        result = menace("serve", *options, status=3 if words.endswith("-port") else 2)
        assert words in result.stderr and not result.stdout
    assert not (menace.folder / "sessions").exists()
