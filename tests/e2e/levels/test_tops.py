"""Crates, tables, planks and platforms: what a player hops onto, and what follows him there."""

import math

import pytest

from player_fixtures import boxes, room

GROUND = (0, 0, -1, 24, 14, 0)
BANKS = [(0, 0, -1, 9, 14, 0), (15, 0, -1, 24, 14, 0)]
KINDS = {"player": {"extends": "player", "body": {"health": 1e6}},
         "cat": {"body": {"jump": {"up": 1.3, "down": 3, "across": 1.6}}}, "cow": {}}
THING = {"thing": "crate", "grid": "crate", "platform": "platform"}


def furnished(play, made, solids, tops, kind, at):
    """A level with `tops` as part of its geometry, or else as things."""
    things = [] if made == "baked" else [
        {"kind": THING[made], "name": f"top{i}", "at": [(x0 + x1) / 2, (y0 + y1) / 2],
         "size": [x1 - x0, y1 - y0, z1 - z0]} for i, (x0, y0, z0, x1, y1, z1) in enumerate(tops)]
    level = room(24, 14) if made == "grid" else boxes(*solids, *([] if things else tops))
    return play(level, [{"kind": kind, "name": "a", "at": at}, *things], kinds=KINDS)


def walk(game, to, seconds=20):
    """The links that it took, or None if it did not get there."""
    game.mirror.events.clear()
    game.call("order", name="a", action="go_to", args={"to": to})
    game.wait(seconds)
    there = math.dist(game.see("a")["at"], to) < 0.6
    return [link["how"] for link in game.events("link")] if there else None


@pytest.mark.parametrize("made", ["baked", "thing", "grid", "platform"])
@pytest.mark.parametrize("kind, half, height", [
    ("wolf", 0.5, 1.2), ("android", 0.75, 1), ("guard", 0.6, 2.2), ("alien", 0.2, 1.5)])
def test_a_player_on_a_small_top_is_struck(play, made, kind, half, height):
    top = (12 - half, 7 - half, 0, 12 + half, 7 + half, height)
    game = furnished(play, made, [GROUND], [top], kind, [6, 7.3])
    game.enter([15, 3, 0]).report([12, 7, height])
    game.step(10)
    game.call("stimulus", name="a", subject=game.player)
    game.wait(10)
    assert len(game.events("hit")) >= 3 and not game.events("unreachable")


@pytest.mark.parametrize("made", ["baked", "thing", "platform"])
@pytest.mark.parametrize("side, y", [(0.8, 3.03), (1, 6.5), (1.05, 9.98), (1.5, 7.2)])
def test_a_small_top_is_a_step_up_to_a_ledge(play, made, side, y):
    step = (14 - side, y, 0, 14, y + side, 1.2)
    game = furnished(play, made, [GROUND, (14, 0, 0, 24, 14, 2.4)], [step], "cat", [4, 7])
    assert walk(game, [18, 7, 2.4]) == ["jump", "jump"]
    if made != "baked":
        assert walk(game, [4, 7, 0])
        game.call("despawn", name="top0")
        assert walk(game, [18, 7, 2.4]) is None


def test_one_whose_crate_is_broken_falls(play):
    game = furnished(play, "thing", [GROUND], [(10, 5, 0, 14, 9, 1.2)], "cat", [4, 7])
    assert walk(game, [12, 7, 1.2]) == ["jump"]
    game.call("despawn", name="top0")
    game.wait(2)
    assert game.see("a")["at"][2] == 0


def test_stepping_stones_are_jumped_one_to_the_next(play):
    stones = [(10.1, 6, -1, 11, 6.9, 0), (11.7, 7.6, -1, 12.6, 8.5, 0.3),
              (13.3, 6.1, -1, 14.2, 7, 0)]
    game = furnished(play, "baked", BANKS, stones, "cat", [4, 7])
    assert walk(game, [20, 7, 0]) == ["jump"] * 4


def test_floating_platforms_are_jumped_while_they_are_near_enough(play):
    game = furnished(play, "platform", BANKS, [(2, 1, 0, 3.2, 2.2, 0.2), (5, 1, 0, 6.2, 2.2, 0.2)],
                     "cat", [4, 7])
    game.call("poses", agents=[{"name": "top0", "at": [10.8, 7, 0.6]},
                               {"name": "top1", "at": [13.2, 8, 0.8]}])
    assert walk(game, [20, 7, 0]) == ["jump", "jump", "drop"]
    game.call("poses", agents=[{"name": "top0", "at": [10.8, 2, 0.6]}])
    assert walk(game, [4, 7, 0]) is None


