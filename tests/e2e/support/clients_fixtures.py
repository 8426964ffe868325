"""Where the clients' test programs are. `make client-tests` builds them."""

import os
import shutil
import subprocess

from harness import ROOT

BUILT = ROOT / "build/clients"
EXAMPLES = ROOT / "clients/python/examples"
CLIENT_ENV = {**os.environ, "PYTHONPATH": str(ROOT / "clients/python"),
              "LD_LIBRARY_PATH": str(ROOT / "build")}


def dotnet(program):
    host = os.environ.get("DOTNET") or shutil.which("dotnet")
    return [host or ROOT / "build/dotnet/lib/dotnet/dotnet", BUILT / "dotnet" / program]


def godot(script, *options, project=ROOT / "clients/godot"):
    """The command that runs a script with no window. The script's own arguments go after it."""
    program = os.environ.get("GODOT") or ROOT / "build/godot4/godot4"
    return [program, "--headless", "--no-header", "--path", project, *options, "-s", script, "--"]


def run(*command, cwd=None, env=CLIENT_ENV, timeout=600):
    """Runs a program that must succeed, and returns all that it printed."""
    result = subprocess.run(
        list(map(str, command)), cwd=cwd, env=env, timeout=timeout, text=True,
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert result.returncode == 0, result.stdout[-8000:]
    return result.stdout
