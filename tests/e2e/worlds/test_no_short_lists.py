"""What an agent must keep track of is not cut off after the first few."""

import itertools
import math

import pytest

from player_fixtures import room


def doors(play, count, last_opens):
    """A walker, and a wall with a row of locked doors between it and where it is sent."""
    width = 2 * count + 5
    places = [1 + 2 * i for i in range(count + 1)]
    rows = room(width, 9, {(x, 4): "#" for x in range(width) if x not in places})
    spawn = [{"kind": "door", "at": [x + 0.5, 4.5], "tags": ["locked"]} for x in places]
    spawn[-1]["tags"] = [] if last_opens else ["locked"]
    game = play(rows, [{"kind": "human", "name": "a", "at": [1.5, 1.5]}, *spawn],
                kinds={"human": {"extends": "human", "abstract": False}})
    game.call("order", name="a", action="go_to", args={"to": [1.5, 7.5], "gait": "run"})
    game.wait(120)
    return game


def test_a_walker_tries_a_dozen_locked_doors_and_takes_the_one_that_opens(play):
    assert math.dist(doors(play, 12, True).see("a")["at"], [1.5, 7.5, 0]) < 0.6


def test_a_walk_past_more_locked_doors_than_it_remembers_still_ends(play):
    game = doors(play, 30, False)
    assert game.events("unreachable") and game.events("order_done")


def test_the_tracker_shows_everyone_who_moves(play):
    game = play(room(30, 30)).enter([15, 15])
    for i in range(20):
        game.call("spawn", kind="player", name=f"p{i}", at=[5 + i, 8 + i % 2 * 14])
    game.step()
    for i in range(20):
        game.call("move", name=f"p{i}", velocity=[0, 1])
    game.wait(0.5)
    game.act("tracker")
    game.wait(0.5)
    away = [math.dist(at, [15, 15, 0]) for at in game.events("tracker")[0]["blips"]]
    assert len(away) == 20 and all(a <= b + 0.02 for a, b in itertools.pairwise(away))


def test_no_line_is_repeated_within_a_long_wait(play):
    lines = [f"Line {i}." for i in range(40)]
    game = play(room(5, 5), [{"kind": "bard", "at": [2, 2]}], kinds={"bard": {
        "extends": "human",
        "dialogue": {"repeat": 600, "topics": {"verse": {"again": 0, "lines": lines}}},
        "machines": {"sing": {"repeat": True, "execute": {"speak": "verse"}}}}})
    game.wait(200)
    assert sorted(event["line"] for event in game.events("say")) == sorted(lines)


@pytest.mark.parametrize("gap", [".", "%"], ids=["on foot", "over low cover"])
def test_a_far_place_is_reachable_however_long_the_search(play, gap):
    rows = room(600, 600, {**{(300, y): "#" for y in range(598)}, (300, 598): gap})
    game = play(rows, [{"kind": "cat", "name": "a", "at": [290.5, 5.5]}],
                zones={"mud": [1, 590, 599, 592]}, kinds={"cat": {
                    "body": {"vaults": True}, "costs": {"mud": 2},
                    "blackboard": {"can": False, "far": 0},
                    "machines": {"ask": {"enter": {
                        "set": "can = reachable([310, 5]); far = path_length([310, 5])"}}}}})
    game.step(3)
    known = game.see("a")["blackboard"]
    assert known["can"] and 1180 < known["far"] < 1220


def test_a_path_with_too_many_corners_for_one_call_says_so_and_can_be_taken_up(play):
    # Baffles from above and below in turn, along 50 corridors that join end to end.
    baffles = {(x, y + (x % 4 == 1)): "#" for x in range(3, 198, 2) for y in range(1, 150, 3)}
    walls = {(x, y): "#" for y in range(3, 150, 3) for x in range(201)
             if x != (199 if y % 2 else 1)}
    game = play(room(201, 151, {**baffles, **walls}), [])
    first = game.call("path", **{"from": [1.5, 1.5], "to": [100.5, 149.5]})
    assert first["cut"] and not first["reached"] and len(first["points"]) > 4000
    last = first
    for _ in range(3):
        last = game.call("path", **{"from": last["points"][-1], "to": [100.5, 149.5]})
    assert last["reached"] and not last["cut"]
