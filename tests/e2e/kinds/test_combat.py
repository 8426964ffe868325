"""One soldier at a time: weapons, cover, grenades, desks and doors. Each scene is in scenes/."""

import json
import re

import pytest

from combat_fixtures import RATE
from harness import ROOT


def test_he_fires_bursts_and_reloads_when_the_magazine_is_empty(scene):
    world = scene("open_floor")
    reloading = world.until(lambda: world.events("reloading", "Abel"), 15)[0]
    assert len(world.events("shot", "Abel")) == 30
    assert 0 < len(world.events("hit", "Abel", target=world.id("target"))) < 30
    assert all(shot["to"][0] <= 23.01 for shot in world.events("shot"))
    world.run(4)
    after = [shot["tick"] for shot in world.events("shot", "Abel")][30:]
    assert after[0] >= reloading["tick"] + reloading["seconds"] * RATE


def test_he_closes_to_within_range_before_he_fires(scene):
    world = scene("open_floor", {"kinds:": "kinds:\n  short: {extends: soldier, weapons: "
                                 "{rifle: {range: 8}}}", "kind: soldier": "kind: short"})
    shot = world.until(lambda: world.events("shot", "Abel"), 6)[0]
    assert 5 < world.apart(shot["from"], "target") <= 8


def test_he_does_not_stop_and_start_behind_an_enemy_who_walks_out_of_range(scene):
    world = scene("open_floor", {"kinds:": "kinds:\n  short: {extends: soldier, weapons: "
                                 "{rifle: {range: 8}}}", "kind: soldier": "kind: short",
                                 "[16.5, 4.5]": "[11.5, 4.5]"})
    world.until(lambda: world.events("shot", "Abel"), 6)
    world.forget()
    world.call("move", name="target", velocity=[2, 0], gait="walk")
    world.run(5)
    assert 1 <= sum("close_in" in plan for plan in world.plans("Abel")) <= 4
    assert world.events("shot", "Abel")[-1]["from"][0] > 8


def test_he_strikes_an_enemy_within_reach(scene):
    world = scene("open_floor", {"[16.5, 4.5]": "[5.7, 4.5]"})
    world.until(lambda: world.events("damage", "target", cause="melee"), 4)


def test_nobody_shoots_through_a_friend(scene):
    world = scene("friend_in_line")
    world.run(3)
    assert world.inspect("Abel")["blackboard"]["enemy"]
    behind = [shot for shot in world.events("shot", "Abel") if abs(shot["from"][1] - 1.5) < 0.3
              and shot["from"][0] < 8]
    assert not behind and not world.events("damage", "friend")
    world.call("despawn", name="friend")
    world.until(lambda: world.events("damage", "target"), 5)


def test_he_dodges_when_aimed_at(scene):
    world = scene("open_floor")
    world.until(lambda: world.events("shot", "Abel"), 4)
    assert not world.did("Abel", "roll")
    before = world.at("Abel")
    world.act("aim", "Abel")
    world.until(lambda: world.did("Abel", "roll"), 1)
    assert world.action("Abel").items() >= dict(body="animate", animation="roll").items()
    world.run(0.7)
    assert abs(world.at("Abel")[1] - before[1]) > 1.8


def in_cover(world, name="Abel"):
    return world.inspect(name).get("cover", {}).get("reached")


def test_cover_comes_before_the_kill_and_he_ducks_between_bursts(scene):
    world = scene("one_wall")
    world.until(lambda: in_cover(world), 5)
    assert ("take_cover", "run_to_cover") in world.plans("Abel")
    assert not world.did("Abel", "shoot") and world.at("Abel")[0] < 7
    world.run(6)
    assert world.did("Abel", "shoot_from_cover") and world.events("damage", "target")
    assert len(world.events("tags", "Abel", added=["crouching"])) >= 2


def test_hit_in_cover_he_fires_blind(scene):
    world = scene("one_wall")
    world.until(lambda: in_cover(world), 5)
    world.call("damage", name="Abel", amount=5, by=world.id("target"))
    world.until(lambda: world.did("Abel", "fire_blind"), 1)
    world.run(0.2)
    world.forget()
    world.run(0.6)
    assert world.events("shot", "Abel") and not world.events("tags", "Abel")
    assert "crouching" in world.inspect("Abel")["tags"]


def test_near_misses_pin_him_down(scene):
    world = scene("one_wall", {"facing: 0}": "facing: 0, set: {damage_scale: 0}}"})
    world.until(lambda: in_cover(world), 5)
    for _ in range(8):
        world.act("shoot", "Abel")
        world.run(0.45)
    assert world.inspect("Abel")["suppression"] > 0.7
    world.until(lambda: world.did("Abel", "hunker"), 1)
    world.run(4)
    assert world.inspect("Abel")["suppression"] == 0


