"""The standard guard, one behaviour a test, against a player that a client moves."""

import math

import pytest

from stories import of_type, states, write_world

WALLED = """
level:
  rows: |
    ##############################
    #............................#
    #............................#
    #............................#
    ##############.###############
    #............................#
    #............................#
    #............................#
    ##############################
"""
# His post is all but a point, so that a scene knows where he is.
POST = "{kind: guard, name: bob, at: [4, 2.5], facing: 0, set: {beat: 0.01}}"
MATE = "{kind: guard, name: ann, at: [25, 6.5], facing: 0, set: {beat: 0.01}}"
BOB, ANN = 1, 2


class Scene:
    def __init__(self, serve, world):
        self.client = serve(world, "--lockstep").connect()
        self.call = self.client.call
        self.events = self.client.subscribe().events

    def run(self, seconds):
        self.call("step", ticks=round(seconds * 30))

    def until(self, agent, state, seconds):
        for _ in range(seconds * 10):
            if states(self.events, agent)[-1:] == [state]:
                return
            self.run(0.1)
        pytest.fail(f"never in {state}: {states(self.events, agent)}")

    def distance(self, agent, place):
        return math.dist(self.call("inspect", id=agent)["at"][:2], place)


@pytest.fixture
def scene(menace, serve):
    return lambda *spawns, more="": Scene(
        serve, write_world(menace, f"{WALLED}{more}\nspawn: [{', '.join(spawns)}]"))


def test_he_walks_his_route_again_and_again(scene):
    play = scene("{kind: guard, at: [4, 2.5], route: beat}",
                 more="routes: {beat: [[4, 2.5], [20, 2.5], [20, 6.5]]}")
    visits = []
    for _ in range(200):
        play.run(0.5)
        for index, place in enumerate([(4, 2.5), (20, 2.5), (20, 6.5)]):
            if play.distance(BOB, place) < 1 and visits[-1:] != [index]:
                visits.append(index)
    assert visits[:6] == [0, 1, 2, 0, 1, 2]
    assert states(play.events, BOB) == ["patrol"]


def test_with_only_a_spawn_line_he_walks_about_his_post(scene):
    play = scene("{kind: guard, at: [14.5, 2.5]}")
    distances = []
    for _ in range(60):
        play.run(1)
        distances.append(play.distance(BOB, (14.5, 2.5)))
    assert 1.5 < max(distances) < 5


def test_a_glimpse_makes_him_investigate_and_return(scene):
    play = scene(POST)
    player = play.call("spawn", kind="player", at=[13, 2.5])["id"]
    play.until(BOB, "suspicious", 10)
    play.call("move", id=player, to=[27, 7])
    play.until(BOB, "return", 30)
    assert play.distance(BOB, (13, 2.5)) < 2
    play.until(BOB, "patrol", 30)
    assert play.distance(BOB, (4, 2.5)) < 1
    assert states(play.events, BOB) == ["patrol", "suspicious", "investigate", "return", "patrol"]
    assert not of_type(play.events, "message", name="alert")


def test_he_looks_into_a_door_left_open(scene):
    play = scene("{kind: guard, at: [13.5, 1.5], facing: 70, set: {beat: 0.01}}",
                 "{kind: door, name: door, at: [14.5, 4.5], size: [1, 1]}")
    play.run(3)
    assert states(play.events, BOB) == ["patrol"]
    play.call("tag", name="door", add=["open"])
    play.until(BOB, "investigate", 20)
    play.run(60)
    assert states(play.events, BOB) == ["patrol", "suspicious", "investigate", "return", "patrol"]


def test_he_raises_an_alert_that_others_share_and_they_search_and_return(scene):
    play = scene(POST, MATE)
    player = play.call("spawn", kind="player", at=[10, 2.5])["id"]
    play.until(ANN, "respond", 10)
    assert of_type(play.events, "message", name="alert")[0]["heard"] == [ANN]
    known, = [p for p in play.call("inspect", id=ANN)["percepts"] if p["id"] == player]
    assert not known["visible"] and math.dist(known["at"][:2], (10, 2.5)) < 0.1
    play.call("despawn", id=player)
    play.until(ANN, "search", 20)
    assert play.distance(ANN, (10, 2.5)) < 3
    play.run(60)
    assert states(play.events, ANN) == ["patrol", "respond", "search", "return", "patrol"]
    assert states(play.events, BOB)[-5:] == ["chase", "respond", "search", "return", "patrol"]
    assert play.distance(ANN, (25, 6.5)) < 1


def test_he_searches_where_he_lost_an_intruder_not_where_the_intruder_is(scene):
    play = scene(POST)
    player = play.call("spawn", kind="player", at=[11, 2.5])["id"]
    play.until(BOB, "chase", 10)
    play.call("move", id=player, to=[27, 7])
    play.until(BOB, "search", 10)
    assert play.distance(BOB, (11, 2.5)) < 2


@pytest.mark.parametrize("state", ["patrol", "return", "suspicious", "investigate", "examine",
                                   "raise_alert", "chase", "respond", "search"])
def test_he_staggers_when_hit_in_any_state(scene, state):
    play = scene(POST)
    play.run(0.2)
    play.call("set_state", id=BOB, state=state)
    play.call("damage", id=BOB, amount=5)
    play.run(0.1)
    last = of_type(play.events, "state", agent=BOB)[-1]
    assert (last["from"], last["to"]) == (state, "stagger")


@pytest.mark.parametrize("at, state, dies", [
    ([3, 2.5], "patrol", True), ([5, 2.5], "patrol", False), ([1.4, 2.5], "patrol", False),
    ([3, 2.5], "search", False)])
def test_only_a_blow_from_close_behind_takes_him_down_unawares(scene, at, state, dies):
    play = scene(POST, MATE)
    play.call("set_state", id=BOB, state=state)
    player = play.call("spawn", kind="player", at=at)["id"]
    play.run(0.05)
    play.call("damage", id=BOB, amount=1, by=player)
    play.run(2)
    assert bool(of_type(play.events, "death", agent=BOB, cause="takedown")) == dies
    assert (states(play.events, ANN) == ["patrol"]) == dies
