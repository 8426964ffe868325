"""State machines and learning in a running world. Their finer rules are in tests/unit/mind/."""

import pytest

from rpc_client import BAD_ARGUMENT
from stories import of_type, states, write_world

CURSE = """
      curse:
        outer: true
        states:
          frog: {takes_over: true, params: {speed_scale: 0.25}, execute: {animate: croak},
                 repeat: true}
          hasted: {params: {speed_scale: 2}}
"""


def lockstep(serve, world):
    client = serve(world, "--lockstep").connect()
    return client, client.subscribe().events


@pytest.mark.parametrize("kind", ["guard", "android", "rat"])
def test_an_outer_state_takes_over_any_brain_which_then_carries_on(menace, serve, kind):
    client, _ = lockstep(serve, write_world(menace, f"""
spawn: [{{kind: cursed, at: [20, 10]}}]
kinds:
  cursed:
    extends: {kind}
    machines:{CURSE}"""))

    def after(ticks):
        client.call("step", ticks=ticks)
        return client.call("inspect", id=1)

    after(20)
    client.call("set_state", id=1, state="frog")
    frog, later = after(15), after(300)
    assert frog["doing"] == later["doing"] == "frog" and frog["at"] == later["at"]
    client.call("clear_state", id=1)
    assert after(2)["doing"] not in ("frog", None, "")
    assert any(after(60)["at"] != frog["at"] for _ in range(10))


def test_clients_set_states_for_a_time_and_are_told_of_mistakes(menace, serve):
    client, events = lockstep(serve, write_world(menace, f"""
spawn: [{{kind: cursed, at: [20, 10]}}]
kinds:
  cursed:
    extends: guard
    machines:{CURSE}"""))
    assert "did you mean 'frog'" in client.fails(BAD_ARGUMENT, "set_state", id=1, state="forg")
    assert "did you mean 'curse'" in client.fails(BAD_ARGUMENT, "clear_state", id=1, machine="cure")
    client.call("set_state", id=1, state="hasted", seconds=1)
    client.call("clear_state", id=1, state="frog")
    client.call("step", ticks=60)
    on, off = of_type(events, "state", machine="curse")
    assert on["to"] == off["from"] == "hasted" and 30 <= off["tick"] - on["tick"] <= 33


def test_a_door_shuts_itself_and_the_story_follows(menace):
    events = menace.events(write_world(menace, """
kinds:
  gate:
    extends: door
    machines:
      spring:
        states:
          shut: {enter: {untag: open}, transitions: {ajar: {message: push}}}
          ajar:
            enter: [{tag: open}, {send: {name: close, to: self, delay: message.value}}]
            exit: {send: {name: slam, range: 100}}
            transitions: {shut: {message: close}}
  story:
    body: {type: fixture}
    machines:
      plot:
        states:
          opening:
            enter: {send: {name: push, to: named(gate), value: 2}}
            transitions: {ending: {message: slam, when: message.from == named(gate)}}
          ending: {}
spawn: [{kind: gate, name: gate, at: [5.5, 5.5]}, {kind: story, at: [30, 10]}]
"""), 90)
    ajar, shut = of_type(events, "state", agent=1)[1:]
    assert 60 <= shut["tick"] - ajar["tick"] <= 61
    assert states(events, 2) == ["opening", "ending"]


def test_a_dying_agent_leaves_its_states(menace):
    events = menace.events(write_world(menace, """
kinds:
  moth:
    extends: human
    machines:
      life:
        states:
          out:
            exit: {signal: left_out}
            states: {in: {execute: [{wait: 0.1}, die], exit: {signal: left_in}}}
spawn: [{kind: moth, at: [5, 5]}]
"""), 30)
    assert [event["name"] for event in of_type(events, "signal")] == ["left_in", "left_out"]


EDITED = """
spawn: [{kind: k, at: [5, 5]}]
kinds:
  k:
    extends: human
    params: {pace: %s}
    machines:
      m:
        states: %s
"""


def test_states_and_params_are_carried_into_an_edited_world_by_name(menace, serve):
    client, events = lockstep(serve, write_world(menace, EDITED % (1, """
          {a: {transitions: {b: true}},
           b: {params: {pace: pace * 10}, states: {b1: {execute: {wait: 100}}}}}""")))

    def edit(pace, new_states, ticks):
        write_world(menace, EDITED % (pace, new_states))
        client.call("reload")
        client.call("step", ticks=ticks)
        return states(events, 1)

    client.call("step", ticks=30)
    # The order changes, and the clock of b1 goes on.
    entered = edit(2, """{new: {transitions: {b: true}}, b: {params: {pace: pace * 10},
        states: {b1: {transitions: {b2: time_in_state > 1.5}}, b2: {}}}}""", 20)
    assert entered == ["a", "b1", "b2"]
    assert client.call("inspect", id=1)["blackboard"]["pace"] == 20
    # b2 is gone, so it starts b again, not the whole machine.
    assert edit(2, """{new: {transitions: {b: true}}, b: {params: {pace: pace * 10},
        states: {b3: {transitions: {c: time_in_state > 1}}}}, c: {}}""", 5)[3:] == ["b3"]
    client.call("step", ticks=60)
    assert client.call("inspect", id=1)["blackboard"]["pace"] == 2