def test_he_leaves_cover_that_is_flanked(scene):
    world = scene("one_wall")
    world.until(lambda: in_cover(world), 5)
    world.call("move", name="target", to=[1.5, 6.5])
    world.run(0.2)
    world.act("shoot", [1.5, 1.5])
    world.until(lambda: world.events("cover_lost", "Abel"), 3)
    world.until(lambda: in_cover(world), 8)
    assert world.at("Abel")[0] > 8


def test_cover_is_judged_against_where_he_believes_the_threat_is(scene):
    world = scene("one_wall")
    world.until(lambda: in_cover(world), 5)
    world.call("move", name="target", to=[1.5, 6.5])
    world.run(1)
    assert in_cover(world) and not world.events("cover_lost")


def test_one_man_claims_a_placed_point_and_leaves_it_when_it_is_destroyed(scene):
    world = scene("crate")
    for _ in range(30):
        world.run(0.1)
        holders = [name for name in ("Abel", "Bram") if "cover" in world.inspect(name)]
        assert len(holders) <= 1
    assert in_cover(world, holders[0]) and world.apart(holders[0], [6.5, 5.5]) < 0.7
    world.call("damage", name="box", amount=10000)
    world.until(lambda: world.events("cover_lost", holders[0]), 1)
    assert "cover" not in world.inspect(holders[0])


def test_a_vast_level_keeps_every_cover_point_and_lists_a_sample(menace_fast, serve):
    rows = ["..#.." * 200 if y % 5 == 2 else "." * 1000 for y in range(1000)]
    menace_fast.write("w.yaml", json.dumps({"level": {"rows": rows}}))
    world = serve("w.yaml", "--lockstep", fast=True).connect().call("world")
    assert world["cover_count"] == 8 * 200 * 200
    assert len(world["cover"]) == 1 << 18 and world["cover"][-1]["at"][1] > 995


def test_he_escapes_a_grenade(scene):
    world = scene("one_wall")
    world.until(lambda: in_cover(world), 5)
    world.act("throw", "Abel")
    blast = world.until(lambda: world.events("explosion"), 6)[0]
    assert blast["by"] == world.id("target") and world.did("Abel", "run_from_grenade")
    assert world.apart("Abel", blast["at"]) > 4 and world.inspect("Abel")["health"] > 70


def test_he_flushes_out_an_enemy_who_hides(scene):
    world = scene("one_wall", {'"#......%.................#"': '"#......%..........%......#"'})
    world.until(lambda: in_cover(world), 5)
    world.act("crouch", "target")
    world.until(lambda: world.events("damage", "target", cause="grenade"), 12)
    assert ("flush_out", "throw_grenade") in world.plans("Abel")


def test_badly_hurt_he_retreats(scene):
    world = scene("open_floor", {"[4.5, 4.5]": "[11.5, 4.5]"})
    world.until(lambda: world.events("shot", "Abel"), 4)
    world.call("damage", name="Abel", amount=80, by=world.id("target"))
    world.run(3)
    assert ("retreat", "run_away") in world.plans("Abel") and world.apart("Abel", "target") > 10


def test_a_plain_hunter_dodges_and_retreats(scene):
    world = scene("open_floor", {"kinds:": "kinds:\n  plain: {extends: hunter}",
                                 "kind: soldier": "kind: plain", "[4.5, 4.5]": "[9.5, 4.5]"})
    world.run(0.5)
    world.act("aim", "Abel")
    world.until(lambda: ("dodge", "roll") in world.plans("Abel"), 1)
    world.call("damage", name="Abel", amount=80, by=world.id("target"))
    world.until(lambda: ("retreat", "run_away") in world.plans("Abel"), 2)


def test_he_searches_where_he_lost_his_target_and_then_gives_up(scene):
    world = scene("three_kinds", {"{kind: dummy, at: [12.5, 2.5]}":
                                  "{kind: dummy, name: target, at: [12.5, 2.5]}"})
    world.until(lambda: world.events("shot", "Abel"), 4)
    world.call("despawn", name="Shade")
    world.call("move", name="target", to=[16.5, 11.5])
    world.until(lambda: world.apart("Abel", [12.5, 2.5]) < 2.5, 15)
    world.until(lambda: world.did("Abel", "hunt_alone"), 15, every=0.5)
    world.until(lambda: world.plans("Abel")[-1][0] == "patrol", 40, every=0.5)


def test_he_investigates_a_noise(scene):
    world = scene("open_floor", {"  - {kind: dummy": "  # "})
    world.run(0.5)
    world.call("noise", at=[14.5, 6.5], radius=18)
    world.until(lambda: world.apart("Abel", [14.5, 6.5]) < 2, 12)
    assert world.plans("Abel")[-1] == ("investigate", "check_clue")


