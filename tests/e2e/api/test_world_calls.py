"""The calls that change and inspect a world, as a game uses them."""

import math

import pytest

from rpc_client import BAD_ARGUMENT, NOT_FOUND, REFUSED
from serve_fixtures import wait_for
from yard_fixtures import YARD


@pytest.fixture
def daemon(serve, menace):
    ears = "    senses:\n      ears: {type: hearing}\n"
    return serve(menace.write("yard.yaml", YARD.replace("    senses:\n", ears)), "--lockstep")


@pytest.fixture
def game(daemon):
    client = daemon.connect()
    client.subscribe()
    return client


def spawn(client, at=(10, 2.5), **more):
    return client.call("spawn", kind="player", at=at, **more)["id"]


def events(client, type):
    return [event for event in client.mirror.events if event["type"] == type]


def hang_up(client, other):
    count = other.call("stats")["clients"]
    client.close()
    wait_for(lambda: other.call("stats")["clients"] < count)


def test_a_spawn_is_answered_at_once_and_applied_in_the_next_tick(game):
    id = spawn(game, name="me", facing=-90)
    game.fails(NOT_FOUND, "inspect", id=id)
    game.call("step")
    me = game.call("inspect", id=id)
    assert me == game.call("inspect", name="me")
    assert {key: me[key] for key in ("id", "name", "kind", "alive", "at", "facing")} == dict(
        id=id, name="me", kind="player", alive=True, at=[10, 2.5, 0], facing=270)
    assert {"health", "doing", "blackboard", "percepts"} <= me.keys()
    assert [(event["tick"], event["agent"]) for event in events(game, "spawn")] == [(1, id)]


def test_ids_are_never_reused(game):
    ids = set(game.mirror.agents)
    for _ in range(5):
        id = spawn(game, name="me")
        assert id not in ids and id < 2**53
        ids.add(id)
        game.call("step")
        game.call("despawn", name="me")
        game.call("step")
        assert game.frames[-1]["gone"] == [id]
        game.fails(NOT_FOUND, "move", id=id, to=[2, 2])


def test_a_call_is_checked_against_those_already_queued(game):
    first = spawn(game, name="me")
    game.fails(REFUSED, "spawn", kind="player", at=[3, 2], name="me")
    game.call("move", name="me", to=[12, 2])
    game.call("damage", name="post", amount=1, by=first)
    game.call("despawn", id=first)
    for method, args in (("despawn", {}), ("move", dict(to=[3, 2])), ("damage", dict(amount=1))):
        game.fails(NOT_FOUND, method, id=first, **args)
    game.fails(NOT_FOUND, "damage", name="post", amount=1, by=first)
    second = spawn(game, name="me")
    for x in (14, 16):
        game.call("move", name="me", to=[x, 2])
    game.call("step")
    me = game.call("inspect", name="me")
    assert (me["id"], me["at"]) == (second, [16, 2, 0])
    assert not events(game, "rejected")


def test_what_the_world_refuses_changes_nothing(serve, yard):
    game, clean = (serve(yard, "--lockstep").connect() for _ in range(2))
    for client in (game, clean):
        spawn(client, name="me")
        client.call("step")
    assert "did you mean 'wolf'" in game.fails(BAD_ARGUMENT, "spawn", kind="wlof", at=[2, 2])
    for at in ([0.5, 0.5], [-3, 2], [1000, 2]):
        game.fails(BAD_ARGUMENT, "spawn", kind="player", at=at)
        game.fails(BAD_ARGUMENT, "move", name="me", to=at)
    game.fails(BAD_ARGUMENT, "move", name="me", to=[3, 2], velocity=[1, 0])
    game.fails(BAD_ARGUMENT, "move", name="me", velocity=[math.nan, 0])
    game.fails(BAD_ARGUMENT, "move", name="me", gait="fly")
    game.fails(BAD_ARGUMENT, "damage", name="me", amount=-1)
    for agent in (dict(id=0), dict(id=2**32 + 1), dict(name=""), dict(name="Me")):
        game.fails(NOT_FOUND, "despawn", **agent)
    assert spawn(game) == spawn(clean)
    assert game.call("step") == clean.call("step")


def test_a_call_whose_target_has_gone_by_its_tick_is_rejected(daemon, game):
    owner = daemon.connect()
    id = spawn(owner)
    game.call("step")
    hang_up(owner, game)
    game.call("damage", id=id, amount=5)
    game.call("step")
    event, = events(game, "rejected")
    assert (event["agent"], event["method"]) == (id, "damage")
    assert event["client"] == game.call("hello")["client"]


