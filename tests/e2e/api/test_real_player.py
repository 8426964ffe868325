"""A player as a game reports him: at any frame rate, in the air, and busy with hands and legs."""

import math
import random
import struct

import pytest

from player_fixtures import boxes, room
from rpc_client import BAD_ARGUMENT

TOUGH = {"player": {"extends": "player", "body": {"health": 1e6}}}
EAR = {"ear": {"senses": {"ears": {"type": "hearing", "notices": ["player"]}}}}
GROUND = (0, 0, -1, 24, 16, 0)
LOCKERS = [{"kind": "locker", "name": "locker", "at": [9.5, 1.5]}]


def frames(fps, seconds, rough):
    """The times of a game's frames. Rough ones vary by a third, and one in twelve is dropped."""
    draw, now = random.Random(fps), 0
    while now < seconds:
        now += (draw.uniform(0.67, 1.33) if rough else 1) / fps
        if not rough or draw.random() > 1 / 12:
            yield now


@pytest.mark.parametrize("rate, by", [(10, "poses"), (30, "move"), (60, "poses")])
def test_speed_and_gait_are_the_same_at_any_frame_rate(play, rate, by):
    game = play(room(90, 5), rate=rate).enter([2, 2.5])
    for fps, rough in ((15, True), (24, False), (50, True), (144, False), (240, True)):
        for order, (gait, speed) in enumerate((("sneak", 1.1), ("walk", 2.2), ("run", 4.2))):
            game.report([2, 2.5], by, teleport=True)
            game.wait(0.5)
            for now in game.ticks(1.5, lambda t: [2 + speed * t, 2.5], frames(fps, 1.5, rough), by):
                me = game.see()
                measured = me["velocity"][0]
                assert measured < speed * 1.25, (fps, gait, now)
                if now > 0.8:
                    assert me["gait"] == gait and measured > speed * 0.75, (fps, now)
                elif measured:
                    assert me["gait"] in ("sneak", "walk", "run")[:order + 1], (fps, now)


def test_he_is_heard_at_the_same_distance_at_any_frame_rate(play):
    game = play(room(40, 5), [{"kind": "ear", "name": "ear", "at": [30, 2.5]}], kinds=EAR)
    distances = []
    for fps in (15, 30, 75, 240):
        game.enter([12, 2.5])
        for _ in game.ticks(3, lambda t: [12 + 4 * t, 2.5], frames(fps, 3, True)):
            if game.events("notice", subject=game.player):
                break
        distances.append(30 - game.see()["at"][0])
        game.call("despawn", name="you")
    assert all(13.4 < distance <= 14 for distance in distances), distances


@pytest.mark.parametrize("pause, far", [(0, 0.6), (0, 9), (0.5, 2), (3, 6)])
def test_a_teleport_makes_no_noise(play, pause, far):
    game = play(room(20, 5), [{"kind": "ear", "at": [3 + far, 3.2]}], kinds=EAR).enter([3, 2.5])
    game.follow(1.5, lambda t: [3, 2.5])
    game.wait(pause)
    game.follow(1, lambda t: [3 + far, 2.5])
    assert game.see()["at"][0] == pytest.approx(3 + far) and not game.events("notice")


def test_a_teleport_does_not_turn_sneaking_into_running(play):
    game = play(room(20, 5)).enter([3, 2.5])
    gaits = {game.see()["gait"] for now in game.ticks(2, lambda t: [3 + t + 1.5 * (t > 1), 2.5])
             if now > 0.5}
    assert gaits == {"sneak"}


def test_he_falls_silent_when_he_stops(play):
    game = play(room(20, 5)).enter([3, 2.5])
    game.follow(1.25, lambda t: [3 + 4 * min(t, 1), 2.5])
    assert game.see()["velocity"] == [0, 0, 0]


