"""The heat maps in a soak's page."""

import json
import re

from player_fixtures import room

WORLD = """
format: 1
extends: villa
kinds:
  mayfly: {extends: human, machines: {life: {start: end, states: {end: {enter: {die: age}}}}}}
spawn:
  - {kind: mayfly, at: [26, 9, 3.2]}
  - {kind: mayfly, at: [26.1, 9, 3.2]}
  - {kind: mayfly, at: [26, 9, 0]}
"""


def test_each_storey_has_its_own_walls_and_its_own_deaths(menace_fast):
    (menace_fast.folder / "brief.yaml").write_text(WORLD)
    menace_fast("soak", "brief.yaml", "--seeds", 1, "--ticks", 30, "--out", "out")
    page = (menace_fast.folder / "out/report.html").read_text()
    maps = re.findall(r"<figcaption>Deaths, ([^:]+): (\d+)</figcaption>(.*?)</figure>", page, re.S)
    assert [(name, count) for name, count, _ in maps] == [("ground floor", "1"), ("floor 1", "2")]
    downstairs, upstairs = (set(re.findall(r"M[-\d. ]+L[-\d. ]+", svg)) for _, _, svg in maps)
    assert len(downstairs - upstairs) > 20 and len(upstairs - downstairs) > 20
    key = re.search(r"<p class=key>How many.*", page)[0]
    for _, count, svg in maps:
        colour = re.search(rf"fill='(#\w+)'><title>{count} near", svg)[1]
        assert f"color:{colour}'>&#9632;</span> {count}" in key


def test_every_death_is_on_the_map_however_many_there_are(menace_fast):
    menace_fast.write("w.yaml", json.dumps({
        "level": {"rows": room(120, 60)},
        "kinds": {kind: {"extends": "human", "machines": {"life": {"execute": [
            {"wait": seconds}, {"die": "age"}]}}}
            for kind, seconds in (("early", 0.1), ("late", 0.5))},
        "spawn": [{"kind": "early", "count": 1200, "area": [1, 1, 50, 59]},
                  {"kind": "late", "count": 800, "area": [70, 1, 119, 59]}]}))
    menace_fast("soak", "w.yaml", "--seeds", 1, "--ticks", 30, "--out", "out")
    page = (menace_fast.folder / "out/report.html").read_text()
    assert "<figcaption>Deaths: 2000<" in page
    squares = re.findall(r"<title>(\d+) near \[(\d+)", page)
    assert sum(int(count) for count, x in squares if int(x) > 60) == 800
