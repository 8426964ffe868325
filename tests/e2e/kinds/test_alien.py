"""The alien and the android: one small scene for each thing that they do."""

import math

import pytest

from harness import ROOT
from stalker_fixtures import hall

HALL = hall(40, 21)
VENTED = hall(40, 21, V=[(3, 3), (36, 17), (20, 3)])
LOCKER_ROOM = hall(22, 13, L=[(20, 6)], V=[(2, 2)])
LOCKER = [20.5, 6.5]
BLIND = {"senses": {"eyes": None}}


def unlocked(*branches):
    return {"directed": {"branches": {branch: {"unlocked": True} for branch in branches}}}


def signal_after(hunt, at, seconds=0.5, **options):
    scene = hunt(hall(60, 41), [20.5, 20.5], still=True, **options)
    scene.spawn(at)
    scene.wait(seconds)
    return sum(percept["level"] for percept in scene.look()["percepts"])


@pytest.mark.parametrize("degrees, metres, cone", [
    (0, 22, "focused"), (35, 12, "normal"), (80, 6, "peripheral"), (140, 1.2, "close"),
    (35, 22, None), (80, 12, None), (140, 4, None), (180, 1.4, None)])
def test_each_cone_covers_what_the_others_do_not(hunt, degrees, metres, cone):
    at = [20.5 + metres * math.cos(math.radians(degrees)),
          20.5 + metres * math.sin(math.radians(degrees))]
    assert (signal_after(hunt, at) > 0) == bool(cone)


def test_the_dark_blinds_an_android_and_barely_troubles_the_alien(hunt):
    def share(kind):
        dark = signal_after(hunt, [26.5, 20.5], kind=kind, level={"light": 0.08})
        return dark / signal_after(hunt, [26.5, 20.5], kind=kind)
    assert share("android") < 0.15 and share("alien") > 0.6


def test_the_air_controls_fog_a_room_for_its_eyes(hunt):
    def signal(fog):
        scene = hunt(hall(30, 13, A=[(14, 6)]), [8.5, 6.5], still=True)
        scene.spawn([14.5, 7.3], "hand", "player")
        scene.wait(0.1)
        if fog:
            scene.act("use", "hand")
        scene.wait(3)
        you = scene.spawn([18.5, 4.5])
        scene.wait(0.6)
        return sum(p["level"] for p in scene.look()["percepts"] if p["id"] == you)
    assert signal(fog=True) < signal(fog=False) / 4


@pytest.mark.parametrize("at, branch, gait", [
    ([30.5, 10.5], "run_to_noise", "run"), ([10.5, 10.5], "stalk", "sneak")])
def test_it_runs_to_distant_noises_and_stalks_near_ones(hunt, at, branch, gait):
    scene = hunt(HALL, [4.5, 10.5])
    scene.call("noise", at=at, radius=40)
    scene.await_branch(branch, 2)
    scene.wait(0.3)
    assert scene.mirror.agents[scene.look()["id"]]["decision"]["action"]["gait"] == gait
    scene.until(lambda: scene.distance(at) < 3, 10)


def test_it_searches_points_of_interest_in_a_varying_order_and_doubles_back(hunt):
    points = [(2, 2), (8, 2), (8, 8), (2, 8)]
    orders, branches = set(), set()
    for seed in range(1, 6):
        scene = hunt(hall(11, 11, i=points), [5.5, 5.5], seed=seed)
        order = []
        while len(order) < 4:
            here = scene.until(lambda: [
                (x, y) for x, y in points
                if (x, y) not in order and scene.distance([x + 0.5, y + 0.5]) < 0.9], 40, 0.2)
            order += here
        orders.add(tuple(order))
        scene.wait(20)
        branches.update(scene.branches())
    assert len(orders) >= 3 and "double_back" in branches


def test_it_warns_the_unarmed_and_rushes_the_armed(hunt):
    did = {}
    for kind in ("person", "gunman"):
        scene = hunt(HALL, [4.5, 10.5], alien={"params": {"speed_scale": 1}},
                     kinds={"gunman": {"extends": "person", "aspects": ["armed"]}})
        scene.spawn([8.5, 10.5], kind=kind)
        scene.call("noise", at=[8.5, 10.5], radius=10)
        death = scene.await_event("death", 15)
        assert death["cause"] == "mauled"
        did[kind] = scene.branches(), death["tick"]
    assert "rear_up" in did["person"][0] and "rear_up" not in did["gunman"][0]
    assert did["gunman"][1] < did["person"][1]


