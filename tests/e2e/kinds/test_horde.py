"""The world `horde`, and what directing is made of."""

import itertools

import pytest

from combat_fixtures import Scene
from horde_runs import RATE, summary, write_horde
from stories import of_type, states, write_world


@pytest.mark.parametrize("players", [1, 4])
def test_it_builds_up_peaks_fades_and_relaxes_and_nothing_appears_in_sight(menace_fast, players):
    events = menace_fast.events(write_horde(menace_fast, players), 200 * RATE)
    assert states(events, 1,
                  "pacing")[:6] == ["relax", "build_up", "peak", "fade", "relax", "build_up"]
    run = summary(events)
    assert run["exposed"] == 0 and run["checked"] >= run["creatures"] - 10 > 40
    assert run["rests"] >= 1
    pacing = of_type(events, "state", machine="pacing")
    for state, after in itertools.pairwise(pacing):
        assert state["to"] in ("build_up", "peak") or not [
            spawn for spawn in of_type(events, "spawn", kind="shambler")
            if state["tick"] < spawn["tick"] < after["tick"]
        ]


def test_the_witness_does_catch_a_careless_director(menace_fast):
    careless = [
        "--set", "kinds.conductor.spots.ahead.when.out of sight=true", "--set",
        "kinds.conductor.abilities.send_mob.do=[{spawn_group: {kind: shambler, at: best(ahead)}}]"
    ]
    output = menace_fast("run", write_horde(menace_fast, 1), "--ticks", 120 * RATE, "--events",
                         *careless).stdout
    assert '"exposed"' in output


def test_mobs_come_from_ahead_and_behind_a_client_s_player(serve, menace):
    path = menace.write(
        "alone.yaml",
        "{extends: horde, spawn: [{kind: conductor, "
        "at: [1.5, 5.5], set: {peak_stress: 2, most: 99}}]}"
    )
    world = Scene(serve(path, "--lockstep", fast=True).connect())
    world.call("spawn", kind="player", at=[46, 8], set={"damage_scale": 0})
    world.run(60)
    places = [spawn["at"][0] for spawn in world.events("spawn", kind="shambler")]
    assert min(places) < 40 and max(places) > 54 and not any(42 < x < 50 for x in places)


def test_the_companion_keeps_up_stays_out_of_the_line_of_fire_and_takes_cover(serve, menace):
    path = menace.write("alone.yaml",
                        "{extends: horde, spawn: [{kind: companion, name: she, at: [3, 8]}]}")
    world = Scene(serve(path, "--lockstep").connect())
    world.call("spawn", kind="player", name="you", at=[25.5, 10.5], facing=0)
    world.run(8)
    assert 1.5 < world.apart("she", "you") < 5
    x, y = world.at("she")
    world.call("move", name="you", to=[25.5, y], facing=180 if x < 25.5 else 0)
    world.run(2.5)
    assert abs(world.at("she")[1] - y) > 1 or (world.at("she")[0] < 25.5) != (x < 25.5)
    world.call("move", name="you", to=[27.5, 11.5], facing=0)
    world.call("act", name="you", ability="crouch")
    world.run(5)
    assert "crouching" in world.inspect("she")["tags"] and world.apart("she", [27.5, 10.5]) < 0.6


def test_stress_rises_with_wounds_and_enemies_in_sight_and_then_fades(stage):
    world = stage(
        "{kinds: {dummy: {faction: wolves}}, spawn: [{kind: player, name: ann, at: [5, 5]}]}")

    def stress_after(seconds):
        world.run(seconds)
        return world.inspect("ann")["threat"]["stress"]

    world.call("damage", name="ann", amount=10)
    assert stress_after(2.5) == 0.3 and stress_after(3) == pytest.approx(
        0.15, abs=0.03) and stress_after(4) == 0
    for at in ([8, 5], [5, 9], [20, 5]):
        world.call("spawn", kind="dummy", at=at)
    assert stress_after(4) == pytest.approx(0.4, abs=0.04)


@pytest.mark.parametrize("omniscient, expected", [(True, [20, 38, 5, 0.6]), (False, [0, 0, 0, 0])])
def test_only_one_who_knows_everything_has_true_counts_progress_and_stress(
        menace, omniscient, expected):
    asked = [
        "count(deer)", "progress(foremost(player, way), way)",
        "progress(hindmost(player, way), way)", "stress(named('bob'))"
    ]
    steps = [{"wait": 1}, *({"signal": {"name": "answer", "value": text}} for text in asked)]
    events = menace.events(
        write_world(
            menace, f"""
    routes: {{way: [[2, 2], [32, 2], [32, 18]]}}
    kinds:
      god:
        omniscient: {omniscient}
        machines: {{m: {{states: {{ask: {{execute: {steps}}}}}}}}}
    spawn: [{{kind: god}}, {{kind: deer, count: 20, area: [14, 14, 22, 18]}},
            {{kind: player, at: [7, 3]}}, {{kind: player, name: bob, at: [34, 10]}}]
    script: [{{call: damage, args: {{name: bob, amount: 20}}}}]"""), 40)
    assert [event["value"]
            for event in of_type(events, "signal")] == pytest.approx(expected, abs=0.01)


def test_a_group_is_removed_only_where_it_is_far_and_unseen(stage):
    world = stage("""
    level:
      rows: ["##############################",
             "#............................#",
             "#.############################",
             "#.############################",
             "#............................#",
             "##############################"]
    kinds:
      god:
        omniscient: true
        body: {type: thing}
        abilities: {cull: {do: {remove_group: {aspect: dummy, unseen_by: player, beyond: 6}}}}
      dummy: {}
    spawn: [{kind: god, name: god}, {kind: player, at: [8, 1.5]},
            {kind: dummy, name: seen, at: [28, 1.5]},
            {kind: dummy, name: near, at: [9, 4.5]}, {kind: dummy, name: spare, at: [28, 4.5]}]""")
    spare = world.id("spare")
    world.call("act", name="god", ability="cull")
    world.run(0.2)
    assert [event["agent"] for event in world.events("despawn")] == [spare]


@pytest.mark.parametrize("count, made", [(256, 256), (257, 0)])
def test_a_group_past_the_limit_is_refused_and_not_cut_short(menace, count, made):
    world = menace.write("mob.yaml", f"""
        format: 1
        level: {{rows: [{", ".join([repr("." * 60)] * 60)}]}}
        kinds:
          mob: {{}}
          boss:
            omniscient: true
            machines: {{m: {{execute: {{spawn_group: {{kind: mob, count: {count}}}}}}}}}
        spawn: [{{kind: boss, at: [30, 30]}}]
        """)
    assert len(of_type(menace.events(world, 5), "spawn", kind="mob")) == made
