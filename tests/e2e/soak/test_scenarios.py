"""A world's `script`, `expect` and `measures`."""

import pytest

# The lamp is lit for one second in every three, from the first second on.
YARD = """
level: {rows: ["############", "#....#.....#", "#....#.....#", "#..........#", "############"]}
routes: {round: [[3.5, 1.5], [8.5, 1.5]]}
kinds:
  lamp:
    params: {delay: 1}
    machines:
      m:
        states:
          start: {transitions: {lit: time >= delay}}
          lit: {enter: {signal: up}, transitions: {dark: time_in_state >= 1}}
          dark: {enter: {signal: down}, transitions: {lit: time_in_state >= 2}}
spawn:
  - {kind: lamp, name: lamp, at: [1.5, 3.5]}
  - {kind: player, name: ann, at: [1.5, 1.5]}
test: {seconds: 9}
"""
UP, DOWN = "{event: signal, with: {name: up}}", "{event: signal, with: {name: down}}"


def soak(menace, text, seeds=1, status=None):
    return menace.json("soak", menace.write("yard.yaml", YARD + text), "--seeds", seeds,
                       status=status)


def test_a_script_makes_its_calls_on_time_and_a_session_has_them(menace):
    world = menace.write("yard.yaml", YARD + """script:
      - {time: 2, call: damage, args: {name: ann, amount: 10, by: bob}}
      - {time: 1, call: spawn, args: {kind: player, name: bob, at: [9, 3.5], keep: yes}}""")
    hurt, = [event for event in menace.events(world, 90) if event["type"] == "damage"]
    assert (hurt["tick"], hurt["amount"], hurt["by"]) == (61, 10, 1000000001)
    menace("run", world, "--ticks", 90, "--record", "run.db")
    assert menace.json("replay", "run.db", "--verify")["same"]


def test_a_walk_goes_round_walls_at_its_gait(menace):
    def arrival(gait):
        return soak(menace, f"""script: [{{call: walk, args: {{name: ann, route: round, {gait}}}}}]
measures: {{there: {{first: 'distance([8.5, 1.5]) < 0.5', agent: ann}}}}
""", status=0)["measures"]["there"]["mean"]

    assert 3.6 < arrival("") < 5.5 and arrival("gait: run") < 3


def test_a_refused_call_and_a_hopeless_walk_fail_the_run(menace):
    gone = "script: [{call: despawn, args: {name: ann}}, {time: 1, call: heal, %s" \
           " args: {name: ann, amount: 1}}]"
    failure, = soak(menace, gone % "", status=1)["runs"][0]["failures"]
    assert failure["check"] == "script" and "no agent named 'ann'" in failure["text"]
    assert "yard.yaml:" in menace("run", "yard.yaml", "--ticks", 60, status=1).stderr
    soak(menace, gone % "optional: yes,", status=0)
    menace.write("yard.yaml", YARD.replace("#..........#", "#....#.....#")
                 + "script: [{call: walk, args: {name: ann, route: round}}]")
    assert "no way to [8.5, 1.5]" in menace("soak", "yard.yaml", "--seeds", 1, status=1).stdout


def test_responses_and_orders_are_judged(menace):
    cases = {
        f"after: {UP}, then: {DOWN}, within: 1.3": True,
        f"after: {UP}, then: {DOWN}, within: 0.8": False,
        f"after: {UP}, then: {UP}, within: 2": False,
        f"after: {DOWN}, then: {UP}": False,
        f"after: {DOWN}, then: {UP}, once: yes": True,
        "after: m.lit, then: m.dark, within: 1.3, agent: lamp": True,
        f"after: {{event: death}}, then: {UP}, within: 1": None,
        f"order: [{UP}, {DOWN}, time > 5, {UP}]": True,
        f"order: [time > 8, {UP}]": False,
        "never: time > 1, kind: wolf": None,
        "event: death, kind: wolf, at_most: 0": None,
        "event: spawn, kind: wolf, at_most: 0": True,
    }
    report = soak(menace, "expect:\n" + "".join(f"- {{{case}}}\n" for case in cases), status=1)
    assert dict(zip(cases, report["runs"][0]["held"])) == cases
    assert [failure["check"] for failure in report["failures"]] == [
        "expect 7", "expect 10", "expect 11"]
    assert all("never judged" in failure["text"] for failure in report["failures"])


def test_an_event_about_one_who_has_gone_still_knows_his_name(menace):
    soak(menace, """script: [{time: 1, call: despawn, args: {name: ann}}]
expect: [{event: despawn, agent: ann, kind: player, at_least: 1}]""", status=0)


def test_each_sort_of_measure(menace):
    measures = soak(menace, f"""measures:
      lives: {{value: alive(ann)}}
      health: {{value: health, agent: ann}}
      lit_at: {{first: m.lit, agent: lamp}}
      lit_for: {{while: m.lit, agent: lamp}}
      ups: {{count: {UP}}}
      early_ups: {{count: m.lit, kind: lamp, until: time > 5}}
      gap: {{first: {UP}, since: {DOWN}}}
      death: {{first: not alive(ann)}}""", "1..3", status=0)["measures"]
    assert {name: measure["mean"] for name, measure in measures.items()} == pytest.approx(
        dict(lives=1, health=100, lit_at=1, lit_for=3, ups=3, early_ups=2, gap=2, death=None),
        abs=0.2)
    assert (measures["death"]["runs"], measures["ups"]["runs"]) == (0, 3)
    # Three wins in three runs are no proof that it always wins.
    assert measures["lives"]["low"] == pytest.approx(0.4385, abs=1e-3)


@pytest.mark.parametrize("text, cause", [
    ("expect: [{event: state, with: {to: drak}, at_most: 0}]", "did you mean 'dark'"),
    ("expect: [{event: state, agent: lamp, with: {to: chase}, at_most: 0}]", "lamp has no state"),
    ("expect: [{event: state, kind: guard, with: {to: wary}, at_most: 0}]", "only the innermost"),
    ("expect: [{event: signal, with: {name: dowwn}, at_most: 0}]", "did you mean 'down'"),
    ("expect: [{event: notice, with: {awareness: seem}, at_most: 0}]", "did you mean 'seen'"),
    ("expect: [{event: damage, with: {by: anne}, at_most: 0}]", "did you mean 'ann'"),
    ("expect: [{event: damage, with: {amount: much}, at_most: 0}]", "never 'much'"),
    ("expect: [{never: alive(anne)}]", "did you mean 'ann'"),
    ("expect: [{after: {event: deth}, then: time > 1}]", "did you mean 'death'"),
    ("expect: [{after: time > 1, within: 2}]", "go together"),
    ("measures: {m: {count: {event: death, agent: anne}}}", "did you mean 'ann'"),
    ("measures: {m: {value: time, first: time > 1}}", "give one of"),
    ("script: [{call: damge}]", "did you mean 'damage'"),
    ("script: [{call: damage, args: {name: ann, amuont: 1}}]", "amuont"),
    ("script: [{call: damage, args: {name: anne, amount: 1}}]", "did you mean 'ann'"),
    ("script: [{call: walk, args: {name: ann, route: rund}}]", "did you mean 'round'"),
])
def test_check_names_a_slip_at_its_place(menace, text, cause):
    said = menace("check", menace.write("yard.yaml", YARD + text), status=2).stdout
    assert "yard.yaml:16:" in said and cause in said