@pytest.mark.parametrize("width, y", [(0.6, 6), (0.8, 6.15), (1.05, 3.31)])
def test_a_plank_is_walked_but_a_crack_between_walls_is_not(play, width, y):
    game = furnished(play, "baked", BANKS, [(9, y, -0.1, 15, y + width, 0)], "cow", [4, 9])
    assert walk(game, [20, 9, 0]) == []
    game = furnished(play, "baked", [GROUND], [(9, 0, 0, 15, 7, 5), (9, 7.6, 0, 15, 14, 5)], "cow",
                     [4, 9])
    assert walk(game, [20, 9, 0]) is None


def test_a_platform_elsewhere_does_not_lure_a_body_into_a_pit(play):
    level = [(0, 0, -4, 10, 14, 0), (10, 0, -4, 18, 14, -2.8), (18, 0, -4, 24, 14, 0)]
    game = furnished(play, "platform", level, [(1, 1, 0, 3, 3, 0.2)], "cat", [5, 7])
    assert walk(game, [21, 7, 0], 10) is None and game.see("a")["at"][2] == 0


def test_a_small_top_that_nobody_can_get_to_is_no_floor(play):
    game = play(boxes(GROUND, (5, 5, 0, 6, 6, 1), (18, 5, 0, 19, 6, 9)))
    assert {round(floor[2]) for floor in game.call("world")["level"]["floors"]} == {0, 1}


@pytest.mark.parametrize("level, under", [
    (room(24, 14, {(x, y): "=" for x in range(9, 15) for y in range(14)}), 0),
    (boxes(*BANKS), -0.2), (boxes(*BANKS, (9, 0, -9, 15, 14, -8)), -0.2)],
    ids=["grid", "gap", "pit"])
def test_a_world_puts_a_creature_and_its_route_on_a_platform(play, level, under):
    spawn = [{"kind": "guard", "name": "a", "at": [11, 7, 0], "route": "beat"},
             {"kind": "platform", "at": [12, 7, under], "size": [6, 3]}]
    game = play(level, spawn, routes={"beat": [[13, 7, 0], [20, 7, 0], [3, 7, 0]]})
    assert game.see("a")["at"] == [11, 7, 0]
    places = [game.wait(1) or game.see("a")["at"] for _ in range(15)]
    assert max(x for x, _, _ in places) > 19 and all(abs(at[2]) < 0.01 for at in places)


def test_a_world_puts_a_creature_on_a_wide_crate(play):
    game = furnished(play, "thing", [GROUND], [(10, 5, 0, 14, 9, 2.5)], "cow", [12, 7, 2.5])
    game.wait(1)
    assert game.see("a")["at"] == [12, 7, 2.5]


def test_a_body_rides_a_rising_platform_and_steps_off(play):
    game = furnished(play, "platform", [GROUND, (14, 0, 0, 24, 14, 4)], [(11, 5, 0, 14, 8, 0.2)],
                     "cow", [3, 7])
    game.call("link", link="far", type="lift", **{"from": [3, 3, 0], "to": [12.5, 6.5, 4]})
    assert walk(game, [12.5, 6.5, 0.2], 10) == []
    assert game.call("links")["links"][0]["adrift"]
    for tick in range(76):
        game.call("poses", agents=[{"name": "top0", "at": [12.5, 6.5, 0.05 * (tick + 1)]}])
        game.step()
    assert walk(game, [20, 7, 4], 10) == []
    assert "adrift" not in game.call("links")["links"][0]


@pytest.mark.parametrize("y", [7, 7.15])
def test_a_wide_body_beside_the_end_of_a_narrow_bridge_gets_onto_it(play, y):
    spawn = [{"kind": "ox", "name": "a", "at": [15.5, y, 0]},
             {"kind": "platform", "at": [12, 7, -0.2], "size": [7, 1.5], "facing": 10}]
    game = play(boxes(*BANKS), spawn, kinds={"ox": {"body": {"radius": 0.5}}})
    assert walk(game, [7, 6.7, 0], 12) == []
