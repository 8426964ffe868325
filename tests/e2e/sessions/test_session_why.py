"""Explanations and history, from a file and from a run that is going on."""

import random

import pytest

from rpc_client import BAD_ARGUMENT, NOT_FOUND, REFUSED, Mirror
from session_fixtures import WORLDS, play


def words(why):
    return "\n".join(line["text"] for line in why["lines"])


def test_why_gives_the_choice_its_reason_and_its_rule(menace, played, farm):
    event = next(event for event in played.mirror.events if event.get("reason") == "got bored")
    why = menace.json("why", played.path, "--agent", event["agent"], "--tick", event["tick"])
    assert (why["doing"], why["reason"], why["since"]) == ("roam", "got bored", event["tick"])
    file, line = why["rule"].split(":")
    assert file == "farm.yaml" and "got bored" in farm().read_text().splitlines()[int(line) - 1]
    failed = [line for line in why["lines"] if line["verdict"] in ("failed", "rejected")]
    assert any("quarry" in line["text"] and line["file"] == "farm.yaml" for line in failed)
    text = menace("why", played.path, "--agent", event["agent"], "--tick", event["tick"]).stdout
    assert "got bored" in text and f"[{why['rule']}]" in text


@pytest.mark.parametrize("subject, tick, verdict", [
    ("bob", 60, "wall"), ("ada", 10, "angle"), ("bob", 120, "signal")])
def test_why_says_what_each_sense_made_of_a_subject(menace, played, subject, tick, verdict):
    why = menace.json("why", played.path, "--agent", "post", "--tick", tick, "--subject", subject)
    assert verdict in words(why) and "eyes" in words(why)


def test_the_brains_reasoning_comes_before_the_choice_of_targets(menace, played):
    event = next(event for event in played.mirror.events if event.get("reason") == "saw someone")
    why = menace.json("why", played.path, "--agent", event["agent"], "--tick", event["tick"])
    sections = list(dict.fromkeys(line["section"] for line in why["lines"]))
    assert sections[-2:] == ["thinking", "targets"]
    assert all(line["section"] == "targets" for line in why["lines"] if "as quarry" in line["text"])


@pytest.mark.parametrize("world", WORLDS)
def test_asking_why_of_anyone_about_anyone_leaves_a_live_run_as_it_was(menace, serve, world):
    client, chance = serve(world, "--lockstep").connect(), random.Random(1)
    for _ in range(3):
        live = client.call("step", ticks=77)
        agents = client.call("agents")["agents"]
        for agent in {agent["kind"]: agent for agent in agents}.values():
            why = client.call("why", id=agent["id"], subject=chance.choice(agents)["id"])
            assert why["tick"] == live["tick"] and "note" not in why
            assert {"decision", "subject"} <= {line["section"] for line in why["lines"]}
    assert menace.json("run", world, "--ticks", live["tick"])["hash"] == live["hash"]


def test_why_finds_agents_as_people_name_them(menace, played):
    def ask(*options, status=0):
        return menace("why", played.path, *options, status=status)

    assert ask("--agent", "sentry").stdout == ask("--agent", "POST", "--tick", 400).stdout
    assert ask("--mark", 1).stdout == ask("--agent", "rex", "--tick", 170).stdout
    assert "did you mean 'rex'" in ask("--agent", "rexx", status=2).stderr
    assert "3 agents are of kind 'dog'" in ask("--agent", "dog", status=2).stderr
    assert "from tick 21" in ask("--agent", "bob", "--tick", 5, status=2).stderr
    assert "runs from tick 0 to 400" in ask("--agent", "rex", "--tick", 401, status=2).stderr
    assert "no mark 2" in ask("--mark", 2, status=2).stderr
    assert "--agent" in ask(status=2).stderr


