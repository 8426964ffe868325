"""The experiments of docs/alien.md: python3 tests/bench/station.py MENACE [FIRST_SEED SEEDS]."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/support"))
from harness import ROOT, paired_interval  # noqa: E402

RATE, SECONDS, LONG_LULL_S = 30, 600, 90


def variant(folder, name, old, new):
    """A copy of the station with one edit."""
    world = Path(shutil.copytree(ROOT / "worlds/station", folder / name)) / "world.yaml"
    text = world.read_text()
    assert old in text
    world.write_text(text.replace(old, new))
    return world


def play(menace, world, seed):
    """How long the first bot lived, and the encounters and long lulls of it and its successors."""
    command = [menace, "run", world, "--ticks", SECONDS * RATE, "--seed", seed, "--threads", 1]
    output = subprocess.check_output([*map(str, command), "--events"])
    wanted = (b'"death"', b'"encounter"', b'"stage"')
    events = [json.loads(line) for line in output.splitlines() if any(w in line for w in wanted)]
    deaths = [event["tick"] / RATE for event in events
              if event["type"] == "death" and event["kind"].endswith("_bot")]
    marks = [(event["tick"] / RATE, event["phase"]) for event in events
             if event["type"] == "encounter"]
    calms = zip([(0, "end"), *marks], [*marks, (SECONDS, "begin")])
    return {
        "life": min(deaths, default=SECONDS),
        "died": bool(deaths),
        "encounters": sum(phase == "begin" for _, phase in marks),
        "returns": sum(event["type"] == "stage" and event["to"] == "front" for event in events),
        "lulls": sum(a[1] == "end" and b[0] - a[0] > LONG_LULL_S for a, b in calms),
    }


def compare(what, results, measure, more, less):
    first, second = ([run[measure] for run in results[name]] for name in (more, less))
    mean, low, high = paired_interval(first, second)
    print(f"{what}: {more} {statistics.fmean(first):.2f}, {less} {statistics.fmean(second):.2f}; "
          f"difference {mean:.2f} ({low:.2f} to {high:.2f})  {'met' if low > 0 else 'MISSED'}")
    return low > 0


def main(menace, first_seed=1001, count=100):
    seeds = range(int(first_seed), int(first_seed) + int(count))
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        folder = Path(name)
        worlds = {
            "quiet": "station",
            "loud": variant(folder, "loud", "kind: quiet_bot", "kind: loud_bot"),
            "hiding": variant(folder, "hiding", "kind: quiet_bot", "kind: hiding_bot"),
            "undirected": variant(folder, "undirected", "pacing: default", "enabled: false"),
        }
        results = {name: list(pool.map(lambda seed: play(menace, world, seed), seeds))
                   for name, world in worlds.items()}
    for name, runs in results.items():
        print(f"{name}: killed in {sum(run['died'] for run in runs)} of {len(runs)} runs; "
              f"median life {statistics.median(run['life'] for run in runs):.0f} s")
    returns = [run["returns"] for run in results["quiet"]]
    print(f"the alien went backstage and returned {min(returns)} to {max(returns)} times; "
          f"median {statistics.median(returns):.0f}")
    return not all([
        compare("seconds lived", results, "life", "quiet", "loud"),
        compare("encounters", results, "encounters", "quiet", "undirected"),
        compare("long lulls", results, "lulls", "undirected", "quiet"),
        statistics.fmean(run["died"] for run in results["hiding"]) > 0.5,
    ])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
