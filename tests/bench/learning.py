"""Do wolves that learn catch more raiders? Usage: learning.py MENACE [FIRST_SEED [SEEDS]]

Runs worlds/ambush with each of the raider's habits, against a pack that learns and the same pack
with its predictor kept guessing. Fails unless learning clearly helps just where there is a habit.
"""

import os
import shutil
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/support"))
import harness  # noqa: E402

TICKS = 9000


def make_world(folder: Path, habit: str, learns: bool) -> Path:
    world = folder / f"{habit}-{learns}"
    shutil.copytree(harness.ROOT / "worlds/ambush", world)
    edits = [("world.yaml", "habit: rotation", f"habit: {habit}")]
    if not learns:
        edits.append(("kinds/pack_leader.yaml", "type: predictor", "type: predictor, warmup: 1000"))
    for name, old, new in edits:
        text = (world / name).read_text()
        assert old in text
        (world / name).write_text(text.replace(old, new))
    return world


def percent_caught(menace: harness.Menace, world: Path, seed: int) -> float:
    events = menace.events(world, TICKS, seed)
    raiders = {event["agent"] for event in events if event.get("machine") == "raid"}
    caught = sum(event["type"] == "death" and event["agent"] in raiders for event in events)
    escaped = sum(event["type"] == "signal" and event["name"] == "escaped" for event in events)
    return 100 * caught / (caught + escaped)


def compare(menace: harness.Menace, habit: str, seeds: range) -> bool:
    """Prints a row of the table, and returns whether learning clearly helped."""
    def run(learns: bool) -> list[float]:
        world = make_world(menace.folder, habit, learns)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(lambda seed: percent_caught(menace, world, seed), seeds))

    learning, guessing = run(True), run(False)
    mean, low, high = harness.paired_interval(learning, guessing)
    print(f"| {habit} | {statistics.fmean(learning):.0f}% | {statistics.fmean(guessing):.0f}% "
          f"| {mean:+.1f} ({low:+.1f} to {high:+.1f}) |", flush=True)
    return bool(low > 0)


def main(path: str, first: str = "101", count: str = "50") -> int:
    os.environ["MENACE"] = path
    seeds = range(int(first), int(first) + int(count))
    print("| habit | learning | guessing | difference in points (95% interval) |")
    with tempfile.TemporaryDirectory() as folder:
        menace = harness.Menace("", Path(folder))
        helped = [compare(menace, habit, seeds) for habit in ("favourite", "rotation", "whim")]
    return 0 if helped == [True, True, False] else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
