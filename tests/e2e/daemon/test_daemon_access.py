"""Tokens, keys, and the web port's guards."""

import pytest
import websocket

from harness import ROOT
from rpc_client import BAD_ARGUMENT, NOT_FOUND, REFUSED, UNAUTHORIZED
from serve_fixtures import wait_for
from web_client import WebClient

TOKEN = "c0ffee-very-secret"


@pytest.mark.parametrize("connect", [lambda daemon: daemon.connect(), WebClient])
def test_no_call_is_answered_before_hello_with_the_token(serve, yard, menace, connect):
    (menace.folder / "token").write_bytes(f"\ufeff# ours\r\n\r\nother\r\n {TOKEN} \r\n".encode())
    daemon = serve(yard, "--lockstep", "--token-file", "token", "--record", "run.db")
    for wrong in (None, "", TOKEN[:-1], TOKEN + "x", "# ours", "x" * 1000):
        client = connect(daemon)
        client.notify("step")
        for method in ("stats", "describe", "unheard_of"):
            client.fails(UNAUTHORIZED, method)
        client.fails(UNAUTHORIZED, "hello", token=wrong)
        client.wait_closed()
    client = connect(daemon)
    hello = client.call("hello", token=TOKEN)
    client.call("spawn", kind="player", at=[2, 2])
    assert client.call("step")["tick"] == 1
    kept = daemon.stop().encode() + (menace.folder / "run.db").read_bytes()
    assert TOKEN[:-1].encode() not in kept and hello["key"].encode() not in kept


def test_a_token_is_needed_beyond_loopback_and_its_file_must_have_one(yard, menace):
    def refusal(*options):
        return menace("serve", yard, "--port", 0, "--http-port", 0, *options, status=2).stderr
    assert "needs --token-file" in refusal("--bind", "0.0.0.0")
    assert "missing" in refusal("--token-file", "missing")
    assert "has no token" in refusal("--token-file", menace.write("token", "# none\n"))
    for line in ("hush hush", "game hush", "hush game admin", "hush1 game", "hush" * 100):
        message = refusal("--token-file", menace.write("token", f"hush1\n{line}\n"))
        assert "token:2:1: " in message and "hush" not in message


@pytest.mark.parametrize("connect", [lambda daemon: daemon.connect(), WebClient])
def test_each_role_may_call_its_own_methods_and_no_others(serve, yard, menace, connect):
    roles = ["observer", "game", "admin"]
    tokens = menace.write("tokens", "".join(f"{role}-1\t{role.title()} # a\n" for role in roles))
    daemon = serve(yard, "--lockstep", "--token-file", tokens)
    for rank, role in enumerate(roles):
        client = connect(daemon)
        assert client.call("hello", token=f"{role}-1")["role"] == role
        for name, method in client.call("describe")["methods"].items():
            allowed = roles.index(method["role"]) <= rank
            client.fails(BAD_ARGUMENT if allowed else UNAUTHORIZED, name, unheard_of=1)
        client.notify("step")
        assert client.call("stats")["tick"] == (role == "admin")


def test_an_observer_is_offered_nothing_that_changes_the_world(menace):
    methods = menace.json("describe")["methods"]
    assert {name for name, method in methods.items() if method["role"] == "observer"} == {
        "hello", "describe", "subscribe", "unsubscribe", "stats", "inspect", "agents", "world",
        "why", "frame_at", "timeline", "decisions", "events", "meter", "names", "parting",
        "path", "line", "floor", "links"}
    for name in ("step", "pause", "resume", "seek", "speed", "reload", "load", "load_world"):
        assert methods[name]["role"] == "admin"


def test_a_role_gains_nothing_by_force_a_key_or_a_large_message(serve, yard, menace):
    daemon = serve(yard, "--lockstep", "--token-file", menace.write("t", "g game\na\n"))
    game, admin = daemon.connect(), daemon.connect()
    key = admin.call("hello", token="a")["key"]
    hello = game.call("hello", token="g", key=key)
    assert (hello["rejoined"], hello["role"], game.call("hello")["role"]) == (False, "game", "game")
    game.call("take", name="post", force=False)
    admin.call("step")
    admin.call("take", name="post", force=True)
    admin.call("step")
    game.fails(REFUSED, "take", name="post")
    for method in ("take", "release"):
        assert "admin" in game.fails(UNAUTHORIZED, method, name="post", force=True)
    game.write(b"\x94\x00\x01\xa4load\x91\x81\xa5state\xc6\x00\x20\x00\x00")
    game.wait_closed()


def test_a_newer_protocol_is_refused(serve, yard):
    assert "protocol 1" in serve(yard).connect().fails(REFUSED, "hello", protocol=2)


