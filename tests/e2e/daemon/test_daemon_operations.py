"""Health, metrics, the log, and the limits on each client."""

import datetime
import json
import re
import socket

import msgpack
from prometheus_client.parser import text_string_to_metric_families

from harness import ROOT
from rpc_client import NOT_FOUND, REFUSED
from serve_fixtures import wait_for


def scrape(daemon, **headers):
    text = daemon.fetch("/metrics", **headers).body.decode()
    return {(sample.name, *sample.labels.values()): sample.value
            for family in text_string_to_metric_families(text) for sample in family.samples}


def test_health_needs_no_token_and_metrics_do(serve, yard, menace):
    daemon = serve(yard, "--token-file", menace.write("tokens", "peek observer\n"))
    assert daemon.fetch("/healthz").body == b"ok\n"
    assert daemon.fetch("/metrics").status == 401
    for wrong in ("Bearer pee", "Basic peek", "peek", "Bearer ", "Bearer " + "x" * 600):
        assert daemon.fetch("/metrics", Authorization=wrong).status == 401
    assert scrape(daemon, Authorization="Bearer peek")["menace_agents",] == 1


def test_metrics_count_what_has_happened_and_are_all_documented(serve):
    daemon = serve("forest", "--lockstep", "--record", "run.db")
    client, bad = daemon.connect(), daemon.connect()
    bad.write(b"\xc1")
    bad.wait_closed()
    client.subscribe()
    client.call("step", ticks=50)
    client.fails(NOT_FOUND, "inspect", id=0)
    metrics = scrape(daemon)
    expected = dict(tick=50, clients=1, clients_dropped_total=1, calls_total=3, recording=1,
                    calls_failed_total=1, overruns_total=0, tick_duration_seconds_count=50,
                    frames_sent_total=len(client.frames), agents=len(client.mirror.agents))
    assert {name: metrics[f"menace_{name}",] for name in expected} == expected

    def series(name):
        return {key[1]: value for key, value in metrics.items() if key[0] == name}
    buckets = list(series("menace_tick_duration_seconds_bucket").values())
    assert buckets == sorted(buckets) and buckets[-1] == 50
    phases = series("menace_phase_seconds_total")
    assert all(phases[name] > 0 for name in ("sense", "think", "act", "move", "record", "frames"))
    assert sum(phases.values()) <= metrics["menace_tick_duration_seconds_sum",]
    documented = re.findall(r"`(\w+)", (ROOT / "docs/operations.md").read_text())
    assert {re.sub("_(bucket|sum|count)$", "", key[0]) for key in metrics} == {
        name for name in documented if name.startswith(("menace_", "process_"))}


def test_a_scrape_that_is_abandoned_leaks_nothing(serve, yard):
    daemon = serve(yard)
    for _ in range(20):
        with socket.create_connection(("127.0.0.1", daemon.http_port)) as scraper:
            scraper.sendall(b"GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n" * 2)
    assert daemon.fetch("/metrics", method="HEAD").status == 200


def test_the_log_has_levels_and_a_json_form(serve, yard, menace):
    def log(*options):
        daemon = serve(yard, "--lockstep", *options)
        client = daemon.connect()
        client.fails(NOT_FOUND, "inspect", name="\x1b[2J\nmenace: forged")
        client.write(b"\xc1")
        client.wait_closed()
        return daemon.stop()

    entries = [json.loads(line) for line in log("--log-json", "--log-level", "debug").splitlines()]
    assert [entry["level"] for entry in entries] == ["info", "debug", "warning", "info", "info"]
    age = datetime.datetime.now(datetime.UTC) - datetime.datetime.fromisoformat(entries[0]["time"])
    assert datetime.timedelta(0) <= age < datetime.timedelta(minutes=20)
    text = log("--log-level", "DEBUG")
    assert "\x1b" not in text and len(text.splitlines()) == 5
    line, = log("--log-level", "warning").splitlines()
    assert line.startswith("menace: warning: dropped client 1")
    assert "debug, info" in menace("serve", yard, "--log-level", "loud", status=2).stderr


def test_clients_cannot_flood_the_log(serve, yard):
    daemon = serve(yard, "--lockstep", "--log-level", "debug")
    client = daemon.connect()
    client.write(msgpack.packb([2, "despawn", [{"id": 0}]]) * 2000)
    uptime = client.call("stats")["uptime"]
    assert 50 <= daemon.log().count("no agent with the id") <= 51 + uptime


def test_connections_past_the_limit_are_turned_away(serve, yard):
    daemon = serve(yard, "--max-connections", 2)
    first, second = daemon.connect(), daemon.connect()
    second.call("stats")
    daemon.connect().wait_closed()
    second.close()
    wait_for(lambda: first.call("stats")["clients"] == 1)
    assert daemon.connect().call("stats")["clients"] == 2


def test_calls_past_the_rate_wait_and_are_not_lost(serve, yard):
    client = serve(yard, "--lockstep", "--max-calls", 200).connect()
    before = client.call("stats")
    client.write(msgpack.packb([2, "step", []]) * 150)
    after = client.call("stats")
    assert after["tick"] == 150 and after["uptime"] - before["uptime"] >= 0.49


def test_each_client_may_have_only_so_many_agents(serve, yard):
    daemon = serve(yard, "--lockstep", "--max-agents", 3)
    greedy, other = daemon.connect(), daemon.connect()
    player = dict(kind="player", at=[5, 2])
    ids = [greedy.call("spawn", **player)["id"] for _ in range(3)]
    assert "--max-agents" in greedy.fails(REFUSED, "spawn", **player)
    other.call("spawn", **player)
    other.call("despawn", id=ids[1])
    other.call("step")
    greedy.call("spawn", **player)
    greedy.fails(REFUSED, "spawn", **player)


def test_coming_back_with_a_key_does_not_reset_the_count_of_agents(serve, yard):
    daemon = serve(yard, "--lockstep", "--max-agents", 2)
    first, player = daemon.connect(), dict(kind="player", at=[5, 2], keep=True)
    key = first.call("hello")["key"]
    ids = [first.call("spawn", **player)["id"] for _ in range(2)]
    first.close()
    again = daemon.connect()
    wait_for(lambda: again.call("stats")["clients"] == 1)
    assert again.call("hello", key=key)["rejoined"]
    again.fails(REFUSED, "spawn", **player)
    again.call("despawn", id=ids[0])
    again.call("step")
    again.call("spawn", **player)
    again.fails(REFUSED, "spawn", **player)


def test_a_client_that_never_says_hello_is_closed(serve, yard, menace):
    daemon = serve(yard, "--lockstep", "--token-file", menace.write("tokens", "secret\n"))
    polite, silent = daemon.connect(), daemon.connect()
    polite.call("hello", token="secret")
    silent.wait_closed()
    assert "did not say hello within 10 s" in daemon.log()
    assert polite.call("stats")["clients"] == 1
