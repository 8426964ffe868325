"""What 200 bodies cost a GDScript frame, packed and plain. Usage: godot.py MENACE"""

import re
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "tests/e2e/support"), str(ROOT / "clients/python")]
from clients_fixtures import godot, run  # noqa: E402
from menace.process import Process  # noqa: E402

BODIES, SIDE, TARGET = 200, 70, 0.25
WORLD = f"""
format: 1
level: {{rows: {["." * SIDE] * SIDE}}}
routes: {{round: [[5, 5], [65, 5], [65, 65], [5, 65]]}}
spawn: [{{kind: guard, count: {BODIES}, area: [1, 1, 69, 69], route: round}}]
"""


def microseconds(world, mode):
    server = Process([sys.argv[1], "serve", "--embedded", "--lockstep", world], 60)
    try:
        output = run(*godot("test/bench.gd"), server.port, mode, server.token)
    finally:
        server.stop()
    return int(re.search(rf"MEDIAN (\d+) BODIES {BODIES}", output)[1])


def main():
    with tempfile.TemporaryDirectory() as folder:
        world = Path(folder) / "crowd.yaml"
        world.write_text(WORLD)
        plain, packed = (microseconds(world, mode) for mode in ("plain", "packed"))
    verdict = f"{'met' if packed <= TARGET * plain else 'MISSED'} (<= {TARGET})"
    print(f"godot\n  {f'a frame of {BODIES} bodies, packed / plain':<52} {packed / plain:10.4g}  "
          f"{verdict:<22} {packed / 1000:.2f} ms and {plain / 1000:.2f} ms")


if __name__ == "__main__":
    main()
