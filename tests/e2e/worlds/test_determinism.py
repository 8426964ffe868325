"""One world, seed and set of inputs give one result, however the binary is built and run."""

import subprocess

import pytest

from harness import ROOT, Menace
from session_fixtures import WORLDS

NO_FMA = "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2,-AVX512F,-FMA_Usable,-FMA4_Usable,-AVX2_Usable"

# Enough agents for several threads to have some, and for them to get in each other's way.
THRONG = """
    format: 1
    level: {rows: [%s]}
    spawn:
      - {kind: wolf, count: 60, area: [0, 0, 70, 70]}
      - {kind: deer, count: 400, area: [0, 0, 70, 70]}
      - {kind: soldier, count: 24, area: [0, 0, 70, 70]}
      - {kind: guard, count: 24, area: [0, 0, 70, 70]}
      - {kind: alien, count: 2, area: [0, 0, 70, 70]}
      - {kind: player, count: 8, area: [0, 0, 70, 70]}
""" % ", ".join(f"'{('......##..' if y % 10 > 7 else '.' * 10) * 7}'" for y in range(70))


def outcome(menace, world, ticks, *options):
    result = menace.json("run", world, "--ticks", ticks, "--seed", 11, *options)
    return result["hash"], result["events"]


@pytest.mark.parametrize("world", WORLDS)
def test_compilers_threads_and_cpus_agree(menace, menace_fast, tmp_path, world):
    expected = outcome(menace_fast, world, 600)
    assert outcome(menace, world, 600, "--threads", 4) == expected
    assert outcome(Menace("clang", tmp_path), world, 600) == expected
    assert outcome(menace_fast, world, 600, "--record", "watched.db") == expected
    menace_fast.env["GLIBC_TUNABLES"] = NO_FMA
    assert outcome(menace_fast, world, 600) == expected
    assert menace_fast.json("run", world, "--ticks", 600, "--seed", 12)["hash"] != expected[0]


def test_a_throng_is_the_same_on_any_number_of_threads(menace_fast):
    world = menace_fast.write("throng.yaml", THRONG)
    runs = [menace_fast("run", world, "--ticks", 300, "--threads", threads, "--events").stdout
            for threads in (1, 2, 7)]
    assert runs[0].count("\n") > 1000 and runs[0] == runs[1] == runs[2]
    menace_fast("run", world, "--ticks", 300, "--threads", 4, "--record", "throng.db")
    assert menace_fast.json("replay", "throng.db", "--verify")["same"]


def test_the_simulation_calls_no_maths_that_differs_between_cpus():
    objects = [path for folder in ("base", "mind", "sim", "space/grid")
               for path in (ROOT / "build/objects/server" / folder).rglob("*.o")]
    listing = subprocess.run(["nm", "-u", *objects], capture_output=True, text=True, check=True)
    called = set(listing.stdout.split())
    inexact = "sin cos tan sincos asin acos atan atan2 exp exp2 log log2 log10 pow hypot cbrt tanh"
    assert "memcpy" in called
    assert not called & {name + suffix for name in inexact.split() for suffix in ("", "f")}
