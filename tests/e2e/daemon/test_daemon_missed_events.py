"""What a client that comes back with its key is told of the time that it was away."""

import pytest

from serve_fixtures import wait_for


def noises(client):
    return [event["radius"] for event in client.mirror.events if event["type"] == "noise"]


def make_noises(admin, radii, at=(5, 2)):
    for radius in radii:
        admin.call("noise", at=at, radius=radius)
        admin.call("step")


def visit(daemon, admin, **subscription):
    """Subscribes for two noises, and drops. Returns its key."""
    client = daemon.connect()
    key = client.call("hello")["key"]
    client.subscribe(["events"], **subscription)
    make_noises(admin, [1, 2])
    client.until(lambda: noises(client) == [1, 2])
    client.close()
    wait_for(lambda: admin.call("stats")["clients"] == 1)
    return key


@pytest.mark.parametrize("hello, expected", [({}, [3, 4, 5, 6]), ({"seen": 1}, [2, 3, 4, 5, 6])])
def test_it_gets_each_missed_event_once_and_in_order(serve, yard, hello, expected):
    daemon = serve(yard, "--lockstep")
    admin = daemon.connect()
    key = visit(daemon, admin)
    make_noises(admin, [3, 4])
    back = daemon.connect()
    back.call("hello", key=key, **hello)
    back.subscribe(["poses"])
    make_noises(admin, [5])
    back.subscribe(["poses", "events"])
    back.subscribe(["events"])
    make_noises(admin, [6])
    back.until(lambda: 6 in noises(back))
    assert noises(back) == expected and not back.notes
    stranger = daemon.connect()
    stranger.call("hello", seen=0)
    assert not stranger.subscribe(["events"]).events


def test_a_circle_gets_only_what_was_near(serve, yard):
    daemon = serve(yard, "--lockstep")
    admin, near = daemon.connect(), {"at": [5, 2], "radius": 1}
    key = visit(daemon, admin, near=near)
    make_noises(admin, [0.5], at=[1.5, 1.5])
    make_noises(admin, [3])
    back = daemon.connect()
    back.call("hello", key=key)
    back.subscribe(["events"], near=near)
    assert noises(back) == [3]


def test_it_is_told_the_ticks_that_passed_the_backlogs_limit(serve, yard):
    daemon = serve(yard, "--lockstep", "--max-backlog", 16)
    admin = daemon.connect()
    key = visit(daemon, admin)
    make_noises(admin, range(3, 501))
    back = daemon.connect()
    back.call("hello", key=key)
    back.subscribe(["events"])
    missed = back.note("missed")
    assert missed["from"] == 3 and 3 < missed["to"] < 450
    assert noises(back) == list(range(missed["to"] + 1, 501))
    assert f"ticks 3 to {missed['to']}" in back.note("notice")["text"]


def test_after_resuming_it_is_told_what_the_old_server_never_sent(serve, yard):
    daemon = serve(yard, "--lockstep", "--record", "a.db")
    admin = daemon.connect()
    key = visit(daemon, admin)
    make_noises(admin, [3, 4])
    daemon.stop()
    daemon = serve("--resume", "a.db", "--lockstep")
    make_noises(daemon.connect(), [5])
    back = daemon.connect()
    back.call("hello", key=key, seen=2)
    back.subscribe(["events"])
    assert back.note("missed") == {"from": 3, "to": 4} and noises(back) == [5]
