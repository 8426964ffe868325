"""The experiments of docs/director.md: python3 tests/bench/horde.py MENACE [FIRST_SEED SEEDS].

The horde was tuned on seeds below 1001. The seeds take one, two, three and four players in turn.
"""

import json
import os
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/support"))
from harness import Menace, paired_interval  # noqa: E402
from horde_runs import RATE, summary, write_horde  # noqa: E402

SECONDS = 300


def play(menace, world, seed, *options):
    output = menace("run", world, "--ticks", SECONDS * RATE, "--seed", seed, "--threads", 1,
                    "--events", *options).stdout
    return summary([
        json.loads(line) for line in output.splitlines() if '"signal"' in line or '"spawn"' in line
    ])


def pair(menace, seed):
    """The trickle is given the number of creatures that the director used on the same seed."""
    players = 1 + seed % 4
    directed = play(menace, write_horde(menace, players), seed)
    gap = f"kinds.conductor.params.gap={SECONDS / directed['creatures']}"
    return directed, play(menace, write_horde(menace, players, trickle=True), seed, "--set", gap)


def main(program, first=1001, count=100):
    os.environ["MENACE"] = program
    seeds = range(int(first), int(first) + int(count))
    with tempfile.TemporaryDirectory() as folder:
        directed, steady = zip(*(pair(Menace("", Path(folder)), seed) for seed in seeds))
    total = {key: sum(run[key] for run in directed) for key in directed[0]}
    met = [total["exposed"] == 0 and total["checked"] >= 0.99 * total["creatures"]]
    print(f"horde: seeds {seeds[0]} to {seeds[-1]}, {SECONDS} s each\n"
          f"  {total['creatures']} creatures appeared, {total['checked']:.0f} were checked, and "
          f"{total['exposed']} were in sight  {'met' if met[0] else 'MISSED'}")
    for measure in ("creatures", "peaks", "rests"):
        ours, theirs = ([run[measure] for run in runs] for runs in (directed, steady))
        mean, low, high = paired_interval(ours, theirs)
        met += [low > 0] * (measure != "creatures")
        verdict = "" if measure == "creatures" else "met" if low > 0 else "MISSED"
        print(
            f"  {measure:<10} directed {statistics.fmean(ours):.2f}, "
            f"trickle {statistics.fmean(theirs):.2f}, "
            f"difference {mean:+.2f} (95%: {low:+.2f} to {high:+.2f})  {verdict}")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