def test_the_newest_pose_replaces_those_that_wait(play):
    game = play(room(20, 5), [{"kind": "deer", "count": 3}]).enter([3, 2.5])
    game.call("take", kind="deer")
    game.call("spawn", kind="player", name="other", at=[5, 2.5])
    herd = [{"id": 1 + i % 3, "at": [9, 2.5]} for i in range(300)]
    for frame in range(2500):  # 750,000 reports, which would overflow the queue
        game.client.notify("poses", agents=herd + [{"name": "you", "at": [3 + frame / 250, 2.5]}])
        game.client.notify("visibility", name="you", value=0.5)
    game.call("move", name="other", to=[6, 2.5])
    game.call("move", name="other", facing=90)
    game.step()
    assert game.see()["at"][0] == pytest.approx(3 + 2499 / 250)
    assert game.see("other")["at"][0] == 6 and game.see("other")["facing"] == 90


def test_an_ability_is_judged_where_he_stood_when_he_used_it(play):
    game = play(room(30, 5), LOCKERS).enter([25, 2.5])
    game.report([9.5, 2.5], "move")
    game.act("hide")
    game.report([24, 2.5], "move")
    game.step()
    assert not game.events("rejected")


def test_packed_poses(play):
    game = play(room(20, 5)).enter([3, 2.5])
    ids = struct.pack("<2I", game.player, 77)
    game.call("poses", ids=ids, packed=struct.pack("<8f", 4, 3, 1.5, 270, 1, 1, 0, 0))
    game.step()
    assert (game.see()["at"], game.see()["facing"]) == ([4, 3, 1.5], 270)
    game.call("poses", ids=ids[:4], packed=struct.pack("<4f", 8, 3, math.nan, math.nan))
    game.step()
    assert (game.see()["at"], game.see()["facing"]) == ([8, 3, 0], 270)
    game.client.fails(BAD_ARGUMENT, "poses", ids=ids, packed=bytes(16))
    nowhere = struct.pack("<4f", math.nan, 0, 0, 0)
    game.client.fails(BAD_ARGUMENT, "poses", ids=ids[:4], packed=nowhere)
    game.client.fails(BAD_ARGUMENT, "poses")


@pytest.mark.parametrize("by", ["move", "poses", "velocity"])
def test_his_hands_carry_on_while_he_runs(play, by):
    game = play(room(40, 9)).enter([3, 4.5])
    plan = {3: "shoot", 20: "throw", 35: "shoot", 50: "reload", 60: "reload"}
    for tick in range(110):
        if tick in plan:
            game.act(plan[tick], at=[3, 7])
        if by == "velocity":
            game.call("move", name="you", velocity=[4, 0], facing=0)
        else:
            game.report([3 + 4 * tick / 30, 4.5], by, facing=0)
        game.step()
    assert (len(game.events("shot")), len(game.events("throw"))) == (6, 1)
    assert game.see()["weapons"]["rifle"]["ammo"] == 30 and game.see()["at"][0] > 16
    assert not game.events("cancelled") and not game.events("rejected")


def test_a_brain_shoots_while_it_walks_and_a_game_is_told_of_both(play):
    gunner = {"extends": "human", "weapons": {"gun": {"aim": 0.2, "burst": 4, "interval": 0.2}},
              "machines": {"legs": {"execute": {"go_to": [18, 2.5]}},
                           "hands": {"execute": {"shoot": [3, 7]}}}}
    game = play(room(20, 9), [{"kind": "gunner", "name": "g", "at": [3, 2.5]}],
                kinds={"gunner": gunner})
    game.wait(0.6)
    decision = game.mirror.agents[1]["decision"]
    assert (decision["action"]["body"], decision["hands"]["animation"]) == ("go_to", "shoot")
    assert decision["action"]["id"] != decision["hands"]["id"]
    assert 80 < game.see("g")["facing"] < 120
    game.wait(2)
    assert len(game.events("shot")) == 4 and game.see("g")["at"][0] > 7
    assert "hands" not in game.mirror.agents[1]["decision"]


