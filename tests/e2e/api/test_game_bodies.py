"""A game that owns its bodies: intents, reports, hits, its own actions, and dropping out."""

import math
import re
import sys
import textwrap

import pytest

from clients_fixtures import CLIENT_ENV, EXAMPLES, run
from harness import ROOT
from rpc_client import BAD_ARGUMENT, REFUSED
from serve_fixtures import wait_for

WORLD = """
    format: 1
    level:
      rows:
        - "####################"
        - "#........#.........#"
        - "#........#.........#"
        - "#........#.........#"
        - "#..................#"
        - "#..................#"
        - "####################"
    game:
      grace: 2
      on_drop: RULE
      blackboard: {alarm: false}
      actions:
        hack:
          params: {terminal: point, skill: number}
          seconds: 1
          success: CHANCE
          effects: {signal: hacked}
    kinds:
      courier:
        extends: human
        machines:
          job:
            transitions:
              hide: {when: alarm, reason: the alarm rang}
              wave: {message: hello, except: [hide]}
            states:
              walk:
                execute: {go_to: [16.5, 1.5]}
                transitions: {give_up: {when: failed}, work: {when: done}}
              work:
                execute: {hack: {terminal: [17, 1.5], skill: 3}}
                transitions: {give_up: {when: failed}, rest: {when: done}}
              wave: {execute: {animate: {name: wave, seconds: 9}}}
              rest: {}
              give_up: {}
              hide: {}
      sentry:
        senses:
          eyes: {type: sight, notices: [player], cones: [{angle: 90, range: 10, gain: 2}]}
      brute:
        extends: human
        faction: soldiers
        senses:
          eyes: {type: sight, notices: [player], cones: [{angle: 360, range: 10}]}
        targets: {prey: {when: it.is(player)}}
        machines:
          job:
            states:
              fight: {repeat: true, execute: {attack: {target: prey, damage: 10}}}
    spawn:
      - {kind: courier, name: runner, at: [2.5, 1.5]}
    """


def world_text(rule="stand_in", chance=1):
    return textwrap.dedent(WORLD).replace("RULE", rule).replace("CHANCE", str(chance))


class Game:
    """A client, with the mirror's word on the courier."""

    def __init__(self, daemon, key=None):
        self.daemon = daemon
        self.client = daemon.connect()
        self.call = self.client.call
        self.hello = self.call("hello", key=key)
        self.mirror = self.client.subscribe()

    def step(self, ticks=1):
        """Returns the events of those ticks."""
        self.mirror.events.clear()
        self.call("step", ticks=ticks)
        return list(self.mirror.events)

    def events(self, kind, ticks):
        return [event for event in self.step(ticks) if event["type"] == kind]

    def look(self, name="runner"):
        return self.call("inspect", name=name)

    def intent(self, name="runner"):
        return self.mirror.agents[self.look(name)["id"]]["decision"].get("action")

    def finish(self, **report):
        self.call("finish", name="runner", action=self.intent()["id"], **report)

    def walk_there(self):
        for _ in range(100):
            if self.intent()["body"] != "go_to":
                return
            at, corner = self.look()["at"], self.intent()["path"][0]
            share = min(1, 0.5 / max(math.dist(at, corner), 1e-9))
            self.call("poses", agents=[
                {"name": "runner", "at": [a + (b - a) * share for a, b in zip(at, corner)]}])
            self.step(4)
        pytest.fail("it never arrived")

    def drop(self):
        """Closes the connection, and returns another client that has seen it go."""
        other = Game(self.daemon)
        clients = other.call("stats")["clients"]
        self.client.close()
        wait_for(lambda: other.call("stats")["clients"] < clients)
        return other


@pytest.fixture
def start(menace, serve):
    """Starts a recorded game that holds the couriers. Afterwards its session must verify."""
    daemons = []

    def begin(take=True, **options):
        world = menace.write("world.yaml", world_text(**options))
        daemons.append(serve(world, "--lockstep", "--record", "game.menace"))
        game = Game(daemons[0])
        if take:
            game.call("take", kind="courier")
        game.step(10)
        return game

    yield begin
    daemons[0].stop()
    assert menace.json("replay", "game.menace", "--verify")["same"]


def test_a_taken_body_stays_put_and_streams_its_path(start):
    game = start()
    first = game.intent()
    game.step(300)
    assert game.look()["at"] == [2.5, 1.5, 0] and game.intent()["id"] == first["id"]
    assert game.look()["driver"] == game.hello["client"]
    assert (first["body"], first["to"], first["gait"]) == ("go_to", [16.5, 1.5, 0], "walk")
    assert first["path"][-1] == [16.5, 1.5, 0] and max(y for _, y, _ in first["path"]) > 4
    game.walk_there()
    assert game.look()["doing"] == "work"


def test_the_path_is_planned_again_when_the_body_strays(start):
    game = start()
    game.call("poses", agents=[{"name": "runner", "at": [12.5, 1.5]}])
    game.step(45)
    assert game.intent()["path"] == [[16.5, 1.5, 0]]


