"""What the build asks of Homebrew, against a stand-in for it. Nothing is compiled."""

import os
import shutil

from clients_fixtures import run
from harness import ROOT


def shown(variable, *settings):
    """A variable of the Makefile."""
    env = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "MESH")}
    return run("make", "-s", "VARIANT=homebrew", "--eval", f"show: ; @echo '$({variable})'", "show",
               *settings, cwd=ROOT, env=env).split()


def test_every_library_of_the_build_has_a_formula(tmp_path):
    brew = tmp_path / "brew"
    brew.write_text('#!/bin/sh\n[ "$1" = install ] && echo "$2" || [ "$3" = zstd ]\n')
    brew.chmod(0o755)
    packages = shown("PACKAGES_BUILD", f"HOMEBREW={tmp_path}")
    output = run(shutil.which("sh"), ROOT / ".make/install-packages", *packages,
                 env={"PATH": str(tmp_path)})
    assert set(output.split()) == {"pkgconf", "libuv", "msgpack", "libyaml", "jansson", "xxhash",
                                   "libwebsockets", "sqlite", "expat", "zlib"}


def test_unlinked_kegs_are_found_and_meshes_wait_for_recast(tmp_path):
    for keg, name in (("sqlite", "sqlite3"), ("openssl@3", "openssl")):
        (folder := tmp_path / "opt" / keg / "lib/pkgconfig").mkdir(parents=True)
        (folder / f"{name}.pc").write_text(
            f"Name: {name}\nDescription: -\nVersion: 1\nCflags: -I/{keg}\nLibs: -L/{keg}\n")
    homebrew, recast = f"HOMEBREW={tmp_path}", tmp_path / "recast"
    assert {"/sqlite", "/openssl@3"} <= set(shown("C_FLAGS", homebrew))
    plain = shown("ALL_LIBS", homebrew)
    assert "-L/sqlite" in plain and "-lRecast" not in plain

    (recast / "include/recastnavigation").mkdir(parents=True)
    (recast / "include/recastnavigation/Recast.h").touch()
    assert {f"-L{recast}/lib", "-lRecast", "-lc++"} <= set(
        shown("ALL_LIBS", homebrew, f"RECAST={recast}"))


def test_another_variant_leaves_the_usual_build_alone(tmp_path):
    """Otherwise the next `make` would relink the program while other tests run it."""
    def written():
        return {path: path.stat().st_mtime_ns for path in (ROOT / "build/generated").glob("*.def")}

    before = written()
    shown("VIEWER_FILES", f"HOMEBREW={tmp_path}", "MESH=0")
    assert before and written() == before
