# What the bots that play cheap tricks share: a player's body and rifle, and a practised player's
# eyes and trigger finger. Each adds a machine for its legs. `menace soak --exploits` plays them.
abstract: true
extends: player

params:
  reaction: 0.35       # seconds from seeing a new enemy to the first round
  between_bursts: 0.3
  wobble: 4            # the most degrees by which it misses its mark while it moves
  shouts_every: 6      # seconds, while no enemy is about, to draw them out; 0 keeps it quiet
  shout_radius: 45

blackboard:
  marked: {type: agent}   # the enemy that it has its sights on
  shouted_at: -100

senses:
  eyes:
    type: sight
    notices: [enemy, hazard]
    cones: [{name: ahead, angle: 120, range: 35, gain: 8}, {name: close, angle: 360, range: 4, gain: 8}]
  ears: {type: hearing, notices: [enemy], gain: 2}

targets:
  foe: {when: it.is(enemy) and it.age < 8, score: "(it.visible ? 100 : 0) - it.distance"}
  grenade: {when: it.is(hazard) and it.age < 2 and it.distance < 6, score: -it.distance}

machines:
  play: {}             # each bot's own, listed first so that its state is what the bot is said to be doing
  trigger:
    states:
      ready:
        transitions:
          reload: {when: spare_ammo > 0 and (ammo == 0 or ammo_share < 0.5 and not foe.visible), reason: it is low on rounds}
          fire: {when: ammo > 0 and foe.visible and foe.distance < weapon_range, reason: it sees an enemy}
          lure:
            to: ready
            when: shouts_every > 0 and not foe.visible and time - shouted_at > shouts_every
            do: [{noise: {radius: shout_radius, name: shout}}, {set: shouted_at = time}]
            reason: it shouts to draw them out
      fire:
        execute:
          - if: speed < 1
            then: {shoot: {at: foe, aim: &pause "foe == marked ? between_bursts : reaction"}, optional: true}
            else:              # on the move it fires at where he was, and roughly
              shoot: {at: "foe + heading(random(0, 360)) * foe.distance * sin(random(0, wobble))", aim: *pause}
              optional: true
          - set: marked = foe
        transitions:
          ready: {when: done, reason: the burst is over}
      reload:
        execute: {reload: {}, optional: true}
        exit: {set: marked = none}
        transitions:
          ready: {when: done, reason: it has reloaded}
