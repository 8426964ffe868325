"""Spots: where their points come from, how they are judged, held and claimed, and what is shown."""

import itertools
import json
import math
import re

import pytest

from harness import ROOT
from player_fixtures import boxes
from stories import of_type, write_world

HOUSE = """
level:
  legend: {D: door}
  rows:
    - "########################"
    - "#........#.............#"
    - "#........#.............#"
    - "#........D......%%.....#"
    - "#........#.............#"
    - "#........#.............#"
    - "####.#####.............#"
    - "#........#.....#########"
    - "#..............#.......#"
    - "########################"
places:
  - {type: seat, at: [2.5, 2.5], facing: 90}
  - {type: seat, at: [11.5, 1.5]}
  - {type: seat, at: [20.5, 8.5]}
routes: {beat: [[1.5, 8.5], [11.5, 8.5]]}
zones: {den: [1, 1, 4, 3]}
"""


def chooser(spot, spawn="[{kind: chooser, name: a, at: [4.5, 3.5]}]", level=HOUSE,
            execute="{set: choice = best(s)}"):
    return level + f"""
kinds:
  chooser:
    extends: human
    blackboard: {{choice: {{type: point}}, lure: [4.5, 3.5]}}
    spots: {{s: {spot}}}
    abilities:
      leave: {{do: {{leave_spot: {{spot: s, avoid: 5}}}}}}
      redraw: {{do: {{leave_spot: s}}}}
    machines: {{life: {{states: {{choosing: {{repeat: true, execute: {execute}}}}}}}}}
spawn: {spawn}
"""


def judged(world, name="a"):
    world.run(0.3)
    spot, = world.inspect(name)["spots"]
    return spot


def points(spot, key="at"):
    return sorted(
        tuple(round(x, 2) for x in point["at"][:2]) for point in spot["candidates"] if key in point)


def choice(world, name="a"):
    return world.inspect(name)["blackboard"]["choice"][:2]


@pytest.mark.parametrize("source, expected", [
    ("{radius: 1.2}", [(3.5, 3.5), (4.5, 2.5), (4.5, 3.5), (4.5, 4.5), (5.5, 3.5)]),
    ("{radius: 1.2, beyond: 0.5, around: [1.5, 1.5]}", [(1.5, 2.5), (2.5, 1.5)]),
    ("{ring: 1, points: 4, facing: 90}", [(3.5, 3.5), (4.5, 2.5), (4.5, 4.5), (5.5, 3.5)]),
    ("{grid: 3, spacing: 2, around: [4, 4]}", [(3, 3), (3, 5), (5, 3), (5, 5)]),
    ("{places: seat, radius: 10}", [(2.5, 2.5), (11.5, 1.5)]),
    ("{route: beat, spacing: 5}", [(1.5, 8.5), (6.5, 8.5), (11.5, 8.5)]),
    ("{path: [8.5, 3.5], spacing: 2}", [(4.5, 3.5), (6.5, 3.5), (8.5, 3.5)]),
    ("{zone: den}", list(itertools.product((1.5, 2.5, 3.5), (1.5, 2.5)))),
    ("{agents: door}", [(9.5, 3.5)]),
    ("[{agents: door}, {places: seat, radius: 3}]", [(2.5, 2.5), (9.5, 3.5)]),
])
def test_sources(stage, source, expected):
    assert points(judged(stage(chooser(f"{{from: {source}}}")))) == expected


def test_doorways_are_found_whether_open_or_shut(stage):
    found = points(judged(stage(chooser("{from: {doorways: self}}"))))
    assert len(found) == 2
    assert all(math.dist(a, b) < 0.8 for a, b in zip(found, [(4.5, 6.5), (9.5, 3.5)]))


def test_a_hall_with_forty_doorways_yields_them_all(stage):
    closets = ["#" + "....#" * 10] * 4
    doors, hall = "#" + "#..##" * 10, ["#" + "." * 49 + "#"] * 49
    rows = [[*row] for row in ["#" * 51, *closets, doors, *hall, doors, *closets, "#" * 51]]
    for y, row in enumerate(rows):
        wing = "#" * 5 if not 5 < y < 55 or y % 5 == 0 else "#...."
        row[0] = row[-1] = "." if 5 < y < 55 and y % 5 in (2, 3) else "#"
        rows[y] = wing + "".join(row) + wing[::-1]
    level = f"level: {json.dumps({'cell': 0.25, 'rows': rows})}\n"
    world = chooser("{from: {doorways: self}, apart: 0}", level=level,
                    spawn="[{kind: chooser, name: a, at: [7.5, 7.5]}]")
    assert len(points(judged(stage(world)))) == 40


