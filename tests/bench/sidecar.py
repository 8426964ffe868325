"""How long a recording sidecar outlives a game that is killed. Usage: sidecar.py MENACE"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/support"))
from harness import Menace  # noqa: E402
from sidecar_fixtures import (  # noqa: E402
    GAMES, Game, assert_whole, seconds_to_end, sidecars_naming)

KILLS, TARGET_S = 10, 1


def kill(command, menace, session, after_s):
    with Game(command, menace.folder, menace.path, "outpost", "--record", session) as game:
        game.await_line("joined")
        time.sleep(after_s)
        [sidecar] = sidecars_naming(session)
        seconds = seconds_to_end(sidecar, game.process.kill)
    assert_whole(menace, session)
    return seconds


def main():
    os.environ["MENACE"] = sys.argv[1]
    print("sidecar")
    with tempfile.TemporaryDirectory() as folder:
        menace = Menace("", Path(folder))
        for name, command in GAMES.items():
            times = [kill(command, menace, menace.folder / f"{name}-{i}.db", 0.11 * i)
                     for i in range(KILLS)]
            verdict = f"{'met' if max(times) <= TARGET_S else 'MISSED'} (<= {TARGET_S})"
            print(f"  {f'seconds that it outlives a {name} game':<52} {max(times):10.4g}  "
                  f"{verdict:<22} the worst of {KILLS}; median {statistics.median(times):.3f}")


if __name__ == "__main__":
    main()
