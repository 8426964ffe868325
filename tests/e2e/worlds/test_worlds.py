"""World files, and the `check` and `run` commands."""

import pytest

from harness import ROOT

ROOM = 'level: {rows: ["########", "#......#", "#......#", "########"]}\n'
STANDARD_KINDS = "player wolf deer soldier assassin rat guard alien android".split()
BUILT_IN = sorted(path.parent.name for path in ROOT.glob("worlds/*/world.yaml"))


@pytest.mark.parametrize("text, place, words", [
    ("spawn: [{kind: wolfe, at: [1.5, 1.5]}]", "2:16",
     "unknown kind 'wolfe'; did you mean 'wolf'?"),
    ("spwan: []", "2:1", "did you mean 'spawn'?"),
    ("spawn: [{kind: wolf, at: [0.5, 0.5]}]", "2:26", "inside a wall"),
    ("spawn: [{kind: wolf, at: [50, 1]}]", "2:26", "outside the level"),
    ("spawn: [{kind: wolf, area: [0, 0, 8, 1]}]", "2:28", "no floor"),
    ("spawn: [{kind: wolf, count: -1}]", "2:29", "must be from 0 to 250000"),
    ("spawn: [{kind: wolf, set: {bight: 1}}]", "2:28", "did you mean 'bite'?"),
    ("spawn: [{kind: wolf, name: a}, {kind: deer, name: a}]", "2:51", "already an agent named 'a'"),
    ("spawn: [{kind: wolf, at: [2.5, 1.5]}, {kind: door, at: [2.5, 1.5]}]", "2:9", "closed door"),
    ("kinds: {a: {extends: b}, b: {extends: a}}", "2:39", "leads back"),
    ("kinds: {a: {faction: wolfs}}", "2:22", "did you mean 'wolves'?"),
    ("kinds: {a: {senses: {s: {type: site}}}}", "2:32", "did you mean 'sight'?"),
    ("kinds: {a: {senses: {s: {type: radar, notices: [playr]}}}}", "2:49",
     "did you mean 'player'?"),
    ("kinds: {a: {targets: {t: {when: 'it.distanse < 3'}}}}", "2:37", "distance"),
    ("kinds: {a: {body: {radius: .nan}}}", "2:28", "must be a number"),
    ("rate: 30\nrate: 60", "3:1", "given twice"),
    ("spawn: [{kind: wolf}]\u00a0", "2:22", "non-breaking space"),
    ("kinds:\n  a:\u00a0b\n  c: {}", "3:5", "non-breaking space"),
    ("kinds: {a: {targets: {t: {when: , score: 1}}}}", "2:27", "'when' has no value"),
    ("rate: 0", "2:7", "from 1 to 1000"),
    ("format: 2", "2:9", "newer release"),
    ("spawn:\n\t- {}", "3:1", "not tabs"),
    ("spawn: &a [*a]", "2:12", "inside its own anchor"),
    ("spawn: " + "[" * 50000, "2:71", "nested more than 64"),
])
def test_a_mistake_is_placed_and_explained(menace, text, place, words):
    menace.write("w.yaml", ROOM + text + "\n")
    first = menace("check", "w.yaml", status=2).stdout.splitlines()[0]
    assert first.startswith(f"w.yaml:{place}: ") and words in first


def test_every_mistake_is_listed_with_the_path_to_its_file(menace):
    menace.write("w/world.yaml", ROOM + "rat: 3\nspawn: [{kind: nobody}]\n")
    menace.write("w/kinds/ox.yaml", "body: {helth: 3}\n")
    errors = menace.json("check", "w", status=2)["errors"]
    assert sorted(error.split(": ")[0] for error in errors) == [
        "w/kinds/ox.yaml:1:8", "w/world.yaml:2:1", "w/world.yaml:3:16"]
    assert "w/kinds/ox.yaml:1:8" in menace("run", "w", "--ticks", 1, status=2).stderr


def test_an_empty_file_does_not_replace_a_kind(menace):
    menace.write("w/world.yaml", ROOM + "spawn: [{kind: wolf}]\n")
    menace.write("w/kinds/wolf.yaml", "")
    assert "wolf.yaml:1:1: this kind's file is empty" in menace("check", "w", status=2).stdout
    menace.write("w/kinds/wolf.yaml", "{}")
    menace("check", "w")


def test_a_level_given_for_a_world_says_what_to_write(menace):
    refusal = menace("run", ROOT / "worlds/crypt/crypt.tmx", "--ticks", 1, status=2)
    assert "`level: crypt.tmx`" in refusal.stderr


def test_replacing_a_parent_of_a_standard_kind_says_why_that_kind_fails(menace):
    menace.write("w.yaml", ROOM + "kinds: {player: {body: {}}}")
    last = menace("check", "w.yaml", status=2).stdout.splitlines()[-1]
    assert last.startswith("w.yaml:2:9: ") and "`extends: player`" in last


def test_aliases_that_multiply_are_refused(menace):
    lines = ["a0: &a0 [x, x, x, x, x, x, x, x]"]
    lines += [f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 8)}]" for i in range(1, 12)]
    menace.write("w.yaml", "\n".join(lines))
    assert "at most 1048576 values" in menace("check", "w.yaml", status=2).stdout


