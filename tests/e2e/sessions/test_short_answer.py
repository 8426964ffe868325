"""The short answer of `why`."""

import random
import re
import sqlite3

import pytest

WORLD = """
format: 1
level: {rows: ['############', '#..........#', '#..........#', '############']}
kinds:
  clerk:
    extends: human
    params: {patience: 2}
    blackboard: {tired: false, scolded_at: -100}
    machines:
      day:
        start: work
        states:
          work:
            transitions:
              sulk: {when: health > 0 and hurt.age < 3}
              brood: {when: time - scolded_at < 5}
              rest: {when: tired or time_in_state > patience, reason: it needs a break}
          rest: {transitions: {work: {when: time_in_state > 1, reason: the break is over}}}
          sulk: {transitions: {quit: {when: time_in_state > 9}}}
          brood: {}
          quit: {}
  cook:
    extends: human
    planner:
      facts: {stove_hot: time < 2, fed: false, rested: false}
      goals:
        feed: {reason: it is noon, relevance: 10, wants: {fed: true}}
        nap: {relevance: "time > 1 ? 10.5 : 3", wants: {rested: true}}
      actions:
        fry: {needs: {stove_hot: true}, gives: {fed: true}, do: {wait: 60}}
        light_stove: {gives: {stove_hot: true}, check: health < 50, do: {wait: 1}}
        make_salad: {gives: {fed: true}, cost: 5, do: {wait: 60}}
        doze: {gives: {rested: true}, check: time > 50, do: {wait: 60}}
  owl: {extends: human, tree: owl.xml}
spawn:
  - {kind: clerk, name: ada, at: [2, 2]}
  - {kind: cook, name: bo, at: [5, 2]}
  - {kind: owl, name: cy, at: [8, 2]}
"""
TREE = """<root BTCPP_format="4" main_tree_to_execute="Owl">
<BehaviorTree ID="Owl"><ReactiveSequence>
  <Repeat num_cycles="30"><Script code="blinks := 1"/></Repeat>
  <ReactiveFallback>
    <SubTree ID="Hoot" _skipIf="noise.age > 1"/>
    <SubTree ID="Hunt" dusk="2"/>
    <Wait name="roost" seconds="60"/>
  </ReactiveFallback>
</ReactiveSequence></BehaviorTree>
<BehaviorTree ID="Hoot"><Wait seconds="1"/></BehaviorTree>
<BehaviorTree ID="Hunt"><Sequence>
  <Script code="hour := time"/><ScriptCondition code="hour > dusk"/><Wait seconds="60"/>
</Sequence></BehaviorTree>
</root>"""


@pytest.fixture
def ask(menace):
    (menace.folder / "owl.xml").write_text(TREE)
    (menace.folder / "day.yaml").write_text(WORLD)
    menace("run", "day.yaml", "--ticks", 600, "--record", "day.db")

    def run(agent, when, *options, status=0):
        done = menace("why", "day.db", "--agent", agent, "--tick", when, *options, status=status)
        return " ".join((done.stdout + done.stderr).split())
    return run


def test_a_machine_tells_what_it_left_what_changed_and_what_lost(ask):
    answer = ask("ada", "2.5s")
    assert re.search(r"At 0:02.\d, ada left 'work' for 'rest'. Before for 2.\d s, 'work'", answer)
    assert re.search(r"Changed it has been in 'work' for 2.\d+ s \(over patience = 2\)", answer)
    assert "Chose 'rest', because it needs a break [day.yaml:17]" in answer
    assert "Not 'sulk' does not apply: it has never been hurt [day.yaml:15]" in answer
    assert "tired" not in answer and "health" not in answer
    assert "scolded_at is never" in ask("ada", 30, "--instead", "brood")
    assert "'quit' has no transition to it from 'work'" in ask("ada", 30, "--instead", "quit")
    assert re.search(r"Loop it has gone round '\w+' and '\w+' \d times", ask("ada", 600))