def test_poses_come_in_batches_and_forgive_walls_and_absent_agents(start):
    game = start()
    other = game.call("spawn", kind="courier", name="second", at=[3.5, 4.5])["id"]
    game.step(30)
    assert game.look("second")["at"] == [3.5, 4.5, 0], "a kind is taken for later spawns too"
    game.call("poses", agents=[{"name": "runner", "at": [9.1, 2.5]}, {"id": 999, "at": [2, 2]},
                               {"id": other, "at": [4, 5], "facing": -90}])
    game.step()
    assert 8.5 < game.look()["at"][0] < 9
    assert (game.look("second")["at"], game.look("second")["facing"]) == ([4, 5, 0], 270)


@pytest.mark.parametrize("ok, state", [(True, "work"), (False, "give_up")])
def test_the_brain_hears_how_an_action_ended(start, ok, state):
    game = start()
    game.finish(ok=ok)
    game.step(5)
    assert game.look()["doing"] == state


def test_late_reports_are_harmless(start):
    game = start()
    cancelled = game.intent()["id"]
    game.call("send", message="hello")
    game.step(10)
    waving = game.intent()
    assert (waving["body"], waving["animation"], waving["seconds"]) == ("animate", "wave", 9)
    for ok in (True, False):
        game.call("finish", name="runner", action=cancelled, ok=ok)
    game.call("finish", id=999, action=1)
    assert not game.events("rejected", 400) and game.intent() == waving


def test_an_animation_says_where_it_leaves_the_body(start):
    game = start()
    for key, ends_at in (("face", None), ("to", [4, 2.5, 0])):
        game.call("order", name="runner", action="animate", args={"name": "wave", key: [4, 2.5]})
        game.step(2)
        assert (game.intent()["to"], game.intent().get("ends_at")) == ([4, 2.5, 0], ends_at)


def test_a_body_in_a_duct_goes_through_walls(start):
    game = start()
    game.call("tag", name="runner", add=["away"])
    game.call("poses", agents=[{"name": "runner", "at": [9.25, 2.5, 3]}])
    game.step()
    assert game.look()["at"] == [9.25, 2.5, 3]


def test_only_the_holder_reports_on_a_body(start):
    game = start()
    rival = Game(game.daemon)
    rival.client.fails(REFUSED, "take", name="runner")
    rival.client.fails(REFUSED, "release", kind="courier")
    rival.call("finish", name="runner", action=game.intent()["id"])
    rival.call("poses", agents=[{"name": "runner", "at": [5, 5]}])
    rival.step(5)
    assert (game.look()["doing"], game.look()["at"]) == ("walk", [2.5, 1.5, 0])
    rival.call("take", name="runner", force=True)
    rival.step()
    assert game.look()["driver"] == rival.hello["client"]


def test_a_released_body_is_walked_by_the_server(start):
    game = start()
    game.call("release", kind="courier")
    assert [event["name"] for event in game.events("signal", 400)] == ["hacked"]


def test_the_games_own_action_waits_for_it_and_has_no_stand_in_effects(start):
    game = start()
    game.finish()
    game.step(200)
    intent = game.intent()
    assert (intent["name"], intent["args"]) == ("hack", {"terminal": [17, 1.5, 0], "skill": 3})
    game.finish()
    assert not game.events("signal", 5) and game.look()["doing"] == "rest"


def test_timed_bodies_need_no_reports(start):
    game = start(take=False)
    game.call("take", name="runner", timed=True)
    game.step(2)
    game.walk_there()
    assert game.events("signal", 40) and game.look()["doing"] == "rest"


def test_stand_ins_have_a_duration_a_success_rate_and_effects(menace_fast):
    text = world_text(chance=0.3).replace(
        "{kind: courier, name: runner, at: [2.5, 1.5]}",
        "{kind: courier, count: 1, area: [15, 1, 16, 2]}")
    world, outcomes = menace_fast.write("world.yaml", text), []
    for seed in range(1, 31):
        events = menace_fast.events(world, 120, seed)
        began, ended = (event for event in events
                        if event["type"] == "state" and "work" in (event.get("from"), event["to"]))
        assert 30 <= ended["tick"] - began["tick"] <= 32
        outcomes.append(ended["to"] == "rest")
        assert any(event["type"] == "signal" for event in events) == outcomes[-1]
    assert 3 <= sum(outcomes) <= 16


def test_the_game_sets_its_own_blackboard_values(start):
    game = start()
    game.client.fails(BAD_ARGUMENT, "set", name="runner", values={"alarum": True})
    game.call("set", name="runner", values={"alarm": True})
    assert [event["reason"] for event in game.events("state", 2)] == ["the alarm rang"]


