"""What the shipped kinds do that no built-in world brings out. tests/soak/rare.py lists it."""

import runpy
import shutil

import pytest

from harness import ROOT
from stalker_fixtures import hall

HALL = hall(40, 21)
SOAK = runpy.run_path(ROOT / "tests/soak/rare.py")


@pytest.mark.parametrize("rare", SOAK["RARE"], ids=lambda rare: rare.text)
def test_the_list_names_lines_and_tests_that_exist(rare):
    module, name = rare.test.split("::")
    assert rare.text in (ROOT / "worlds" / rare.file).read_text()
    assert f"def {name}(" in (ROOT / "tests/e2e/kinds" / module).read_text()


def test_the_long_soak_fails_for_behaviour_that_nothing_runs(menace, monkeypatch, capsys):
    monkeypatch.syspath_prepend(ROOT / "tests/soak")
    check_coverage = runpy.run_path(ROOT / "tests/soak/all_worlds.py")["check_coverage"]
    menace("soak", "starter", "--seeds", 1, "--ticks", 30)
    assert not check_coverage([menace.folder / "soak/report.json"])
    said = capsys.readouterr().out
    assert "state duty.chase never ran" in said
    assert "duty.patrol" not in said and "taken_down" not in said


def test_a_wolf_that_finds_nothing_at_a_noise_patrols_again(hunt):
    scene = hunt(HALL, [10.5, 10.5], kind="wolf")
    scene.call("noise", at=[18.5, 10.5], radius=20, alarm=1)
    scene.await_event("state", 2, to="investigate")
    assert scene.await_event("state", 20, to="patrol")["reason"] == "there is nothing there"
    assert scene.distance([18.5, 10.5]) < 2


def test_a_deer_bolts_from_a_blow_that_it_did_not_see(hunt):
    scene = hunt(HALL, [20.5, 10.5], kind="deer")
    archer = scene.spawn([2.5, 10.5])
    scene.wait(0.5)
    scene.call("damage", name="alien", amount=5, by=archer)
    assert scene.await_event("state", 1, to="bolt")["reason"] == "it has been hurt"
    scene.wait(2)
    assert scene.distance([2.5, 10.5]) > 23


def test_a_bear_that_is_left_alone_forages_again(menace, hunt):
    shutil.copytree(ROOT / "worlds/forest/kinds", menace.folder / "kinds")
    scene = hunt(HALL, [10.5, 10.5], kind="bear", factions={"bears": {"enemy": ["players"]}})
    scene.spawn([12, 10.5])
    scene.await_event("state", 2, to="stand")
    scene.call("move", name="you", to=[18.5, 10.5])
    assert scene.await_event("state", 2, to="forage")["reason"] == "it has been left alone"


def test_with_no_director_the_alien_prowls(hunt):
    scene = hunt(HALL, [4.5, 10.5])
    scene.await_branch("prowl", 5)
    scene.until(lambda: scene.distance([4.5, 10.5]) > 8, 90, every=1)


def test_the_alien_goes_on_to_where_a_lost_victim_was_heading(hunt):
    scene = hunt(hall(60, 21, wall=[(30, y) for y in range(1, 20)]), [4.5, 5.5])
    scene.spawn([12.5, 5.5])
    scene.call("noise", at=[12.5, 5.5], radius=10)
    scene.await_branch("rear_up", 10)
    scene.call("move", name="you", velocity=[0, 2], gait="walk")
    scene.wait(0.5)
    scene.call("despawn", name="you")
    scene.await_branch("follow_lead", 10)
    scene.until(lambda: scene.distance([12.5, 10.5]) < 1.5, 5)


def test_the_alien_goes_through_the_vents_to_a_victim_behind_glass(hunt):
    rows = hall(20, 7, glass=[(10, y) for y in range(1, 6)], V=[(2, 2), (17, 2)])
    scene = hunt(rows, [8.5, 3.5])
    scene.spawn([11.5, 3.5])
    scene.call("noise", at=[11.5, 3.5], radius=10)
    scene.await_branch("glare", 10)
    scene.await_branch("vent_ambush", 5)
    assert scene.await_event("vent", 30, way="out")["at"][0] > 10


def test_the_alien_takes_the_nearest_way_down_if_a_crawl_fails(hunt):
    scene = hunt(hall(60, 9, V=[(3, 3), (57, 3)]), [3.5, 4.5], director={"enabled": False})
    scene.call("job", name="alien", task="sweep", at=[56.5, 4.5])
    scene.await_branch("come_down", 15)
    alien = scene.look()["id"]
    scene.call("take", id=alien)
    scene.wait(0.2)

    def action():
        return scene.mirror.agents[alien]["decision"]["action"]
    assert action()["to"][0] > 50
    scene.call("finish", id=alien, action=action()["id"], ok=False)
    scene.wait(0.3)
    assert scene.branches()[-1] == "come_down" and action()["to"][0] < 5


@pytest.mark.parametrize("holstered", [False, True])
def test_a_holstered_gun_is_taken_for_none(hunt, holstered):
    scene = hunt(HALL, [4.5, 10.5])
    scene.spawn([8.5, 10.5], kind="player")
    scene.wait(1 / 30)
    if holstered:
        scene.act("holster")
    scene.call("noise", at=[8.5, 10.5], radius=10)
    scene.await_event("death", 15)
    assert ("rear_up" in scene.branches()) == holstered


def test_an_android_whose_body_cannot_follow_waits(hunt):
    scene = hunt(hall(40, 21, wall=[(20, y) for y in range(1, 20)]), [4.5, 10.5], kind="android")
    scene.spawn([9.5, 10.5])
    scene.await_branch("pursue", 10)
    android = scene.look()["id"]
    scene.call("take", id=android)
    scene.call("move", name="you", to=[35.5, 10.5])

    def refuse_to_walk():
        action = scene.mirror.agents[android]["decision"].get("action")
        if action and action["body"] == "go_to":
            scene.call("finish", id=android, action=action["id"], ok=False)
        return "baffled" in scene.branches()
    scene.until(refuse_to_walk, 10)
    assert "patrol" not in scene.branches()[scene.branches().index("pursue"):]


def test_a_hiding_bot_with_nowhere_to_hide_stands_still(hunt):
    scene = hunt(HALL, [4.5, 10.5], kind="hiding_bot")
    scene.await_branch("nowhere_to_hide", 2)
    scene.wait(5)
    assert scene.distance([4.5, 10.5]) == 0
