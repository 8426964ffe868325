"""The director: the threat meter, stages, jobs, search zones and unlocks; and its two worlds."""

import collections

import pytest

from rpc_client import BAD_ARGUMENT, NOT_FOUND, REFUSED
from stalker_fixtures import hall

# Six rooms in a row, each 9 m long, joined by doorways.
ROOMS = hall(61, 9, wall=[(x, y) for x in range(10, 60, 10) for y in range(1, 8) if y != 4],
             V=[(2, 2), (32, 2), (58, 2)])
SENSELESS = {"senses": {"eyes": None, "glimpse": None, "ears": None, "touch": None}}
HABITS = {"survive": 5}


def threat(scene, name="you"):
    return scene.look(name)["threat"]


def test_each_cue_fills_the_meter_at_its_own_rate_and_it_drains_otherwise(hunt):
    rates = {"near": 0.01, "seen": 0.04, "drain": 0.02}
    scene = hunt(hall(60, 9), [2.5, 4.5], still=True, director={"tuning": rates})
    scene.spawn([8.5, 4.5], facing=0)
    scene.wait(10)
    assert threat(scene)["cues"] == ["near"]
    assert threat(scene)["meter"] == pytest.approx(0.1, abs=0.011)
    scene.call("move", name="you", to=[20.5, 4.5], facing=180)
    scene.wait(10)
    assert threat(scene)["cues"] == ["seen"]
    assert threat(scene)["meter"] == pytest.approx(0.5, abs=0.021)
    scene.call("move", name="you", to=[55.5, 4.5], facing=0)
    scene.wait(10)
    assert scene.mirror.director["threat"] == pytest.approx(0.3, abs=0.031)
    assert [event["phase"] for event in scene.events("encounter")] == ["begin", "end"]


def test_near_means_by_walking_and_walls_do_not_stop_ears_or_the_tracker(hunt):
    rows = hall(40, 9, wall=[(x, 4) for x in range(1, 37)])
    scene = hunt(rows, [2.5, 3.5], still=True)
    scene.spawn([4.5, 5.5])
    scene.wait(1)
    assert threat(scene)["cues"] == []
    scene.act("tracker")
    scene.call("move", name="alien", velocity=[2, 0], gait="walk")
    scene.wait(1)
    assert threat(scene)["cues"] == ["heard", "tracked"]


def test_a_full_meter_sends_it_backstage_sooner_the_milder_the_pacing(hunt):
    turns = []
    for pacing in ("mild", "default", "intense"):
        scene = hunt(hall(12, 9), [2.5, 4.5], still=True, director={"pacing": pacing})
        scene.spawn([8.5, 4.5], facing=180)
        scene.wait(40)
        assert scene.events("stage")[0]["cause"] == "the threat meter is full"
        scene.call("despawn", name="you")
        scene.wait(90)
        back, front = scene.events("stage")[:2]
        turns.append((back["tick"], front["tick"] - back["tick"]))
    assert turns[0][0] < turns[1][0] < turns[2][0] and turns[0][1] > turns[1][1] > turns[2][1]


def test_tasks_follow_the_stage(hunt):
    scene = hunt(ROOMS, [55.5, 4.5], alien=SENSELESS, director={"tuning": {"front": 50}})
    scene.spawn([2.5, 6.5])
    scene.wait(600)
    tasks, stage = collections.defaultdict(set), "front"
    for event in scene.mirror.events:
        stage = event["to"] if event["type"] == "stage" else stage
        if event["type"] == "job":
            tasks[stage].add(event["task"])
    assert tasks == {"front": {"sweep", "investigate"}, "back": {"roam", "ambush"}}


