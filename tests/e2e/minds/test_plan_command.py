"""menace plan."""

import json

import pytest

ERRAND = {
    "start": {"at": "home"},
    "goal": {"at": "home", "has_food": True, "has_money": True},
    "actions": {
        "go_to_work": {"cost": 2, "needs": {"at": "home"}, "gives": {"at": "work"}},
        "go_home": {"cost": 2, "gives": {"at": "home"}},
        "earn": {"needs": {"at": "work"}, "gives": {"has_money": True}},
        "buy": {"cost": 0.5, "needs": {"has_money": True},
                "gives": {"has_money": False, "has_food": True}},
    },
}


def cost_of(problem, plan):
    state = dict(problem["start"])
    for name in plan:
        action = problem["actions"][name]
        assert all(state.get(fact, False) == v for fact, v in action.get("needs", {}).items())
        state.update(action["gives"])
    assert all(state.get(fact, False) == value for fact, value in problem["goal"].items())
    return sum(problem["actions"][name].get("cost", 1) for name in plan)


def check_lowest(menace, problem, cost):
    path = menace.write("problem.json", json.dumps(problem))
    answer = menace.json("plan", path, status=1 if cost is None else 0)
    if cost is None:
        assert answer == {"plan": None, "cost": None}
    else:
        assert answer["cost"] == cost == cost_of(problem, answer["plan"])


def test_symbols_and_an_action_used_twice(menace):
    answer = menace.json("plan", menace.write("errand.json", json.dumps(ERRAND, indent="\t")))
    assert answer == {"plan": ["go_to_work", "earn", "buy", "earn", "go_home"], "cost": 6.5}
    assert "3. buy, cost 0.5" in menace("plan", "errand.json").stdout


def test_no_plan_and_nothing_to_do(menace):
    check_lowest(menace, {**ERRAND, "goal": {"at": "moon"}}, None)
    check_lowest(menace, {**ERRAND, "goal": {"at": "home", "has_food": False}}, 0)


def test_yaml_with_a_byte_order_mark_and_crlf(menace):
    text = "\ufeffgoal: {a: true}\r\nactions:\r\n  Try: {Cost: 2, gives: {a: true}}\r\n"
    (menace.folder / "p.YAML").write_bytes(text.encode())
    assert menace.json("plan", "p.YAML") == {"plan": ["Try"], "cost": 2}


def test_giving_up_is_not_the_same_as_no_plan(menace):
    path = menace.write("errand.json", json.dumps(ERRAND))
    assert "raise --max-steps" in menace("plan", path, "--max-steps", 2, status=2).stderr


@pytest.mark.parametrize("text, message", [
    ('{"goal": {}, "actions": {"a": {"cost": -1}}}', "p.json:1:40: the cost of 'a'"),
    ('{"goal": {},\n"actions": {"a": {"give": {}}}}', "p.json:2:20: unknown key 'give'"),
    ('{"goal": {"a": 3}, "actions": {}}', "the fact 'a' must be true, false or a word"),
    ('{"goal": {}, "actions": {"a": {"cost": null}}}', "the cost of 'a' must be a number"),
    ('{"actions": {}}', "needs 'goal'"),
    ('{"goal": ', "not valid JSON"),
    ("[]", "must be a map"),
    ("null", "needs 'goal'"),
])
def test_mistakes_are_named(menace, text, message):
    assert message in menace("plan", menace.write("p.json", text), status=2).stderr


def test_shared_cases(menace_fast, shared):
    cases = [json.loads(line) for line in (shared / "plans/cases.jsonl").read_text().splitlines()]
    assert len(cases) == 124
    for case in cases:
        check_lowest(menace_fast, case["problem"], case["cost"])


def test_shared_timing_problems(menace_fast, shared):
    timing = json.loads((shared / "plans/timing.json").read_text())
    for problem in timing["problems"]:
        cost = problem.pop("cost")
        check_lowest(menace_fast, {**problem, "actions": timing["actions"]}, cost)
