"""`menace path`."""

import math

import pytest

MAP = """
    type octile
    height 4
    width 7
    map
    ...@.@.
    .@.@.@@
    .@.@...
    .@.....
"""
MAPS = ["16room_000", "Aftershock", "Berlin_0_256", "arena", "brc202d", "den520d"]


def row(start, goal, size=(7, 4)):
    return "\t".join(map(str, [0, "my maps/a.map", *size, *start, *goal, 0])) + "\n"


@pytest.fixture
def level(menace):
    return menace.write("a.map", MAP).name


@pytest.mark.parametrize("name", MAPS)
def test_every_public_scenario_row_matches(menace_fast, shared, name):
    scenario = shared / "movingai" / f"{name}.map.scen"
    rows = [line.split() for line in scenario.read_text().splitlines()[1:] if line.strip()]
    output = menace_fast("path", scenario.with_suffix(""), "--scen", scenario).stdout
    assert [float(line) for line in output.splitlines()] == pytest.approx(
        [float(words[-1]) for words in rows], abs=0.006)


def test_lengths_cut_no_corner(menace, level):
    menace.write("a.scen", "version 1\n" + row((0, 3), (6, 2)) + row((2, 2), (2, 2)))
    lengths = menace.json("path", level, "--scen", "a.scen")["lengths"]
    assert lengths == pytest.approx([11 + math.sqrt(2), 0])


def test_a_scenario_saved_on_windows_reads_the_same(menace, level):
    text = "Version 1.0\n\n " + row((0, 0), (2, 0)).replace("\t", "  ").replace("\n", " \n\n")
    (menace.folder / "a.scen").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert menace("path", level, "--scen", "a.scen").stdout == "2.00000000\n"


def test_a_row_with_no_way_says_so(menace, level):
    menace.write("a.scen", row((0, 0), (6, 0)) + row((0, 0), (1, 0)))
    assert menace("path", level, "--scen", "a.scen", status=1).stdout == "none\n1.00000000\n"
    assert menace.json("path", level, "--scen", "a.scen", status=1) == {"lengths": [None, 1]}


@pytest.mark.parametrize("text, message", [
    (row((3, 0), (0, 0)), "a.scen:2:21: the start (3, 0) is inside a wall"),
    (row((0, 0), (0, 4)), "a.scen:2:25: the goal (0, 4) is outside the level"),
    (row((0, "nan"), (0, 0)), "a.scen:2:23: the start y must be a whole number, not 'nan'"),
    (row((0, 0), (1, 0), (9, 9)), "a.scen:2:17: this row is for a map of 9 by 9 cells"),
    ("0 a.map 7 4 0\n", "a.scen:2:1: a row must hold"),
    ("", "a.scen:1:1: the scenario has no rows"),
])
def test_a_bad_row_is_named(menace, level, text, message):
    menace.write("a.scen", "version 1\n" + text)
    result = menace("path", level, "--scen", "a.scen", status=2)
    assert message in result.stderr
    assert result.stdout == ""


def test_one_path_is_smoothed(menace, level):
    path = menace.json("path", level, "--from", "0.5,3.5", "--to", "[6.5, 2.5]")
    assert path["reached"]
    assert (path["points"][0], path["points"][-1]) == ([0.5, 3.5, 0], [6.5, 2.5, 0])
    assert 11 < path["length"] < 11 + math.sqrt(2)


def test_an_unreachable_goal_gives_the_nearest_point(menace, level):
    args = "path", level, "--from", "0.5,0.5", "--to", "6.5,0.4"
    path = menace.json(*args, status=1)
    assert not path["reached"]
    assert path["points"][-1] == pytest.approx([4.65, 0.4, 0], abs=0.01)
    assert "cannot be reached" in menace(*args, status=1).stdout


def test_a_path_of_many_corners_is_whole(menace):
    rows = ["." * 5 if y % 2 == 0 else "@@@@." if y % 4 == 1 else ".@@@@" for y in range(61)]
    menace.write("b.map", "type octile\nheight 61\nwidth 5\nmap\n" + "\n".join(rows))
    path = menace.json("path", "b.map", "--from", "0.5,0.5", "--to", "4.5,60.5")
    assert path["points"][-1] == [4.5, 60.5, 0]
    assert path["length"] == pytest.approx(31 * 4 + 60, rel=0.03)


@pytest.mark.parametrize("args, message", [
    (["--from", "3.5,0.5", "--to", "0,0"], "inside a wall"),
    (["--from", "1", "--to", "0,0"], "--from must be a point"),
    (["--from", "0.5,0.5", "--to", "nan,0"], "--to must be a point"),
    (["--from", "0.5,0.5"], "both --from and --to"),
    (["--scen", "missing.scen"], "missing.scen"),
])
def test_bad_usage_is_refused(menace, level, args, message):
    assert message in menace("path", level, *args, status=2).stderr
