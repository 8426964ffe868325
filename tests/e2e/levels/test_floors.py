"""What the bake keeps, where those with no place start, and what cuts floor off."""

import json
import math

import pytest

from player_fixtures import boxes

GROUND = (0, 0, -1, 24, 14, 0)
SHED = [(0, 0, -0.2, 10, 16, 0), (0, 0, 2.6, 10, 16, 2.8), (0, 0, 0, 10, 0.2, 2.6),
        (0, 15.8, 0, 10, 16, 2.6),
        (0, 0, 0, 0.2, 16, 2.6), (9.8, 0, 0, 10, 16, 2.6)]


def world(menace, obj, **keys):
    return menace.write("w.yaml",
                        json.dumps({"level": menace.write("level.obj", obj).name, **keys}))


def spiral(turns, steps, outer, riser):
    """A stair round a well, and a landing at its top."""
    lines, count = ["v -7 0 -7", "v -7 0 7", "v 7 0 7", "v 7 0 -7", "f 1 2 3 4"], 4
    faces = ((1, 2, 3, 4), (8, 7, 6, 5), (1, 4, 8, 5), (2, 6, 7, 3), (3, 7, 8, 4), (1, 5, 6, 2))
    for i in range(turns * steps):
        start, end, top = math.tau * i / steps, math.tau * (i + 1) / steps, (i + 1) * riser
        lines += [f"v {r * math.cos(angle):.4f} {z:.4f} {r * math.sin(angle):.4f}"
                  for z in (top, top - riser)
                  for r, angle in ((0.3, start), (0.3, end), (outer, end), (outer, start))]
        lines += ["f " + " ".join(str(count + corner) for corner in face) for face in faces]
        count += 8
    return "\n".join([*lines, f"v .3 {top} 0", f"v .3 {top} 4", f"v 5 {top} 4", f"v 5 {top} 0",
                      "f -4 -3 -2 -1", ""]), top


@pytest.mark.parametrize("turns, steps, outer, riser",
                         [(3, 14, 2.2, 0.2), (5, 20, 1.9, 0.15), (4, 18, 2.8, 0.17)])
def test_a_stair_that_winds_over_itself_is_walked_to_the_top_and_back(play, turns, steps, outer,
                                                                      riser):
    obj, top = spiral(turns, steps, outer, riser)
    game = play(obj, [{"kind": "cow", "name": "a", "at": [5, -4, 0]}], kinds={"cow": {}})
    for goal in ([3.5, 2, top], [5, -4, 0]):
        game.call("order", name="a", action="go_to", args={"to": goal})
        game.wait(45)
        assert math.dist(game.see("a")["at"], goal) < 0.6


def test_what_recast_only_logs_is_an_error(menace):
    shelves = boxes(*((0, 0, 2.1 * storey, 4, 4, 2.1 * storey + 0.1) for storey in range(70)))
    said = menace("level", menace.write("tower.obj", shelves), status=2).stderr
    assert "floors lie over each other" in said and "[0.0, 0.0]" in said


@pytest.mark.parametrize("area, keys, upstairs", [
    ({}, {}, False),
    ({"area": [1, 1, 9, 9]}, {}, False),
    ({}, {"places": [{"type": "start", "at": [5, 5, 2.8]}]}, True),
    ({}, {"routes": {"beat": [[2, 2, 2.8], [8, 2, 2.8], [8, 9, 2.8]]}}, True),
    ({}, {"places": [{"type": "perch", "at": [5, 5, 2.8]}]}, False),
])
def test_those_with_no_place_start_in_the_part_that_is_played_in(play, area, keys, upstairs):
    game = play(boxes(*SHED), [{"kind": "guard", "count": 12, **area}], **keys)
    assert {agent["at"][2] > 2 for agent in game.call("agents")["agents"]} == {upstairs}


@pytest.mark.parametrize("solids, cause, size", [
    ([GROUND, (14, 3, 0, 20, 9, 0.9)], "step", 0.9),
    ([(0, 0, -1, 15, 14, 0), (16.5, 0, -1, 24, 14, 0)], "gap", 1.5),
    ([GROUND, (15, 0, 1.3, 16, 14, 5)], "ceiling", 1.3),
    ([GROUND, (15, 0, 0, 15.3, 6.7, 5), (15, 7.3, 0, 15.3, 14, 5)], "narrow", 0),
    ([GROUND, (15, 0, 0, 15.3, 14, 5)], "wall", 0),
])
def test_level_and_check_say_what_cuts_floor_off(menace, solids, cause, size):
    path = world(menace, boxes(*solids))
    for command in ("level", "check"):
        island = menace.json(command, path)["cut_off"][0]
        assert island["by"] == cause
        assert island["size"] == pytest.approx(size, abs=0.15) and island["at"][0] > 14
        assert "cut off: " in menace(command, path).stdout


def test_check_says_who_can_get_there_by_links(menace):
    level = boxes(GROUND, (14, 3, 0, 20, 9, 2.5))
    spawn = [{"kind": "alien", "at": [3, 3]}, {"kind": "soldier", "at": [3, 9]}]
    path = world(menace, level, spawn=spawn)
    assert "a step of 2.5 m; reached only by alien" in menace("check", path).stdout
    assert "a jump starts at" in menace("path", path, "--from", "3,3", "--to", "17,6,2.5", "--kind",
                                        "alien").stdout
    assert "cut off" not in menace("check", world(menace, level, spawn=spawn[:1])).stdout


def test_a_thrown_thing_stops_at_a_floor(play):
    game = play(boxes((0, 0, -0.2, 20, 14, 0), (0, 0, 3.3, 20, 14, 3.5))).enter([16, 7, 3.5])
    game.act("throw", at=[6, 7, 0])
    game.wait(6)
    assert [blast["at"][2] for blast in game.events("explosion")] == [3.5]


def test_villas_creatures_use_a_ladder_a_drop_and_a_jump(menace_fast):
    assert {event["how"] for event in menace_fast.events("villa", 450)
            if event["type"] == "link"} == {
        "ladder", "drop", "jump"}
