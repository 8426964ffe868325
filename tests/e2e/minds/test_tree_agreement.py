"""Trees whose results BehaviorTree.CPP's source fixes, and the limits that the manual states."""

import itertools
import json

import pytest


def tree(menace, main, sub="<AlwaysSuccess/>"):
    return menace.write("t.xml", f"""<root BTCPP_format="4" main_tree_to_execute="M">
        <BehaviorTree ID="M"><Sequence>{main}</Sequence></BehaviorTree>
        <BehaviorTree ID="S">{sub}</BehaviorTree></root>""")


def run(menace, *parts, status=0):
    leaves = menace.write("leaves.json", '{"A": "S"}')
    return menace("tree", tree(menace, *parts), "--leaves", leaves, "--json", status=status)


def holds(menace, *parts):
    return '"SUCCESS"' in run(menace, *parts).stdout


def script(code, condition="true"):
    return f'<Script code="{code}"/><ScriptCondition code="{condition}"/>'


@pytest.mark.parametrize("ports, after", [("", 3), ('n="{n}"', 8), ('_autoremap="true"', 8)])
def test_set_blackboard_reaches_the_caller_only_through_a_port(menace, ports, after):
    inside = '<SetBlackboard output_key="n" value="8"/><ScriptCondition code="n == 8"/>'
    main = f'{script("n := 3")}<SubTree ID="S" {ports}/><ScriptCondition code="n == {after}"/>'
    assert holds(menace, main, f"<Sequence>{inside}</Sequence>")


def test_a_subtrees_ports_ignore_letter_case(menace):
    main = f'{script("gap := 2; out := 0")}<SubTree ID="S" GAP="7" Result="{{out}}"/>'
    main += '<ScriptCondition code="out == 7"/>'
    assert holds(menace, main, '<Script code="result = Gap"/>')


@pytest.mark.parametrize("count, step, total", [
    (30, 0.1, 3), (1000, 0.1, 100), (3000, 0.7, 2100), (300, -0.01, -3), (16, 0.0625, 1)])
def test_sums_of_decimals_are_equal_to_their_total(menace, count, step, total):
    loop = f'<Repeat num_cycles="{count}"><Script code="n += {step}"/></Repeat>'
    condition = f"n == {total} and n != {total + 0.01}"
    assert holds(menace, f'{script("n := 0")}{loop}<ScriptCondition code="{condition}"/>')


@pytest.mark.parametrize("code, condition", [
    ("a := 'x'; b := 'y'; c := a .. b; d := b .. a", "c and d and c != d"),
    ("a := 'x'; c := a + 'y'", "c == 'xy'"),
    ("s := 'a'; s += 'b'; s += 'c'; s += s; n := 4; t := s .. n", "t and t != s .. 5"),
    ("n := 1; n += 1; known := 'wave_2'; s := 'wave_' .. n", "s == known")])
def test_joined_text(menace, code, condition):
    assert holds(menace, script(code, condition))


def test_a_join_that_could_only_give_none_is_an_error(menace):
    said = run(menace, script("n := 1; n += 1; s := 'wave_' .. n"), status=2).stderr
    assert "t.xml:2:" in said and "none of those fits" in said


COUNTED = "n := 1; n += 6; known := 'wave_2'; s := ''"


def test_an_unforeseen_text_compares_truly(menace):
    assert holds(menace, script(COUNTED, "'wave_' .. n != s and 'wave_' .. n != known"))


@pytest.mark.parametrize("code", [
    "s = 'wave_' .. n", "s = n ? 'wave_' .. n : known", "same := 'wave_' .. n == 'wave_' .. n + 1"])
def test_a_script_that_cannot_keep_a_joined_text_fails(menace, code):
    tick, = json.loads(run(menace, script(COUNTED) + script(code)).stdout)
    assert tick["status"] == "FAILURE"
    event, = tick["events"]
    assert (event["type"], event["rule"]) == ("join_failed", "t.xml:2")
    said = menace("tree", "t.xml", "--leaves", "leaves.json").stdout
    assert "t.xml:2: a join gives 'wave_7'" in said


def test_a_join_of_constants_that_is_too_long_is_an_error(menace):
    said = run(menace, script(f"s := '{'a' * 200}' .. '{'b' * 56}'"), status=2).stderr
    assert "at most 255 bytes" in said


@pytest.mark.parametrize("action", ["set: \"title = 'wave_' .. n; n = 0\"",
                                    "animate: \"'wave_' .. n\""])
def test_an_unforeseen_text_fails_its_action_and_is_reported(menace, serve, action):
    menace.write("w.yaml", f"""
        level: {{rows: ["###", "#.#", "###"]}}
        kinds:
          it:
            blackboard: {{title: wave_1, n: 1}}
            machines:
              life:
                states:
                  naming:
                    execute: [{{set: n += 6}}, {{{action}}}]
                    transitions: {{sorry: failed}}
                  sorry: {{}}
        spawn: [{{kind: it, name: a, at: [1.5, 1.5]}}]""")
    events = menace.events("w.yaml", 10)
    failed, = (event for event in events if event["type"] == "join_failed")
    assert "'wave_7'" in failed["reason"] and failed["rule"] == "w.yaml:9"
    assert [event["to"] for event in events if event["type"] == "state"][-1] == "sorry"
    client = serve("w.yaml", "--lockstep").connect()
    client.call("step", ticks=10)
    board = client.call("inspect", name="a")["blackboard"]
    assert (board["title"], board["n"]) == ("wave_1", 7)
    assert "'wave_7'" in json.dumps(client.call("why", name="a", tick=failed["tick"]))
    report = menace.json("soak", "w.yaml", "--seeds", 1, "--ticks", 30, status=1)
    assert [failure["check"] for failure in report["runs"][0]["failures"]] == ["join_failed"]


def test_a_kinds_join_has_the_values_that_spawns_set(menace, serve):
    tree(menace, script("title := rank .. '_' .. level"))
    menace.write("w.yaml", """
        level: {rows: ["###", "#.#", "###"]}
        kinds: {it: {tree: t.xml, params: {rank: cadet, level: 1}}}
        spawn: [{kind: it, name: a, at: [1.5, 1.5], set: {rank: major, level: 3}}]""")
    client = serve("w.yaml", "--lockstep").connect()
    client.call("step", ticks=10)
    assert client.call("inspect", name="a")["blackboard"]["title"] == "major_3"


@pytest.mark.parametrize("depth, status", [(200, 0), (201, 2)])
def test_the_limit_on_depth_counts_subtrees(menace, depth, status):
    def nested(count, leaf):
        return "<Inverter>" * count + leaf + "</Inverter>" * count

    path = tree(menace, nested(100, '<SubTree ID="S"/>'), nested(depth - 103, "<AlwaysFailure/>"))
    assert ("at most 200 deep" in menace("tree", path, status=status).stderr) == bool(status)
    menace.write("w.yaml", '{level: {rows: ["."]}, kinds: {it: {tree: t.xml}}}')
    menace("check", "w.yaml", status=status)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("ancestors, status", [(32, 0), (33, 2)])
def test_the_limit_on_ancestors_holds_in_any_order_of_names(menace, order, ancestors, status):
    names = [f"k{index:02}" for index in range(ancestors + 1)][::order]
    kinds = {name: {"extends": parent} for parent, name in itertools.pairwise(names)}
    menace.write("w.yaml", json.dumps({"level": {"rows": ["."]}, "kinds": {names[0]: {}, **kinds}}))
    assert ("too many ancestors" in menace("check", "w.yaml", status=status).stdout) == bool(status)
