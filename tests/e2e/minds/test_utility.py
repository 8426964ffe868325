"""Scored choice, response curves and the clock of the day."""

import math

import pytest

from stories import of_type, write_world

TREE = """<root BTCPP_format="4"><BehaviorTree ID="Main">
  <UtilitySelector scores="a; b; c" inertia="0.5">
    <Wait name="first" seconds="100"/>
    <Wait name="second" seconds="100"/>
    <AlwaysFailure name="hopeless"/>
  </UtilitySelector>
</BehaviorTree></root>"""
PLANNER = """planner:
      facts: {x: false, y: false}
      goals:
        first: {relevance: a, inertia: 0.5, hold: 0, wants: {x: true}}
        second: {relevance: b, inertia: 0.5, hold: 0, wants: {y: true}}
      actions:
        first: {gives: {x: true}, do: [{wait: 100}]}
        second: {gives: {y: true}, do: [{wait: 100}]}"""


@pytest.mark.parametrize("brain", ["tree: tree.xml", PLANNER], ids=["tree", "planner"])
def test_the_highest_runs_until_a_rival_beats_its_inertia(stage, menace, brain):
    menace.write("tree.xml", TREE)
    world = stage(f"""
kinds:
  mind:
    blackboard: {{a: 1, b: 0.9, c: 0}}
    {brain}
spawn: [{{kind: mind, name: it, at: [5, 5]}}]""")
    for values, doing in (({"c": 0}, "first"), ({"b": 1.4}, "first"), ({"c": 9}, "first"),
                          ({"b": 1.6}, "second"), ({"a": 2.3}, "second"), ({"b": 0}, "first")):
        world.call("set", name="it", values=values)
        world.run(0.3)
        assert world.inspect("it")["doing"] == doing, values


def test_why_gives_the_highest_scores_first(stage, menace):
    menace.write("tree.xml", TREE.replace("a; b; c", "0.2; 0.7; 0"))
    world = stage("kinds: {mind: {tree: tree.xml}}\nspawn: [{kind: mind, name: it, at: [5, 5]}]")
    world.run(1)
    why = world.call("why", name="it")
    assert why["reason"] == "it has the highest utility"
    assert any("second scores 0.7, or 1.05 with inertia; first scores 0.2" in line["text"]
               for line in why["lines"])


def test_a_score_is_needed_for_each_child(menace):
    menace.write("tree.xml", TREE.replace("a; b; c", "1; 2"))
    result = menace("check", write_world(menace, "kinds: {mind: {tree: tree.xml}}"), status=2)
    assert "there are 2 scores for 3 children" in result.stdout


def test_curves(menace):
    cases = {
        "exp(1.5)": math.exp(1.5), "log(10)": math.log(10), "log(0)": 0, "exp(1000) > 1e27": 1,
        "smoothstep(1, 0, 4)": 0.15625, "smoothstep(1, 4, 0)": 0.84375, "ramp(2, 2, 2)": 0,
        "logistic(3, 1, 2)": 1 / (1 + math.exp(-1)), "logistic(3, 1, -2)": 1 / (1 + math.e),
        "logistic(3, 1, 0)": 1, "bell(5, 1, 2)": math.exp(-4), "bell(5, 1, 0)": 0
    }
    steps = [{"signal": {"name": "value", "value": text}} for text in cases]
    world = write_world(
        menace,
        f"{{kinds: {{mind: {{machines: {{m: {{enter: {steps}}}}}}}}}, spawn: [{{kind: mind}}]}}")
    assert [event["value"] for event in of_type(menace.events(world, 2), "signal")
            ] == pytest.approx(list(cases.values()), rel=1e-4, abs=1e-9)


def test_the_day_goes_round_and_a_game_can_set_it(stage):
    world = stage("""
    day: {length: 24, start: 20}
    kinds:
      clock:
        think_rate: 30
        blackboard: {hour: 0, number: 0, night: false}
        machines:
          m:
            execute: {set: "hour = day.hour; number = day.number; night = day.between(22, 6)"}
            repeat: true
    spawn: [{kind: clock, name: clock}]""")

    def after(seconds):
        world.run(seconds)
        board = world.inspect("clock")["blackboard"]
        return round(board["hour"]), board["number"], board["night"]

    assert [after(1), after(2), after(3), after(5)] == [(21, 1, False), (23, 1, True), (2, 2, True),
                                                        (7, 2, False)]
    world.call("set_hour", hour=4)
    assert after(1) == (5, 2, True)
