"""The slips that designers really make, and what `check` says of them."""

import pytest

from session_fixtures import WORLDS

LEVEL = "level: {rows: ['..........', '..........', '..........']}\n"


def cat(menace, body, more=""):
    """The kind's body is on line 3."""
    return menace.write("cat.yaml", f"{LEVEL}kinds:\n  cat: {{extends: human, {body}}}\n"
                                    f"spawn: [{{kind: cat, name: tom, at: [1, 1]}}]\n{more}")


def rules(table, more=""):
    return f"{more}machines: {{m: {{states: {{a: {{transitions: {table}}}, b: {{}}, c: {{}}}}}}}}"


def one_rule(rule, more=""):
    return rules(f"{{c: time > 99, b: {rule}}}", more)


@pytest.mark.parametrize("body, cause", [
    (one_rule("pose == sleepnig", "blackboard: {pose: sleeping}, "), "did you mean 'sleeping'"),
    (one_rule("pose == b", "blackboard: {pose: sleeping}, "), "nothing sets 'pose' to 'b'"),
    (one_rule("noise.name == shoutt"), "did you mean 'shout'"),
    (one_rule("{message: alret}"), "nothing sends the message 'alret'; did you mean 'alert'"),
    ("machines: {m: {on_message: {suppertime: vanish}}}", "list it under `game.names`"),
    (one_rule("chance(40)"), "for 40%, write 0.4"),
    (one_rule("50 > ammo_share"), "'ammo_share' is from 0 to 1, not 50"),
    (one_rule("bearing(home) < -10"), "from 0 to 180, not -10"),
    (one_rule("thirst > 80", "blackboard: {thirst: {rate: 1, min: 0, max: 10}}, "), "not 80"),
    ("blackboard: {n: 0}, machines: {m: {enter: {set: n = 1; n + 1}}}", "'n + 1' sets nothing"),
    (rules("{b: health < 60, c: health <= 25 and time > 1}"), "'c' is never made: 'b'"),
    (rules("{b: {message: hurt}, c: {message: hurt, when: health < 9}}"), "'c' is never made"),
    ("params: {perch: [4, 1, 2]}", "a grid is flat"),
    ("params: {perch: [4, 1,5]}", "'1,5' looks like a decimal comma"),
])
def test_a_warning_is_placed_and_fails_only_a_strict_check(menace, body, cause):
    warning, = menace.json("check", cat(menace, body), "--strict", status=1)["warnings"]
    assert "cat.yaml:3:" in warning and cause in warning


@pytest.mark.parametrize("body, more", [
    (one_rule("{message: dinner}"), "game: {names: [dinner]}"),
    (one_rule("{message: dinner}"), "script: [{call: send, args: {message: dinner}}]"),
    (one_rule("pose == up", "blackboard: {pose: down}, "), "game: {names: up}"),
    (one_rule("weather == rain"), "game: {blackboard: {weather: dry}}"),
    (one_rule("{when: pose == up, do: {set: 'pose = time > 1 ? up : down'}}",
              "blackboard: {pose: down}, "), ""),
    (rules("{c: health < 25, b: health < 60}"), ""),
    (rules("{b: health < 60, c: health <= 60}"), ""),
    (rules("{b: chance(0.1), c: chance(0.1)}"), ""),
    (rules("{b: health < 60, c: {when: health < 25, priority: 1}}"), ""),
    (rules("{b: health < 60, c: health < 25 or time > 9}"), ""),
    ("params: {perch: [4,1,0]}", ""),
])
def test_what_is_meant_gets_no_warning(menace, body, more):
    menace("check", cat(menace, body, more), "--strict")


@pytest.mark.parametrize("text, place, cause", [
    ("body: {speeds: {walk: 1,5}}", "4:27", "'1,5' looks like a decimal comma"),
    ("body:\n      radius: 0,4", "5:15", "'0,4' looks like a decimal comma"),
    ("params: {post: [1,5, 2,5]}", "4:21", "'1,5' looks like a decimal comma"),
    ("targets:\n      t:\n        when: it.distance < 2,5", "6:", "decimal comma"),
    ("targets:\n      t:\n        when: chance(0,5)", "6:", "decimal comma"),
    ("machines:\n      m:\n        enter:\n          say: Halt: who is it", "7:20", "this colon"),
    ("machines: {m: {enter: {say: Halt: who is it}}}", "4:37", "this colon"),
    ("machines: {m: {enter: {say: Well, well}}}", "4:39", "in quotes"),
    ("dialogue:\n      topics:\n        t:\n          lines:\n            - Contact: two",
     "8:", "colon"),
])
def test_a_comma_or_a_colon_is_named_where_it_was_typed(menace, text, place, cause):
    world = menace.write("cat.yaml", f"{LEVEL}kinds:\n  cat:\n    {text}\n")
    assert any(f"cat.yaml:{place}" in line and cause in line
               for line in menace("check", world, status=2).stdout.splitlines())


def test_hiding_a_query_is_an_error_though_a_stored_world_still_runs(menace):
    world = cat(menace, "params: {speed: 3}")
    assert "'speed' hides the query" in menace("check", world, status=2).stdout
    assert "warning" in menace("run", world, "--ticks", 1).stderr


def test_the_server_shows_warnings_to_its_clients(menace, serve):
    client = serve(cat(menace, one_rule("chance(40)")), "--lockstep").connect()
    warning, = client.call("world")["warnings"]
    assert warning.startswith("cat.yaml:3:") and "'chance'" in warning


def test_yes_and_no_are_true_and_false_wherever_those_may_stand(menace, serve):
    world = cat(menace, """params: {shy: yes, bold: Off, lamp: off},
      blackboard: {fed: {start: no}, den: {start: home}, a: false, b: true, c: false, d: true},
      machines: {m: {enter: {set: 'a = yes; b = off; c = shy == on and not bold; lamp = dim'}}}""")
    client = serve(world, "--lockstep", "--set", "spawn.tom.set.d=no").connect()
    client.call("step", ticks=5)
    board = client.call("inspect", name="tom")["blackboard"]
    wanted = dict(shy=True, bold=False, fed=False, a=True, b=False, c=True, d=False)
    assert all(board[name] is value for name, value in wanted.items())
    assert (board["lamp"], board["den"]) == ("dim", [1, 1, 0])


@pytest.mark.parametrize("world", WORLDS)
def test_the_built_in_worlds_and_the_standard_kinds_pass_a_strict_check(menace_fast, world):
    menace_fast("init", "copy", "--from", world)
    menace_fast("check", "copy", "--strict")


def test_an_error_in_an_inherited_rule_names_the_value_that_caused_it(menace):
    world = menace.write("vet.yaml", "extends: office\nkinds:\n  vet:\n    extends: soldier\n"
                                     "    params:\n      contact: 2,5\n")
    result = menace("check", world, status=None)
    first = (result.stdout + result.stderr).splitlines()[0]
    assert result.returncode and first.startswith("builtin/") and first.endswith("vet.yaml:6")
