"""Every standard creature together, on meshes that were not made for Menace."""

import json
import shutil

import pytest

from harness import Menace

KINDS = {"soldier": 3, "assassin": 1, "guard": 2, "android": 1, "alien": 1, "wolf": 3, "deer": 3,
         "rat": 3, "bot": 1}
MESHES = pytest.mark.parametrize("mesh, scale",
                                 [("dungeon.obj", 1), ("nav_test.obj", 1), ("level.glb", 5)])


def menagerie(menace, shared, mesh, scale):
    shutil.copy(shared / "meshes" / mesh, menace.folder)
    spawn = [{"kind": kind, "count": count, "replenish": 10} for kind, count in KINDS.items()]
    return menace.write("w.yaml",
                        json.dumps({"level": {"file": mesh, "scale": scale}, "spawn": spawn}))


@MESHES
def test_the_soak_passes_with_every_standard_kind(menace_fast, shared, mesh, scale):
    menace_fast("soak", menagerie(menace_fast, shared, mesh, scale), "--seeds", "1..2", "--ticks",
                3000, "--replay-every", 2)


@MESHES
def test_threads_and_compilers_agree(menace_fast, shared, tmp_path, mesh, scale):
    world = menagerie(menace_fast, shared, mesh, scale)
    expected = menace_fast.json("run", world, "--ticks", 900)["hash"]
    assert menace_fast.json("run", world, "--ticks", 900, "--threads", 3)["hash"] == expected
    shutil.rmtree(tmp_path / ".cache")
    assert Menace("clang", tmp_path).json("run", world, "--ticks", 900)["hash"] == expected
