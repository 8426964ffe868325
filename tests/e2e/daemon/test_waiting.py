"""`serve --wait-for-game`."""

import time

from serve_fixtures import wait_for


def test_the_clock_runs_only_just_after_the_game_has_called(serve):
    client = serve("starter", "--wait-for-game").connect()
    assert client.call("hello")["waits"]
    time.sleep(0.3)
    assert client.call("stats")["tick"] == 0
    for _ in range(2):
        before = client.call("stats")["tick"]
        wait_for(lambda: client.call("alive") == {} and client.call("stats")["tick"] > before)
        last = client.call("stats")["tick"]
        time.sleep(1)
        # A quarter of a second's ticks, and as many again for a server that was behind.
        assert client.call("stats")["tick"] <= last + 16