def test_it_does_not_attack_without_a_path(hunt):
    scene = hunt(hall(20, 7, glass=[(10, y) for y in range(1, 6)]), [8.5, 3.5])
    scene.spawn([11.5, 3.5])
    scene.call("noise", at=[11.5, 3.5], radius=10)
    scene.await_branch("glare", 10)
    scene.wait(10)
    assert not {"charge", "strike"} & set(scene.branches()) and scene.look("you")["alive"]


def test_hearing_alone_never_makes_it_attack(hunt):
    scene = hunt(hall(12, 12), [3.5, 5.5], alien={"senses": {"eyes": None, "touch": None}})
    scene.spawn([8.5, 5.5])
    for step in range(20):
        scene.call("move", name="you", velocity=[0, 3 if step % 2 else -3], gait="run")
        scene.wait(0.5)
    assert "stalk" in scene.branches() and not scene.events("damage")


def test_a_player_who_breaks_contact_must_be_found_again(hunt):
    scene = hunt(hall(60, 11, wall=[(30, y) for y in range(1, 9)]), [4.5, 5.5])
    scene.spawn([12.5, 5.5])
    scene.call("noise", at=[12.5, 5.5], radius=10)
    scene.await_branch("rear_up", 10)
    scene.call("move", name="you", to=[55.5, 2.5])
    scene.await_branch("follow_trail", 5)
    scene.until(lambda: scene.distance([12.5, 5.5]) < 1.5, 5)
    scene.wait(5)
    assert scene.look()["blackboard"]["victim"] is None and scene.distance([12.5, 5.5]) < 12


def send_up(scene):
    scene.await_event("stage", 5, to="back")
    return scene.await_event("vent", 15, way="in")


BRIEF_TURN = {"tuning": {"front": 1, "back": 200, "ambush": 0}}


def test_in_the_vents_it_is_unseen_goes_straight_and_is_heard_where_it_is(hunt):
    rows = hall(40, 21, V=[(3, 3), (36, 17)], wall=[(20, y) for y in range(1, 18)])
    eyes = {"senses": {"eyes": {"type": "sight", "notices": ["alien"],
                                "cones": [{"angle": 360, "range": 60}]}}}
    scene = hunt(rows, [3.5, 4.5], director=BRIEF_TURN, kinds={"camera": eyes})
    send_up(scene)
    scene.spawn([10.5, 10.5], "camera", "camera")
    scene.call("job", name="alien", task="roam", at=[36.5, 17.5])
    track, heard = {}, len(scene.events("noise"))
    while scene.distance([36.5, 17.5]) > 0.1:
        assert scene.now < 40
        scene.wait(1 / 30)
        track[scene.mirror.tick] = x, y = scene.look()["at"][:2]
        assert (y - 3.5) * 33 == pytest.approx((x - 3.5) * 14, abs=0.5)
    noises = scene.events("noise")[heard:]
    assert len(noises) >= 4 and not scene.look("camera")["percepts"]
    assert all(math.dist(noise["at"][:2], track[noise["tick"]]) < 0.2 for noise in noises)


def test_only_a_loud_noise_brings_it_down_and_it_attacks_only_once_out(hunt):
    scene = hunt(hall(12, 12, V=[(3, 3)]), [3.5, 4.5], director=BRIEF_TURN)
    send_up(scene)
    scene.spawn([4.5, 4.5])
    scene.call("noise", at=[4.5, 4.5], radius=8)
    scene.wait(8)
    assert not scene.events("vent", way="out") and scene.look("you")["alive"]
    scene.call("noise", at=[4.5, 4.5], radius=30)
    out = scene.await_event("vent", 8, way="out")
    assert scene.await_event("death", 10)["tick"] > out["tick"]
    assert scene.events("stage", to="front", cause="it came down")


