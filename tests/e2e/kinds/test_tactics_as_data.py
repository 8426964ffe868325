"""Squads' behaviours, cover's weights and the director's jobs, as a designer changes them."""

import tarfile

import yaml

from harness import ROOT
from stories import of_type, write_world, yaml_blocks


def test_the_manual_s_fifth_behaviour_runs_from_one_file(scene, menace):
    menace.write("kinds/soldier.yaml",
                 next(block for block in yaml_blocks("squads.md") if "fall_back" in block))
    world = scene("firing_lanes")
    world.until(
        lambda: len(world.events("squad_end", behaviour="advance_cover", outcome="succeeded")) >= 2,
        40)
    before = {name: world.apart(name, "target") for name in ("Abel", "Bram")}
    world.forget()
    world.call("damage", name="Cato", amount=1000)
    world.until(lambda: world.events("squad", behaviour="fall_back"), 2)
    mover, = world.events("squad_order", order="cover")
    name = next(name for name in before if world.id(name) == mover["agent"])
    assert world.events("squad_order",
                        order="fire") and world.apart(mover["at"], "target") > before[name] + 1
    lines = world.call("why", name=name)["lines"]
    assert any(
        "as rest in the step withdraw" in line["text"] and line["file"] == "kinds/soldier.yaml"
        for line in lines)
    world.until(lambda: world.events("squad_end", behaviour="fall_back"), 11)
    world.run(6)
    assert len(world.events("squad", behaviour="fall_back")) == 1


def test_a_behaviour_can_be_removed(scene, menace):
    menace.write("kinds/soldier.yaml",
                 "{extends: soldier, squad: {behaviours: {advance_cover: null}}}")
    world = scene("firing_lanes")
    world.run(20)
    assert {event["behaviour"] for event in world.events("squad")} == {"get_to_cover"}


def test_roles_can_be_any_order_at_a_claimed_spot_and_wait_for_each_other(menace):
    events = menace.events(
        write_world(
            menace, """
    kinds:
      dancer:
        extends: human
        faction: soldiers
        spots: {mark: {from: {ring: 3, around: [20, 10], points: 6}, apart: 2}}
        squad:
          enemy: none
          behaviours:
            dance:
              when: squad.size == 3 and squad.time > 100
              steps:
                gather:
                  roles:
                    all: {order: gather, spot: mark, done: distance(order.at) < 0.6, stay: true}
                solo: {optional: true, roles: {star: {when: false, least: 1, order: bow}}}
                bow: {roles: {all: {order: bow}}}
        machines:
          life:
            transitions: {gather: order == 'gather', bow: order == 'bow'}
            states:
              idle: {}
              gather: {execute: {go_to: order.at}}
              bow: {enter: [{noise: 1}, {report_order: done}]}
    spawn: [{kind: dancer, count: 3, area: [2, 4, 10, 12]}]"""), 600)
    marks = [order["at"] for order in of_type(events, "squad_order", order="gather")]
    assert len({tuple(mark) for mark in marks}) == 3
    bows = of_type(events, "noise")
    assert len({bow["tick"] for bow in bows}) == 1 and all(16 < bow["at"][0] < 24 for bow in bows)
    assert [end["outcome"] for end in of_type(events, "squad_end")] == ["succeeded"]


def test_a_mistake_in_a_behaviour_is_named(menace):
    world = write_world(
        menace,
        """kinds: {soldier: {extends: soldier, squad: {behaviours: {search: {steps: {sweep: {roles:
        {watcher: {behind: sweper}, sweeper: {cover: naer}}}}}}}}}""")
    errors = menace("check", world, status=2).stdout
    assert all(text in errors
               for text in ("did you mean 'sweeper'", "did you mean 'near'", "only one of"))


def test_one_of_cover_s_weights_changes_the_choice(scene, menace):
    def mean_x():
        world = scene("firing_lanes")
        orders = world.until(lambda: world.events("squad_order", order="cover"), 10)
        return sum(order["at"][0] for order in orders) / len(orders)

    usual = mean_x()
    menace.write("kinds/soldier.yaml",
                 "{extends: soldier, cover: {wishes: {near: {cost: {range: 9 * (40 - it.x)}}}}}")
    assert mean_x() > usual + 3


def test_a_null_wins_over_yaml_s_merge_key(menace):
    """The standard wishes for cover drop terms in this way."""
    world = write_world(menace, """
    kinds: {a: {params: {x: 1}}}
    spawn: [{kind: a}]""")
    world.write_text(world.read_text().replace(
        "kinds:\n", "kinds:\n  b: {<<: {extends: nothing}, extends: null}\n"))
    menace("check", world)


def test_the_manual_s_job_is_given_and_a_job_cannot_ask_for_a_position(stage, menace):
    text = next(block for block in yaml_blocks("director.md") if "pile_on" in block)
    station = yaml.safe_dump(
        {"level": yaml.safe_load((ROOT / "worlds/station/world.yaml").read_text())["level"]})
    world = stage(station + text + "spawn: [{kind: gloater, name: it}, {kind: player, name: ann}]")
    world.run(3)
    world.call("damage", name="ann", amount=30)
    world.run(1)
    assert [job["priority"] for job in world.events("job")] == [1, 4]
    assert world.events("job")[1]["cause"] == "the player is in trouble"
    for leak in ("distance(nearest(player)) < 5", "at.x > 3"):
        errors = menace("check", write_world(menace, text.replace("stress > 0.5", leak)),
                        status=2).stdout
        assert "unknown" in errors


def test_a_world_copied_from_the_first_release_keeps_its_squads_cover_and_director(menace_fast):
    """The archive is what `menace init copied --from office` wrote in 0.1.0."""
    with tarfile.open(ROOT / "tests/e2e/worlds/copied-from-0.1.0.tar.gz") as archive:
        archive.extractall(menace_fast.folder)
    menace_fast.write("copied/haunted.yaml",
                      "{extends: world.yaml, expect: [], spawn: [{kind: alien}, {kind: player}]}")
    events = [
        event for world in ("copied", "copied/haunted.yaml")
        for event in menace_fast.events(world, 9000)
    ]
    assert {event["behaviour"]
            for event in of_type(events, "squad")
            } == {"get_to_cover", "advance_cover", "orderly_advance", "search"}
    assert of_type(events, "squad_end", behaviour="get_to_cover", outcome="succeeded")
    assert {"sweep", "roam"} <= {job["task"] for job in of_type(events, "job")}
    assert {stage["to"] for stage in of_type(events, "stage")} == {"front", "back"}