def test_cover_points_shelter_from_one_side(stage):
    spot = judged(
        stage(chooser("{from: {cover: 20}, when: 'spot.low and spot.shelters([22, 3.5])'}")))
    assert spot["at"][:2] == [15.5, 3.5]


def test_it_goes_by_the_walk_and_keeps_to_floor_that_it_can_reach(stage):
    spot = judged(stage(chooser("{from: {places: seat}, cost: 'path_length([7.5, 1.5], it)'}")))
    assert spot["at"][:2] == [2.5, 2.5]
    assert [
        point["at"][0] for point in spot["candidates"]
        if "cannot walk" in point.get("ruled_out", "")
    ] == [20.5]
    assert judged(stage(
        chooser("{from: {places: seat}, score: it.x, anywhere: true}")))["at"][0] == 20.5


def test_a_ladder_joins_floor_for_one_who_climbs(stage):
    text = chooser("{from: {places: seat}, score: it.x}"
                   ) + "links: [{type: ladder, from: [20.5, 6.5], to: [20.5, 8.5]}]"
    for climbs, x in (("true", 20.5), ("false", 11.5)):
        world = stage(
            text.replace("extends: human", f"extends: human\n    body: {{climbs: {climbs}}}"))
        assert judged(world)["at"][0] == x


def zigzag(bends):
    """A level of lanes that wind from [1.5, 1.5] to the last, whose middle is also returned."""
    lanes = ["#" + "." * 6 + "#"] * (2 * bends + 1)
    for bend in range(bends):
        lanes[2 * bend + 1] = "#.######" if bend % 2 else "######.#"
    return "level: " + json.dumps({"rows": ["#" * 8, *lanes, "#" * 8]}), [4.0, 2 * bends + 1.5]


AT_THE_START = "[{kind: chooser, name: a, at: [1.5, 1.5]}]"


def test_a_path_source_goes_to_the_end_of_a_way_with_many_corners(stage):
    level, end = zigzag(30)
    spot = judged(stage(chooser(f"{{from: {{path: {end}}}, score: it.y}}", AT_THE_START, level)))
    assert spot["at"][1] == pytest.approx(end[1], abs=0.5)
    assert {int(y) for _, y in points(spot)} >= set(range(1, 62, 2))


def test_exposure_and_closest_pass_see_the_end_of_a_way_with_many_corners(stage):
    level, end = zigzag(30)
    script = f"seen := exposure({end}, {end}); nearest := closest_pass({end}, {end})"
    world = stage(chooser("{from: {radius: 1}}", AT_THE_START, level, f"{{set: '{script}'}}"))
    world.run(0.3)
    board = world.inspect("a")["blackboard"]
    assert 2 < board["seen"] < 8
    assert board["nearest"] == pytest.approx(0, abs=0.01)


def test_a_disc_covers_every_floor_of_a_tall_tower(stage, menace):
    menace.write("tower.obj", boxes(*((0, 0, 4 * i - 0.2, 4, 4, 4 * i) for i in range(16))))
    spot = judged(stage(chooser("{from: {radius: 70, spacing: 2}, anywhere: true}",
                                "[{kind: chooser, name: a, at: [2, 2, 0]}]", "level: tower.obj")))
    assert {round(point["at"][2] / 4) for point in spot["candidates"]} == set(range(16))


def test_a_disc_covers_the_floors_above(stage, menace):
    menace.write("tower.obj", boxes((0, 0, -1, 20, 20, 0), (10, 10, 3.8, 16, 16, 4)))
    spot = judged(
        stage(chooser("{from: {radius: 14}, score: it.z, anywhere: true}",
                      level="level: tower.obj")))
    assert spot["at"][2] > 3.5
    assert any(11 < x < 15 and 11 < y < 15 and z < 1
               for x, y, z in (point["at"] for point in spot["candidates"]))


def test_cheap_tests_come_first_and_a_beaten_point_is_spared_its_path(stage):
    def steps(rule):
        spot = judged(stage(chooser(f"{{from: {{radius: 20}}, {rule}}}")))
        assert spot["at"][:2] == [4.5, 3.5]
        return spot["steps"]

    every_path = steps("score: -abs(path_length(it))")
    assert steps("when: path_length(it) < 50 and distance(it) < 2") < every_path / 5
    for rule in ("cost: path_length(it)", "score: 3 - (1 + path_length(it)) / 2"):
        assert steps(rule) < every_path / 5