def test_staying_put_for_30_seconds_brings_a_zone_that_tightens(hunt):
    scene = hunt(ROOMS, [45.5, 4.5], alien=SENSELESS, director={"tuning": {"near": 0, "seen": 0}})
    scene.spawn([2.5, 6.5])
    scene.wait(29)
    assert threat(scene)["zone"] == []
    scene.wait(2)
    sizes = []
    while not sizes or sizes[-1] > 1:
        assert scene.now < 140
        sizes.append(len(threat(scene)["zone"]))
        scene.wait(1)
    assert sorted(set(sizes)) == [1, 2, 3] and sizes == sorted(sizes, reverse=True)
    scene.wait(1)
    xs = [job["at"][0] for job in scene.events("job", priority=3)]
    assert xs[0] > xs[1] > xs[2] and xs[2] < 10
    scene.call("move", name="you", to=[15.5, 6.5])
    scene.wait(1)
    assert threat(scene)["zone"] == []


def test_where_a_player_stands_within_an_area_changes_no_job(hunt):
    def jobs(at):
        quiet = {"near": 0, "seen": 0, "heard": 0, "lull": 9999, "front": 60}
        scene = hunt(ROOMS, [45.5, 4.5], still=True, director={"tuning": quiet})
        scene.spawn(at)
        scene.wait(400)
        return scene.events("job")
    assert jobs([1.5, 1.5]) == jobs([8.5, 7.5]) != jobs([15.5, 7.5])


def test_several_players_each_get_their_turn(hunt):
    scene = hunt(ROOMS, [30.5, 4.5], alien=SENSELESS, director={"tuning": {"front": 60}})
    players = {scene.spawn([2.5, 6.5], "west"), scene.spawn([58.5, 6.5], "east")}
    scene.wait(300)
    assert {event["agent"] for event in scene.events("encounter")} == players


def test_it_directs_androids_and_humans_too(menace):
    events = menace.events("station", 1800)
    directed = collections.Counter(event["agent"] for event in events if event["type"] == "job")
    assert len(directed) == 4 and min(directed.values()) >= 2


@pytest.mark.parametrize("ability, times, branch", [
    ("hide", 3, "lockers"), ("noisemaker", 2, "noisemakers"), ("flame", 2, "flanking")])
def test_a_habit_unlocks_a_branch(hunt, ability, times, branch):
    scene = hunt(hall(60, 9, L=[(57, 4)]), [2.5, 4.5], 180, still=True, director=HABITS)
    scene.spawn([56.5, 4.5])
    for _ in range(times):
        assert not scene.events("unlock")
        scene.call("move", name="you", to=[56.5, 4.5])
        scene.wait(0.1)
        scene.act(ability, at=[50.5, 4.5])
        scene.wait(6)
    assert [(e["branch"], e["cause"]) for e in scene.events("unlock")] == [(branch, "habit")]


def test_a_death_unlocks_nothing(hunt):
    scene = hunt(hall(60, 9), [2.5, 4.5], 180, still=True, director=HABITS)
    for life in range(6):
        scene.spawn([56.5, 4.5], f"life{life}")
        scene.wait(0.1)
        scene.call("habit", name=f"life{life}", habit="fire")
        scene.wait(2)
        scene.call("damage", name=f"life{life}", amount=1000)
        scene.wait(6)
    assert len(scene.events("death")) == 6 and not scene.events("unlock")


def test_checkpoints_unlock_regardless(hunt):
    director = {"checkpoints": [{"zone": "lab"}, {"after": 20}]}
    scene = hunt(ROOMS, [2.5, 4.5], still=True, director=director, zones={"lab": [41, 1, 50, 8]})
    scene.spawn([55.5, 4.5])
    scene.wait(5)
    assert not scene.events("unlock")
    scene.call("move", name="you", to=[45.5, 4.5])
    scene.wait(1)
    assert scene.look()["job"]["unlocked"] == ["flanking"]
    scene.wait(15)
    assert scene.look()["job"]["unlocked"] == ["lockers", "flanking"]
    scene.call("direct", checkpoint=3)
    scene.wait(1)
    assert [event["cause"] for event in scene.events("unlock")] == ["checkpoint"] * 4


