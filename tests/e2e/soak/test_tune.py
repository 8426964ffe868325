"""`menace tune`, and the statistics of `soak`, in a world whose true answers are known."""

import pytest

# `won` has the mean `skill`; `score` has the mean size * skill + count.
DICE = """
level: {rows: ['....', '....']}
kinds:
  die:
    params: {skill: 0.5, size: 10, idle: 1}
    blackboard: {luck: {start: random}, noise: {start: 'random(-2, 2)'}}
spawn: [{kind: die, name: it, at: [1, 1]}, {kind: crate, count: 0, area: [2, 0, 4, 2]}]
test: {seconds: 0.04}
measures:
  won: {value: luck < skill, agent: it}
  score: {value: size * skill + population(crate) + noise, agent: it}
  exact: {value: 100 / size, agent: it}
"""
SKILL, SIZE, IDLE = (f"kinds.die.params.{name}" for name in ("skill", "size", "idle"))


@pytest.fixture
def dice(menace_fast):
    menace_fast.write("dice.yaml", DICE)
    return menace_fast


def test_two_aims_are_met_and_the_written_world_agrees_on_the_fresh_seeds(dice):
    words = ("tune", "dice.yaml", "--vary", f"{SKILL}=0..1", "--vary", f"{SIZE}=1..100",
             "--vary", f"{IDLE}=0..9", "--aim", "won=70%", "--aim", "score=21", "--out", "a/t.yaml")
    result = dice.json(*words, "--jobs", 1)
    skill, size = result["values"][SKILL], result["values"][SIZE]
    assert result["met"] and skill == pytest.approx(0.7, abs=0.08)
    assert skill * size == pytest.approx(21, abs=0.6)
    assert dice.json(*words, "--jobs", 3) == result
    again = dice.json("soak", "a/t.yaml", "--seeds", result["fresh_seeds"], "--replay-every", 999)
    for name in ("won", "score"):
        assert again["measures"][name] == pytest.approx(
            {**result["measures"][name], "sort": "value"}, abs=1e-6)
    assert (dice.folder / "a/t.html").read_text().count("<svg") == 9
    assert "own files" in dice("tune", "a/t.yaml", *words[2:], status=2).stderr


def test_an_exact_curve_and_a_whole_number(menace, dice):
    result = menace.json("tune", "dice.yaml", "--vary", f"{SIZE}=1..100", "--aim", "exact=12.5",
                         "--seeds", "1..2", "--confirm", 10)
    assert result["values"][SIZE] == pytest.approx(8, rel=0.02)
    result = dice.json("tune", "dice.yaml", "--vary", "spawn.crate.count=0..9", "--aim", "score=9")
    assert result["values"] == {"spawn.crate.count": 4}


def test_it_says_when_an_aim_cannot_be_met(dice):
    said = dice("tune", "dice.yaml", "--vary", f"{SKILL}=0..0.3", "--aim", "won=0.8", status=1)
    assert "cannot be met" in said.stdout and "at its highest" in said.stdout


def test_with_no_aim_it_sweeps_on_the_same_seeds_and_writes_no_world(dice):
    result = dice.json("tune", "dice.yaml", "--vary", f"{SIZE}=10..30", "--steps", 3)
    assert [point["values"][SIZE] for point in result["points"]] == [10, 20, 30]
    first, second, third = (point["measures"]["score"]["mean"] for point in result["points"])
    assert (second - first, third - second) == pytest.approx((5, 5), abs=1e-4)
    assert result["met"] is None and not (dice.folder / "tuned.yaml").exists()


@pytest.mark.parametrize("words, cause", [
    (["--vary", f"{SKILL}=1"], "PATH=LOW..HIGH"),
    (["--vary", f"{SKILL}=0,1..0,9"], "PATH=LOW..HIGH"),
    (["--vary", "kinds.die.params.skil=0..1"], "did you mean 'skill'"),
    (["--vary", "rate=0..5000"], "'rate' must be from 1 to 1000"),
    (["--vary", f"{SKILL}=0..1", "--aim", "wno=1"], "did you mean 'won'"),
    (["--vary", f"{SKILL}=0..1", "--aim", "won=1", "--out", "dice.yaml"], "dice.yaml"),
    ([f"--vary=a{i}=0..1" for i in range(7)], "at most 6"),
])
def test_wrong_usage_is_refused(menace, dice, words, cause):
    assert cause in menace("tune", "dice.yaml", *words, status=2).stderr
    assert (dice.folder / "dice.yaml").read_text() == DICE.lstrip()


def test_a_rate_is_judged_by_its_interval(dice):
    def judge(rate, seeds, status=0):
        dice.write("rate.yaml", "extends: dice.yaml\n"
                   f"expect: [{{always: luck < skill, agent: it, rate: {rate}}}]")
        return dice("soak", "rate.yaml", "--seeds", seeds, "--replay-every", 999, status=status)

    assert "too few seeds to tell" in judge("[0.9, 1]", "1..1").stdout
    assert "too few seeds" not in judge("[0.1, 0.9]", "1..20").stdout
    assert "not in 90% to 100%" in judge("[0.9, 1]", "1..20", status=1).stdout


def test_a_baseline_finds_by_pairing_what_other_seeds_would_hide(dice):
    def changes(seeds, *words):
        return dice.json("soak", "dice.yaml", "--seeds", seeds, "--replay-every", 999, *words
                         ).get("changes")

    changes("1..12", "--out", "old")
    assert changes("13..24", "--baseline", "old") == []
    nudge = ("--baseline", "old", "--set", f"{SKILL}=0.52")
    assert [change.split(":")[0] for change in changes("1..12", *nudge)] == ["score"]
    assert changes("13..24", *nudge) == []