def test_a_world_reads_the_same_however_it_was_saved(menace):
    clean = ROOM + "spawn:\n  - {kind: wolf, count: 2, area: [1, 1, 7, 3]}\n"
    typed = clean.replace("spawn", "\nSpawn").replace("kind: wolf", "Kind: Wolf")
    hashes = set()
    for data in (clean.encode(), typed.replace("\n", "\r\n").encode("utf-8-sig"),
                 typed.encode("utf-16")):
        (menace.folder / "w.yaml").write_bytes(data)
        hashes.add(menace.json("run", "w.yaml", "--ticks", 60)["hash"])
    assert len(hashes) == 1


def test_a_kind_extends_and_replaces_another(menace, serve):
    menace.write("w/world.yaml", ROOM + """
kinds:
  wolf: {extends: wolf, params: {bite: 1}, senses: {ears: null}}
spawn: [{kind: dire, name: dire, set: {earshot: 5}}]
""")
    menace.write("w/kinds/dire.yaml", "extends: wolf\nbody: {health: 500}\naspects: [big]\n")
    client = serve(menace.folder / "w", "--lockstep").connect()
    dire = client.call("inspect", name="dire")
    assert dire["health"] == 500
    assert (dire["blackboard"]["bite"], dire["blackboard"]["earshot"]) == (1, 5)
    kind = client.call("world")["kinds"]["dire"]
    assert {"dire", "wolf", "animal", "big"} <= set(kind["aspects"])
    assert [sense["name"] for sense in kind["senses"]] == ["eyes"]


def test_a_users_text_cannot_steer_the_terminal(menace):
    menace.write("w.yaml", ROOM + 'spawn: [{kind: "\\e[2Jx"}]\n')
    assert "\\x1b[2Jx" in menace("check", "w.yaml", status=2).stdout


@pytest.mark.parametrize("kind", STANDARD_KINDS)
def test_a_standard_kind_needs_only_a_spawn_line(menace, kind):
    menace.write("w.yaml", ROOM + f"spawn: [{{kind: {kind}, at: [2.5, 1.5]}}]\n")
    result = menace.json("run", "w.yaml", "--ticks", 300)
    assert (result["ticks"], result["agents"]) == (300, 1)
    assert not {"death", "runaway"} & set(result["events"])


@pytest.mark.parametrize("world", BUILT_IN)
def test_built_in_worlds_have_no_warnings(menace, world):
    report = menace.json("check", world, "--strict")
    assert {"cut_off": [], **report} == {"ok": True, "errors": [], "warnings": [], "cut_off": []}


def test_run_counts_the_events_that_it_prints(menace):
    result = menace.json("run", "forest", "--ticks", 300, "--seed", 3)
    events = menace.events("forest", 300, seed=3)
    assert sum(result["events"].values()) == len(events) > 0
    assert [event["tick"] for event in events] == sorted(event["tick"] for event in events)
    times = result["tick_ms"]
    assert 0 < times["p50"] <= times["p99"] <= times["max"] >= times["mean"]
    assert result["hash"] != menace.json("run", "forest", "--ticks", 300, "--seed", 4)["hash"]


@pytest.mark.parametrize("args, words", [
    (["rnu"], "did you mean 'run'?"),
    (["run", "forest"], "needs --ticks"),
    (["run", "forrest", "--ticks", 1], "did you mean 'forest'?"),
    (["run", "forest", "--tick", 1], "did you mean '--ticks'?"),
    (["run", "forest", "--ticks", "many"], "whole number"),
    (["run", "forest", "--ticks", 1, "--threads", 0], "from 1 to 64"),
    (["check"], "needs WORLD"),
])
def test_wrong_usage(menace, args, words):
    result = menace(*args, status=2)
    assert words in result.stderr and not result.stdout


def test_every_command_has_help(menace):
    listing = menace("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    commands = [line.split()[0] for line in listing.splitlines()]
    assert {"serve", "run", "check", "level", "path"} <= set(commands)
    for command in commands:
        assert menace(command, "--help").stdout.startswith(f"Usage: menace {command}")
    assert menace("--version").stdout.startswith("menace ")


def test_a_profile_names_phases_and_kinds_and_changes_nothing(menace):
    plain = menace.json("run", "forest", "--ticks", 60)
    result = menace.json("run", "forest", "--ticks", 60, "--profile")
    assert result["hash"] == plain["hash"]
    phases, kinds = result["profile"]["phases"], result["profile"]["kinds"]
    assert list(phases) == ["inputs", "sense", "think", "act", "merge", "hear", "move", "publish"]
    assert set(kinds) == {"bear", "deer", "wolf"}
    assert 0 < sum(kind["think"] for kind in kinds.values()) <= phases["think"]


def test_a_world_is_called_after_its_file_or_folder(menace, serve):
    for path in ("old mill/world.yaml", "old mill/cellar.v2.yaml"):
        menace.write(path, ROOM)
    menace.write("named/world.yaml", ROOM + "name: The Keep\n")
    for world, name in (("old mill", "old mill"), ("old mill/./world.yaml", "old mill"),
                        ("old mill/cellar.v2.yaml", "cellar.v2"), ("named", "The Keep")):
        assert serve(world).connect().call("hello")["world"] == name
    # The name travels with a session, and is no part of the world's state.
    first = menace.json("run", "old mill", "--ticks", 5, "--record", "run.db")
    (menace.folder / "old mill").rename(menace.folder / "new mill")
    assert serve("--resume", "run.db").connect().call("hello")["world"] == "old mill"
    assert menace.json("run", "new mill", "--ticks", 5)["hash"] == first["hash"]
