"""Squads and their dialogue, in small scenes and in `office`."""

import collections
import itertools
import math
import re

import pytest

from combat_fixtures import RATE
from harness import Menace

FOUR = ("Abel", "Bram", "Cato", "Dane")
THREE = FOUR[:3]


def squads(world):
    return {tuple(sorted(man["squad"]["members"])) if "squad" in man else (man["id"],)
            for man in map(world.inspect, FOUR)}


def test_squads_form_and_re_form_by_proximity(scene):
    world = scene("rooms", {"[2.5, 6.5]": "[39.5, 6.5]"})
    abel, bram, cato, dane = map(world.id, FOUR)
    world.run(3)
    assert squads(world) == {(abel, bram, cato), (dane,)}
    world.call("move", name="Dane", to=[8.5, 5.5])
    world.run(2.5)
    assert squads(world) == {(abel, bram, cato, dane)}
    world.call("move", name="Cato", to=[40.5, 6.5])
    world.run(1.5)
    assert squads(world) == {(abel, bram, dane), (cato,)}
    world.call("despawn", id=world.inspect("Bram")["squad"]["leader"])
    world.run(0.5)
    assert len(world.events("squad_formed")[-1]["members"]) == 2


def first_advance(world):
    return world.until(lambda: world.events("squad_order", order="advance"), 15, every=1 / RATE)[0]


def test_nobody_advances_until_another_is_firing(scene):
    world = scene("firing_lanes")
    order = first_advance(world)
    gunner = world.events("squad_order", order="fire")[-1]
    assert gunner["agent"] != order["agent"]
    assert world.events("shot", agent=gunner["agent"])[-1]["tick"] > gunner["tick"]


@pytest.mark.parametrize("own", [False, True])
def test_a_grenade_where_he_was_sent_makes_him_retreat_alone(scene, own):
    world = scene("firing_lanes")
    order = first_advance(world)
    gunner = world.events("squad_order", order="fire")[-1]["agent"]
    if own:
        world.call("send", message="frag_out", to=order["agent"])
    world.call("spawn", kind="grenade", at=[order["at"][0] + 2.5, order["at"][1]])
    world.forget()
    blast = world.until(lambda: world.events("explosion"), 4)[0]
    assert world.events("squad_report", agent=order["agent"], result="refused")
    assert world.events("plan", agent=order["agent"], goal="escape_grenade")
    assert not world.events("plan", agent=gunner, goal="escape_grenade")
    assert world.apart(order["agent"], blast["at"]) > 4
    world.until(lambda: world.events("squad_end", outcome="failed"), 5)
    world.until(lambda: [say for say in world.events("say", agent=order["agent"])
                         if re.search("grenade|blow|frag", say["line"])], 3)
    assert not (own and any("he threw" in say["line"] for say in world.events("say")))


def alarm(scene):
    world = scene("rooms")
    world.run(2.5)
    world.call("noise", at=[36.5, 5.5], radius=60)
    return world


def test_they_advance_in_file_and_the_last_watches_the_rear(scene):
    world = alarm(scene)
    world.until(lambda: world.events("squad", behaviour="orderly_advance"), 2)
    orders = world.events("squad_order")
    assert [order["order"] for order in orders] == ["lead", "follow", "follow", "rear"]
    file = [order["agent"] for order in orders]
    world.until(lambda: world.at(file[0])[0] > 24, 20)
    for ahead, behind in itertools.pairwise(file):
        assert 0.8 < world.at(ahead)[0] - world.at(behind)[0] < 4
    facing = [world.mirror.agents[man]["facing"] for man in file]
    assert all(math.cos(math.radians(angle)) > 0.7 for angle in facing[:-1])
    assert math.cos(math.radians(facing[-1])) < -0.7


def test_they_search_in_pairs_room_by_room(scene):
    world = alarm(scene)
    world.until(lambda: world.events("squad", behaviour="search"), 30, every=0.5)
    end = world.until(lambda: world.events("squad_end", behaviour="search"), 70, every=0.5)[0]
    assert end["outcome"] == "succeeded"
    sweeps = world.events("squad_order", order="sweep")
    assert len({tuple(order["at"]) for order in sweeps}) == len(sweeps) == 6
    assert len(world.events("squad_report", order="sweep", result="done")) == 6
    watches = world.events("squad_order", order="watch")
    assert [watch["behind"] for watch in watches] == [sweep["agent"] for sweep in sweeps]
    assert len({frozenset((watch["agent"], watch["behind"])) for watch in watches}) == 2
    assert len({sweep["agent"] for sweep in sweeps}) > 2
    world.run(3)
    assert all(world.plans(name)[-1][0] == "patrol" for name in FOUR)