@pytest.mark.parametrize("recording", [["--no-record"], ["--record", "live.db"]])
def test_the_past_of_a_live_run_is_what_its_replay_shows(serve, played, farm, recording):
    live, seen = play(serve(farm(), "--lockstep", "--seed", 7, *recording))
    replay = serve(played.path, "--lockstep", command="replay").connect()
    questions = [("why", dict(name="rex", tick=tick, subject="ada")) for tick in (400, 151, 20, 21)]
    questions += [("why", dict(name="bob", tick=21)), ("inspect", dict(name="rex", tick=77))]
    questions += [("frame_at", dict(tick=tick)) for tick in (400, 0, 149)]
    questions += [("decisions", dict(name="rex")), ("events", {}), ("meter", {})]
    for method, args in questions:
        first, second = ({**each.call(method, **args), "cursor": 0} for each in (live, replay))
        assert first == second, (method, args)
    assert live.call("inspect", name="rex", tick=400) == live.call("inspect", name="rex")
    assert live.call("why", name="rex")["tick"] == 400
    timeline = live.call("timeline")
    assert (timeline["first_tick"], timeline["last_tick"]) == (0, 400)
    assert [mark["text"] for mark in timeline["marks"]] == ["the dog ignores me"]
    assert "yet to come" in live.fails(BAD_ARGUMENT, "why", name="rex", tick=401)
    live.fails(NOT_FOUND, "why", name="nobody")
    # Asking changed nothing.
    assert live.call("step", ticks=0)["hash"] == played.hashes[400] == seen.hashes[400]


def test_the_ring_is_bounded_and_the_file_reaches_further(serve, farm):
    ring, file = (serve(farm(), "--lockstep", *options, fast=True).connect()
                  for options in (["--no-record"], ["--record", "long.db"]))
    for ticks in (3000, 3000, 20000):
        for client in (ring, file):
            now = client.call("step", ticks=ticks)["tick"]
        assert ring.call("frame_at", tick=now - 2000) == file.call("frame_at", tick=now - 2000)
        recent = {"name": "rex", "from": now - 2500}
        assert ring.call("decisions", **recent) == file.call("decisions", **recent)
        first = ring.call("timeline")["first_tick"]
        assert now - first <= 3750 and ring.call("events")["events"][0]["tick"] >= first
    assert "goes back only to" in ring.fails(BAD_ARGUMENT, "why", name="rex", tick=100)
    assert file.call("why", name="rex", tick=100)["lines"]


def test_events_are_searched_and_paged(serve, played):
    client = serve(played.path, "--lockstep", command="replay").connect()

    def found(**filters):
        pages = [client.call("events", limit=4, **filters)]
        while pages[-1]["more"]:
            pages.append(client.call("events", limit=4, cursor=pages[-1]["cursor"], **filters))
        return [(event["tick"], event["type"]) for page in pages for event in page["events"]]

    def expected(test):
        events = [(event["tick"], event["type"]) for event in played.mirror.events if test(event)]
        assert events
        return events

    rex = client.call("inspect", name="rex")["id"]
    assert found() == found(newest=True)[::-1] == expected(lambda event: True)
    assert found(**{"from": 61, "to": 200}) == expected(lambda event: 61 <= event["tick"] <= 200)
    assert found(types=["state"]) == expected(lambda event: event["type"] == "state")
    assert found(types=["state", "noise"]) == expected(lambda e: e["type"] in ("state", "noise"))
    assert found(name="rex") == expected(lambda event: event.get("agent") == rex)
    assert found(text="GOT BORED") == expected(lambda event: event.get("reason") == "got bored")
    assert set(found(text="rex")) >= set(found(name="rex"))
    assert found(text="%") == found(**{"from": 401}) == []


def test_decisions_begin_with_the_one_in_force(serve, played):
    client = serve(played.path, "--lockstep", command="replay").connect()
    every = client.call("decisions", name="rex")["decisions"]
    start = every[1]["tick"] + 1
    assert client.call("decisions", name="rex", **{"from": start})["decisions"] == every[1:]
    last = client.call("decisions", name="rex", newest=True, limit=1)
    assert last["decisions"] == every[-1:] and last["more"]


def test_the_meter_follows_the_director(menace_fast, serve):
    menace_fast("run", "station", "--ticks", 3000, "--record", "station.db")
    client = serve("station.db", "--lockstep", command="replay", fast=True).connect()
    points = client.call("meter", limit=20)["points"]
    assert 2 <= len(points) <= 20
    for point in points[1::5]:
        director = client.call("frame_at", tick=point.pop("tick"))["director"]
        assert point and point == pytest.approx({key: director[key] for key in point}, abs=1e-4)


def test_a_second_session_is_overlaid(menace, serve, played, farm):
    menace("run", farm(), "--ticks", 50, "--record", "short.db")
    client = serve(played.path, "--lockstep", "--overlay", "short.db", command="replay").connect()
    assert client.call("timeline", overlay=True)["last_tick"] == 50
    for overlay, count in ((False, 6), (True, 4)):
        mirror = Mirror()
        mirror.apply(client.call("frame_at", tick=30, overlay=overlay))
        assert len(mirror.agents) == count
    serve(played.path, command="replay").connect().fails(REFUSED, "timeline", overlay=True)