def test_it_lies_in_ambush_and_drops_on_what_passes_below(hunt):
    scene = hunt(VENTED, [3.5, 4.5], director=BRIEF_TURN)
    send_up(scene)
    scene.call("job", name="alien", task="ambush", at=[20.5, 3.5])
    scene.await_event("signal", 20, name="drool")
    x, y = scene.look()["at"][:2]
    scene.spawn([x - 2, y + 1])
    scene.wait(3)
    assert not scene.events("vent", way="out")
    scene.call("move", name="you", velocity=[1.5, 0], gait="walk")
    assert math.dist(scene.await_event("vent", 6, way="out")["at"][:2], [x, y]) < 0.1


def test_it_does_not_look_for_a_victim_that_another_has_killed_in_its_sight(hunt):
    scene = hunt(hall(20, 9), [2.5, 4.5], alien={"params": {"speed_scale": 0.1}})
    scene.spawn([8.5, 4.5], kind="player")
    scene.await_branch("charge", 10)
    scene.call("damage", name="you", amount=1000)
    scene.wait(3)
    assert "follow_trail" not in scene.branches()


def hide_and_be_sniffed(hunt, **options):
    scene = hunt(LOCKER_ROOM, [2.5, 6.5], 180, **options)
    scene.spawn([19.9, 6.5])
    scene.wait(0.1)
    scene.act("hide")
    scene.await_branch("pace", 120)
    distances = []
    while not scene.events("signal", name="sniff"):
        assert scene.now < 200
        scene.wait(0.2)
        distances.append(scene.look()["at"][:2])
    return scene, distances


def test_long_hiding_draws_it_to_and_fro_and_a_held_breath_sends_it_away(hunt):
    scene, track = hide_and_be_sniffed(hunt)
    across = [y - LOCKER[1] for _, y in track]
    steps = [after - y for y, after in zip(across, across[1:]) if abs(after - y) > 0.05]
    turns = sum(step * after < 0 for step, after in zip(steps, steps[1:]))
    assert turns >= 3 and math.dist(track[-1], LOCKER) < 1.5
    scene.act("hold_breath")
    scene.await_branch("go_up", 6)
    scene.act("hold_breath")
    scene.await_event("vent", 15, way="in")
    scene.wait(15)
    assert scene.look("you")["alive"] and not scene.events("vent", way="out")


def test_breathing_that_comes_round_a_corner_leads_it_to_the_right_place(hunt):
    rows = ["##########", "#L......L#", *["######.###"] * 5, "##########"]
    deaf = {"speed_scale": 0, "sense_scale": 0}
    scene = hunt(rows, [6.5, 6.5], alien={"params": deaf})
    scene.spawn([2.5, 1.5])
    scene.act("hide")
    scene.wait(60)
    scene.call("set", name="alien", values=dict.fromkeys(deaf, 1))
    scene.await_event("signal", 60, name="sniff")
    assert scene.distance([1.5, 1.5]) < 1.5
    assert "follow_breath" in scene.branches()


@pytest.mark.parametrize("slip", ["breath", "gasp", "noise", "glimpse", "torch", "touch"])
def test_what_gives_a_hider_away(hunt, slip):
    edits = {"gasp": {"params": {"sniff_seconds": 10}},
             "touch": {"senses": {"touch": {"range": 0.7}}}}.get(slip)
    if slip == "touch":
        scene = hunt(LOCKER_ROOM, [2.5, 6.5], 180, alien={**edits, "params": {"sniff_grace": 60}})
        scene.spawn([19.9, 6.5])
        scene.wait(0.1)
        scene.act("hide")
    else:
        scene, _ = hide_and_be_sniffed(hunt, alien=edits)
    if slip not in ("breath", "touch"):
        scene.act("hold_breath")
    if slip == "noise":
        scene.spawn([10.5, 10.5], "decoy", "deer")
        scene.act("tracker")
    if slip == "glimpse":
        scene.act("peek")
    if slip == "torch":
        scene.call("tag", name="you", add=["torch"])
    scene.await_event("flushed", 150 if slip == "touch" else 12)
    assert bool(scene.events("breath", state="gasp")) == (slip == "gasp")
    assert scene.await_event("death", 5)["cause"] == "mauled"


