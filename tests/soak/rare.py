"""Behaviour that only a client or an unusual level brings out, and the test that does so."""

from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Rare(NamedTuple):
    file: str  # under worlds/
    text: str  # on a line of that file; it stands for all that is indented under the line
    test: str  # under tests/e2e/kinds/


TAKEDOWN = "test_guard.py::test_only_a_blow_from_close_behind_takes_him_down_unawares"
STARVES = "test_wolves.py::test_a_wolf_with_no_prey_starves"
AMBUSH = "test_alien.py::test_it_ambushes_a_flamethrower_from_a_vent"
PLAIN = "test_combat.py::test_a_plain_hunter_dodges_and_retreats"

RARE = [
    Rare("kinds/combatant.yaml", "dodge:", PLAIN),
    Rare("kinds/combatant.yaml", "retreat:", PLAIN),
    Rare("kinds/guard.yaml", "taken_down:", TAKEDOWN),
    Rare("kinds/guard.yaml", "overdue:",
         "test_tricks.py::test_a_guard_who_is_lured_off_and_silenced_is_missed"),
    Rare("kinds/wolf.yaml", "scared:", "test_rushes.py::test_a_pack_leaves_a_sniper"),
    Rare("kinds/wolf.yaml", "nothing to be had here",
         "test_tricks.py::test_wolves_prowl_and_then_leave"),
    Rare("kinds/wolf.yaml", "starve:", STARVES),
    Rare("kinds/wolf.yaml", "there is nothing there",
         "test_rare_behaviour.py::test_a_wolf_that_finds_nothing_at_a_noise_patrols_again"),
    Rare("kinds/deer.yaml", "wounded:",
         "test_rare_behaviour.py::test_a_deer_bolts_from_a_blow_that_it_did_not_see"),
    Rare("forest/kinds/bear.yaml", "it has been left alone",
         "test_rare_behaviour.py::test_a_bear_that_is_left_alone_forages_again"),
    Rare("trees/alien_fight.xml", '"WayRound"',
         "test_rare_behaviour.py::test_the_alien_goes_through_the_vents_to_a_victim_behind_glass"),
    Rare("trees/alien_fight.xml", '"take_shelter"',
         "test_alien.py::test_burnt_where_there_is_no_vent_it_lies_low_behind_a_wall"),
    Rare("trees/alien_fight.xml", '"plan_ambush"', AMBUSH),
    Rare("trees/alien_vents.xml", '"vent_ambush"', AMBUSH),
    Rare("trees/alien_vents.xml", '"slink_off"',
         "test_alien.py::test_without_vents_it_goes_backstage_on_foot"),
    Rare("trees/alien_vents.xml", '<LeaveVent name="come_down"/>',
         "test_rare_behaviour.py::test_the_alien_takes_the_nearest_way_down_if_a_crawl_fails"),
    Rare("trees/alien_search.xml", '"seek_thrower"',
         "test_alien.py::test_a_noisemaker_draws_it_until_it_has_learnt"),
    Rare("trees/alien_search.xml", '"prowl"',
         "test_rare_behaviour.py::test_with_no_director_the_alien_prowls"),
    Rare("trees/alien_search.xml", '"follow_lead"',
         "test_rare_behaviour.py::test_the_alien_goes_on_to_where_a_lost_victim_was_heading"),
    Rare("trees/android.xml", "<Flee",
         "test_rushes.py::test_an_android_with_no_way_to_him_and_no_shelter_walks_off"),
    Rare("trees/android.xml", '"baffled"',
         "test_rare_behaviour.py::test_an_android_whose_body_cannot_follow_waits"),
    Rare("trees/bots.xml", '"nowhere_to_hide"',
         "test_rare_behaviour.py::test_a_hiding_bot_with_nowhere_to_hide_stands_still"),
]


def enclosing_lines(file: str, line: int) -> list[str]:
    """A line of a world's file, and those that it is indented under."""
    found: list[str] = []
    for text in reversed((ROOT / "worlds" / file).read_text().splitlines()[:line]):
        if text.strip() and (not found or indentation(text) < indentation(found[-1])):
            found.append(text)
    return found


def indentation(text: str) -> int:
    return len(text) - len(text.lstrip())
