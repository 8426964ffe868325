"""The unpacked zip, run under Wine beside this machine's own build. `make test-windows` runs it."""

import os
import shlex
import subprocess
import zipfile

import pytest

from harness import ROOT, Menace

WINE_ENV = {
    "WINEPREFIX": str(ROOT / "build/windows/wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # it would offer to fetch them
    "LC_ALL": "C.UTF-8",
}


@pytest.fixture(scope="session", autouse=True)
def wine():
    """Wine's own processes, started first so that they hold none of a test's pipes."""
    os.environ.update(WINE_ENV)
    os.makedirs(WINE_ENV["WINEPREFIX"], exist_ok=True)
    quiet = dict(stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    subprocess.run(["wineserver", "--kill"], **quiet)  # this prefix's alone
    subprocess.run(["wineserver", "--wait"], **quiet)
    subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
    subprocess.run(["wine", "wineboot"], check=True, **quiet)
    yield
    subprocess.run(["wineserver", "--kill"], **quiet)


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip") / "Jeux vidéo 游戏"
    with zipfile.ZipFile(ROOT / os.environ["WINDOWS_ZIP"]) as archive:
        archive.extractall(folder)
    return next(folder.iterdir())


@pytest.fixture
def linux(tmp_path):
    return Menace("", tmp_path)


@pytest.fixture
def windows(tmp_path, unpacked):
    """The same, with a script that runs menace.exe, and a cache of its own."""
    menace = Menace("", tmp_path)
    menace.path = menace.write(
        ".bin/menace", f'#!/bin/sh\nexec wine {shlex.quote(str(unpacked / "menace.exe"))} "$@"\n')
    menace.path.chmod(0o755)
    menace.env["XDG_CACHE_HOME"] = f"Z:{tmp_path}/.windows cache"
    return menace
