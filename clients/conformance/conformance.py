"""Puts a client library through every check, by way of its driver. See README.md."""

import argparse
import shutil
import sys
import tempfile
import traceback
from pathlib import Path

import checks
import local_checks
from local_rig import LocalRig, NeedsSocket, TwinnedDriver
from rig import Relay, Rig


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--menace", default="menace", help="the server's command")
    parser.add_argument("--stdio", action="store_true", help="give orders as lines of JSON")
    parser.add_argument("--websocket", action="store_true", help="connect to the HTTP port")
    parser.add_argument("--local", action="store_true", help="open worlds in its own process")
    parser.add_argument("--only", default="", help="run the checks whose names hold this")
    parser.add_argument("driver", nargs="+", help="the driver's command, after --")
    options = parser.parse_args()
    if not (menace := shutil.which(options.menace)):
        parser.error(f"cannot find {options.menace}")
    options.menace = str(Path(menace).resolve())
    return options


def main() -> int:
    options = parse_options()
    known = vars(checks) | (vars(local_checks) if options.local else {})
    chosen = {name.removeprefix("check_"): check for name, check in known.items()
              if name.startswith("check_") and options.only in name}
    relay, driver = Relay(options.websocket), TwinnedDriver(options.driver, options.stdio)
    passed, wanted = 0, len(chosen)
    try:
        for name, check in chosen.items():
            with tempfile.TemporaryDirectory() as folder:
                rig = (LocalRig(options.menace, Path(folder), driver) if options.local
                       else Rig(options.menace, Path(folder), relay, driver))
                try:
                    check(rig)
                    passed += 1
                    print("ok    ", name, flush=True)
                except NeedsSocket:
                    wanted -= 1
                    print("socket", name, flush=True)
                except Exception as error:
                    print("FAILED", name, traceback.format_exc(), flush=True)
                    if isinstance(error, OSError):
                        break  # the driver hangs, or has gone
                finally:
                    rig.stop_server()
    finally:
        ended_well, output = driver.quit()
    if not ended_well:
        print("FAILED the driver did not end well", output[-4000:], sep="\n")
    print(f"{passed} of {wanted} checks hold")
    return 0 if ended_well and 0 < passed == wanted else 1


if __name__ == "__main__":
    sys.exit(main())
