"""A change of result fails here until SIM_REVISION is raised and `make kept-hashes` is run."""

import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from session_fixtures import WORLDS

keeper = SimpleNamespace(**runpy.run_path(Path(__file__).with_name("kept_hashes.py")))
KEPT = json.loads(keeper.FILE.read_text())


def test_the_hashes_are_of_this_revision_and_these_worlds():
    assert (KEPT["revision"], sorted(KEPT["hashes"])) == (keeper.revision(), WORLDS), (
        "run `make kept-hashes`")


@pytest.mark.parametrize("world", KEPT["hashes"])
def test_a_built_in_world_reaches_its_kept_hash(menace_fast, world):
    assert keeper.world_hash(menace_fast, world) == KEPT["hashes"][world], (
        "if this change is meant, raise SIM_REVISION and run `make kept-hashes`")


def test_changed_hashes_are_kept_only_for_a_higher_revision(tmp_path):
    file = tmp_path / "hashes.json"
    file.write_text('{"revision": 3, "hashes": {"old": "aa"}}')
    keeper.rewrite(file, 3, {"old": "aa", "new": "bb"})
    with pytest.raises(SystemExit, match="results of old have changed"):
        keeper.rewrite(file, 3, {"old": "cc", "new": "bb"})
    assert json.loads(file.read_text())["hashes"] == {"old": "aa", "new": "bb"}
    keeper.rewrite(file, 4, {"old": "cc"})
    assert json.loads(file.read_text()) == {"revision": 4, "hashes": {"old": "cc"}}
