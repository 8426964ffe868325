"""Do squads beat the office's bot more often than the same soldiers without a coordinator?

Usage: squads.py MENACE [FIRST_SEED [COUNT]]. The kinds were tuned on seeds below 1001.
"""

import json
import os
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/support"))
from harness import Menace, paired_interval  # noqa: E402

RATE, SECONDS = 30, 120
ALONE = {"kinds.soldier.squad.coordinator": False}
RAIDERS = {
    "as it is": {},
    "with no healing": {
        "kinds.raider.machines.vitals": None,
        "kinds.raider.planner.goals.keep_down.when": "in_cover and suppression > 0.6"},
}


def bout(menace, world, seed):
    """Whether the raider is killed in the time, how many soldiers die first, and the seconds."""
    losses = 0
    for event in menace.events(world, SECONDS * RATE, seed):
        if event["type"] == "death" and event["kind"] == "raider":
            return 1, losses, event["tick"] / RATE
        losses += event["type"] == "death" and event["kind"] == "soldier"
    return 0, losses, SECONDS


def bouts(menace, settings, seeds):
    world = menace.write("world.yaml", json.dumps({"extends": "office", "set": settings}))
    return zip(*(bout(menace, world, seed) for seed in seeds))


def main(program, first=1001, count=100):
    os.environ["MENACE"] = program
    seeds = range(int(first), int(first) + int(count))
    print(f"squads: office, seeds {seeds[0]} to {seeds[-1]}, {SECONDS} s each")
    with tempfile.TemporaryDirectory() as folder:
        menace = Menace("", Path(folder))
        for raider, settings in RAIDERS.items():
            print(f"  the raider {raider}")
            for what, squads, alone in zip(
                    ("share of bouts won", "soldiers lost in a bout", "seconds that it lasts"),
                    bouts(menace, settings, seeds), bouts(menace, settings | ALONE, seeds)):
                mean, low, high = paired_interval(squads, alone)
                judged = "won" in what and not settings
                verdict = "" if not judged else "met (> 0)" if low > 0 else "MISSED (> 0)"
                print(f"    {what:<24} squads {statistics.fmean(squads):.2f}, no coordinator "
                      f"{statistics.fmean(alone):.2f}, difference {mean:+.2f} "
                      f"(95%: {low:+.2f} to {high:+.2f})  {verdict}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
