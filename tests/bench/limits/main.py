"""Drives each limit of docs/limits.md past its end, with menace held to 1 GB of address space, and
prints how long the refusal took and what it said. Usage: main.py MENACE [ONLY]"""

import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "e2e/support"))
import daemon_cases  # noqa: E402
import file_cases  # noqa: E402
from rig import Rig  # noqa: E402


def main(path, only=""):
    cases = [case for case in daemon_cases.CASES + file_cases.CASES
             if only in f"limits {case.name}"]
    if cases:
        print(f"limits\n  {'':<44} {'CPU s':>6} {'wall s':>6}")
    unrefused = 0
    for case in cases:
        rig = Rig(Path(path).resolve(), Path(tempfile.mkdtemp()))
        try:
            said = case.run(rig)
        except (AssertionError, OSError) as error:
            said = repr(error)
        finally:
            rig.stop()
            shutil.rmtree(rig.folder)
        said = " ".join(said.replace(f"{rig.folder}/", "").split())
        refused = case.expected in said and not rig.crashed
        unrefused += not refused
        verdict = "NOT REFUSED" if not refused else "met" if rig.cpu_s <= 1 else "MISSED"
        print(f"  {case.name:<44} {rig.cpu_s:6.2f} {rig.wall_s:6.2f}  "
              f"{verdict:<7} {said[:150]}", flush=True)
    return unrefused > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
