"""A small world, and a session of it in which two clients join, act and drop."""

import contextlib
import sqlite3
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness import ROOT
from serve_fixtures import wait_for

FARM = Path(__file__).parents[1] / "sessions" / "recordings" / "farm.yaml"
WORLDS = sorted(path.parent.name for path in ROOT.glob("worlds/*/world.yaml"))


def sql(path, statement, *values):
    with contextlib.closing(sqlite3.connect(path, timeout=60)) as db, db:
        return db.execute(statement, values).fetchall()


def drop(client, witness):
    """Hangs up, and waits until the server has noticed."""
    count = witness.call("stats")["clients"]
    client.close()
    wait_for(lambda: witness.call("stats")["clients"] < count)


def play(daemon):
    """Plays 400 ticks. Returns the client that is left, and what was seen on the way."""
    ada, bob = daemon.connect(), daemon.connect()
    seen = SimpleNamespace(hashes={})

    def step(ticks):
        reached = ada.call("step", ticks=ticks)
        seen.hashes[reached["tick"]] = reached["hash"]

    seen.mirror = ada.subscribe()
    seen.ada = ada.call("spawn", kind="player", name="ada", at=[2.5, 7.5])["id"]
    step(20)
    bob.call("spawn", kind="player", name="bob", at=[13.5, 4.5])
    ada.call("move", name="ada", velocity=[1.5, 0])
    step(80)
    bob.call("noise", at=[14, 4], radius=8)
    bob.call("move", name="bob", to=[9.5, 4.5])
    step(70)
    ada.call("mark", text="the dog ignores me", name="rex")
    drop(bob, ada)
    step(50)
    ada.call("damage", name="rex", amount=1, by=seen.ada)
    step(180)
    return ada, seen


@pytest.fixture
def farm(menace):
    """farm(NAME, (OLD, NEW)...) writes the world, with those edits, and returns its path."""
    def write(name="farm.yaml", *edits):
        text = FARM.read_text()
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        return menace.write(name, text)

    return write


@pytest.fixture
def played(menace, serve, farm):
    """What `play` saw, with the finished session's `path`. The world's file is gone."""
    daemon = serve(farm(), "--lockstep", "--seed", 7, "--record", "played.db")
    client, seen = play(daemon)
    daemon.stop()
    (menace.folder / "farm.yaml").unlink()
    seen.path, seen.frames = menace.folder / "played.db", client.frames
    return seen
