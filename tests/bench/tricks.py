"""How often does each cheap trick win, beside an ordinary bot, on levels that nobody tuned for?

Usage: tricks.py MENACE [FIRST_SEED [COUNT]]. Each bot first finds its best place on seeds 1 to 3,
as a player would, and is then judged there on other seeds.
"""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/support"))
from harness import Menace  # noqa: E402

BOTS = ("camping_bot", "kiting_bot", "sniping_bot", "running_bot", "luring_bot", "bot")
LEVELS = sorted(Path(__file__).with_name("levels").resolve().glob("*.yaml"))
ENEMIES = ("soldier", "guard", "wolf", "assassin", "android")


def best(menace, *words):
    report = menace.json("soak", "--exploits", *words, status=None)
    return (report["exploits"] + report["others"])[0]


def main(program, first=5001, count=100):
    os.environ["MENACE"] = program
    seeds = f"{first}..{int(first) + int(count) - 1}"
    print(f"tricks: wins, and wins unhurt, of seeds {seeds}")
    print(f"  {'':<22}" + "".join(f"{bot:>13}" for bot in BOTS))
    with tempfile.TemporaryDirectory() as folder:
        menace = Menace("", Path(folder))
        for enemy in ENEMIES:
            for level in LEVELS:
                row = f"  {level.stem + ', ' + enemy:<22}"
                for bot in BOTS:
                    words = (level, "--set", f"spawn.foe.kind={enemy}", "--trick", bot)
                    place = best(menace, *words, "--places", 8, "--seeds", "1..3")["at"]
                    result = best(menace, *words, "--from", place, "--seeds", seeds, "--every-seed")
                    row += f"{result['wins']:>8}, {result['unhurt_wins']:>3}"
                print(row, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
