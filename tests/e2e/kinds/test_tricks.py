"""The cheap tricks that players try, against each standard kind."""

import math

import pytest

from player_fixtures import boxes, room

TOUGH = {"player": {"extends": "player", "body": {"health": 1e6}}}
SIGHTED = {"player": {"extends": "player", "body": {"health": 1e6}, "senses": {"eyes": {
    "type": "sight", "notices": ["enemy"], "cones": [{"angle": 360, "range": 30}]}}}}


def block(x0, y0, x1, y1, mark="#"):
    return {(x, y): mark for x in range(x0, x1 + 1) for y in range(y0, y1 + 1)}


def camp(game, seconds, pause=0.6, until=lambda: False):
    """He stands still, shoots the nearest enemy in sight, and shouts if there is none."""
    for beat in range(round(seconds / pause)):
        me, dead = game.see(), {death["agent"] for death in game.events("death")}
        seen = [one for one in me["percepts"] if one["visible"] and one["id"] not in dead]
        if not me["weapons"]["rifle"]["ammo"]:
            game.act("reload")
        elif seen:
            nearest = min(seen, key=lambda one: math.dist(one["at"], me["at"]))
            game.act("shoot", target=nearest["id"])
        elif beat % round(4 / pause) == 0:
            game.call("noise", at=me["at"], radius=70, by=game.player)
        game.wait(pause)
        if until():
            return


def lines(game):
    return " ".join(event["line"] for event in game.events("say"))


def in_his_sight(game, agent):
    here, there = game.see()["at"], game.call("inspect", id=agent)["at"]
    ends = {"from": [*here[:2], here[2] + 1.6], "to": [*there[:2], there[2] + 0.8]}
    return game.call("line", **ends)["clear"]


@pytest.mark.parametrize("kind", ["wolf", "guard", "assassin", "alien"])
def test_walking_away_is_no_escape_at_any_tick_rate(play, kind):
    hits = []
    for rate in (10, 25, 60):
        game = play(room(40, 7), [{"kind": kind, "at": [3, 3.5]}], rate, kinds=TOUGH)
        game.enter([6, 3.5])
        game.call("move", name="you", velocity=[1.7, 0])
        game.call("stimulus", id=1, subject=game.player)
        game.wait(15)
        hits.append(len(game.events("hit")))
    assert min(hits) >= 8 and min(hits) >= 0.75 * max(hits), hits


def test_one_who_runs_as_fast_gets_away_from_a_blow(play):
    game = play(room(60, 7), [{"kind": "guard", "at": [3, 3.5]}], kinds=TOUGH).enter([5.5, 3.5])
    game.call("stimulus", id=1, subject=game.player)
    game.follow(10, lambda t: [5.5 + 4.6 * t, 3.5])
    assert game.events("state", to="chase") and not game.events("hit")


def test_a_game_is_told_where_a_blow_lunges_to(play):
    game = play(room(20, 7), [{"kind": "wolf", "at": [3, 3.5]}], kinds=TOUGH).enter([4.6, 3.5])
    game.call("take", id=1, timed=True)
    game.call("move", name="you", velocity=[1.5, 0])
    game.step(5)
    game.call("order", id=1, action="attack", args={"target": game.player})
    game.step()
    assert 3.8 < game.call("inspect", id=1)["action"]["ends_at"][0] <= 4.5
    game.wait(1)
    assert len(game.events("hit")) == 1


def test_a_squad_does_not_file_through_a_camped_door(play):
    rows = room(34, 18, {**block(11, 0, 11, 17), (11, 8): "."})
    squad = [{"kind": "soldier", "count": 4, "area": [22, 4, 30, 14]}]
    wiped, said = 0, ""
    for seed in range(21, 27):
        game = play(rows, squad, seed=seed, kinds=SIGHTED).enter([9.5, 12])
        camp(game, 60, until=lambda: game.see()["health"] <= 1e6 - 100)
        wiped += len(game.events("death")) == 4
        said += lines(game)
    assert wiped <= 1
    assert "Ambush!" in said and "Stack up" in said and ("Go, go, go" in said or "Rush him" in said)


def ambushed(play, rows, at, count=4):
    """A squad outside a room, one of whom is hit from `at` as he stands in its doorway."""
    men = [{"kind": "soldier", "at": [11.5 + 2.5 * i, 8.5], "facing": 0} for i in range(count)]
    game = play(rows, men, kinds=TOUGH).enter(at)
    game.call("move", id=1, to=[11.1, 8.5])
    game.call("damage", id=1, amount=10, by=game.player, cause="shot")
    return game


def test_they_throw_a_grenade_in_and_then_enter_together(play):
    game = ambushed(play, room(30, 18, {**block(11, 0, 11, 17), (11, 8): "."}), [9, 11.5])
    for _ in range(100):
        game.wait(0.2)
        if any(man["at"][0] < 10.5 for man in game.call("agents", kind="soldier")["agents"]):
            break
    assert game.events("damage", agent=game.player, cause="grenade")
    assert {hurt["agent"] for hurt in game.events("damage", cause="grenade")} == {game.player}
    assert all(game.call("inspect", id=man)["blackboard"]["own_frag_at"] > 0 for man in range(1, 5))
    game.wait(2)
    assert sum(man["at"][0] < 12 for man in game.call("agents", kind="soldier")["agents"]) >= 3


