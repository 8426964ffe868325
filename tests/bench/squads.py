"""Do squads beat the office's bot more often than the same soldiers without a coordinator?

Usage: squads.py MENACE [FIRST_SEED [COUNT]]. The kinds were tuned on seeds below 1001.
"""

import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/support"))
from harness import ROOT, Menace, paired_interval  # noqa: E402

RATE, SECONDS = 30, 120


def bout(menace, world, seed):
    """Whether the raider is killed in the time, and how many soldiers die before that."""
    losses = 0
    for event in menace.events(world, SECONDS * RATE, seed):
        if event["type"] == "death" and event["kind"] == "raider":
            return 1, losses
        losses += event["type"] == "death" and "soldier" in event["kind"]
    return 0, losses


def write_uncoordinated(menace):
    shutil.copytree(ROOT / "worlds/office", menace.folder / "alone")
    menace.write("alone/kinds/lone_soldier.yaml", "{extends: soldier, squad: {coordinator: false}}")
    world = menace.folder / "alone/world.yaml"
    world.write_text(world.read_text().replace("kind: soldier", "kind: lone_soldier"))
    return world


def main(program, first=1001, count=100):
    os.environ["MENACE"] = program
    seeds = range(int(first), int(first) + int(count))
    with tempfile.TemporaryDirectory() as folder:
        menace = Menace("", Path(folder))
        results = [list(zip(*(bout(menace, world, seed) for seed in seeds)))
                   for world in ("office", write_uncoordinated(menace))]
    print(f"squads: office, seeds {seeds[0]} to {seeds[-1]}, {SECONDS} s each")
    for index, what in enumerate(("share of bouts won", "soldiers lost in a bout")):
        squads, alone = (result[index] for result in results)
        mean, low, high = paired_interval(squads, alone)
        verdict = "" if index else "met (> 0)" if low > 0 else "MISSED (> 0)"
        print(f"  {what:<26} squads {statistics.fmean(squads):.2f}, no coordinator "
              f"{statistics.fmean(alone):.2f}, difference {mean:+.2f} "
              f"(95%: {low:+.2f} to {high:+.2f})  {verdict}")


if __name__ == "__main__":
    main(*sys.argv[1:])
