"""The standard bot, which stands in for a player in any level."""

from stories import of_type, states, write_world


def test_with_only_a_spawn_line_it_explores_a_whole_level(menace, serve):
    client = serve(write_world(menace, "spawn: [{kind: bot, at: [2, 2]}]"), "--lockstep").connect()
    quarters = set()
    for _ in range(100):
        client.call("step", ticks=90)
        x, y, _ = client.call("inspect", id=1)["at"]
        quarters.add((x > 20, y > 10))
    assert len(quarters) == 4


def test_its_weights_decide_what_it_does(menace):
    events = menace.events(write_world(menace, """
spawn:
  - {kind: bot, at: [2, 2], set: {noisy: 0}}
  - {kind: bot, at: [30, 10], set: {noisy: 1, sneaks: 0, walks: 0, runs: 0, rests: 0}}
"""), 1800)
    assert set(states(events, 1)) == {"decide", "travel", "rest"}
    assert set(states(events, 2)) == {"decide", "shout"}
    assert {event["agent"] for event in of_type(events, "noise", name="shout")} == {2}


def test_it_fights_unless_told_not_to(menace):
    def shots(fights):
        return of_type(menace.events(write_world(menace, f"""
spawn:
  - {{kind: bot, at: [10, 10], facing: 0, set: {{fights: {fights}}}}}
  - {{kind: guard, at: [16, 10], facing: 180}}
"""), 600), "shot", agent=1)

    assert shots(True) and not shots(False)
