"""The daemon's messages: what it accepts, what it refuses, and what a mistake costs."""

import json
import math
import shutil
import socket
import subprocess

import msgpack
import pytest

from rpc_client import BAD_ARGUMENT, NOT_FOUND, UNKNOWN_METHOD, RpcError


def test_a_game_joins_is_seen_and_leaves(serve, yard):
    daemon = serve(yard, "--lockstep")
    game, other = daemon.connect(), daemon.connect()
    hello = game.call("hello", protocol=1)
    assert (hello["protocol"], hello["tick"], hello["rate"], hello["world"]) == (1, 0, 30, "yard")
    id = game.call("spawn", kind="player", at=[5, 1.5], name="me")["id"]
    assert game.call("step", ticks=15)["tick"] == 15
    assert [(p["id"], p["visible"]) for p in game.call("inspect", name="post")["percepts"]] == [
        (id, True)]
    assert game.call("move", id=id, to=[15, 2.5], facing=90) == {}
    assert game.call("inspect", id=id)["at"] == [5, 1.5, 0]
    game.call("step")
    assert game.call("inspect", name="me")["at"] == [15, 2.5, 0]
    stats = other.call("stats")
    assert (stats["tick"], stats["agents"], stats["clients"]) == (16, 2, 2)

    game.close()
    while other.call("stats")["clients"] > 1:
        pass
    other.call("step")
    other.fails(NOT_FOUND, "inspect", id=id)


def test_lockstep_gives_the_hash_of_run_whoever_watches(serve, menace):
    daemon = serve("forest", "--lockstep", "--seed", 5, "--threads", 2)
    client = daemon.connect()
    for _ in range(3):
        watcher = daemon.connect()
        watcher.call("hello")
        watcher.subscribe()
        stepped = client.call("step", ticks=20)
        watcher.close()
    ran = menace.json("run", "forest", "--ticks", 60, "--seed", 5)
    assert stepped == {"tick": 60, "hash": ran["hash"]} == client.call("step", ticks=0)


def test_numbers_and_text_may_come_in_either_form(serve, yard):
    client = serve(yard, "--lockstep").connect()
    client.write(msgpack.packb(
        [0.0, 7.0, b"spawn", [{b"kind": b"player", b"at": [2, 3], "name": "Zoë".encode(),
                               "facing": None}]]))
    id = client.reply(7)["id"]
    assert client.call("step", ticks=2.0)["tick"] == 2
    assert client.call("inspect", id=float(id))["name"] == "Zoë"
    for number, params in enumerate([[], [{}], [[]], [None]]):
        client.write(msgpack.packb([0, number, "stats", params]))
        assert client.reply(number)["tick"] == 2


def test_a_wrong_argument_gets_an_error_and_changes_nothing(serve, yard):
    client, clean = (serve(yard, "--lockstep").connect() for _ in range(2))
    for method, args, words in [
        ("spawn", dict(kind="player", at=[math.nan, 2]), "`at[0]` must be finite"),
        ("spawn", dict(kind="player", at=[2, 2], facing=math.inf), "`facing` must be finite"),
        ("spawn", dict(kind="player", at=[1e300, 2]), "`at[0]` must be from"),
        ("spawn", dict(kind="player", at=[2]), "[x, y]"),
        ("spawn", dict(at=[2, 2]), "`kind` is required"),
        ("spawn", dict(kind=3, at=[2, 2]), "must be text"),
        ("spawn", dict(kind=b"\xff", at=[2, 2]), "UTF-8"),
        ("spawn", dict(kind="player", at=[2, 2], name="a\0b"), "NUL"),
        ("spawn", dict(kind="player", at=[2, 2], facng=3), "did you mean 'facing'"),
        ("noise", dict(at=[2, 2], radius=-1), "`radius`"),
        ("noise", dict(at=[2, 2], radius=msgpack.ExtType(1, b"x")), "extension"),
        ("damage", dict(name="post", amount=True), "`amount`"),
        ("despawn", dict(), "`id` or its `name`"),
        ("step", dict(ticks=1.5), "whole"),
        ("step", dict(ticks=-1), "negative"),
        ("step", dict(ticks=2**64 - 1), "`ticks`"),
        ("subscribe", dict(topics=["pose"]), "did you mean 'poses'"),
        ("subscribe", dict(topics=["poses"], near=dict(radius=1)), "one of"),
        ("subscribe", dict(topics=[[]] * 300_000), "262144 values"),
    ]:
        assert words in client.fails(BAD_ARGUMENT, method, **args)
    assert "did you mean 'spawn'" in client.fails(UNKNOWN_METHOD, "spwan")
    for method in ("leave", "rejoin", "stand_in"):
        client.fails(UNKNOWN_METHOD, method)
    for params in (b"\xc0", b"\x80", b"\x91\x01", b"\x92\x80\x80", b"\x91\x81\x01\x01",
                   b"\x91\x82\xa5ticks\x01\xa5ticks\x02"):
        client.write(b"\x94\x00\x00\xa4step" + params)
        with pytest.raises(RpcError, match=f"^{BAD_ARGUMENT}:"):
            client.reply(0)
    assert client.call("step") == clean.call("step")


def test_notifications_have_no_reply_and_unknown_ones_are_ignored(serve, yard):
    client = serve(yard, "--lockstep").connect()
    client.notify("no_such_thing", x=1)
    client.notify("step", ticks="unheard of")
    client.notify("spawn", kind="player", at=[2, 2], name="me")
    client.notify("step", ticks=3)
    assert client.call("hello")["tick"] == 3
    assert client.call("inspect", name="me")["alive"]
    assert not client.notes and not client.replies
    client.notify("despawn", name="nobody")
    notice = client.note("notice")
    assert (notice["level"], notice["method"], notice["code"]) == ("error", "despawn", NOT_FOUND)


