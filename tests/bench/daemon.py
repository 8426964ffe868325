"""1,000 wolves and deer on brc202d.map, served in real time and recorded, with a client that takes
every topic. Usage: daemon.py MENACE [ONLY]"""

import json
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/support"))
from harness import SHARED, Menace  # noqa: E402
from rpc_client import read_poses  # noqa: E402
from serve_fixtures import Daemon  # noqa: E402

MAP = next(SHARED.glob("movingai/**/brc202d.map"), None)
RATE, WARM_TICKS, TICKS = 30, 900, 1024  # `stats` times the last 1,024


def row(what, value, detail, target=None):
    verdict = "" if target is None else f"{'met' if value <= target else 'MISSED'} (<= {target:g})"
    print(f"  {what:<52} {value:10.4g}  {verdict:<22} {detail}", flush=True)


def write_world(menace):
    height, width = (int(line.split()[1]) for line in MAP.read_text().splitlines()[1:3])
    spawn = [dict(kind=kind, count=count, area=[0, 0, width, height])
             for kind, count in (("wolf", 300), ("deer", 700))]
    world = dict(format=1, rate=RATE, level=dict(file=str(MAP)), spawn=spawn)
    return menace.write("world.yaml", json.dumps(world))


def cpu_ms(daemon):
    fields = Path(f"/proc/{daemon.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def measure(daemon):
    client = daemon.connect()
    client.call("step", ticks=WARM_TICKS)
    mirror = client.subscribe()
    before, before_ms = client.call("stats"), cpu_ms(daemon)
    client.call("resume")
    client.until(lambda: mirror.tick >= WARM_TICKS + TICKS)
    stats = client.call("stats")
    used_ms = (cpu_ms(daemon) - before_ms) / (stats["tick"] - before["tick"])

    cost, period_ms, frames = stats["tick_ms"], 1000 / RATE, client.frames[1:]
    alive = sum(agent["status"]["alive"] for agent in mirror.agents.values())
    row("1,000 wolves and deer, served: mean tick / period", cost["mean"] / period_ms,
        f"{cost['mean']:.2f} ms; {before['agents']} agents at the start, {alive} alive at the end",
        0.5)
    row("the same, 99th percentile / period", cost["p99"] / period_ms,
        f"{cost['p99']:.2f} ms; {stats['overruns']} overruns; "
        f"{stats['frames_skipped']} frames skipped", 0.5)
    row("the same, CPU time of all threads / period", used_ms / period_ms, f"{used_ms:.2f} ms", 0.5)
    poses = [frame.get("poses", b"") for frame in frames]
    moved = sum(1 for packed in poses for _ in read_poses(packed))
    sent = (stats["bytes_sent"] - before["bytes_sent"]) / len(frames)
    row("pose bytes for each moving agent", sum(map(len, poses)) / moved,
        f"{moved / len(frames):.0f} move in a frame, which is {sent:,.0f} bytes in all", 8)


def main(path, only=""):
    if only not in "daemon":
        return
    print("daemon")
    if not MAP:
        print("  skipped: there is no brc202d.map in ../shared/data")
        return
    os.environ["MENACE"] = path
    with tempfile.TemporaryDirectory() as folder:
        menace = Menace("", Path(folder))
        daemon = Daemon(menace, ["serve", write_world(menace), "--paused", "--port", "0",
                                 "--no-viewer"])
        try:
            daemon.wait_ready(viewer=False)
            measure(daemon)
        finally:
            daemon.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