def test_hiding_outlasts_a_held_key_but_not_a_new_one(play):
    game = play(room(20, 6), LOCKERS).enter([8, 3.5])
    game.call("move", name="you", velocity=[2, 0])
    game.step(3)
    game.act("hide")
    for _ in range(120):
        game.call("move", name="you", velocity=[2, 0])
        game.step()
    game.call("move", name="you", velocity=[0, 0])
    game.step(5)
    assert "hidden" in game.see()["tags"] and not game.events("cancelled")
    game.call("move", name="you", velocity=[2, 0])
    game.step(5)
    assert "hidden" not in game.see()["tags"]
    assert [(e["ability"], e["reason"]) for e in game.events("cancelled")] == [
        ("hide", "moved away from the hiding place")]


@pytest.mark.parametrize("by", ["move", "poses"])
def test_he_hides_while_his_game_repeats_his_pose_and_not_once_he_walks_off(play, by):
    game = play(room(20, 6), LOCKERS).enter([7, 3.5])
    for now in game.ticks(4, lambda t: [7 + 2 * min(t, 0.6), 3.5], by=by):
        if now == 0.5:
            game.act("hide")
    assert "hidden" in game.see()["tags"]
    game.follow(1, lambda t: [8.2 - 2 * t, 3.5])
    assert "hidden" not in game.see()["tags"] and len(game.events("cancelled")) == 1


def test_a_held_key_walks_him_on_through_the_door_that_he_opens(play):
    level = {"legend": {"D": "door"}, "rows": room(12, 3, {(5, 1): "D"})}
    game = play(level).enter([3.5, 1.5])
    game.call("move", name="you", velocity=[2, 0])
    game.step(10)
    game.act("use")
    game.wait(3)
    assert game.see()["at"][0] > 7


def test_refusals_and_cancellations_are_in_the_kinds_words(play):
    game = play(room(20, 6)).enter([3, 3])
    for ability in ["flame"] * 4 + ["hide", "shoot", "reload", "shoot"]:
        game.act(ability, at=[6, 3])
        game.wait(0.6)
    assert [(e["ability"], e["reason"]) for e in game.events("rejected")] == [
        ("flame", "no fuel"), ("hide", "nowhere to hide")]
    assert [(e["ability"], e["reason"]) for e in game.events("cancelled")] == [
        ("reload", "the reload was cut short")]


@pytest.mark.parametrize("by", ["move", "poses"])
@pytest.mark.parametrize("level, places", [
    (room(24, 16, {(8, 8): "%"}), [[5, 5, 0.25], [8.5, 8.5, 1.25], [5, 5, 12]]),
    (boxes(GROUND, (8, 0, 0, 8.25, 16, 3)),
     [[5, 5, 0.25], [8.125, 5, 3], [7.75, 5, 1.5], [30, 5, 4]])])
def test_a_reported_height_is_kept(play, by, level, places):
    game = play(level).enter([3, 3])
    for at in places:
        game.report(at, by)
        game.step(2)
        assert game.see()["at"] == at
    game.report([5, 5, 2], by)
    game.call("move", name="you", velocity=[1, 0])
    game.step(2)
    assert game.see()["at"][2] == pytest.approx(0, abs=0.05)


def test_jumping_against_a_wall_does_not_hide_him_in_it(play):
    game = play(room(10, 6)).enter([3, 3])
    game.report([0.9, 3, 0.8])
    game.step()
    assert game.see()["at"][0] >= 1 and game.see()["at"][2] == pytest.approx(0.8)


@pytest.mark.parametrize("height, bitten", [(0.9, True), (2.5, False)])
def test_reach_uses_his_height(play, height, bitten):
    game = play(room(16, 9), [{"kind": "wolf", "at": [4, 4]}], kinds=TOUGH).enter([9, 4])
    game.report([9, 4, height])
    game.call("stimulus", id=1, subject=game.player)
    game.follow(5, lambda t: [9, 4, height])
    assert bool(game.events("hit")) == bitten and game.events("state", to="fight")


@pytest.mark.parametrize("at, hit", [
    ([8, 8, 9], True), ([9, 8, 12], True), ([16, 8, 6], True), ([16, 8, 40], False)])