@pytest.mark.parametrize("changed, usual", [({}, 2), ({"pace": 3}, 3)])
def test_an_edit_that_removes_params_in_force_puts_the_usual_value_back(
        menace, serve, changed, usual):
    states_with = "{a: {transitions: {b: time > 0.5}}, b: {%s}}"
    world = write_world(menace, EDITED % (1, states_with % "params: {pace: 10}"))
    client, _ = lockstep(serve, world)
    client.call("set", id=1, values=changed)
    client.call("step", ticks=30)
    assert client.call("inspect", id=1)["blackboard"]["pace"] == 10
    write_world(menace, EDITED % (2, states_with % ""))
    client.call("reload")
    assert client.call("inspect", id=1)["blackboard"]["pace"] == usual


GAMBLER = """
spawn: [{kind: gambler, at: [5, 5]}, {kind: gambler, at: [9, 5], set: {plays: false}}]
kinds:
  gambler:
    extends: human
    params: {plays: true}
    learning:
      lever: {options: %(options)s, shared: %(shared)s}
      next: {type: predictor, options: %(options)s, shared: %(shared)s}
    machines:
      m:
        repeat: true
        execute:
          if: plays and time < 10
          then:
            - choose: lever
            - reward: {choice: lever, value: chosen(lever) == right}
            - observe: {predictor: next, move: left}
"""


@pytest.mark.parametrize("shared", [False, True])
def test_what_is_learnt_is_saved_by_name(menace, serve, shared):
    def gambler(options):
        world = write_world(menace, GAMBLER % {"options": options, "shared": shared})
        return lockstep(serve, world)[0]

    first = gambler("[left, right]")
    first.call("step", ticks=330)
    second = gambler("[middle, right, left]")
    second.call("load", **{"state": first.call("save")["state"]})
    second.call("step", ticks=1)
    for agent, knows in [(1, True), (2, shared)]:
        learnt = second.call("inspect", id=agent)["learning"]
        assert learnt["lever"]["odds"]["right"] == pytest.approx(0.88 if knows else 1 / 3, abs=0.03)
        assert learnt["next"]["odds"]["left"] == pytest.approx(1 if knows else 1 / 3, abs=0.03)


@pytest.mark.parametrize("brain", ["tree: pull.xml", """planner:
      facts: {pulled: false}
      goals: {play: {relevance: 1, wants: {pulled: true}}}
      actions:
        pull:
          gives: {pulled: true}
          do:
            - choose: lever
            - wait: 0.1
            - reward: {choice: lever, value: chosen(lever) == right}
"""], ids=["tree", "planner"])
def test_trees_and_planners_learn_too(menace, brain):
    menace.write("pull.xml", """
        <root BTCPP_format="4"><BehaviorTree ID="pull"><Sequence>
          <Choose name="lever"/> <Wait seconds="0.1"/>
          <Reward choice="lever" value="chosen(lever) == right"/>
        </Sequence></BehaviorTree></root>
        """)
    events = menace.events(write_world(menace, f"""
spawn: [{{kind: k, at: [5, 5]}}]
kinds:
  k:
    extends: human
    learning: {{lever: {{options: [left, middle, right]}}}}
    {brain}"""), 1800)
    pulls = [event["option"] for event in of_type(events, "learn")]
    assert set(pulls) == {"left", "middle", "right"} and pulls[-50:].count("right") > 40


def test_mistakes_in_learning_are_placed(menace):
    menace.write("w.yaml", """
        format: 1
        level: {rows: ["."]}
        kinds:
          k:
            learning: {lever: {options: [left, right]}, one: {options: [a]}}
            machines: {m: {enter: [{choose: levr}, {reward: {choice: lever, option: rihgt}}]}}
        """)
    errors = menace("check", "w.yaml", status=None)
    text = errors.stdout + errors.stderr
    assert "w.yaml:5:64: 'options' must list 2 to 32 names" in text
    assert "w.yaml:6:37:" in text and "did you mean 'lever'" in text
    assert "did you mean 'right'" in text