@pytest.mark.parametrize("score", ["distance(it) * 2 - 1.5 * WALK", "it.x + WALK / -3",
                                   "WALK - it.x", "0 - (9 - WALK)", "-2 * (it.y - WALK)",
                                   "-9 / (WALK + 1)", "'it.x - min(WALK, 12)'",
                                   "'it.y > 6 ? 9 - WALK : 0'", "it.x + 9 * (WALK < 9)",
                                   "'WALK > 9 ? it.y : -it.x'",
                                   "'max(WALK, 5) - it.x'"])
def test_sparing_paths_never_changes_the_winner_s_score(stage, score):
    def winner(walk):
        text = score.replace("WALK", walk)
        spot = judged(stage(chooser(f"{{from: {{radius: 20}}, score: {text}}}")))
        return next(point["score"] for point in spot["candidates"] if point["at"] == spot["at"])

    assert winner("path_length(it)") == pytest.approx(winner("abs(path_length(it))"), abs=1e-3)


def test_the_way_to_one_far_point_spares_the_searches_to_those_beside_it(stage):
    def judge(rule):
        return judged(stage(chooser(f"{{from: {{around: '[11, 1]', radius: 2.5}}, {rule}}}",
                                    "[{kind: chooser, name: a, at: [8.5, 1.5]}]",
                                    HOUSE.replace("D......%%", "#......%%"))))

    for rule in ("cost: WALK + 3 * it.x", "when: WALK < 9"):
        spared, whole = (judge(rule.replace("WALK", walk))
                         for walk in ("path_length(it)", "abs(path_length(it))"))
        assert spared.get("at") == whole.get("at") and spared["steps"] < whole["steps"] / 2


def test_a_spent_budget_gives_the_best_so_far_and_says_so(stage):
    spot = judged(stage(chooser("{from: {radius: 20}, score: path_length(it), budget: 1000}")))
    assert "at" in spot and spot["steps"] < 1300
    assert any("budget" in point.get("ruled_out", "") for point in spot["candidates"])


def test_a_choice_is_held_against_a_small_gain_and_dropped_when_it_fails(stage):
    world = stage(
        chooser(
            "{from: {radius: 6}, when: 'distance(it, lure) < 3.5', "
            "cost: 'distance(it, lure)', keep: 0.9, hold: 2}"
        ))
    world.run(0.3)
    for lure, seconds, expected in (([5.3, 3.5], 3, 4.5), ([7.5, 3.5], 0.2, 4.5),
                                    ([7.5, 3.5], 2, 7.5), ([1.5, 3.5], 0.2, 1.5)):
        world.call("set", name="a", values={"lure": lure})
        world.run(seconds)
        assert choice(world) == [expected, 3.5]


def test_it_avoids_a_place_for_a_while(stage):
    world = stage(chooser("{from: {places: seat}, keep: 0}"))
    world.run(0.3)
    world.call("act", name="a", ability="leave")
    world.run(4)
    assert choice(world) == [11.5, 1.5]
    world.run(3)
    assert choice(world) == [2.5, 2.5]


def test_a_draw_is_from_the_best_few_and_is_then_held(stage):
    world = stage(chooser("{from: {route: beat}, score: it.x, among: 3, hold: 0}"))
    drawn = set()
    for _ in range(20):
        world.call("act", name="a", ability="redraw")
        world.run(0.3)
        drawn.add(x := choice(world)[0])
        world.run(0.3)
        assert choice(world)[0] == x
    assert drawn == {9.5, 10.5, 11.5}


THREE = "[" + ", ".join(f"{{kind: chooser, name: {name}, at: [{x}, 8.5]}}"
                        for name, x in zip("abc", (2, 3, 4))) + "]"


def test_three_who_choose_in_one_tick_walk_to_three_places_and_a_death_frees_one(stage):
    rule = "{from: {radius: 20, around: lure}, cost: 'distance(it, lure)', claim: true, apart: 2}"
    world = stage(chooser(rule, THREE, execute="[{go_to: best(s)}, {wait: 5}]"))
    world.run(4.5)
    assert all(world.apart(a, b) > 1.4 for a, b in itertools.combinations("abc", 2))
    first = min("abc", key=lambda name: world.apart(name, [4.5, 3.5]))
    assert world.apart(first, [4.5, 3.5]) < 0.5
    world.call("damage", name=first, amount=1000)
    world.run(8)
    assert sum(
        world.inspect(name)["spots"][0]["at"][:2] == [4.5, 3.5] for name in "abc"
        if name != first) == 1