def test_a_message_split_at_any_byte_reads_the_same(serve, yard):
    daemon = serve(yard, "--lockstep")
    client, other = daemon.connect(), daemon.connect()
    expected = client.call("inspect", name="post")
    message = b"\xdc\x00\x04\x00\xce\x00\x00\x00\x09\xd9\x07inspect\x91\xde\x00\x01\xa4name\xa4post"
    for cut in range(1, len(message)):
        client.write(message[:cut])
        other.call("stats")  # by now the server has read the first part alone
        client.write(message[cut:])
        assert client.reply(9) == expected


def test_a_malformed_or_oversized_message_costs_only_its_connection(serve, yard):
    daemon = serve(yard, "--lockstep")
    good = daemon.connect()
    bad = [b"\xc1", b"GET / HTTP/1.1\r\n\r\n", b"\x94\x00\xc1", b"\x90", b"\x91" * 100,
           b"\xdd\xff\xff\xff\xff", b"\x94\x00\x01\xa5stats\x91\xdb\x00\x10\x00\x00",
           b"\x94\x00\x01\xa4load\x91\x81\xa4blob\xc6\x7f\x00\x00\x00",
           msgpack.packb([0, 1, "stats"]), msgpack.packb([0, "1", "stats", []]),
           msgpack.packb([1, 1, None, {}]), msgpack.packb([2, 5, []])]
    for message in bad:
        client = daemon.connect()
        client.write(message)
        client.wait_closed()
        assert not client.replies
    assert good.call("stats")["clients_dropped"] == len(bad)
    assert "over the limit of 1 MiB" in daemon.log()


def test_the_limit_is_one_mebibyte_exactly(serve, yard):
    client = serve(yard, "--lockstep").connect()
    head = b"\x93\x02\xa1x\x91\xc6"
    size = (1 << 20) - len(head) - 4
    client.write(head + size.to_bytes(4, "big") + bytes(size))
    client.call("stats")
    client.write(head + (size + 1).to_bytes(4, "big"))
    client.wait_closed()


def test_a_save_may_be_larger_than_other_messages(serve, yard):
    client = serve(yard, "--lockstep").connect()
    (name, blob), = [item for item in client.call("save").items() if type(item[1]) is bytes]
    with pytest.raises(RpcError):
        client.call("load", **{name: bytes(5 << 20)})
    client.call("load", **{name: blob})
    client.write(b"\x94\x00\x01\xa5stats\x91\xc6\x00\x20\x00\x00")
    client.wait_closed()


def test_a_client_that_has_stopped_sending_still_gets_its_replies(serve, yard):
    client = serve(yard, "--lockstep").connect()
    numbers = [client.send("step") for _ in range(50)]
    client.socket.shutdown(socket.SHUT_WR)
    assert [client.reply(number)["tick"] for number in numbers] == list(range(1, 51))
    client.wait_closed()


def test_every_encoding_in_the_public_suite_is_read(serve, yard, shared):
    suite = json.loads((shared / "msgpack/msgpack-test-suite.json").read_text())
    client = serve(yard, "--lockstep").connect()

    def answer(method, key, encoding):
        client.write(b"\x93\x02\xa1x\x91" + encoding)
        client.write(b"\x94\x00\x00" + msgpack.packb(method) + b"\x91\x81" + msgpack.packb(key)
                     + encoding)
        client.until(lambda: 0 in client.replies)
        return client.replies.pop(0)

    cases = [case for group in suite.values() for case in group]
    assert len(cases) > 50
    for case in cases:
        encodings = [bytes.fromhex(text.replace("-", "")) for text in case["msgpack"]]
        # Each error repeats the value that the server read.
        for method, key in (("speed", "factor"), ("inspect", "name"), ("subscribe", "topics")):
            answers = [answer(method, key, encoding) for encoding in encodings]
            assert answers == answers[:1] * len(answers), case
        if "number" in case and not 0.01 <= case["number"] <= 1000:
            (_, message), _ = answer("speed", "factor", encodings[0])
            assert float(message.split()[-1]) == case["number"]
        if case.get("string"):
            (_, message), _ = answer("inspect", "name", encodings[0])
            assert case["string"] in message


def test_a_stock_client_works(serve, yard, menace):
    daemon = serve(yard, "--lockstep")
    script = menace.write("game.vim", f"""
        let game = sockconnect('tcp', '127.0.0.1:{daemon.port}', {{'rpc': v:true}})
        let me = rpcrequest(game, 'spawn', {{'kind': 'player', 'at': [2, 3]}})
        call rpcnotify(game, 'step')
        call rpcnotify(game, 'move', {{'id': me.id, 'to': [4.5, 2]}})
        call rpcrequest(game, 'step', {{'ticks': 2}})
        let seen = [rpcrequest(game, 'inspect', me).at, rpcrequest(game, 'stats').tick]
        try
          call rpcrequest(game, 'spwan')
        catch
          call add(seen, v:exception)
        endtry
        call writefile([json_encode(seen)], 'seen.json')
        """)
    subprocess.run([shutil.which("nvim"), "--clean", "--headless", "-n", "-S", script, "-c", "qa!"],
                   cwd=menace.folder, env=menace.env, stdin=subprocess.DEVNULL, check=True,
                   timeout=120)
    at, tick, error = json.loads((menace.folder / "seen.json").read_text())
    assert (at, tick) == ([4.5, 2, 0], 3)
    assert "did you mean 'spawn'" in error
