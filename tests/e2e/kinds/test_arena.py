"""The world `arena`, and the blows that a boss is made of."""

import pytest

from harness import Menace
from stories import of_type, states

WARLORD, MARKSMAN = 1, 6


@pytest.fixture(scope="module")
def bout(tmp_path_factory):
    return Menace("", tmp_path_factory.mktemp("arena")).events("arena", 6000)


def test_the_boss_goes_through_three_phases_and_telegraphs_every_blow(bout):
    assert states(bout, WARLORD, "phase")[:3] == ["proud", "angry", "frenzied"]
    warnings = of_type(bout, "signal", agent=WARLORD)
    assert {"cleave", "leap", "whirl", "roar"} == {warning["name"] for warning in warnings}
    hits = of_type(bout, "hit", agent=WARLORD)
    for hit in hits:
        warning = [warning for warning in warnings if warning["tick"] < hit["tick"]][-1]
        assert warning["name"] == hit["cause"]
        assert 0.8 <= warning["value"] <= (hit["tick"] -
                                           warning["tick"]) / 30 + 0.04 < warning["value"] + 0.2
    minions = {2, 3, 4, 5} | {spawn["agent"] for spawn in of_type(bout, "spawn", kind="minion")}
    assert hits and not minions & {hit["target"] for hit in hits}


def test_no_more_than_two_minions_strike_at_once(bout):
    striking, most = set(), 0
    for event in of_type(bout, "token", name="strike"):
        (striking.add if event["held"] else striking.remove)(event["agent"])
        most = max(most, len(striking))
    assert most == 2


def test_the_sniper_shoots_from_several_perches_and_moves_when_seen(bout):
    assert len({
        tuple(round(x / 3) for x in shot["from"][:2])
        for shot in of_type(bout, "shot", agent=MARKSMAN)
    }) >= 2
    assert of_type(bout, "state", agent=MARKSMAN, reason="he has been seen")


def test_area_damage_takes_a_cone_whom_it_spares_and_both_scales(stage):
    world = stage("""
    kinds:
      ogre:
        faction: soldiers
        params: {damage_dealt_scale: 2}
        abilities:
          swing: {do: {damage: {amount: 10, radius: 4, angle: 90, spares: friend}}}
          hurl: {do: {damage: {amount: 1, radius: 1, at: [7, 10]}}}
      dummy: {faction: players}
    spawn:
      - {kind: ogre, name: ogre, at: [10, 10], facing: 0}
      - {kind: ogre, name: friend, at: [12, 9]}
      - {kind: dummy, name: ahead, at: [13, 11]}
      - {kind: dummy, name: armoured, at: [13, 9], set: {damage_scale: 0.25}}
      - {kind: dummy, name: beside, at: [11, 13]}
      - {kind: dummy, name: behind, at: [7, 10]}""")
    for ability in ("swing", "hurl"):
        world.call("act", name="ogre", ability=ability)
        world.run(0.2)
    assert [
        world.inspect(name)["health"]
        for name in ("friend", "ahead", "armoured", "beside", "behind")
    ] == [100, 80, 95, 100, 98]
