"""`make soak`: soaks every built-in world, then checks that all shipped behaviour ran somewhere."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from rare import RARE, ROOT, enclosing_lines

# Worlds with no player of their own, whose creatures would otherwise meet nobody.
WITH_BOT = {"crypt", "forest", "starter", "villa"}
# The other ways to play the station.
GUESTS = ("loud_bot", "hiding_bot")
DAY_TICKS = 24 * 3600 * 30


def plans(args: argparse.Namespace) -> dict[str, list[str]]:
    """The arguments of each soak, by the name of its report."""
    worlds = sorted(path.parent.name for path in ROOT.glob("worlds/*/world.yaml"))
    length = ["--ticks", args.ticks, "--replay-every", args.replay_every]
    return {
        **{world: [world, "--seeds", args.seeds, *length, *["--bot", "bot"] * (world in WITH_BOT)]
           for world in worlds},
        **{bot: ["station", "--seeds", "1..100", *length, "--bot", bot] for bot in GUESTS},
        "day": ["outpost", "--seeds", "1", "--ticks", str(DAY_TICKS)],
    }


def never_ran(reports: list[Path]) -> tuple[list[tuple[str, int, str]], int]:
    """Each (file, line, name) that no kind ran in any report, and how many there are in all."""
    ran: dict[tuple[str, int, str], bool] = {}
    for path in reports:
        for item in json.loads(path.read_text())["coverage"]:
            # A subtree's nodes are numbered anew wherever it is used.
            name = f"{item['sort']} {item['name'].split(' (node ')[0]}"
            key = (item["file"].removeprefix("builtin/"), item["line"], name)
            ran[key] = ran.get(key, False) or item["ran"]
    return sorted(key for key in ran if not ran[key]), len(ran)


def check_coverage(reports: list[Path]) -> bool:
    unrun, total = never_ran(reports)
    untested = [(file, line, name) for file, line, name in unrun
                if not any(rare.file == file and rare.text in text
                           for rare in RARE for text in enclosing_lines(file, line))]
    for file, line, name in untested:
        print(f"worlds/{file}:{line}: {name} never ran, and tests/soak/rare.py names no test of it")
    print(f"{total - len(unrun)} of {total} behaviours ran in some world, "
          f"and tests cause {len(unrun) - len(untested)} more.")
    return not untested


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("menace")
    parser.add_argument("out", type=Path)
    parser.add_argument("--seeds", default="1..1000")
    parser.add_argument("--ticks", default="9000")
    parser.add_argument("--replay-every", default="1")
    args = parser.parse_args()
    soaks = plans(args)
    statuses = [subprocess.run([args.menace, "soak", *words, "--out", args.out / name]).returncode
                for name, words in soaks.items()]
    if max(statuses) > 1 or min(statuses) < 0:
        return 2
    covered = check_coverage([args.out / name / "report.json" for name in soaks])
    return int(any(statuses) or not covered)


if __name__ == "__main__":
    sys.exit(main())
