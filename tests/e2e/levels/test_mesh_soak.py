"""Every standard creature together, on meshes that were not made for Menace, and in a yard."""

import json
import random
import shutil

import pytest

from harness import Menace
from player_fixtures import boxes

KINDS = {"soldier": 3, "assassin": 1, "guard": 2, "android": 1, "alien": 1, "wolf": 3, "deer": 3,
         "rat": 3, "bot": 1}
SPAWN = [{"kind": kind, "count": count, "replenish": 10} for kind, count in KINDS.items()]
MESHES = pytest.mark.parametrize("mesh, scale",
                                 [("dungeon.obj", 1), ("nav_test.obj", 1), ("level.glb", 5)])


def menagerie(menace, shared, mesh, scale):
    shutil.copy(shared / "meshes" / mesh, menace.folder)
    return menace.write("w.yaml",
                        json.dumps({"level": {"file": mesh, "scale": scale}, "spawn": SPAWN}))


@MESHES
def test_the_soak_passes_with_every_standard_kind(menace_fast, shared, mesh, scale):
    menace_fast("soak", menagerie(menace_fast, shared, mesh, scale), "--seeds", "1..2", "--ticks",
                3000, "--replay-every", 2)


def assert_builds_agree(menace_fast, tmp_path, world):
    expected = menace_fast.json("run", world, "--ticks", 900)["hash"]
    assert menace_fast.json("run", world, "--ticks", 900, "--threads", 3)["hash"] == expected
    shutil.rmtree(tmp_path / ".cache")
    assert Menace("clang", tmp_path).json("run", world, "--ticks", 900)["hash"] == expected


@MESHES
def test_threads_and_compilers_agree(menace_fast, shared, tmp_path, mesh, scale):
    assert_builds_agree(menace_fast, tmp_path, menagerie(menace_fast, shared, mesh, scale))


def test_they_agree_among_tables_crates_and_bridges(menace_fast, tmp_path):
    roll = random.Random(4).uniform
    solids = [(0, 0, -2, 14, 24, 0), (19, 0, -2, 30, 24, 0), (14, 5, -0.1, 19, 5.7, 0),
              (0, 0, 0, 6, 6, 2.4)]
    for x, y in [(roll(20, 28), roll(1, 22)) for _ in range(12)]:
        solids.append((x, y, 0, x + roll(0.5, 1.9), y + roll(0.5, 1.9), roll(0.6, 2.2)))
    things = [{"kind": "crate", "at": [roll(7, 12), roll(1, 22)], "size": [roll(0.7, 2.5), 1.8],
               "facing": roll(0, 90)} for _ in range(6)]
    things.append({"kind": "platform", "at": [16.5, 14, -0.2], "size": [6, 1.5], "facing": 10})
    world = {"level": menace_fast.write("yard.obj", boxes(*solids)).name, "spawn": SPAWN + things}
    assert_builds_agree(menace_fast, tmp_path, menace_fast.write("w.yaml", json.dumps(world)))
