"""Runs `horde` with a witness who checks every arrival, and reads what happened."""

import yaml

from stories import of_type

RATE = 30
PEAK, CALM, REST_S = 0.8, 0.2, 10


# It looks, with a plain sight line, on the first tick that a game could draw a creature.
WITNESS = """
shambler:
  extends: shambler
  tags: [fresh]
  start_tags: [fresh]
  machines: {hunger: {enter: {untag: fresh}}}
witness:
  omniscient: true
  think_rate: 30
  body: {type: thing, solid: false}
  spots: {exposed: {from: {agents: fresh}, hold: 0}}
  machines:
    watch:
      states:
        watch:
          repeat: true
          execute:
            - {if: nearest(fresh), signal: {name: arrived, value: count(fresh)}}
            - {if: best(exposed), signal: exposed}
"""

# The same places, one creature at a time, at an even rate and whatever the stress.
TRICKLE = """
conductor:
  extends: conductor
  params: {gap: 1}
  blackboard: {sent: 0}
  abilities:
    send_mob:
      when: nearest(player)
      do:
        - set: ambush = chance(from_behind)
        - leave_spot: ahead
        - leave_spot: behind
        - spawn_group:
            kind: shambler
            at: "ambush and best(behind) ? held(behind) : best(ahead) ? held(ahead) : best(behind)"
            unseen_by: survivor
        - set: sent += 1
  machines:
    pacing: null
    trickle:
      states:
        drip: {repeat: true, execute: {if: sent < time / gap, ability: send_mob, optional: true}}
"""


def write_horde(menace, players, trickle=False):
    names = [f"runner_{number}" for number in range(1, players + 1)]
    kinds = yaml.safe_load(WITNESS + TRICKLE * trickle)
    kinds["witness"]["spots"]["exposed"]["when"] = " or ".join(
        f"(not named('{name}').is(dead) and clear(it, named('{name}')))"
        for name in [*names, "companion"])
    spawn = [{"kind": "conductor", "at": [1.5, 5.5]}, {"kind": "witness", "at": [1.5, 6.5]},
             {"kind": "companion", "name": "companion", "at": [2.5, 10.5], "replenish": 8},
             *({"kind": "runner", "name": name, "area": [2, 6, 8, 11], "replenish": 8}
               for name in names)]
    world = {"extends": "horde", "kinds": kinds, "spawn": spawn}
    return menace.write(f"horde_{players}_{trickle}.yaml", yaml.safe_dump(world, sort_keys=False))


def summary(events):
    """A peak counts if there was calm since the last. A rest is a calm spell after a peak."""
    peaks, rests, calm_s, armed, tired = 0, 0, 0, True, False
    for stress in (event["value"] for event in of_type(events, "signal", name="stress")):
        calm_s = calm_s + 1 if stress <= CALM else 0
        if stress >= PEAK and armed:
            peaks, armed, tired = peaks + 1, False, True
        if calm_s >= REST_S and tired:
            rests, tired = rests + 1, False
        armed |= stress <= CALM
    return {
        "peaks": peaks, "rests": rests, "creatures": len(of_type(events, "spawn", kind="shambler")),
        "checked": sum(event["value"] for event in of_type(events, "signal", name="arrived")),
        "exposed": len(of_type(events, "signal", name="exposed"))
    }
