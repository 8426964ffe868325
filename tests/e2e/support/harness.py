"""Runs the menace command as a user would."""

import json
import math
import os
import statistics
import subprocess
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SHARED = ROOT.parent / "shared" / "data"


class Menace:
    """One build of the command, and a folder to run it in. MENACE=path overrides the build."""

    def __init__(self, variant, folder):
        self.path = Path(os.environ.get("MENACE") or ROOT / "build" / variant / "menace").resolve()
        self.folder = folder
        # Status 1 has a meaning of its own, so a sanitizer must not use it.
        self.env = {
            **os.environ,
            "ASAN_OPTIONS": "exitcode=99",
            "UBSAN_OPTIONS": "exitcode=99:print_stacktrace=1",
            "XDG_CACHE_HOME": str(folder / ".cache"),
        }

    def __call__(self, *args, status=0, timeout=600):
        """Runs it, asserts its exit status (None for any but a crash), and returns the result."""
        result = subprocess.run(
            [self.path, *map(str, args)], cwd=self.folder, env=self.env, timeout=timeout,
            stdin=subprocess.DEVNULL, capture_output=True, text=True)
        assert result.returncode in ((0, 1, 2) if status is None else (status,)), (
            f"status {result.returncode}\n{result.stderr}{result.stdout[-2000:]}")
        return result

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options).stdout)

    def events(self, world, ticks, seed=1):
        output = self("run", world, "--ticks", ticks, "--seed", seed, "--events").stdout
        return [json.loads(line) for line in output.splitlines()]

    def write(self, name, text):
        """Writes a file in the folder, without the text's common indentation."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))
        return path


def paired_interval(first, second):
    """The mean of first - second over paired seeds, and its 95% interval: (mean, low, high)."""
    differences = [a - b for a, b in zip(first, second, strict=True)]
    mean = statistics.fmean(differences)
    # Student's t, to three figures from 10 pairs up.
    freedom = len(differences) - 1
    t = 1.96 + 2.372 / freedom + 2.823 / freedom**2
    margin = t * statistics.stdev(differences) / math.sqrt(len(differences))
    return mean, mean - margin, mean + margin