def burn(hunt, metres, rows=VENTED, **options):
    """Roots it until it is burnt from that far in front."""
    scene = hunt(rows, [20.5, 10.5], **options)
    scene.spawn([20.5 + metres, 10.5], facing=180)
    scene.wait(1 / 30)
    scene.act("flame", at=[20.5, 10.5])
    scene.await_event("damage", 1, cause="fire")
    return scene


def test_burnt_within_a_metre_it_grabs(hunt):
    scene = burn(hunt, 0.85)
    assert scene.until(lambda: scene.events("death"), 2)[0]["cause"] == "grabbed"


def test_burnt_where_there_is_no_vent_it_lies_low_behind_a_wall(hunt):
    scene = burn(hunt, 3, rows=hall(40, 21, wall=[(14, y) for y in range(7, 14)]))
    scene.wait(7)
    hidden = scene.look()["at"]
    scene.wait(2)
    assert hidden[0] < 14 and math.dist(scene.look()["at"], hidden) < 0.1


def test_burnt_with_a_short_clear_way_it_knocks_down_and_runs(hunt):
    scene = burn(hunt, 3)
    scene.await_event("vent", 12, way="in")
    assert scene.events("damage", cause="knocked_down") and scene.look("you")["alive"]


@pytest.mark.parametrize("metres, low_cover", [(4.9, []), (3, [(22, y) for y in range(7, 14)])])
def test_burnt_from_farther_or_over_cover_it_flees(hunt, metres, low_cover):
    scene = burn(hunt, metres, hall(40, 21, V=[(14, 10)], **{"%": low_cover}),
                 alien={"params": {"barge_range": 4}})
    scene.await_event("vent", 8, way="in")
    assert "knock_down" not in scene.branches() and scene.look("you")["health"] == 100


def hold_at_bay(hunt, metres, burns=1, seed=1, **edits):
    scene = hunt(VENTED, [20.5, 10.5], seed=seed, alien={"blackboard": {"burns": burns}, **edits})
    scene.spawn([20.5 + metres, 10.5], facing=180)
    scene.wait(1 / 30)
    scene.act("draw_flamethrower")
    scene.call("damage", name="alien", amount=1, by=scene.look("you")["id"])
    return scene


def test_it_respects_a_flamethrower_only_once_burnt_and_locked_branches_stay_shut(hunt):
    naive = hold_at_bay(hunt, 5, burns=0)
    naive.await_event("death", 4)
    wary = hold_at_bay(hunt, 5)
    wary.wait(7)
    assert wary.look("you")["alive"] and "hiss" in wary.branches()
    assert not {"flank", "vent_ambush"} & set(wary.branches())


def test_it_flanks_wider_the_nearer_the_flame(hunt):
    def swing(metres):
        scene = hold_at_bay(hunt, metres, **unlocked("flanking"))
        scene.until(lambda: "flank" in scene.branches(), 8)
        x, y = scene.mirror.agents[scene.look()["id"]]["decision"]["action"]["to"][:2]
        return abs(math.degrees(math.atan2(y - 10.5, 20.5 + metres - x)))
    assert swing(2.5) > swing(6.5) + 25 > 60


def test_it_ambushes_a_flamethrower_from_a_vent(hunt):
    scene = hold_at_bay(hunt, 5, params={"patience": 50}, **unlocked("vent_ambush"))
    scene.await_event("vent", 30, way="in")
    assert "vent_ambush" in scene.branches()
    scene.await_event("vent", 15, way="out")


@pytest.mark.parametrize("learnt, branch", [
    ((), "run_to_noise"), (["noisemakers"], "seek_thrower")])
def test_a_noisemaker_draws_it_until_it_has_learnt(hunt, learnt, branch):
    scene = hunt(HALL, [4.5, 10.5], 180, alien={**BLIND, **unlocked(*learnt)})
    scene.spawn([36.5, 18.5])
    scene.wait(0.1)
    scene.act("noisemaker", at=[30.5, 10.5])
    scene.await_branch(branch, 6)


