"""The map that searchers share."""

import itertools
import math

import pytest
import yaml

from harness import ROOT

OFFICE = yaml.safe_load((ROOT / "worlds/office/world.yaml").read_text())["level"]
SIGHTING = [27.5, 13.5]


def lost(stage, hides_at=(1.5, 1.5), moves=True):
    """Three searchers are told of someone at SIGHTING, who is really elsewhere."""
    world = stage(
        yaml.safe_dump({"level": OFFICE}) + f"""
kinds:
  searcher:
    extends: human
    faction: soldiers
    senses: {{eyes: {{type: sight, notices: [enemy], cones: [{{angle: 110, range: 12}}]}}}}
    memory: {{seconds: 500}}
    targets: {{foe: {{when: it.is(enemy)}}}}
    search: {{for: foe, speed: 2}}
    machines:
      life: {{states: {{seek: {{repeat: true, execute: {"search" if moves else "wait"}}}}}}}
spawn:
  - {{kind: searcher, name: s, count: 3, area: [30, 13, 33, 14], facing: 0}}
  - {{kind: player, name: ann, at: {list(hides_at)}}}
""")
    for name in NAMES:
        world.call("stimulus", name=name, subject=world.id("ann"), at=SIGHTING)
    return world


NAMES = ("s_1", "s_2", "s_3")


def likely(world):
    return [point[:2] for point in world.inspect("s_1")["search"]["points"] if point[3] > 0.02]


def test_it_spreads_at_the_subject_s_speed_and_nobody_is_sent_further(stage):
    world = lost(stage, moves=False)
    for seconds in (2.5, 5, 7.5):
        world.run(2.5)
        assert 2 * seconds - 3 < max(math.dist(point, SIGHTING)
                                     for point in likely(world)) <= 2 * seconds + 0.3
        assert all(
            math.dist(world.inspect(name)["search"]["at"][:2], SIGHTING) <= 2 * seconds + 0.3
            for name in NAMES)


def test_what_one_looks_at_is_cleared_for_all(stage):
    world = lost(stage, moves=False)
    world.run(12)
    assert any(math.dist(point, [21, 21]) < 1.5 for point in likely(world))
    world.call("move", name="s_3", to=[17.5, 21.5], facing=0)
    world.run(1)
    assert not any(math.dist(point, [21, 21]) < 1.5 for point in likely(world))


def test_they_split_up_and_in_the_end_find_him(stage):
    world = lost(stage, hides_at=(3.5, 19.5))
    world.run(15)
    assert all(world.apart(a, b) > 5 for a, b in itertools.combinations(NAMES, 2))
    world.forget()
    world.until(lambda: world.events("notice"), 120, every=1)
    world.run(1)
    goals = [world.inspect(name).get("search", {}).get("at") for name in NAMES]
    assert [goal[:2] for goal in goals if goal] == [[3.5, 19.5]] * 2


def test_where_he_really_is_changes_nothing(stage):
    def story(hides_at):
        world = lost(stage, hides_at)
        world.run(10)
        return [world.at(name) for name in NAMES], world.inspect("s_1")["search"]

    assert story((1.5, 1.5)) == story((52.5, 28.5))


def spread(stage, level, sighting, hides_at, body, more=""):
    """A searcher who cannot climb or jump is told of someone with that body."""
    world = stage(
        yaml.safe_dump({"level": level}) + f"""{more}
kinds:
  thief: {{extends: player, body: {body}}}
  searcher:
    extends: human
    faction: soldiers
    body: {{climbs: false, jump: null}}
    senses: {{skin: {{type: touch, notices: [enemy]}}}}
    memory: {{seconds: 500}}
    targets: {{foe: {{when: it.is(enemy)}}}}
    search: {{for: foe, speed: 2}}
spawn:
  - {{kind: searcher, name: s_1, at: {sighting}}}
  - {{kind: thief, name: ann, at: {hides_at}}}
""")
    world.call("stimulus", name="s_1", subject=world.id("ann"), at=sighting)
    return world


@pytest.mark.parametrize("climbs, link, crosses", [
    ("true", "from: [9.5, 2.5], to: [25.5, 2.5]", True),
    ("false", "from: [9.5, 2.5], to: [25.5, 2.5]", False),
    ("true", "from: [25.5, 2.5], to: [9.5, 2.5], one_way: true", False),
])
def test_it_spreads_along_the_links_that_the_subject_could_take(stage, climbs, link, crosses):
    rows = ["#" * 32, *["#" + "." * 10 + "#" * 10 + "." * 10 + "#"] * 4, "#" * 32]
    world = spread(stage, {"rows": rows}, [2.5, 2.5], [30.5, 4.5], f"{{climbs: {climbs}}}",
                   f"links: [{{type: ladder, {link}}}]")
    world.run(14)  # the walk of 7 m, and a climb that counts as 26
    assert max(x for x, _ in likely(world)) < 11
    world.run(8)
    assert any(x > 28 for x, _ in likely(world)) == crosses
    assert world.inspect("s_1")["search"]["at"][0] < 11


@pytest.mark.parametrize("across, crosses", [(3, True), (0.5, False)])
def test_it_spreads_over_a_mesh_s_gap_if_the_subject_could_jump_it(stage, menace, across, crosses):
    menace.write("roofs.obj", "".join(
        f"v {x} 0 0\nv {x + 10} 0 0\nv {x + 10} 0 6\nv {x} 0 6\nf -1 -2 -3 -4\n"
        for x in (0, 11.5)))
    world = spread(stage, {"file": "roofs.obj"}, [2, 3, 0], [8, 5, 0],
                   f"{{jump: {{across: {across}}}}}")
    world.run(15)
    assert any(x > 18 for x, _ in likely(world)) == crosses


def many_lost(stage, searchers, subjects):
    """Searchers in an empty room are each told of one of the subjects, whom they cannot sense."""
    world = stage(f"""
kinds:
  searcher:
    extends: human
    faction: soldiers
    senses: {{skin: {{type: touch, notices: [enemy]}}}}
    memory: {{seconds: 20}}
    targets: {{foe: {{when: it.is(enemy)}}}}
    search: {{for: foe, speed: 2}}
spawn:
  - {{kind: searcher, name: s, count: {searchers}, area: [2, 2, 14, 18]}}
  - {{kind: player, name: p, count: {subjects}, area: [30, 2, 38, 18]}}
""")
    for i in range(searchers):
        world.call("stimulus", name=f"s_{i + 1}", subject=world.id(f"p_{i % subjects + 1}"),
                   at=sighting_of(i % subjects))
    return world


def sighting_of(subject):
    return [18.5 + subject % 10, 4.5 + subject // 10]


@pytest.mark.parametrize("searchers, subjects", [(5, 5), (70, 70), (140, 2)])
def test_every_searcher_has_a_map_and_a_goal_however_many_search(stage, searchers, subjects):
    world = many_lost(stage, searchers, subjects)
    world.run(12)
    for i in range(searchers):
        search = world.inspect(f"s_{i + 1}")["search"]
        assert search["points"][0][:2] == pytest.approx(sighting_of(i % subjects))
        assert "at" in search


def test_a_save_holds_the_maps_that_are_in_use_and_no_others(stage):
    world = many_lost(stage, 9, 9)
    world.run(4)
    busy = world.call("save")["state"]
    world.run(2)
    later = world.inspect("s_9")["search"]
    world.run(30)
    assert "search" not in world.inspect("s_9")
    assert len(world.call("save")["state"]) < len(busy)
    world.call("load", state=busy)
    world.run(2)
    assert world.inspect("s_9")["search"] == later
