"""Level of detail: agents far from every player sense and think less often."""

import pytest

CORRIDOR = """
    format: 1
    level: {rows: [%s]}
    detail:
      bands: [{beyond: 20, slower: 3}, {beyond: 60, slower: 30}]
      except: [boss]
    kinds:
      clerk:
        blackboard: {thoughts: 0}
        machines: {work: {states: {count: {execute: {set: thoughts += 1}, repeat: true}}}}
      boss: {extends: clerk}
      lookout:
        senses:
          eyes: {type: sight, rate: 10, notices: [clerk],
                 cones: [{angle: 360, range: 5, gain: 0.25}]}
    spawn:
      - {kind: player, name: you, at: [1.5, 1.5]}
      - {kind: clerk, name: near, at: [15.5, 1.5]}
      - {kind: clerk, name: middle, at: [40.5, 1.5]}
      - {kind: clerk, name: far, at: [90.5, 1.5]}
      - {kind: boss, name: boss, at: [95.5, 1.5]}
      - {kind: lookout, name: near_eyes, at: [17.5, 1.5]}
      - {kind: lookout, name: middle_eyes, at: [42.5, 1.5]}
""" % ", ".join([f"'{'.' * 100}'"] * 3)


@pytest.fixture
def game(serve, menace):
    return serve(menace.write("corridor.yaml", CORRIDOR), "--lockstep").connect()


def thoughts_in(game, ticks):
    def counts():
        return [game.call("inspect", name=name)["blackboard"]["thoughts"]
                for name in ("near", "middle", "far", "boss")]
    game.call("step", ticks=90)
    before = counts()
    game.call("step", ticks=ticks)
    return [now - then for now, then in zip(counts(), before)]


def test_thinking_slows_with_distance_but_not_below_once_a_second(game):
    assert thoughts_in(game, 270) == [90, 30, 9, 90]
    game.call("move", name="you", to=[85.5, 1.5])
    assert thoughts_in(game, 270) == [9, 30, 90, 90]
    game.call("despawn", name="you")
    assert thoughts_in(game, 270) == [9, 9, 9, 90]


def test_a_signal_builds_as_fast_in_fewer_looks(game):
    game.call("step", ticks=90)
    levels = [game.call("inspect", name=name)["percepts"][0]["level"]
              for name in ("near_eyes", "middle_eyes")]
    assert 0.3 < levels[0] < 1 and levels[1] == pytest.approx(levels[0], abs=0.001)


def test_a_session_verifies_and_why_tells_of_the_slowing(menace):
    world = menace.write("corridor.yaml", CORRIDOR)
    menace("run", world, "--ticks", 200, "--threads", 2, "--record", "run.db")
    assert menace.json("replay", "run.db", "--verify")["same"]
    told = menace("why", "run.db", "--agent", "far", "--tick", 170, "--all").stdout
    assert "No player is within 60 m" in told and "machine work" in told
    near = menace("why", "run.db", "--agent", "near", "--tick", 170, "--all").stdout
    assert "No player" not in near


@pytest.mark.parametrize("wrong, right, message", [
    ("beyond: 10,", "beyond: 60,", "must begin beyond the one before, at 20 m"),
    ("except: [bos]", "except: [boss]", "no kind has the aspect 'bos'; did you mean 'boss'?"),
    ("slower: 0}", "slower: 3}", "slower"),
    ("bands: []", "bands: [{beyond: 20, slower: 3}, {beyond: 60, slower: 30}]", "1 to 8 bands"),
])
def test_a_mistake_is_named_with_its_place(menace, wrong, right, message):
    result = menace("check", menace.write("bad.yaml", CORRIDOR.replace(right, wrong)), status=None)
    said = result.stdout + result.stderr
    assert result.returncode and message in said and "bad.yaml:" in said


def test_nobody_talks_where_no_player_could_hear(menace):
    def lines(player_x):
        world = menace.write("talk.yaml", f"""
            format: 1
            level: {{rows: [{", ".join([f"'{'.' * 120}'"] * 3)}]}}
            detail: {{bands: [{{beyond: 5, slower: 3}}]}}
            kinds:
              crier:
                dialogue: {{range: 20, topics: {{news: {{lines: [Hear ye]}}}}}}
                machines: {{m: {{execute: [{{speak: news}}, {{wait: 1}}], repeat: true}}}}
            spawn: [{{kind: crier, at: [1.5, 1.5]}}, {{kind: player, at: [{player_x}, 1.5]}}]
            """)
        return [event for event in menace.events(world, 300) if event["type"] == "say"]

    assert lines(30.5) and not lines(110.5)