def test_a_key_makes_a_new_connection_the_same_client(serve, yard):
    daemon = serve(yard, "--lockstep")
    first, second, other = daemon.connect(), daemon.connect(), daemon.connect()
    hello = first.call("hello")
    id = first.call("spawn", kind="player", at=[2, 2])["id"]
    stranger = other.call("hello", key="0" * 32)
    assert not stranger["rejoined"] and stranger["key"] not in (hello["key"], "0" * 32)

    again = second.call("hello", key=hello["key"])
    assert again == {**hello, "rejoined": True}
    assert "key" in first.note("notice")["text"]
    first.wait_closed()
    other.call("step")
    assert other.call("inspect", id=id)["alive"]

    second.close()
    wait_for(lambda: other.call("stats")["clients"] == 1)
    other.call("step")
    other.fails(NOT_FOUND, "inspect", id=id)
    assert daemon.connect().call("hello", key=hello["key"])["client"] == hello["client"]


def test_the_viewer_is_served_from_the_binary(serve, yard):
    daemon = serve(yard)
    page = daemon.fetch("/?tick=3")
    assert page.body == (ROOT / "clients/web/index.html").read_bytes()
    assert page.getheader("Content-Type") == "text/html; charset=utf-8"
    assert "default-src 'self'" in page.getheader("Content-Security-Policy")
    assert daemon.fetch("/", method="HEAD").getheader("Content-Length") == str(len(page.body))
    assert daemon.fetch("/", method="DELETE").status == 405
    for path in ("/nothing", "/yard/world.yaml", "/package.json"):
        assert daemon.fetch(path).status == 404


def test_another_host_or_origin_is_refused(serve, yard):
    daemon = serve(yard, "--allow-host", "Studio.test", "--allow-host", "b.test:80")
    for host in ("localhost:9", "LOCALHOST.", "[::1]:7778", "studio.test:7778", "b.test"):
        assert daemon.fetch("/nothing", Host=host).status == 404
        WebClient(daemon, host=host, origin=f"https://{host}").call("stats")
    for host in ("other.test", "localhost.other.test", "127.0.0.1.other.test", "localhost:1@a.test",
                 "192.0.2.1", "[::1", "x" * 600):
        assert daemon.fetch("/", Host=host).status == 403
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            WebClient(daemon, host=host, origin=f"http://{host}")
    ours = daemon.url.rstrip("/")
    for origin in ("http://other.test", "null", "http://127.0.0.1:1", ours + ".other.test",
                   ours + "x" * 600):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            WebClient(daemon, origin=origin)
    with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
        WebClient(daemon, path="other")
    WebClient(daemon, suppress_origin=True).call("stats")


def test_a_websocket_carries_the_same_protocol(serve):
    daemon = serve("forest", "--lockstep")
    web, plain = WebClient(daemon), daemon.connect()
    web.subscribe()
    plain.subscribe()
    web.call("step", ticks=50)
    plain.until(lambda: plain.mirror.tick == 50)
    assert (web.mirror.agents, web.mirror.events) == (plain.mirror.agents, plain.mirror.events)
    assert web.call("save") == plain.call("save")
    for part in (b"\x94\x00\x00\xa5st", b"ats\x90"):
        web.write(part)
    assert web.reply(0)["clients"] == 2
    web.write(b"\x91\xc6\x00\x10\x00\x00")
    assert "1 MiB" in web.note("notice")["text"]
    web.wait_closed()
    assert plain.call("stats")["clients"] == 1


def test_a_slow_websocket_gets_fewer_frames_and_a_lost_one_leaves(serve):
    daemon = serve("forest", "--lockstep", fast=True)
    web, plain = WebClient(daemon), daemon.connect()
    web.subscribe()
    while plain.call("stats")["frames_skipped"] < 100:
        tick = plain.call("step", ticks=500)["tick"]
    web.until(lambda: web.mirror.tick == tick)
    assert web.mirror.agents == plain.subscribe().agents
    web.close()
    wait_for(lambda: plain.call("stats")["clients"] == 1)


def close_code(client):
    while (frame := client.socket.recv_data(control_frame=True))[0] != websocket.ABNF.OPCODE_CLOSE:
        client.unpacker.feed(frame[1])
    return int.from_bytes(frame[1][:2])


def test_a_websocket_ends_with_a_close_frame_that_says_why(serve, yard, menace):
    daemon = serve(yard, "--max-connections", 2, "--token-file", menace.write("tokens", "s\n"))
    stranger = WebClient(daemon)
    stranger.send("hello", token="wrong")
    assert close_code(stranger) == 1000
    rude, polite = WebClient(daemon), WebClient(daemon)
    polite.call("hello", token="s")
    assert close_code(WebClient(daemon)) == 1008
    rude.write(b"rubbish")
    assert close_code(rude) == 1008
    daemon.stop()
    assert close_code(polite) == 1001
    assert next(polite.unpacker)[2][0]["text"] == "the server is stopping"