def test_shots_go_up_as_far_as_their_range(play, at, hit):
    game = play(boxes(GROUND), [{"kind": "deer", "name": "kite", "at": [20, 8]}]).enter([8, 8])
    game.call("take", name="kite")
    game.call("poses", agents=[{"name": "kite", "at": at}])
    for _ in range(4):
        game.act("shoot", target=1)
        game.wait(0.5)
    assert bool(game.events("hit")) == hit


@pytest.mark.parametrize("height, hit", [(0, True), (1.5, True), (0.4, True), (2.4, False)])
def test_a_shot_goes_where_the_crosshair_is(play, height, hit):
    game = play(boxes(GROUND), [{"kind": "guard", "at": [13, 8]}]).enter([8, 8])
    game.call("take", kind="guard")
    game.act("shoot", at=[13, 8, height])
    game.wait(0.6)
    assert bool(game.events("hit")) == hit


def test_a_path_aims_for_the_floor_beneath_and_not_the_balcony_above(play):
    level = boxes(GROUND, (12, 0, 3, 24, 16, 3.2))
    game = play(level, [{"kind": "deer", "name": "a", "at": [3, 8, 0]}]).enter([18, 8, 0])
    game.report([18, 8, 2.6])
    game.call("order", name="a", action="go_to", args={"to": game.player, "gait": "run"})
    game.wait(5)
    assert math.dist(game.see("a")["at"], [18, 8, 0]) < 1.5
    assert game.call("floor", at=[18, 8, 2.4])["at"] == pytest.approx([18, 8, 0], abs=0.05)
    assert game.call("floor", at=[18, 8, 9])["at"] == pytest.approx([18, 8, 3.2], abs=0.05)


def test_only_a_game_that_navigates_can_fail_a_walk(play):
    level = room(12, 5, {(6, y): "#" for y in range(5)})
    game = play(level, [{"kind": "deer", "name": "a", "at": [5, 2.5]}])
    game.call("take", name="a", navigates=True)
    for ok in (False, True):
        game.call("order", name="a", action="go_to", args={"to": [9, 2.5]})
        game.wait(8)
        intent = game.see("a")["action"]
        assert intent["body"] == "go_to" and "path" not in intent
        if ok:
            game.call("poses", agents=[{"name": "a", "at": [9, 2.4]}])
        else:
            game.call("finish", name="a", action=intent["id"], ok=False, reason="no lift")
        game.step()
    assert [(e["ok"], e.get("reason")) for e in game.events("order_done")] == [
        (False, "no lift"), (True, None)]
    assert not game.events("unreachable")


def test_path_line_and_floor(play):
    zigzag = {(x, y): "#" for x in range(3, 48, 3) for y in range(1, 6) if y != (1 if x % 2 else 5)}
    rows = room(52, 7, {**zigzag, **{(48, y): "#" for y in range(7)}, (48, 3): "D"})
    game = play({"legend": {"D": "door"}, "rows": rows})
    game.step()
    way = game.call("path", **{"from": [1.5, 3], "to": [50, 3.5]})
    points = way["points"]
    assert way["reached"] and len(points) > 17
    assert (points[0], points[-1]) == ([1.5, 3, 0], [50, 3.5, 0])
    assert way["length"] == pytest.approx(sum(map(math.dist, points, points[1:])), rel=1e-4)
    assert not game.call("path", **{"from": [1.5, 3], "to": [50, 3.5], "kind": "wolf"})["reached"]
    game.client.fails(BAD_ARGUMENT, "path", **{"from": [1.5, 3], "to": [2, 3], "kind": "wolv"})
    assert game.call("line", **{"from": [1.5, 1.5, 1], "to": [5, 1.5, 1]}) == {"clear": True}
    blocked = game.call("line", **{"from": [1.5, 3.5, 1], "to": [5, 3.5, 1]})
    assert not blocked["clear"] and blocked["at"] == pytest.approx([3, 3.5, 1], abs=0.01)
    assert game.call("floor", at=[2, 2, 5])["at"] == [2, 2, 0]
    assert game.call("floor", at=[-20, 3])["at"] == pytest.approx([1.35, 3, 0], abs=0.1)
