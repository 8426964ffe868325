"""Keeps a session and a save from this build in release-VERSION, for later releases to open."""

import collections
import json
import shutil
import tempfile
from pathlib import Path

from harness import Menace
from serve_fixtures import Daemon
from session_fixtures import FARM, play


def keep(scratch: Path) -> Path:
    menace = Menace("", scratch)
    shutil.copy(FARM, scratch)
    daemon = Daemon(menace, ["serve", "farm.yaml", "--lockstep", "--port", "0", "--no-viewer",
                             "--record", "session.db"])
    try:
        daemon.wait_ready(viewer=False)
        client, seen = play(daemon)
        (scratch / "save.bin").write_bytes(client.call("save")["state"])
        rex = client.call("inspect", name="rex")
    finally:
        daemon.stop()
    facts = {
        "tick": seen.mirror.tick,
        "events": collections.Counter(event["type"] for event in seen.mirror.events),
        "places": {id: agent["at_cm"] for id, agent in seen.mirror.agents.items()},
        "rex": {key: rex[key] for key in ("at", "health", "doing", "blackboard")},
        "reason": seen.mirror.agents[rex["id"]]["decision"]["reason"],
    }
    (scratch / "facts.json").write_text(json.dumps(facts) + "\n")
    folder = FARM.parent / f"release-{menace('--version').stdout.split()[1]}"
    folder.mkdir(exist_ok=True)
    for name in ("farm.yaml", "session.db", "save.bin", "facts.json"):
        shutil.copy(scratch / name, folder)
    return folder


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        print(f"wrote {keep(Path(name))}")
