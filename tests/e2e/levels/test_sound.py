"""Sound goes round corners."""

import math

import pytest

from player_fixtures import boxes, room

# A wall parts the hearer from the source, which is 10 m away straight and 15 m round.
HEARER, SOURCE, OPENING = [6.5, 3.5], [16.5, 3.5], [11.5, 9.3]
BOTH = pytest.mark.parametrize("level", [
    room(24, 12, {(11, y): "#" for y in range(9)}),
    boxes((0, 0, -1, 24, 11, 0), (11, 0, 0, 12, 9, 9))], ids=["grid", "mesh"])
EAR = {"ear": {
    "senses": {"ears": {"type": "hearing", "notices": ["player"]}}, "blackboard": {
        "spot": {"type": "point"}},
    "machines": {"listen": {"repeat": True,
                            "execute": {"if": "noise.age < 0.3", "set": "spot = noise.at"}}}}}


def hear(play, level, radius, spawn=()):
    game = play(level, [{"kind": "ear", "name": "a", "at": HEARER}, *spawn], kinds=EAR)
    game.call("noise", at=SOURCE, radius=radius)
    game.step(6)
    return game


def spot(game):
    return game.see("a")["blackboard"]["spot"][:2]


@BOTH
@pytest.mark.parametrize("radius, heard", [(14, False), (18, True)])
def test_a_noise_carries_by_the_way_round(play, level, radius, heard):
    assert bool(hear(play, level, radius).events("noise")[0]["heard"]) == heard


@BOTH
def test_a_shut_door_closes_the_way_round(play, level):
    door = {"kind": "door", "at": [11.5, 10], "size": [1, 2]}
    assert not hear(play, level, 18, [door]).events("noise")[0]["heard"]
    assert math.dist(spot(hear(play, level, 22, [door])), SOURCE) == 0


@BOTH
def test_it_seems_to_come_from_the_opening_until_the_hearer_is_there(play, level):
    game = hear(play, level, 18)
    assert math.dist(spot(game), OPENING) < 1.5
    game.call("poses", agents=[{"name": "a", "at": [11.5, 9.8]}])
    game.step(6)
    assert spot(game) == SOURCE


@BOTH
def test_a_loud_noise_is_placed_truly(play, level):
    assert spot(hear(play, level, 35)) == SOURCE


@BOTH
def test_a_guard_follows_a_noise_round_the_corner_to_its_source(play, level):
    game = play(level, [{"kind": "guard", "name": "a", "at": HEARER}])
    game.call("noise", at=SOURCE, radius=19)
    nearest = math.inf
    for _ in range(40):
        game.wait(0.5)
        nearest = min(nearest, math.dist(game.see("a")["at"][:2], SOURCE))
    assert nearest < 2.5


@BOTH
def test_footsteps_round_a_corner_are_heard_at_the_opening(play, level):
    game = play(level, [{"kind": "ear", "name": "a", "at": [8, 6]}], kinds=EAR).enter([15, 6])
    game.follow(1, lambda time: [15 + 0.2 * math.sin(30 * time), 5 + time * 4 % 2])
    (percept,) = game.see("a")["percepts"]
    assert math.dist(percept["at"][:2], OPENING) < 1.5


def placed_after_moving_round_the_corner(play, level, seconds):
    game = play(level, [{"kind": "ear", "name": "a", "at": [8, 6]}], kinds=EAR).enter([4, 6])
    game.follow(1, lambda time: [4, 5 + time * 4 % 2])
    game.follow(seconds, lambda time: [15 + 0.2 * math.sin(30 * time), 5 + time * 4 % 2])
    (percept,) = game.see("a")["percepts"]
    return percept["at"][:2]


@BOTH
def test_footsteps_round_a_corner_renew_what_was_known(play, level):
    assert math.dist(placed_after_moving_round_the_corner(play, level, 3), OPENING) < 1.5


@BOTH
def test_an_echo_does_not_displace_one_who_was_placed_a_moment_ago(play, level):
    assert placed_after_moving_round_the_corner(play, level, 0.6)[0] == pytest.approx(4)


@pytest.mark.parametrize("walls, heard", [(4, True), (8, False)])
def test_every_wall_muffles(play, walls, heard):
    ear = {**EAR["ear"], "senses": {"ears": {"type": "hearing", "muffle": 0.8}}}
    rows = room(22, 3, {(3 + 2 * i, 1): "#" for i in range(walls)})
    game = play(rows, [{"kind": "ear", "at": [1.5, 1.5]}], kinds={"ear": ear})
    game.call("noise", at=[20.5, 1.5], radius=60)
    game.step(6)
    assert bool(game.events("noise")[0]["heard"]) == heard