def test_once_it_has_learnt_it_opens_lockers(hunt):
    rows = hall(7, 7, L=[(1, 1), (5, 5)])
    for learnt in ((), ["lockers"]):
        scene = hunt(rows, [3.5, 3.5], alien=unlocked(*learnt))
        scene.wait(90)
        assert ("open_locker" in scene.branches()) == bool(learnt)


def test_the_tracker_shows_only_movement_and_beeps_faster_as_it_nears(hunt):
    def beeps(metres, moving):
        scene = hunt(hall(40, 21, wall=[(4, y) for y in range(1, 20)]), [38.5, 1.5], still=True)
        scene.spawn([2.5, 10.5])
        scene.spawn([2.5 + metres, 8.5], "walker")
        scene.wait(0.1)
        scene.call("move", name="walker", velocity=[0, moving])
        scene.act("tracker")
        scene.wait(4)
        assert len(scene.events("tracker")) == len(scene.events("noise", name="beep"))
        return len(scene.events("tracker"))
    assert beeps(4, 1) > beeps(18, 1) > beeps(4, 0) == 0 == beeps(25, 1)


def test_an_android_never_runs_and_never_gives_up(hunt):
    scene = hunt(HALL, [4.5, 10.5], kind="android")
    scene.spawn([7.5, 10.5])
    scene.call("noise", at=[7.5, 10.5], radius=10)
    scene.await_branch("pursue", 5)
    scene.call("move", name="you", to=[14.5, 10.5])
    before = scene.look()["at"]
    scene.wait(3)
    assert 2 < scene.distance(before) < 4
    assert scene.await_event("death", 30)["cause"] == "throttled"


@pytest.mark.parametrize("kind", ["alien", "android"])
def test_a_spawn_line_is_enough(menace, kind):
    menace.write("bare.yaml", f"""
        format: 1
        level: {{rows: {hall(16, 10)}}}
        spawn: [{{kind: {kind}, at: [2.5, 2.5]}}, {{kind: player, at: [13.5, 7.5]}}]
        """)
    assert [event for event in menace.events("bare.yaml", 2700) if event["type"] == "death"]


def test_the_aliens_tree_is_large_and_every_name_in_it_is_known(menace):
    survey = menace.json("tree", ROOT / "worlds/trees/alien.xml")
    assert survey["nodes"] > 100 and survey["unknown"] == []


def test_both_hunt_on_a_mesh(menace):
    menace.write("floor.obj", "v 0 0 0\nv 0 0 14\nv 18 0 14\nv 18 0 0\nf 1 2 3\nf 1 3 4\n")
    for kind, cause in (("alien", "mauled"), ("android", "throttled")):
        menace.write("mesh.yaml", f"""
            format: 1
            level: {{file: floor.obj}}
            spawn: [{{kind: {kind}, at: [2.5, 2.5]}}, {{kind: player, at: [14.5, 10.5]}}]
            """)
        events = menace.events("mesh.yaml", 3600)
        assert [event["cause"] for event in events if event["type"] == "death"] == [cause]


def test_hiding_again_does_not_dodge_the_blow(menace):
    menace.write("again.yaml", f"""
        format: 1
        level: {{rows: {hall(10, 8, L=[(8, 4)])}, legend: {{L: locker}}}}
        kinds: {{alien: {{extends: alien, params: {{sniff_grace: 0.1}}}}}}
        spawn: [{{kind: hiding_bot, at: [8, 4.5]}}, {{kind: alien, at: [1.5, 1.5], facing: 180}}]
        """)
    types = [event["type"] for event in menace.events("again.yaml", 5400)]
    assert types.count("flushed") == types.count("death") == 1


def test_without_vents_it_goes_backstage_on_foot(hunt):
    scene = hunt(hall(70, 12), [5.5, 5.5], director=BRIEF_TURN)
    scene.await_branch("slink_off", 4)
    scene.until(lambda: scene.distance([5.5, 5.5]) > 20, 40)


def test_losing_every_vent_does_not_strand_it(hunt):
    scene = hunt(VENTED, [3.5, 4.5], director=BRIEF_TURN)
    send_up(scene)
    for vent in scene.call("agents", kind="vent")["agents"]:
        scene.call("despawn", id=vent["id"])
    scene.call("direct", enabled=False)
    scene.await_event("vent", 20, way="out")
