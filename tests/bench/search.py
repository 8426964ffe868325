"""The experiment of docs/searching.md: python3 tests/bench/search.py MENACE [FIRST_SEED SEEDS].

The search was tuned on seeds below 1001.
"""

import json
import os
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/support"))
from harness import Menace, paired_interval  # noqa: E402

RATE, HELD_UP_S, SECONDS = 30, 9, 180
WORLD = Path(__file__).resolve().with_suffix(".yaml")
TEAMS = {
    "one shared map": ("sharer", ) * 3, "a map each": ("sharer", "loner_1", "loner_2"),
    "no map": ("rambler", ) * 3
}


def seconds_to_find(menace, kinds, seed):
    settings = [
        word for name, kind in zip("abc", kinds) for word in ("--set", f"spawn.{name}.kind={kind}")
    ]
    output = menace("run", WORLD, "--ticks", (HELD_UP_S + SECONDS) * RATE, "--seed", seed,
                    "--threads", 1, "--events", *settings).stdout
    return next((json.loads(line)["tick"] / RATE - HELD_UP_S
                 for line in output.splitlines() if '"signal"' in line), SECONDS)


def main(program, first=1001, count=100):
    os.environ["MENACE"] = program
    seeds = range(int(first), int(first) + int(count))
    with tempfile.TemporaryDirectory() as folder:
        menace = Menace("", Path(folder))
        times = {
            team: [seconds_to_find(menace, kinds, seed) for seed in seeds]
            for team, kinds in TEAMS.items()
        }
    print(
        f"search: office, seeds {seeds[0]} to {seeds[-1]}, seconds to find a hider, up to {SECONDS}"
    )
    met = True
    for team, seconds in times.items():
        line = f"  {team:<15} mean {statistics.fmean(seconds):5.1f}, "
        line += f"never found in {seconds.count(SECONDS)}"
        if team != "one shared map":
            mean, low, high = paired_interval(seconds, times["one shared map"])
            line += f"; {mean:+.1f} (95%: {low:+.1f} to {high:+.1f})  "
            line += "met" if low > 0 else "MISSED"
            met &= low > 0
        print(line)
    return not met


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
