# The horde's director. It builds up until some player's stress peaks, lets that fight die down, and
# then leaves them in peace for a while. Its `state` events and its `stress` signal can drive music.
omniscient: true
body: {type: thing, solid: false}
think_rate: 4

params:
  peak_stress: 0.85
  calm_stress: 0.25
  sustain: 4            # seconds at the peak, which brings one last mob
  rest_time: 18         # seconds of peace, unless they hurry on
  rest_distance: 45     # metres along the route
  mob_size: 3           # at first, and 2 more for each player after the first
  mob_growth: 0.5       # from each mob to the next, until stress peaks
  mob_every: 5
  most: 30              # alive at once
  from_behind: 0.35     # the share of mobs

blackboard:
  front: 0              # metres along the route, of the foremost and hindmost players
  rear: 0
  tension: 0
  rested_from: 0
  mobs: 0               # in this build-up
  ambush: false         # whether this mob comes from behind

spots:
  ahead:
    from: {around: "along(escape, front + 22)", radius: 16, spacing: 1.5}
    when:
      further on: progress(it, escape) > front + 8
      not on top of them: distance(it, nearest(survivor, it)) > 11
      out of sight: not watched(it, survivor)
    cost: abs(path_length(foremost(player, escape), it) - 20)
    among: 6
    hold: 0
  behind:
    from: {around: "along(escape, rear - 18)", radius: 16, spacing: 1.5}
    when:
      further back: progress(it, escape) < rear - 6
      not on top of them: distance(it, nearest(survivor, it)) > 11
      out of sight: not watched(it, survivor)
    cost: abs(path_length(hindmost(player, escape), it) - 16)
    among: 6
    hold: 0

abilities:
  send_mob:
    when: nearest(player) and count(shambler) < most
    do:
      - set: ambush = chance(from_behind)
      - leave_spot: ahead
      - leave_spot: behind
      - spawn_group:
          kind: shambler
          count: min(mob_size + mob_growth * mobs + 2 * (count(player) - 1), most - count(shambler))
          # Near either end of the route there may be room on one side only.
          at: "ambush and best(behind) ? held(behind) : best(ahead) ? held(ahead) : best(behind)"
          unseen_by: survivor
      - set: mobs += 1

machines:
  watch:
    states:
      watching:
        repeat: true
        execute:
          - set: front = progress(foremost(player, escape), escape); rear = progress(hindmost(player, escape), escape)
          - set: tension = stress(most_stressed(player))
  upkeep:
    states:
      ticking:
        enter:
          - signal: {name: stress, value: tension}
          - remove_group: {aspect: shambler, unseen_by: survivor, beyond: 45}
          # A mob is told where a player is, and must then find and see them for itself.
          - {if: nearest(player), send: {name: scent, range: 1000, audience: shambler, at: "nearest(player, nearest(shambler, foremost(player, escape)))"}}
        transitions: {ticking: time_in_state >= 1}
  pacing:
    states:
      relax:
        enter: {set: rested_from = front; mobs = 0}
        transitions:
          build_up:
            when: nearest(player) and (time_in_state > rest_time or front > rested_from + rest_distance)
            reason: they have had their rest
      build_up:
        execute: [{ability: send_mob, optional: true}, {wait: "mob_every * random(0.7, 1.3)"}]
        repeat: true
        transitions:
          peak: {when: tension >= peak_stress, reason: someone's stress has peaked}
          relax: {when: not nearest(player), reason: nobody is left}
      peak:
        execute: {ability: send_mob}
        transitions:
          fade: {when: time_in_state >= sustain, reason: that is enough}
      fade:
        transitions:
          relax: {when: tension <= calm_stress, reason: the fight has died down}
