"""What those who fight at arm's length do about a gunman, and what guards say meanwhile."""

import math

import pytest

from player_fixtures import room

TOUGH = {"player": {"extends": "player", "body": {"health": 1e6}}}


def walls(*boxes, mark="#"):
    return {(x, y): mark for x0, y0, x1, y1 in boxes
            for x in range(x0, x1 + 1) for y in range(y0, y1 + 1)}


# He stands at HIM, round the end of a wall that runs the length of the room.
CORNER, HIM = room(44, 20, walls((8, 9, 42, 10))), [9, 7]


def lines(game):
    return [event["line"] for event in game.events("say")]


def shot_by_him(game, agent=1):
    game.call("damage", id=agent, amount=5, by=game.player, cause="shot")


@pytest.mark.parametrize("kind", ["guard", "wolf", "assassin"])
def test_the_near_one_waits_for_the_far_one_and_they_arrive_together(play, kind):
    game = play(CORNER, [{"kind": kind, "at": [x, 14]} for x in (14, 36)], kinds=TOUGH)
    game.enter(HIM)
    shot_by_him(game)
    game.wait(15)
    first = [game.events("hit", agent=agent)[0]["tick"] / 30 for agent in (1, 2)]
    assert abs(first[0] - first[1]) < 1.2, first


def test_guards_stun_one_who_is_out_of_reach_and_not_each_other(play):
    pen = {**walls((18, 8, 22, 12), mark="%"), **walls((19, 9, 21, 11), mark=".")}
    game = play(room(30, 20, {**pen, **walls((11, 3, 11, 10))}),
                [{"kind": "guard", "at": [9, y]} for y in (6, 8)], kinds=TOUGH).enter([20.5, 10.5])
    shot_by_him(game)
    game.wait(25)
    throws = [throw["tick"] / 30 for throw in game.events("throw")]
    assert len(throws) == 4 and all(b - a > 1.5 for a, b in zip(throws, throws[1:]))
    assert {hurt["agent"] for hurt in game.events("damage", cause="stun")} == {game.player}
    assert not game.events("knocked_out", agent=1) and not game.events("knocked_out", agent=2)
    assert "I can't get at him! I need help here!" in lines(game)


def test_guards_who_can_get_at_him_do_not_say_that_they_cannot(play):
    game = play(CORNER, [{"kind": "guard", "at": [x, 14]} for x in (14, 36)], kinds=TOUGH)
    game.enter(HIM)
    shot_by_him(game)
    game.wait(10)
    assert "He's shooting! Get out of sight!" in lines(game)
    assert not any("can't get at him" in line for line in lines(game))


def test_a_friends_rifle_is_no_stranger(play):
    game = play(CORNER, [{"kind": "guard", "at": [20, 14]}, {"kind": "soldier", "at": [20, 5]}])
    game.call("order", id=2, action="shoot", args={"at": [30, 5], "mode": "suppress"})
    game.wait(3)
    assert [say["line"] for say in game.events("say", agent=1)] == ["Shots fired!"]


def test_guards_who_hear_one_noise_do_not_speak_in_chorus(play):
    game = play(CORNER, [{"kind": "guard", "at": [x, 14]} for x in (14, 17, 20)])
    game.call("noise", at=[10, 14], radius=30)
    game.wait(2)
    assert lines(game) == ["Huh? What was that?"]


def test_guards_who_lose_him_share_a_map_and_split_up(play):
    rooms = room(41, 21, walls((12, 0, 12, 8), (12, 11, 12, 20), (28, 0, 28, 8), (28, 11, 28, 20)))
    game = play(rooms, [{"kind": "guard", "at": [20, y], "facing": 90} for y in (3, 4)])
    game.enter([20, 10])
    for guard in (1, 2):
        game.call("stimulus", id=guard, subject=game.player)
    game.wait(1)
    game.call("move", id=game.player, to=[2, 2])
    game.call("tag", id=game.player, add=["hidden"])
    apart = 0
    for _ in range(20):
        game.wait(1)
        one, other = (game.call("inspect", id=guard) for guard in (1, 2))
        if "search" in one and "search" in other:
            apart = max(apart, math.dist(one["at"], other["at"]))
    assert apart > 12


def test_a_pack_leaves_a_sniper(play):
    game = play(room(70, 20), [{"kind": "wolf", "at": [40, y]} for y in (8, 12)], kinds=TOUGH)
    game.enter([5, 10])
    shot_by_him(game)
    game.wait(6)
    assert "shot by one" in game.events("state", agent=2, to="leave")[0]["reason"]
    assert all(game.call("inspect", id=wolf)["at"][0] > 40 for wolf in (1, 2))


@pytest.mark.parametrize("kind", ["wolf", "assassin"])
def test_a_gunmans_shout_does_not_draw_the_sly_into_the_open(play, kind):
    game = play(room(44, 20, walls((24, 4, 25, 15))), [{"kind": kind, "at": [30, 10]}], kinds=TOUGH)
    game.enter([4, 10])
    for _ in range(5):
        game.call("noise", at=[4, 10], radius=70, by=game.player)
        game.wait(3)
        assert game.call("inspect", id=1)["at"][0] > 24


def test_an_android_mends_while_it_waits(play):
    game = play(room(44, 20, walls((24, 4, 25, 15))), [{"kind": "android", "at": [27, 10]}])
    game.enter([4, 10])
    game.call("damage", id=1, amount=100, by=game.player, cause="shot")
    game.wait(20)
    assert game.call("inspect", id=1)["health"] == 300


def test_the_luring_bot_draws_one_guard_and_not_the_other(play):
    guards = [{"kind": "guard", "at": [x, 14], "set": {"beat": 0.01}} for x in (16, 42)]
    game = play(CORNER, [*guards, {"kind": "luring_bot", "at": [9, 7], "facing": 0}])
    game.call("stimulus", id=3, subject=1)
    game.wait(3)
    assert game.events("noise", name="knock")
    assert game.events("state", agent=1, to="suspicious")
    assert not game.events("state", agent=2, to="suspicious")


def test_an_android_with_no_way_to_him_and_no_shelter_walks_off(play):
    game = play(room(60, 12, walls((8, 0, 8, 11), mark="%")), [{"kind": "android", "at": [14, 6]}])
    game.enter([3, 6])
    shot_by_him(game)
    game.wait(12)
    assert game.call("inspect", id=1)["at"][0] > 24
