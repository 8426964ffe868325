"""The maze and the ambush: two worlds made of data alone."""

import json

import pytest

from harness import ROOT, Menace
from stories import of_type

GHOSTS = ["hound", "ambusher", "flanker", "shy"]


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    menace = Menace("", tmp_path_factory.mktemp("maze"))
    return [menace.events("maze", 9000, seed) for seed in (1, 2, 3)]


def test_four_ghosts_share_one_machine_but_for_the_chase(menace):
    chases, rest = set(), set()
    for ghost in GHOSTS:
        machine, = menace.json("graph", ghost, "maze")["machines"]["machines"]
        chase, = [state for state in machine["states"] if state["name"] == "chase"]
        chases.add(tuple(chase.pop("execute")))
        del chase["file"], chase["line"]
        rest.add(json.dumps(machine))
    assert len(chases) == 4 and len(rest) == 1


def test_every_ghost_wanders_chases_flees_and_returns_from_being_eaten(games):
    moves = {}
    for event in of_type(sum(games, []), "state", machine="ghost"):
        moves.setdefault(event["agent"], set()).add((event["from"], event["to"]))
    assert len(moves) == 4
    for made in moves.values():
        assert {("wander", "chase"), ("flee", "wander"), ("flee", "eaten"),
                ("eaten", "revenge")} <= made
    assert any(("revenge", "chase") in made for made in moves.values())


def test_ghosts_flee_only_while_a_pill_lasts(games):
    for events in games:
        pills = [event["tick"] for event in of_type(events, "state", to="powered")]
        for event in of_type(events, "state", machine="ghost", reason="the pill wore off"):
            assert any(7 * 30 <= event["tick"] - pill <= 7 * 30 + 4 for pill in pills)


def test_the_bot_clears_the_maze_and_is_sometimes_caught(games):
    for events in games:
        assert of_type(events, "signal", name="cleared") and not of_type(events, "runaway")
    assert of_type(sum(games, []), "signal", name="life_lost")


def test_no_c_is_written_for_it():
    sources = "".join(path.read_text().lower() for path in ROOT.glob("server/**/*.[ch]"))
    assert [word for word in ("ghost", "muncher", "referee") if word in sources] == []


def test_the_pack_learns_the_raiders_rotation(menace_fast):
    events = menace_fast.events("ambush", 9000)
    raids = len(of_type(events, "state", machine="raid", to="run"))
    assert raids >= 20 and len(of_type(events, "learn")) >= raids - 1
    assert len(of_type(events, "death")) > raids / 2
