"""Does the world stay true where no player is? Deaths and meals, in full detail and far away.

Usage: far_world.py MENACE [FIRST_SEED [COUNT]]
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/support"))
from harness import Menace  # noqa: E402

MEASURES = """
measures:
  deaths: {count: {event: death}}
  meals: {count: {event: despawn, with: {cause: vanished}}}
"""
FAR = "detail: {bands: [{beyond: 40, slower: 3}, {beyond: 100, slower: 10}]}\n"
ROWS = ", ".join("'" + "".join("#" if (x + 11) % 20 < 2 and (y + 11) % 20 < 2 else "."
                               for x in range(100)) + "'" for y in range(100))
BATTLE = f"""
level: {{rows: [{ROWS}]}}
spawn:
  - {{kind: wolf, count: 20, replenish: 10}}
  - {{kind: deer, count: 30, replenish: 10}}
  - {{kind: soldier, count: 4, replenish: 10}}
"""
WORLDS = (("forest", "extends: forest\n", 9000), ("battle", BATTLE, 3600))
TOLERANCE = 0.1


def measure(menace, text, seeds, ticks):
    report = menace.json("soak", menace.write("world.yaml", text + MEASURES), "--seeds", seeds,
                         "--ticks", ticks, "--replay-every", 1000, status=None)
    return [run["measures"] for run in report["runs"]]


def main(program, first=7001, count=200):
    os.environ["MENACE"] = program
    seeds = f"{first}..{int(first) + int(count) - 1}"
    print(f"far world: the mean of seeds {seeds}, with the paired 95% interval of the difference")
    with tempfile.TemporaryDirectory() as folder:
        menace = Menace("", Path(folder))
        for name, text, ticks in WORLDS:
            full, far = (measure(menace, text + detail, seeds, ticks) for detail in ("", FAR))
            for what in ("deaths", "meals"):
                mean = statistics.mean(run[what] for run in full)
                gaps = [(b[what] - a[what]) / mean for a, b in zip(full, far)]
                gap, margin = statistics.mean(gaps), 1.96 * statistics.stdev(gaps) / len(gaps) ** .5
                verdict = "met" if abs(gap) <= TOLERANCE else "MISSED"
                print(f"  {name}, {what}: {mean:.1f} in full detail and {mean * (1 + gap):.1f} far "
                      f"away, {gap:+.1%} ± {margin:.1%}; within a tenth: {verdict}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