def test_a_planner_tells_why_its_plan_broke_and_nothing_could_mend_it(ask):
    answer = ask("bo", "0:15")
    assert "bo left 'fry' for 'make salad'" in answer
    assert re.search(r"Changed 'fry' could not go on: the world's clock is at 2\S* s", answer)
    assert "for the goal 'feed', because it is noon" in answer
    assert "'light stove' is out (its health is 100 (over 50))" in answer
    assert "'make salad' costs 5" in ask("bo", 15, "--instead", "make salad")
    assert "did you mean 'doze'" in ask("bo", 15, "--instead", "dose", status=2)


def test_the_goals_of_inspect_are_those_that_why_tells_of(ask, serve):
    client = serve("day.db", "--lockstep", command="replay").connect()
    for tick, status, words in ((20, "outranked", "is outranked, 3 to 10"),
                                (50, "too_close", "is not far enough ahead, 10.5 to 10")):
        goals = client.call("inspect", name="bo", tick=tick)["brains"]["planner"]["goals"]
        assert {goal["name"]: goal["status"] for goal in goals} == {"feed": "chosen", "nap": status}
        assert f"Asked 'nap' {words}" in ask("bo", tick, "--instead", "nap")


def test_a_tree_shows_no_hook_or_private_name_and_tells_a_loop_once(ask):
    answer = ask("cy", "3s")
    assert "cy left 'roost' for 'Hunt'" in answer and "Changed hour is 2" in answer
    assert "Not 'Hoot' is out: it remembers no noise" in answer
    assert "_skipIf" not in answer
    whole = ask("cy", "1s", "--all")
    assert "__" not in answer + whole and "1000000" not in whole and "noise.age is never" in whole
    assert whole.count("blinks := 1") == 2 and "28 more times" in whole
    assert "since 'Hunt' is running" in ask("cy", "3s", "--instead", "roost")


def test_times_are_typed_as_people_say_them(ask):
    assert ask("ada", 330) == ask("ada", "11s") == ask("ada", "0:11") == ask("ada", "0:00:11.0")
    for typed in ("1.5", "0:75", "s", "-3", "1:2:3:4", "0:11s"):
        assert "neither a tick nor a time" in ask("ada", typed, status=2)
    assert "runs from tick 0 to 600" in ask("ada", "5:00", status=2)


def test_another_revision_keeps_its_trace_only_where_it_decides_as_recorded(ask, menace):
    exact = ask("ada", 260)
    with sqlite3.connect(menace.folder / "day.db") as db:
        db.execute("UPDATE session SET revision = 9999")
    older = ask("ada", 260)
    assert older.startswith(exact) and "from running its keyframe of tick 150" in older
    # A more patient clerk's files and keyframes stand for rules that have changed.
    (menace.folder / "day.yaml").write_text(WORLD.replace("patience: 2", "patience: 200"))
    menace("run", "day.yaml", "--ticks", 600, "--record", "other.db")
    with sqlite3.connect(menace.folder / "day.db") as db:
        db.execute("ATTACH ? AS other", [str(menace.folder / "other.db")])
        for table in ("keyframes", "files", "contents"):
            db.execute(f"DELETE FROM {table}")
            db.execute(f"INSERT INTO {table} SELECT * FROM other.{table}")
    recorded = ask("ada", 260)
    assert "only what was recorded" in recorded and "Changed" not in recorded
    assert exact.split(" Before")[0] in recorded


@pytest.mark.parametrize("world", ["office", "station", "forest"])
def test_answers_in_the_built_in_worlds_are_short_and_in_words(menace_fast, world):
    menace_fast("run", world, "--ticks", 1500, "--record", "run.db")
    with sqlite3.connect(menace_fast.folder / "run.db") as db:
        turns = db.execute("SELECT agent, tick FROM decisions WHERE rule != ''").fetchall()
    for agent, tick in random.Random(1).sample(turns, 8):
        answer = menace_fast("why", "run.db", "--agent", agent, "--tick", tick).stdout
        assert len(answer.splitlines()) <= 15 and "Chose" in answer
        assert not re.search(r"_skipIf|__|1000000|[<>?]", answer), answer