def test_they_take_another_way_if_there_is_one(play):
    walls = {**block(11, 0, 11, 14), (11, 8): ".", **block(5, 14, 11, 14)}
    game = ambushed(play, room(30, 20, walls), [8, 6])
    game.wait(8)
    assert game.events("squad", behaviour="go_round")
    assert "other way" in lines(game) or "going round" in lines(game)


def test_a_lone_soldier_waits_outside(play):
    game = ambushed(play, room(30, 18, {**block(11, 0, 11, 17), (11, 8): "."}), [9, 11.5], count=1)
    game.wait(30)
    assert 12 < game.call("inspect", id=1)["at"][0] < 16 and not in_his_sight(game, 1)


def test_a_soldier_fires_on_the_move(play):
    rows = room(30, 14, block(12, 9, 12, 11, "%"))
    game = play(rows, [{"kind": "soldier", "at": [3, 3]}], kinds=TOUGH).enter([22, 8])
    game.call("stimulus", id=1, subject=game.player)
    game.wait(2)
    places = [shot["from"] for shot in game.events("shot")]
    assert len(places) >= 4 and math.dist(places[0], places[3]) > 1


def test_soldiers_get_out_of_a_snipers_sight(play):
    rows = room(60, 20, {**block(45, 4, 46, 8), **block(48, 13, 49, 16)})
    men = [{"kind": "soldier", "at": [50, 10 + i]} for i in range(2)]
    game = play(rows, men, kinds=TOUGH).enter([4, 10])
    game.call("damage", id=1, amount=10, by=game.player, cause="shot")
    game.wait(2.5)
    assert "Sniper!" in lines(game) and not in_his_sight(game, 1) and not in_his_sight(game, 2)


PEN = room(36, 26, {**block(10, 3, 10, 11), **block(18, 11, 24, 17, "%"),
                    **block(19, 12, 23, 16, ".")})
TOWER = boxes((0, 0, -1, 36, 26, 0), (10, 3, 0, 11, 12, 8), (20, 13, 0, 22, 15, 4))


@pytest.mark.parametrize("level, at", [(PEN, [21.5, 14.5, 0]), (TOWER, [20.3, 14, 4])],
                         ids=["pen", "tower"])
@pytest.mark.parametrize("kind", ["guard", "android", "assassin", "wolf"])
def test_those_who_cannot_reach_him_get_out_of_his_sight(play, kind, level, at):
    game = play(level, [{"kind": kind, "at": [13, 5 + i, 0]} for i in range(3)], kinds=TOUGH)
    game.enter([3, 22])
    game.report(at)
    game.call("damage", id=1, amount=5, by=game.player, cause="shot")
    for _ in range(6):
        game.call("noise", at=at, radius=70, by=game.player)
        game.wait(4)
    assert not any(in_his_sight(game, agent) for agent in (1, 2, 3))
    assert len(game.events("unreachable")) <= 3


def test_a_guard_who_lies_in_wait_rushes_one_who_comes_near(play):
    game = play(PEN, [{"kind": "guard", "at": [13, 5]}], kinds=TOUGH).enter([21.5, 14.5])
    game.call("damage", id=1, amount=5, by=game.player, cause="shot")
    game.wait(8)
    assert game.events("state", to="take_cover")
    x, y, _ = game.call("inspect", id=1)["at"]
    game.follow(5, lambda t: [x - 3, y + math.sin(3 * t)])
    assert game.events("hit")


def test_wolves_prowl_and_then_leave(play):
    game = play(PEN, [{"kind": "wolf", "at": [15, 14]}], kinds=TOUGH).enter([21.5, 14.5])
    game.call("stimulus", id=1, subject=game.player)
    game.wait(20)
    assert [change["to"] for change in game.events("state")][-3:] == ["fight", "prowl", "leave"]
    assert math.dist(game.call("inspect", id=1)["at"], game.see()["at"]) > 12


@pytest.mark.parametrize("silenced", [True, False])
def test_a_guard_who_is_lured_off_and_silenced_is_missed(play, silenced):
    rows = room(40, 12, block(20, 0, 20, 8))
    guards = [{"kind": "guard", "at": [x, 4], "set": {"beat": 1}} for x in (14, 34)]
    game = play(rows, guards)
    game.wait(1)
    game.call("noise", at=[8, 4], radius=10)
    game.wait(4)
    if silenced:
        game.call("despawn", id=1)
    game.wait(45)
    assert ("reported back" in lines(game)) == silenced
    assert (game.call("inspect", id=2)["at"][0] < 20) == silenced


def test_a_run_of_blows_does_not_keep_a_guard_reeling(play):
    game = play(room(12, 7), [{"kind": "guard", "at": [5, 3.5]}], kinds=TOUGH).enter([6, 3.5])
    for _ in range(8):
        game.call("damage", id=1, amount=5, by=game.player)
        game.wait(0.5)
    assert game.events("hit", target=game.player)
