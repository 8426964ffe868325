"""libmenace as a game links it: what it exports and needs, and that it gives the daemon's results
whatever the game has done to the process."""

import os
import re

import pytest

from clients_fixtures import run
from harness import ROOT

BUILD = ROOT / "build"
BUILTINS = sorted(path.parent.name for path in ROOT.glob("worlds/*/world.yaml"))
SMALL = """
    level: {rows: ['........', '..#.....', '........', '........']}
    spawn: [{kind: wolf}, {kind: deer}, {kind: soldier}]
    """


def symbols(*options):
    return {line.split()[-1].partition("@")[0] for line in run("nm", *options).splitlines()
            if len(line.split()) > 1}


def test_it_exports_its_header_and_needs_only_the_c_library():
    declared = set(re.findall(r"^\S.*?(menace_\w+)\(",
                              (ROOT / "clients/c/include/menace/local.h").read_text(), re.M))
    assert symbols("-D", "--defined-only", BUILD / "libmenace.so") == declared
    assert symbols("-g", "--defined-only", BUILD / "libmenace.a") == declared
    needed = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", BUILD / "libmenace.so"))
    assert all(re.match(r"lib[cm]\.so|ld-", name) for name in needed), needed
    assert not [name for name in symbols(BUILD / "libmenace.a")
                if re.match("uv_|sqlite3|lws_|ai[A-Z]|_Z", name)]
    assert not [name for name in symbols("-D", "-u", BUILD / "libmenace.so") if re.search(
        r"(?<!sn)printf|puts|putc|fwrite|perror|exit|abort|assert|raise|setlocale|signal$", name)
        and name != "pthread_cond_signal"]


@pytest.mark.parametrize("source, complaint", [
    ('int f(void) { return puts("hello"); }', "use puts"),
    ("void f(void) { exit(1); }", "use exit"),
    ("int f(int c) { return isalpha(c); }", "use __ctype_b_loc"),
    ("float f(float x) { return sinf(x); }", "use sinf"),
    ("int f(void) { static int n; return n++; }", "have the global n"),
    ("int f(void) { static int n = 1; return n++; }", "have the global n"),
])
def test_the_build_refuses_what_a_game_must_not_get(tmp_path, source, complaint):
    headers = "".join(f"#include <{name}.h>\n" for name in ("ctype", "math", "stdio", "stdlib"))
    (tmp_path / "bad.c").write_text(headers + source)
    run("cc", "-O1", "-c", "bad.c", cwd=tmp_path)
    assert complaint in run("sh", "-c", '! "$0" bad.o', ROOT / ".make/check-core", cwd=tmp_path)


def test_every_builtin_world_gives_the_daemons_hash_in_any_locale_and_float_mode(
        menace_fast, serve, tmp_path):
    ticks, expected = 90, []
    for name in BUILTINS:
        menace_fast("pack", name, "--out", f"{name}.pack")
        daemon = serve(name, "--lockstep", "--no-record", fast=True)
        expected.append([daemon.connect().call("step", ticks=ticks)["hash"]] * 3)
    run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "comma")
    half, *lines = run(BUILD / "host", "hash", ticks, *(f"{name}.pack" for name in BUILTINS),
                       "outpost", cwd=tmp_path,
                       env={"LOCPATH": tmp_path, "LC_ALL": "comma"}).splitlines()
    assert half == "0,5" and "villa" in BUILTINS
    assert [line.split() for line in lines] == [*expected, expected[BUILTINS.index("outpost")]]


def test_the_game_can_lend_its_files_and_its_clock(menace_fast):
    menace_fast("pack", menace_fast.write("small.yaml", SMALL), "--out", "small.pack")
    assert (run(BUILD / "host", "lend", menace_fast.folder / "small.pack").strip()
            == menace_fast.json("run", "small.yaml", "--ticks", 30)["hash"])


@pytest.mark.parametrize("how, least, world", [
    ("starve", 300, SMALL),
    ("starve-threads", 30, SMALL.replace("deer", "deer, count: 200"))], ids=["alone", "threads"])
def test_each_allocation_can_fail(menace_fast, how, least, world):
    menace_fast("pack", menace_fast.write("small.yaml", world), "--out", "small.pack")
    # A small quarantine makes each fork quick.
    output = run(BUILD / "asan/host", how, menace_fast.folder / "small.pack",
                 env={**os.environ, "ASAN_OPTIONS": "quarantine_size_mb=4:malloc_context_size=0"})
    assert int(re.fullmatch(r"(\d+) allocations were refused\n", output)[1]) > least
