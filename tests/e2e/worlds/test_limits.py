"""Limits that are cheap to reach. `make bench ONLY=limits` drives them all, under a memory cap."""

import os

import pytest


def test_a_kind_that_is_too_deep_or_too_large_is_not_passed_over(menace, yard):
    menace.write("yard/kinds/" + "a/" * 7 + "deep.yaml", "{}")
    menace("check", yard)
    big = menace.write("yard/kinds/big.yaml", "{}")
    os.truncate(big, (512 << 20) + 1)
    assert "big.yaml: it is larger than the limit" in menace("check", yard, status=2).stdout
    big.unlink()
    menace.write("yard/kinds/" + "a/" * 8 + "deeper.yaml", "{}")
    assert "more than 8 folders deep" in menace("check", yard, status=2).stdout


# Each is cut short or wrong at its start, so only a count made beforehand can find the excess.
@pytest.mark.parametrize("name, start, piece, times, words", [
    ("a.gltf", "", "[", 5000, "nested more than 64 deep"),
    ("a.gltf", "[", "0,", 8000000, "more than 8000000 values"),
    ("a.obj", "v 0 0 0\n", "f" + " 1" * 1026 + "\n", 4000, "more than 4000000 triangles"),
    ("a.tmj", '{"objects": [', "{},", 500001, "more than 500000 objects"),
], ids=lambda value: str(value)[:20])
def test_a_level_is_counted_before_it_is_built(menace, name, start, piece, times, words):
    assert words in menace("level", menace.write(name, start + piece * times), status=2).stderr


def test_too_many_kinds_are_refused(menace):
    kinds = "".join(f"  k{i}: {{extends: soldier}}\n" for i in range(1025))
    world = menace.write("w.yaml", f"level: {{rows: [.]}}\nkinds:\n{kinds}")
    assert "may have 1024 kinds" in menace("check", world, status=2).stdout
