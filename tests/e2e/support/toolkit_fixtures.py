"""The `stage` fixture: a world from YAML text, in lockstep."""

import pytest

from combat_fixtures import Scene
from stories import write_world


@pytest.fixture
def stage(serve, menace):
    """stage(YAML) gives a Scene. The level is an empty room of 40 by 20 unless it is given."""
    def start(text, *options):
        return Scene(serve(write_world(menace, text), "--lockstep", *options).connect())

    return start