def test_one_works_at_the_desk_and_shot_there_dies_at_once(scene):
    world = scene("desk")
    world.run(6)
    working = [name for name in ("Abel", "Bram") if world.inspect(name)["doing"] == "work_at_desk"]
    assert len(working) == 1 and world.apart(working[0], "desk") < 1.6
    assert world.action(working[0]).items() >= dict(
        body="use", target=world.id("desk"), animation="work").items()
    seat, tick = world.at(working[0]), world.call("stats")["tick"]
    world.call("damage", name=working[0], amount=1000)
    world.run(1)
    assert world.events("death", working[0])[0]["tick"] == tick + 1
    assert world.apart(working[0], seat) < 0.02


def ways_past(world):
    world.until(lambda: world.apart("Abel", [16.5, 2.5]) < 2, 25)
    plans = world.plans("Abel")
    assert {plan[0] for plan in plans} == {"investigate"}
    return [plan[1] for plan in plans if len(plan) > 2]


@pytest.mark.parametrize("tags, steps", [
    ("", ["open_door"]),
    ("locked", ["open_door", "kick_door"]),
    ("blocked", ["open_door", "kick_door", "find_another_way", "dive_through_window"]),
])
def test_each_way_past_a_door_is_a_new_plan(scene, tags, steps):
    world = scene("door", {"name: door": f"name: door, tags: [{tags}]"})
    assert ways_past(world) == steps


def test_a_player_can_block_the_door(scene):
    world = scene("door")
    world.call("spawn", kind="dummy", name="target", at=[10.8, 2.5])
    world.run(0.1)
    world.act("block", "door")
    world.run(0.1)
    world.call("despawn", name="target")
    assert ways_past(world)[-1] == "dive_through_window"


def test_without_a_kick_he_goes_straight_to_the_window(scene):
    world = scene("door", {
        "name: door": "name: door, tags: [locked]", "kind: soldier": "kind: gentle",
        "kinds:": "kinds:\n  gentle: {extends: soldier, planner: {actions: {kick_door: null}}}"})
    assert ways_past(world) == ["open_door", "find_another_way", "dive_through_window"]


def test_a_door_that_someone_else_opens_is_skipped(scene):
    world = scene("door", {"name: door": "name: door, tags: [locked]"})
    world.until(lambda: world.did("Abel", "open_door"), 8, every=1 / RATE)
    world.call("tag", name="door", add=["open"])
    assert ways_past(world) == ["open_door"]
    assert world.plans("Abel")[-1] == ("investigate", "open_door", "check_clue")


def test_three_kinds_share_goals_and_differ_in_actions(scene):
    world = scene("three_kinds")
    world.until(lambda: world.inspect("rat")["blackboard"]["enemy"], 3)
    why = "\n".join(line["text"] for line in world.call("why", name="rat")["lines"])
    assert re.search(r"goal kill_enemy, relevance \d+: no plan", why)
    assert "it wants enemy_dead, which no action gives" in why
    assert world.call("why", name="rat")["reason"] == "it has nothing more pressing"
    world.run(6)
    assert ("kill_enemy", "shoot") in world.plans("Abel")
    assert world.events("hit", "Shade", cause="blade") and not world.events("shot", "Shade")
    assert {plan[0] for plan in world.plans("rat")} == {"patrol"}


def test_an_assassin_waits_in_ambush(scene):
    world = scene("ambush")
    world.until(lambda: in_cover(world, "Shade"), 5)
    world.run(2)
    assert world.inspect("Shade")["doing"] == "ambush" and world.at("Shade")[0] < 9
    world.call("move", name="target", velocity=[-4, 0])
    world.until(lambda: world.events("hit", "Shade", cause="blade"), 6)


def test_a_player_shoots_reloads_and_runs_out_of_grenades(scene):
    world = scene("friend_in_line", {"  - {kind: soldier": "  # "})
    world.act("shoot", "friend")
    world.run(1)
    assert world.inspect("target")["weapons"]["rifle"]["ammo"] == 27
    assert world.events("damage", "friend", cause="shot")
    world.act("reload", "friend")
    world.run(2)
    assert world.inspect("target")["weapons"]["rifle"]["ammo"] == 30
    for _ in range(3):
        world.act("throw", [2.5, 1.5])
        world.run(0.5)
    assert len(world.events("throw")) == 3
    assert world.inspect("target")["weapons"]["grenade"]["ammo"] == 0