def test_an_order_holds_the_brain_until_it_is_done(start):
    game = start(take=False)
    game.client.fails(BAD_ARGUMENT, "order", name="runner", action="go_too")
    game.call("order", name="runner", action="go_to", args={"to": [2.5, 5.5]})
    game.step(2)
    assert game.look()["doing"] == "order"
    while not (done := game.events("order_done", 1)):
        assert game.mirror.tick < 200
    assert done[0]["ok"] and math.dist(game.look()["at"], [2.5, 5.5, 0]) < 0.6
    assert game.events("signal", 500), "its own work goes on afterwards"


def test_a_game_can_resolve_hits(start):
    game = start()
    game.call("take", hits=True)
    me = game.call("spawn", kind="player", name="me", at=[12.5, 4.5])["id"]
    brute = game.call("spawn", kind="brute", at=[13.5, 4.5])["id"]
    hits = game.events("hit", 90)
    assert hits and game.look("me")["health"] == 100
    assert {(hit["agent"], hit["target"], hit["amount"], hit["resolved"]) for hit in hits} == {
        (brute, me, 10, False)}
    game.call("damage", id=me, amount=3, by=brute)
    game.call("release", hits=True)
    hits = game.events("hit", 90)
    assert hits and game.look("me")["health"] == 97 - 10 * len(hits)


def test_a_game_supplies_visibility_and_stimuli(start):
    game = start()
    me = game.call("spawn", kind="player", at=[6.5, 4.5])["id"]
    game.call("visibility", id=me, value=0)
    game.call("spawn", kind="sentry", name="post", at=[1.5, 4.5])
    assert not game.events("notice", 150)
    game.call("stimulus", name="post", subject=me, at=[8, 5])
    game.step()
    assert [(seen["id"], seen["sense"], seen["at"]) for seen in game.look("post")["percepts"]] == [
        (me, "stimulus", [8, 5, 0])]
    game.call("visibility", id=me)
    game.step(60)
    assert game.look("post")["percepts"][0]["visible"]


def test_holds_outlast_a_change_of_level(start, menace):
    game = start()
    menace.write("next.yaml", world_text().replace("runner, at: [2.5, 1.5]", "heir, at: [4, 4]"))
    game.call("load_world", world="next.yaml")
    game.step(60)
    assert [agent["status"]["name"] for agent in game.mirror.agents.values()] == ["heir"]
    assert game.look("heir")["at"] == [4, 4, 0] and game.intent("heir")["path"]


@pytest.mark.parametrize("rule, moves", [("stand_in", True), ("freeze", False)])
def test_a_game_that_drops_gets_its_agents_back_within_the_grace(start, rule, moves):
    game = start(rule=rule)
    game.call("spawn", kind="player", name="me", at=[12.5, 4.5])
    game.step()
    old = game.intent()["id"]
    watcher = game.drop()
    watcher.step(45)
    assert (watcher.look()["at"] != [2.5, 1.5, 0]) == moves

    back = Game(game.daemon, game.hello["key"])
    back.step(2)
    at = back.look()["at"]
    back.step(100)
    assert back.hello["rejoined"] and back.look()["at"] == at and back.intent()["id"] > old
    assert back.look()["driver"] == back.look("me")["owner"] == game.hello["client"]


def test_after_the_grace_the_world_goes_on_without_the_game(start):
    game = start(rule="freeze")
    game.call("spawn", kind="player", at=[12.5, 4.5])
    game.step()
    events = game.drop().step(500)
    left, = (event for event in events if event["type"] == "despawn")
    assert left["tick"] == pytest.approx(12 + 60, abs=1)
    assert any(event["type"] == "signal" for event in events)


def test_a_what_if_walks_the_bodies_once_it_has_diverged(start, menace):
    game = start()
    game.call("send", message="hello", delay=1)
    game.step(500)
    assert game.look()["at"] == [2.5, 1.5, 0]
    game.daemon.stop()
    menace.write("deaf.yaml", world_text().replace("except: [hide]}", "when: alarm}"))
    result = menace.json("replay", "game.menace", "--world", "deaf.yaml", "--record", "if.menace",
                         status=1)
    assert 40 <= result["first_tick"] <= 45
    assert menace.json("why", "if.menace", "--agent", "runner", "--tick", 500)["doing"] == "rest"


def test_the_manuals_world_is_valid(menace):
    page = (ROOT / "docs/game-bodies.md").read_text()
    world = menace.write("world.yaml", re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])
    assert "opened" in [event.get("name") for event in menace.events(world, 900)]


def test_the_example_game_fights_is_stalked_and_verifies(menace_fast):
    output = run(sys.executable, EXAMPLES / "own_bodies.py", "--record", "raid.menace",
                 cwd=menace_fast.folder, env={**CLIENT_ENV, "MENACE": menace_fast.path})
    score = {name: int(count) for name, count in re.findall(r"^([a-z ]+): (\d+)$", output, re.M)}
    assert "menace: " not in output, "the server refused a call"
    assert {"hits dealt", "soldier hits taken", "soldier deaths",
            "times noticed by the alien"} <= score.keys()
    assert score["actions finished"] > 10 * score.get("actions failed", 0)
    assert menace_fast.json("replay", "raid.menace", "--verify")["same"]
