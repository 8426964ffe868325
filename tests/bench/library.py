"""libmenace's size, and what 200 agents cost a game's frame. Its argument is the build folder."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

MOST_THREADED_SHARE = 0.25  # of what a frame costs when the game's loop runs the ticks


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def main(build, folder):
    world, pack = Path(__file__).with_name("library.yaml"), folder / "bench.pack"
    run(build / "menace", "pack", world, "--out", pack)
    run("strip", build / "libmenace.so", "-o", folder / "stripped.so")
    print(f"libmenace.so, stripped: {(folder / 'stripped.so').stat().st_size >> 10} KiB")
    costs = [json.loads(run(build / "host", "cost", pack, ticking)) for ticking in (1, 2)]
    for name, cost in zip(("in the loop", "on a thread"), costs):
        print(f"{name}: {cost}")
    share = costs[1]["mean_ms"] / costs[0]["mean_ms"]
    print(f"a thread leaves the game {share:.2f} of the work; the target is {MOST_THREADED_SHARE}")
    return share <= MOST_THREADED_SHARE


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(sys.argv[1]), Path(scratch)))
