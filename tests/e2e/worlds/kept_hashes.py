"""The hash that each built-in world is known to reach. `make kept-hashes` runs this file.

A session can be verified only by a build whose results are the same, and SIM_REVISION is how a
build knows. So the hashes may be rewritten only once it has been raised.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Menace
from session_fixtures import WORLDS

FILE = Path(__file__).with_suffix(".json")
TICKS = 1800


def revision():
    return int(re.search(r"SIM_REVISION = (\d+)", (ROOT / "server/sim/sim.h").read_text())[1])


def world_hash(menace, world):
    return menace.json("run", world, "--ticks", TICKS, "--seed", 7)["hash"]


def rewrite(file, now, hashes):
    """Keeps the hashes for revision `now`. A new world may join them at any time."""
    kept = json.loads(file.read_text())
    changed = [world for world, old in kept["hashes"].items() if hashes.get(world, old) != old]
    if changed and now <= kept["revision"]:
        sys.exit(f"The results of {', '.join(changed)} have changed. "
                 f"First raise SIM_REVISION in server/sim/sim.h above {kept['revision']}.")
    file.write_text(json.dumps({"revision": now, "hashes": hashes}, indent=2) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        menace = Menace("", Path(folder))
        rewrite(FILE, revision(), {world: world_hash(menace, world) for world in WORLDS})