def test_a_cone_hits_everything_inside_it(scene):
    world = scene("open_floor", {
        "body: {health: 1000000}": "weapons: {rifle: {cone: 40, range: 6, cause: fire}}",
        "{kind: soldier, name: Abel, at: [4.5, 4.5], facing: 0}": "\n  - ".join(
            f"{{kind: crate_man, name: {name}, at: {at}}}" for name, at in
            dict(a=[12.5, 3.5], b=[11.5, 5.5], wide=[14.5, 7.5], far=[8.5, 4.5]).items()),
        "kinds:": "kinds:\n  crate_man: {extends: human}"})
    world.act("shoot", [10, 4.5])
    world.run(1)
    assert [name for name in ("a", "b", "wide", "far")
            if world.events("damage", name, cause="fire")] == ["a", "b"]


def deaths(menace, level, *spawn):
    world = menace.write("w.yaml", json.dumps(dict(
        format=1, level=level, spawn=spawn,
        kinds=dict(rebel=dict(extends="soldier", faction="players")))))
    return [event for event in menace.events(world, 60 * RATE) if event["type"] == "death"]


def test_with_only_a_spawn_line_they_fight_whatever_is_an_enemy(menace):
    dead = deaths(menace, dict(rows=["." * 30] * 12), dict(kind="soldier", count=3, at=[4, 6]),
                  dict(kind="assassin", at=[1, 11]), dict(kind="wolf", count=6, at=[22, 6]))
    assert any(death["kind"] == "wolf" and death["cause"] == "shot" for death in dead)


def test_they_fight_on_a_mesh(menace_fast, shared):
    everywhere = dict(area=[-100, -100, 100, 100])
    dead = deaths(menace_fast, dict(file=str(shared / "meshes/dungeon.obj")),
                  *(dict(kind=kind, count=count, **everywhere) for kind, count in
                    dict(soldier=8, rebel=8, assassin=1, rat=1).items()))
    assert {"soldier", "rebel"} <= {death["kind"] for death in dead if death["cause"] == "shot"}


def doc_example(word):
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/soldiers.md").read_text(), re.S)
    return next(block for block in blocks if word in block)


def test_the_documented_action_that_turns_on_the_lights(scene, menace):
    menace.write("kinds/night_watchman.yaml", doc_example("turn_on_lights"))
    world = scene("open_floor", {
        "kind: soldier": "kind: night_watchman", "level:": "level:\n  light: 0.1",
        "{kind: dummy, name: target, at: [16.5, 4.5]": "{kind: light, name: lamp, tags: [off], "
        "at: [8.5, 4.5]"})
    world.until(lambda: "off" not in world.inspect("lamp")["tags"], 8)
    assert world.plans("Abel")[0] == ("patrol", "turn_on_lights", "walk_about")
    world.run(3)
    assert world.inspect("Abel")["doing"] == "walk_about"


def test_the_documented_action_that_gets_out_of_breath(scene, menace):
    menace.write("kinds/heavy.yaml", doc_example("catch_breath"))
    world = scene("rooms", {"kind: soldier, name: Abel": "kind: heavy, name: Abel",
                            "  - {kind: soldier": "  # "})
    world.run(0.5)
    world.call("noise", at=[40, 5.5], radius=60)
    world.until(lambda: world.inspect("Abel")["doing"] == "catch_breath", 12)
    assert 15 < world.at("Abel")[0] < 36
    world.until(lambda: world.at("Abel")[0] > 37, 15)


def test_the_planner_page_s_example(menace):
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/planner.md").read_text(), re.S)[1]
    plans = [e for e in menace.events(menace.write("w.yaml", example), 30) if e["type"] == "plan"]
    assert plans[0]["actions"] == ["go(shelf)", "pick_up", "go(counter)", "hand_over"]


@pytest.mark.parametrize("keys, message", [
    ("weapons: {rifle: {magazin: 3}}", "did you mean 'magazine'"),
    ("weapons: {grenade: {throws: rat}}", "'rat' cannot be thrown"),
    ("cover: {threat: enmy}", "did you mean 'enemy'"),
    ("squad: {size: 99}", "'size' must be from 2 to 8"),
    ('dialogue: {topics: {hit: {lines: ["{nam}!"]}}}', "but not '{nam}'"),
    ("dialogue: {topics: {hit: {reply: anser}}}", "did you mean 'answer'"),
    ("planner: {fallback: [{speak: contcat}]}", "did you mean 'contact'"),
])
def test_mistakes_are_placed_and_named(menace, keys, message):
    menace.write("w.yaml", f'format: 1\nlevel: {{rows: ["..."]}}\nkinds:\n'
                           f'  odd: {{extends: soldier, {keys}}}\n')
    result = menace("check", "w.yaml", status=None)
    assert result.returncode and re.search(r"w\.yaml:4:\d+: .*" + re.escape(message),
                                           result.stdout + result.stderr)
