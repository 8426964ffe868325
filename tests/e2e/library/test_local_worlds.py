"""A world in the game's process: its calls, its clock, and its log."""

import functools
import math
import os
import time

import pytest

import menace as library
from harness import ROOT
from menace import Code, MenaceError, Ticking

Local = functools.partial(library.Local, ticking=Ticking.ON_STEP,
                          library=ROOT / "build/libmenace.so")
YARD = """
    level: {rows: ['............', '....#.......', '............', '............']}
    spawn: [{kind: wolf, name: grey, at: [10.5, 2.5]}, {kind: deer, count: 3}]
    """


def refusal(client, method, **args):
    with pytest.raises(MenaceError) as caught:
        client.call(method, **args)
    return caught.value.code


def walk(client, seconds):
    """A player who reports on every tick."""
    for tick in range(seconds * 30):
        client.notify("poses", agents=[{"name": "ada", "at": [6 + 4 * math.sin(tick / 40), 3.2]}])
        client.notify("step")


@pytest.fixture
def pack(menace):
    menace("pack", menace.write("yard.yaml", YARD), "--out", "yard.pack")
    return menace.folder / "yard.pack"


def test_a_long_game_gives_a_bounded_log_that_becomes_a_session(menace, pack):
    with Local(pack.read_bytes(), seed=7) as game:
        game.call("spawn", kind="player", name="ada", at=[6, 3.2])
        walk(game, 145)
        game.call("load", state=game.call("save", tick=4300)["state"])
        game.call("step", ticks=10)
        game.call("mark", text="he froze", name="grey")
        why = game.call("why", name="grey")
        whole = game.log()
        short = game.log(len(whole) // 2)
        assert 0 < len(short) <= len(whole) // 2 and game.log(100) == b""
    firsts = []
    for name, log in (("whole", whole), ("short", short)):
        (menace.folder / name).write_bytes(log)
        made = menace.json("session", name, pack, "--out", f"{name}.db")
        assert made["same"] and made["last_tick"] == 4360
        firsts.append(made["first_tick"])
    assert 4360 - 130 * 30 <= firsts[0] <= 4360 - 120 * 30 < firsts[1]
    assert menace.json("replay", "short.db", "--verify")["same"]
    assert "he froze" in menace("info", "short.db").stdout
    told = menace.json("why", "short.db", "--agent", "grey", "--tick", 4360)
    assert (told["doing"], told["reason"]) == (why["doing"], why["reason"])


def test_a_log_keeps_within_its_memory(menace, pack):
    with Local(pack, log_bytes=100_000) as game:
        game.call("spawn", kind="player", name="ada", at=[6, 3.2])
        walk(game, 60)
        assert refusal(game, "why", name="grey", tick=30) == Code.REFUSED
        (menace.folder / "log").write_bytes(game.log())
    assert menace.json("session", "log", pack, "--out", "a.db")["first_tick"] > 600
    with Local(pack, log_bytes=0) as game:
        game.call("step")
        assert game.log() == b"" and not game.call("mark", text="here")["recorded"]


def test_a_log_needs_its_own_pack_and_must_be_whole(menace, pack):
    with Local(pack) as game:
        log = game.log()
    (menace.folder / "log").write_bytes(log)
    (menace.folder / "cut").write_bytes(log[:-9])
    for words, cause in [(("log", "starter"), "pack of 'yard'"), (("cut", pack), "damaged"),
                         ((pack, "log"), "not a play log")]:
        assert cause in menace("session", *words, "--out", "a.db", status=2).stderr
        assert not (menace.folder / "a.db").exists()
    assert menace.json("session", "log", "yard.yaml", "--out", "a.db")["same"]


def test_it_changes_level_and_reloads_as_the_daemon_does(menace, serve, pack):
    menace("pack", "villa", "--out", "villa.pack")
    with Local(pack) as game:
        clients = game, serve(pack, "--lockstep").connect()
        for method, args in [("step", {"ticks": 20}), ("reload", {}),
                             ("load_world", {"world": "villa.pack"}), ("step", {"ticks": 20})]:
            ours, theirs = (client.call(method, **args) for client in clients)
            assert ours == theirs
        assert refusal(game, "load_world", world="absent.pack") == Code.NOT_FOUND
        assert refusal(game, "events") == Code.REFUSED
        (menace.folder / "log").write_bytes(game.log())
    assert menace.json("session", "log", "villa.pack", "--out", "a.db")["same"]


def test_a_folder_opens_with_its_kinds_and_takes_edits(menace):
    menace.write("den/world.yaml", "level: {rows: ['....']}\nspawn: [{kind: pup}]\n")
    menace.write("den/kinds/pup.yaml", "extends: wolf\n")
    with Local(menace.folder / "den") as game:
        assert game.call("step", ticks=9)["hash"] == menace.json("run", "den", "--ticks", 9)["hash"]
        assert game.hello["world"] == "den"
        menace.write("den/kinds/pup.yaml", "extends: wofl\n")
        assert "wofl" in game.call("check")["errors"][0]
        assert refusal(game, "reload") == Code.REFUSED
        menace.write("den/kinds/pup.yaml", "extends: deer\n")
        assert game.call("reload")["changed"] and game.call("step")["tick"] == 10
    with pytest.raises(MenaceError, match="menace pack"):
        Local("villa")


@pytest.mark.parametrize("ticking", [Ticking.IN_LOOP, Ticking.ON_THREAD])
def test_the_clock_stands_while_the_game_is_away(pack, ticking):
    with Local(pack, ticking=ticking) as game:
        game.subscribe()
        while game.mirror.tick < 3:
            game.poll(1)
        before = game.call("stats")["tick"]
        time.sleep(2)
        after = game.call("stats")["tick"]
        assert after - before < 30
        while game.mirror.tick < after + 3:
            game.poll(1)


def test_threads_start_only_when_asked_and_end_with_the_world(pack):
    def threads():
        return len(os.listdir("/proc/self/task"))

    before = threads()
    for options, more in [({}, 0), ({"ticking": Ticking.IN_LOOP}, 0), ({"threads": 3}, 2),
                          ({"ticking": Ticking.ON_THREAD}, 1)]:
        with Local(pack, **options) as game:
            game.call("stats")
            assert threads() == before + more
        while threads() != before:
            time.sleep(0.01)


def test_bytes_that_are_not_the_protocol_end_the_link_with_the_cause(pack):
    with Local(pack) as game:
        game.call("stats")
        game._local.send(b"GET / HTTP/1.1\r\n")
        assert refusal(game, "stats") == Code.DISCONNECTED
        assert game.state is library.State.CLOSED and "MessagePack-RPC" in game.problem
