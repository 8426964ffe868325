"""menace init."""

import pytest

from harness import ROOT

WORLDS = sorted(path.parent.name for path in ROOT.glob("worlds/*/world.yaml"))


def hash_of(menace, world):
    return menace.json("run", world, "--ticks", 40)["hash"]


@pytest.mark.parametrize("world", WORLDS)
def test_a_copy_plays_as_the_built_in_world_does(menace_fast, world):
    files = menace_fast.json("init", "new/my game", "--from", world)["files"]
    assert {"world.yaml", "kinds/wolf.yaml", "kinds/player.yaml"} <= set(files)
    assert hash_of(menace_fast, "new/my game") == hash_of(menace_fast, world)


def test_the_copied_kinds_are_the_ones_used(menace):
    assert "menace serve game" in menace("init", "game").stdout
    assert menace("check", "game").stderr == ""
    with open(menace.folder / "game/kinds/guard.yaml", "a") as kind:
        kind.write("sneses: {}\n")
    result = menace("check", "game", status=None)
    assert result.returncode and "game/kinds/guard.yaml" in result.stdout + result.stderr


def test_nothing_is_replaced(menace):
    mine = menace.write("game/kinds/wolf.yaml", "mine")
    assert "game/kinds/wolf.yaml is already there" in menace("init", "game", status=2).stderr
    assert [path for path in (menace.folder / "game").rglob("*") if path.is_file()] == [mine]
    assert mine.read_text() == "mine"
    assert "not a folder" in menace("init", mine, status=2).stderr


def test_a_misspelt_world_gets_the_nearest(menace):
    assert "did you mean 'forest'" in menace("init", "game", "--from", "forrest", status=2).stderr
    assert not (menace.folder / "game").exists()
