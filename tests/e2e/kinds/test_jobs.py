"""Jobs that a designer adds to the director's."""

import itertools

import yaml

from harness import ROOT
from rpc_client import BAD_ARGUMENT
from stalker_fixtures import hall
from stories import write_world, yaml_blocks

# Six rooms in a row, each 9 m long. The last has the way out.
ROOMS = hall(61, 9, wall=[(x, y) for x in range(10, 60, 10) for y in range(1, 8) if y != 4])
EXIT = [{"type": "exit", "at": [57.5, 4.5]}]
DOORMAN = next(block for block in yaml_blocks("director.md") if "bar_the_way" in block)


def idler(hunt, jobs, at=(2.5, 6.5), **keys):
    scene = hunt(ROOMS, [35.5, 4.5], kind="human", director={},
                 alien={"directed": True, "jobs": jobs}, **keys)
    scene.spawn(list(at))
    return scene


def test_the_manual_s_own_task_is_given_carried_out_and_explained(stage):
    world = stage(yaml.safe_dump({"level": {"rows": ROOMS}, "places": EXIT}) + DOORMAN +
                  "spawn: [{kind: doorman, name: it, at: [35, 4]}, {kind: player, at: [2, 2]}]")
    world.run(5)
    assert not world.events("job", task="block")
    world.call("direct", checkpoint=1)
    world.run(15)
    assert world.at("it")[0] > 51 and world.inspect("it")["job"]["task"] == "block"
    assert any("to block in area" in line["text"] for line in world.call("why", name="it")["lines"])
    world.run(180)
    jobs = world.events("job")
    turns = [(job["tick"], after["tick"]) for job, after in itertools.pairwise(jobs)
             if job["task"] == "block"]
    assert [round((end - start) / 30) for start, end in turns] == [30, 30]
    assert round((turns[1][0] - turns[0][0]) / 30) == 120


def test_a_rule_with_no_area_to_give_leaves_the_others_in_peace(hunt):
    scene = idler(hunt, {"wait": {"task": "wait", "to": 9, "priority": 5, "weight": 0}})
    scene.wait(50)
    assert [job["task"] for job in scene.events("job")] == ["sweep"]


def test_a_rule_that_a_join_stops_is_reported(hunt):
    when = "'wave_' .. checkpoint == 'wave_' .. checkpoint + 1 or last_task == wave_1"
    scene = idler(hunt, {"wave": {"when": when, "task": "wave_1", "priority": 5}})
    scene.wait(5)
    failed = scene.events("join_failed")[0]
    assert "'wave_0'" in failed["reason"] and failed["agent"] == scene.events("job")[0]["agent"]


def test_weights_choose_among_areas_and_tell_no_position(hunt):
    rule = {"task": "lurk", "to": 9, "priority": 5, "seconds": 2,
            "weight": "area.inside(closet) or (area.doorways == 1 and area.size > 9)"}

    def jobs(at):
        scene = idler(hunt, {"lurk": rule}, at, zones={"closet": [42, 1, 43, 2]})
        scene.wait(60)
        return scene.events("job")

    assert {job["at"][0] // 10 for job in jobs([1.5, 1.5])} == {1, 4}
    assert jobs([1.5, 1.5]) == jobs([8.5, 7.5]) != jobs([15.5, 7.5])


def test_one_task_can_follow_another_and_a_client_can_give_it(hunt):
    scene = idler(hunt, {"rest": {"when": "last_task == roam", "task": "rest", "priority": 2}})
    scene.call("job", name="alien", task="roam", area=0)
    scene.wait(62)
    assert [job["task"] for job in scene.events("job")] == ["roam", "rest"]
    assert "'rest'" in scene.client.fails(BAD_ARGUMENT, "job", name="alien", task="rset", area=0)
    scene.call("job", name="alien", task="rest", area=3)
    scene.wait(0.1)
    assert scene.events("job")[-1]["area"] == 3


def test_mistakes_are_named(menace):
    for rule, message in (("weight: distance(nearest(player))", "unknown"),
                          ("weight: area.inside(lab)", "did you mean 'labs'"),
                          ("when: area.size > 3", "unknown"), ("task: none", "make it null")):
        world = write_world(menace, "zones: {labs: [1, 1, 3, 3]}\n"
                            f"kinds: {{a: {{directed: true, jobs: {{odd: {{{rule}}}}}}}}}")
        assert message in menace("check", world, status=2).stdout


def test_a_job_in_a_save_from_the_first_release_is_kept(serve):
    release = ROOT / "tests/e2e/sessions/recordings/release-0.1.0"
    client = serve(release / "errand.yaml", "--lockstep").connect()
    client.call("load", state=(release / "errand.bin").read_bytes())
    client.call("step", ticks=1)
    assert client.call("inspect", name="runner")["job"]["task"] == "roam"
