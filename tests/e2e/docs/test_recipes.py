"""docs/recipes.md and the other pages of the toolkit, run as they are written."""

import itertools
import math

import pytest
import yaml

from harness import ROOT
from stories import of_type, states, write_world, yaml_blocks

KINDS = {
    name: kind
    for block in yaml_blocks("recipes.md") for name, kind in yaml.safe_load(block).items()
}
DUMMY = {"kind": "player", "name": "you", "set": {"damage_scale": 0}}


def borrowed(world, *keys):
    whole = yaml.safe_load((ROOT / "worlds" / world / "world.yaml").read_text())
    return {key: whole[key] for key in keys}


def cook(**world):
    """With the recipes that it spawns, and the two that others build on."""
    names = {"brute", "minion", *(entry["kind"] for entry in world["spawn"])}
    return yaml.safe_dump(
        {"kinds": {name: KINDS[name]
                   for name in KINDS if name in names}, **world}, sort_keys=False)


def test_the_sniper_fires_from_a_perch_and_moves_once_he_is_hit(stage):
    arena = borrowed("arena", "level", "places")
    world = stage(
        cook(
            **arena, spawn=[{"kind": "sniper", "name": "him", "at": [22, 12], "facing": 90},
                            {**DUMMY, "at": [22, 17], "facing": 90}]))
    world.until(lambda: world.events("shot"), 15)
    first = world.at("him")
    assert min(math.dist(first, place["at"])
               for place in arena["places"]) < 0.5 and world.apart("him", "you") > 8
    world.call("damage", name="him", amount=1)
    world.run(0.5)
    world.forget()
    world.until(lambda: world.events("shot"), 15)
    assert world.apart("him", first) > 3


def test_minions_all_get_turns_and_strike_from_every_side(menace):
    events = menace.events(
        write_world(
            menace,
            cook(spawn=[{"kind": "minion", "count": 6, "area": [4, 7, 8, 13], "facing": 0},
                        {**DUMMY, "at": [20, 10]}])), 600)
    assert {hit["agent"] for hit in of_type(events, "hit")} == set(range(1, 7))
    assert all(b["tick"] - a["tick"] >= 10 for a, b in itertools.pairwise(of_type(events, "hit")))


def test_the_boss_misses_one_who_steps_behind_him_until_his_last_phase(stage):
    world = stage(
        cook(spawn=[{"kind": "boss", "name": "boss", "at": [10, 10]}, {**DUMMY, "at": [14, 10]}]))

    def hits_after_a_sidestep():
        world.forget()
        world.until(lambda: world.events("signal"), 6)
        (x, y), (u, v) = world.at("boss"), world.at("you")
        world.call("move", name="you", to=[2 * x - u, 2 * y - v])
        world.run(1.4)
        return [hit["amount"] for hit in world.events("hit", by="boss")]

    assert hits_after_a_sidestep() == []
    world.call("damage", name="boss", amount=700)
    world.run(0.5)
    assert len(world.events("spawn", kind="minion")) == 3
    assert hits_after_a_sidestep() == [40]


def test_searchers_find_one_who_has_slipped_away(stage):
    world = stage(
        cook(
            **borrowed("office", "level"),
            spawn=[{"kind": "searcher", "count": 3, "area": [31, 13, 34, 14], "facing": 180},
                   {**DUMMY, "at": [24.5, 13.5]}]))
    world.run(0.3)
    world.call("move", name="you", to=[2.5, 12.5])
    world.run(2)
    world.forget()
    world.until(lambda: world.events("state", to="chase"), 90, every=1)


def test_the_overseer_sends_mobs_until_stress_peaks(menace):
    events = menace.events(
        write_world(
            menace,
            cook(**borrowed("horde", "level", "routes"), spawn=[{"kind": "overseer", "at": [2, 6]},
                                                                {**DUMMY, "at": [46, 8]}])), 1500)
    assert states(events, 1) == ["build_up", "fade"]
    spawns = of_type(events, "spawn", kind="minion")
    assert len(spawns) >= 6 and all(spawn["at"][0] > 54 for spawn in spawns)
    assert spawns[-1]["tick"] <= of_type(events, "state", to="fade")[0]["tick"]


def test_the_companion_follows_and_shelters(stage):
    world = stage(
        cook(
            **borrowed("horde", "level"), spawn=[{"kind": "companion", "name": "she", "at": [3, 8]},
                                                 {**DUMMY, "at": [27.5, 11.5], "facing": 0}]))
    world.run(9)
    assert world.apart("she", "you") < 5.5
    world.call("act", name="you", ability="crouch")
    world.run(5)
    assert "crouching" in world.inspect("she")["tags"]


def test_the_villager_s_day(menace_fast):
    places = [{"type": "spot", "name": name, "at": [5 + 9 * i, 10]}
              for i, name in enumerate(("bed", "table", "field", "inn"))]
    events = menace_fast.events(
        write_world(menace_fast,
                    cook(rate=10, places=places, spawn=[{"kind": "villager", "at": [5, 10]}])),
        14400)
    plans = [(8 + plan["tick"] / 600, plan["goal"]) for plan in of_type(events, "plan")]
    for hour, goal in ((10, "work"), (16, "work"), (20, "drink"), (23, "sleep"), (29, "sleep"),
                       (31.9, "work")):
        assert [done for at, done in plans if at < hour and done != "eat"][-1] == goal
    assert 3 <= [goal for _, goal in plans].count("eat") <= 5


@pytest.mark.parametrize("index", range(len(yaml_blocks("spots.md"))))
def test_the_examples_of_spots_load(menace, index):
    menace("check", write_world(menace, yaml_blocks("spots.md")[index]))
