"""Kinds are compiled in order of name, and a later one takes the programs that suit it."""

import json

import pytest

YARD = "level: {rows: [" + ", ".join(["'" + "." * 24 + "'"] * 12) + "]}\n"


def world(menace, kinds, spawn=()):
    return menace.write("w.yaml", f"{YARD}kinds: {json.dumps(kinds)}\nspawn: {json.dumps(spawn)}\n")


def steps(*listed):
    return {"abstract": True, "machines": {"m": {"execute": list(listed)}}}


@pytest.mark.parametrize("change", [
    {"body": {"health": 55}},
    {"weapons": {"rifle": {"damage": 2}}},
    {"params": {"contact": 3}},
    {"params": {"added": 1}},
])
def test_a_soldier_who_shares_fights_as_one_who_compiled_his_own(menace, change):
    kinds = {name: {"extends": "soldier", **change} for name in ("aaa", "zzz")}

    def fight(kind):
        spawn = [{"kind": kind, "count": 3, "area": [1, 1, 5, 9]},
                 {"kind": "player", "at": [15, 5], "facing": 180}]
        return json.dumps(menace.events(world(menace, kinds, spawn), 400)).replace(kind, "KIND")

    first = fight("aaa")
    assert '"damage"' in first
    assert fight("zzz") == first


def test_each_kind_reads_its_own_entries_and_states(menace):
    base = steps({"wait": "pause"}, {"wait": 99, "until": "time_in_state > 2 * pause"},
                 {"signal": "done"})
    kinds = {"base": base,
             "a": {"extends": "base", "params": {"pause": 1}},
             "b": {"extends": "base", "params": {"pause": 2}},
             "c": {"extends": "base", "params": {"first": 9, "pause": 3}}}
    spawn = [{"kind": kind, "at": [2 + 2 * i, 2]} for i, kind in enumerate("abc")]
    events = menace.events(world(menace, kinds, spawn), 240)
    assert [round(e["tick"] / 30) for e in events if e["type"] == "signal"] == [2, 4, 6]


def test_a_shared_script_adds_the_symbols_that_each_kind_can_join(menace):
    kinds = {"base": {**steps({"set": "said = side .. '_wins'"}, {"signal": "said"}),
                      "blackboard": {"said": "nothing"}},
             "a": {"extends": "base", "params": {"side": "red"}},
             "b": {"extends": "base", "params": {"side": "blue"}}}
    spawn = [{"kind": "a", "at": [2, 2]}, {"kind": "b", "at": [4, 2]}]
    events = menace.events(world(menace, kinds, spawn), 10)
    assert sorted(e["name"] for e in events if e["type"] == "signal") == ["blue_wins", "red_wins"]


@pytest.mark.parametrize("step, first, later, said", [
    ({"wait": "pause"}, {"params": {"pause": 1}}, {}, "unknown name 'pause'"),
    ({"wait": "pause"}, {"params": {"pause": 1}}, {"params": {"pause": [1, 2]}}, "is a point"),
    ({"ability": "hop"}, {"abilities": {"hop": {"do": [{"wait": 1}]}}}, {},
     "unknown ability 'hop'"),
    ({"wait": 1, "until": "fear > 5"}, {"blackboard": {"fear": {"min": 0, "max": 9}}},
     {"blackboard": {"fear": {"min": 0, "max": 2}}}, "'fear' is from 0 to 2, not 5"),
])
def test_what_is_wrong_only_in_a_later_kind_is_reported(menace, step, first, later, said):
    def check(kinds):
        result = menace("check", world(menace, kinds), status=None)
        return result.stdout + result.stderr

    kinds = {"base": steps(step), "a": {"extends": "base", **first}}
    assert check(kinds).startswith("ok")
    assert said in check({**kinds, "b": {"extends": "base", **later}})