def test_dialogue_is_exchanges_by_name_that_neither_overlap_nor_repeat(scene):
    world = scene("firing_lanes")
    world.run(60)
    lines = world.events("say")
    names = {world.id(name): name for name in THREE}
    assert len(lines) >= 8
    for before, after in itertools.pairwise(lines):
        assert after["tick"] >= before["tick"] + before["seconds"] * RATE
    for first, second in itertools.combinations(lines, 2):
        assert first["line"] != second["line"] or second["tick"] - first["tick"] >= 20 * RATE
    orders = [(say, reply) for say, reply in itertools.pairwise(lines)
              if say["topic"].startswith("order_")]
    assert any(reply["topic"] == "answer" and reply["agent"] == say["to"] for say, reply in orders)
    for say, _ in orders:
        assert names[say["to"]] in say["line"]
        assert any(0 <= say["tick"] - order["tick"] <= 2 * RATE for order in world.events(
            "squad_order", agent=say["to"], order=say["topic"].removeprefix("order_")))


def test_an_answer_is_true_to_the_state_of_the_one_who_gives_it(scene):
    asker = ("kinds:\n  asker: {extends: soldier, abilities: {ask: {do: {speak: how}}}, dialogue:"
             ' {topics: {how: {again: 0, reply: status, lines: ["{to}?", "And now, {to}?"]}}}}')
    world = scene("desk", {"kinds:": asker, "kind: soldier, name: Abel": "kind: asker, name: Abel"})
    for damage, answers in ((0, ("I'm good!", "Still in one piece, Abel.")),
                            (80, ("Not good, Abel. Not good.", "I'm bleeding out!"))):
        if damage:
            world.call("damage", name="Bram", amount=damage)
        world.run(4)
        world.forget()
        world.act("ask", "Bram", name="Abel")
        world.run(4)
        question, answer = world.events("say")
        assert question["line"].endswith("Bram?") and answer["line"] in answers


@pytest.fixture(scope="module")
def office_runs(tmp_path_factory):
    menace = Menace("", tmp_path_factory.mktemp("office"))
    return [menace.events("office", 5 * 60 * RATE, seed) for seed in range(1, 11)]


def test_office_shows_all_four_behaviours_and_a_bot_that_fights_back(office_runs):
    events = list(itertools.chain.from_iterable(office_runs))
    assert {event["behaviour"] for event in events if event["type"] == "squad"} >= {
        "get_to_cover", "advance_cover", "orderly_advance", "search"}
    deaths = collections.Counter(event["kind"] for event in events if event["type"] == "death")
    assert deaths["soldier"] >= 10 and deaths["raider"] >= 5
    for run in office_runs:
        running = set()
        for event in run:
            if event["type"] == "squad":
                assert event["agent"] not in running
                running.add(event["agent"])
            elif event["type"] == "squad_end":
                running.remove(event["agent"])


def test_what_is_said_in_office_is_borne_out_by_what_happened(office_runs):
    said = collections.Counter()
    for run in office_runs:
        last, health = {}, {}
        for event in run:
            agent, tick = event.get("agent"), event["tick"]
            last[agent, event["type"]] = event
            if event["type"] == "damage":
                health[agent] = event["health"]
            if event["type"] != "say":
                continue

            def lately(kind, seconds, who=agent):
                return tick - last.get((who, kind), {"tick": -1e6})["tick"] <= seconds * RATE

            topic, line = event["topic"], event["line"]
            order = last.get((event.get("to"), "squad_order"), {}).get("order")
            claims = {
                "reloading": lately("reloading", 2.2) and not lately("shot", 0),
                "hit": lately("damage", 2),
                "fire_in_the_hole": lately("throw", 1.1),
                "falling_back": health.get(agent, 100) < 35,
                "status": ("ood!" in line or "piece" in line) == (health.get(agent, 100) >= 70),
                "man_down": any(lately("death", 3.5, who) for who, _ in last),
                f"order_{order}": True}
            if topic in claims or topic.startswith("order_"):
                assert claims.get(topic), event
                said[topic] += 1
    assert len(said) >= 10


def test_office_is_the_same_on_any_number_of_threads(menace):
    hashes = {menace.json("run", "office", "--ticks", 1200, "--threads", threads)["hash"]
              for threads in (1, 4)}
    assert len(hashes) == 1