def test_velocity_walks_an_agent_until_it_meets_a_wall(game):
    id = spawn(game)
    game.call("move", id=id, velocity=[-2, 0], gait="sneak")
    game.call("step", ticks=30)
    me = game.call("inspect", id=id)
    assert me["at"] == pytest.approx([8, 2.5, 0], abs=0.25)
    assert (me["facing"], me["gait"]) == (pytest.approx(180, abs=1), "sneak")
    game.call("move", id=id, velocity=[0, 500], facing=45)
    game.call("step", ticks=30)
    me = game.call("inspect", id=id)
    assert 3.4 < me["at"][1] < 4 and me["facing"] == 45
    game.call("move", id=id, velocity=[0, 0])
    game.call("step", ticks=30)
    assert game.call("inspect", id=id)["at"] == pytest.approx(me["at"], abs=0.05)


def test_a_noise_is_heard_within_its_radius(game):
    post = game.call("inspect", name="post")["id"]
    for radius, heard in ((9.5, []), (10.5, [post])):
        game.call("noise", at=[11.5, 1.5], radius=radius)
        game.call("step", ticks=6)
        assert events(game, "noise")[-1]["heard"] == heard
        percepts = game.call("inspect", id=post)["percepts"]
        assert [(p["sense"], p["visible"], p["at"]) for p in percepts] == [
            ("ears", False, [11.5, 1.5, 0]) for _ in heard]


def test_a_percept_keeps_the_place_where_its_subject_was_last_perceived(game):
    id = spawn(game, at=[6, 1.5])
    game.call("step", ticks=15)
    game.call("move", id=id, to=[22, 3])
    game.call("step", ticks=15)
    percept, = game.call("inspect", name="post")["percepts"]
    assert (percept["id"], percept["visible"], percept["at"]) == (id, False, [6, 1.5, 0])
    game.call("despawn", id=id)
    game.call("step", ticks=15)
    percept, = game.call("inspect", name="post")["percepts"]
    assert (percept["id"], percept["at"]) == (id, [6, 1.5, 0]), "it did not see him go"


def test_damage_wounds_then_kills_once(game):
    victim, attacker = spawn(game), spawn(game, at=[20, 2])
    game.call("step")
    full = game.call("inspect", id=victim)["health"]
    game.call("damage", id=victim, amount=12.5)
    game.call("step")
    assert game.mirror.agents[victim]["status"]["health"] == full - 12.5
    for _ in range(2):
        game.call("damage", id=victim, amount=1e9, by=attacker)
    game.call("step")
    dead = game.call("inspect", id=victim)
    assert (dead["alive"], dead["health"]) == (False, 0)
    assert [(e["agent"], e["cause"], e["by"]) for e in events(game, "death")] == [
        (victim, "wounds", attacker)]
    game.fails(REFUSED, "move", id=victim, velocity=[1, 0])


def test_agents_leave_with_their_client_unless_it_asks_otherwise(daemon, game):
    owner = daemon.connect()
    mine = spawn(game)
    plain, kept, lingering = spawn(owner), spawn(owner, keep=True), spawn(owner, linger=True)
    game.call("step")
    unborn = spawn(owner)
    hang_up(owner, game)
    everyone = {mine, plain, kept, lingering, unborn}
    game.call("step")
    assert everyone & game.mirror.agents.keys() == {mine, kept, lingering}
    game.call("step", ticks=3600)
    assert everyone & game.mirror.agents.keys() == {mine, kept}
    assert {event["cause"] for event in events(game, "despawn")} == {"left"}


def test_a_client_that_returns_with_its_key_keeps_what_lingered(daemon, game):
    owner = daemon.connect()
    hello = owner.call("hello")
    id = spawn(owner, linger=True)
    hang_up(owner, game)
    game.call("step", ticks=5)
    owner = daemon.connect()
    assert owner.call("hello", key=hello["key"])["rejoined"]
    game.call("step", ticks=3600)
    assert game.call("inspect", id=id)["owner"] == hello["client"]
    hang_up(owner, game)
    game.call("step", ticks=3600)
    assert id not in game.mirror.agents


def test_load_brings_a_save_back_without_turning_the_tick_back(game):
    before = spawn(game)
    game.call("step")
    state = game.call("save")["state"]
    game.call("despawn", id=before)
    after = spawn(game, at=[20, 2])
    game.call("step", ticks=9)
    game.call("load", state=state)
    assert game.call("step")["tick"] == 11
    assert game.mirror.agents[before]["at_cm"] == [1000, 250, 0]
    assert after not in game.mirror.agents and spawn(game) > after


def test_a_player_who_walks_into_the_forest_is_hunted(serve):
    game = serve("forest", "--lockstep").connect()
    mirror = game.subscribe(["poses", "events"])
    wolf = game.call("agents", kind="wolf")["agents"][0]
    me = spawn(game, at=wolf["at"])
    game.call("step", ticks=600)
    biters = {event["by"] for event in events(game, "damage") if event["agent"] == me}
    assert biters and {mirror.agents[id]["status"]["kind"] for id in biters} == {"wolf"}