def test_why_gives_the_winner_the_runners_up_and_what_ruled_the_rest_out(menace):
    world = write_world(
        menace,
        chooser(
            "{from: {radius: 12}, when: {hidden: 'not clear(it, lure)'}, "
            "cost: {the walk: path_length(it)}}"
        ))
    menace("run", world, "--ticks", 30, "--record", "run.db")
    text = menace("why", "run.db", "--agent", "a", "--tick", 20, "--all").stdout
    assert "is held, with -" in text and "for the walk" in text and text.count(
        "could score at most") + text.count(" scores ") >= 3
    assert "ruled out by the test 'hidden': not clear(it, lure)" in text


def test_looking_changes_nothing(stage, menace):
    text = chooser("{from: {radius: 9}, score: random, among: 4, claim: true, hold: 0.4}", THREE)
    world = stage(text, "--record", "run.db")
    for _ in range(12):
        world.run(0.2)
        world.inspect("a")
    world.call("why", name="b")
    looked = [choice(world, name) for name in "abc"]
    world = stage(text)
    world.run(2.4)
    assert [choice(world, name) for name in "abc"] == looked


def test_a_spot_that_asks_for_itself_ends(stage):
    assert "candidates" in judged(stage(chooser("{from: {radius: 1}, when: not best(s)}")))


@pytest.mark.parametrize("spot, message", [
    ("{from: {around: self}}", "`from` needs radius"),
    ("{from: {ring: 2, zone: den}}", "is a second source"),
    ("{from: {zone: dne}}", "did you mean 'den'"),
    ("{when: true}", "needs 'from'"),
    ("{from: {radius: 2}, when: it.visible}", "was given a point"),
    ("{from: {radius: 2}, when: best(t)}", "unknown spot 't'"),
])
def test_mistakes(menace, spot, message):
    assert message in menace("check", write_world(menace, chooser(spot)), status=2).stdout


def test_a_test_that_is_left_blank_is_refused(menace):
    world = write_world(menace, chooser("{from: {radius: 2}, when: BLANK}"))
    world.write_text(world.read_text().replace("BLANK", ""))
    assert "'when' has no value" in menace("check", world, status=2).stdout


def test_no_dotted_query_changes_what_a_receiver_meant_in_the_first_release():
    """`cover.distance` is `distance(cover)`, and so on for any entry called `spot` or `search`."""
    names = set(re.findall(r"^\| `([\w.]+)[`(]", (ROOT / "docs/reference.md").read_text(), re.M))
    takers = {"at", "facing", "speed", "distance", "age", "health", "chance", "known", "area"}
    ours = {name for name in names if re.match(r"(spot|search|day|cover|squad)\.", name)}
    assert len(ours) > 20 and not {name for name in ours if name.split(".")[1] in takers}


def test_a_kind_s_refuge_decides_where_it_flees(menace):
    def ends_at(refuge):
        events = menace.events(
            write_world(
                menace, f"""
        kinds:
          hare:
            extends: human
            refuge: {refuge}
            machines:
              life:
                states:
                  run: {{execute: [{{flee: {{from: [18, 10], distance: 7}}}}, {{noise: 1}}]}}
        spawn: [{{kind: hare, at: [20, 10]}}]"""), 200)
        return of_type(events, "noise")[0]["at"]

    assert ends_at("{}")[0] > 24 and ends_at(json.dumps({"score": {"south": "9 * it.y"}}))[1] > 15


def test_one_who_sneaks_away_goes_somewhere_before_he_chooses_again(menace):
    # Wherever he is, this refuge prefers the other side of y = 10.
    world = write_world(
        menace, """
        kinds:
          hare:
            extends: human
            refuge: {score: {fickle: "99 * (spot.here.y < 10 ? it.y : -it.y)"}}
            machines:
              life:
                execute:
                  - {flee: {from: [18, 10], distance: 30, gait: sneak}, until: time > 3}
                  - noise: 1
        spawn: [{kind: hare, at: [20, 9.9]}]""")
    assert of_type(menace.events(world, 100), "noise")[0]["at"][1] > 11