def test_wrong_calls_are_refused(hunt):
    scene = hunt(ROOMS, [2.5, 4.5])
    scene.spawn([55.5, 4.5])
    assert "'lockers'" in scene.client.fails(NOT_FOUND, "direct", unlock="locker")
    assert "'fire'" in scene.client.fails(NOT_FOUND, "habit", name="you", habit="fyre")
    scene.client.fails(REFUSED, "job", name="you", task="sweep", area=0)
    scene.client.fails(BAD_ARGUMENT, "job", name="alien", task="sweep", area=999)
    scene.client.fails(BAD_ARGUMENT, "job", name="alien", task="sweep", at=[0.5, 0.5])


def test_why_gives_the_job_and_the_nodes_tried(hunt):
    scene = hunt(ROOMS, [45.5, 4.5], director={})
    scene.spawn([2.5, 6.5])
    scene.wait(3)
    text = "\n".join(line["text"] for line in scene.call("why", name="alien")["lines"])
    assert "the director told it" in text and "the branch lockers is locked" in text
    assert "victim and not is(away) is false (victim is none)" in text
    assert "FrontStage" in scene.mirror.agents[scene.look()["id"]]["decision"]["active"]


@pytest.mark.parametrize("seed", range(1, 6))
def test_in_ten_minutes_of_station_it_goes_backstage_and_returns_twice(menace_fast, seed):
    events = menace_fast.events("station", 18000, seed)
    stages = [event["to"] for event in events if event["type"] == "stage"]
    assert stages[:4] == ["back", "front", "back", "front"]
    assert sum(event["type"] == "vent" for event in events) >= 4


def test_in_outpost_everyone_reacts_to_everyone_and_it_stays_alive(serve):
    client = serve("outpost", "--lockstep", fast=True).connect()
    mirror = client.subscribe(["poses", "events"])
    kinds, present = {}, collections.Counter()
    for _ in range(180):
        client.call("step", ticks=150)
        kinds.update({id: agent["status"]["kind"] for id, agent in mirror.agents.items()})
        present.update({agent["status"]["kind"] for agent in mirror.agents.values()
                        if agent["status"]["alive"]})
    hits = {(kinds.get(event["agent"]), kinds.get(event["target"]))
            for event in mirror.events if event["type"] == "hit"}
    assert hits >= {("alien", "soldier"), ("soldier", "alien"), ("soldier", "wolf"),
                    ("wolf", "deer")}
    assert hits & {("alien", "wolf"), ("wolf", "alien")}
    assert all(present[kind] > 135 for kind in ("alien", "soldier", "wolf", "deer", "quiet_bot"))


def test_the_hundredth_player_is_followed_like_the_first(hunt):
    scene = hunt(hall(90, 9), [2.5, 4.5], still=True)
    for number in range(99):
        scene.spawn([60.5 + number % 25, 2.5 + number // 25], name=f"far_{number}")
    scene.spawn([5.5, 4.5], facing=180)
    scene.wait(3)
    assert threat(scene)["cues"] == ["near", "seen"]
    assert threat(scene)["stress"] > 0
    assert len(scene.mirror.director["players"]) == 100
    assert scene.mirror.director["threat"] == threat(scene)["meter"] > 0


def test_seventy_stalkers_are_all_felt_and_shown(hunt):
    rows = hall(141, 5, wall=[(x, y) for x in range(2, 140, 2) for y in range(1, 4)])
    scene = hunt(rows, [1.5, 1.5], still=True, alien=SENSELESS)
    for number in range(70):
        scene.spawn([1.5 + 2 * number, 3.5], name=f"player_{number}", facing=90)
    for number in range(1, 70):
        scene.spawn([1.5 + 2 * number, 1.5], name=f"alien_{number}", kind="hunter_under_test")
    scene.wait(1)
    assert len(scene.mirror.director["cast"]) == 70
    assert all(player["cues"] == ["near"] for player in scene.mirror.director["players"])
