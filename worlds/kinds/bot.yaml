# A stand-in for a player, for soak tests of any level. It walks its route, or else explores, and
# picks what to do next by weights that a spawn line can change: `set: {noisy: 3, fights: false}`.
extends: player

params:
  range: 1000        # how far from its start it explores
  sneaks: 1          # the weights of crossing the level at each gait,
  walks: 2
  runs: 1
  rests: 1           # of standing still,
  noisy: 0.3         # of shouting,
  uses: 0.5          # of using the nearest door, switch or desk,
  hides: 0.3         # and of hiding in the nearest locker
  fights: true       # whether it shoots at enemies that it sees
  flees_below: 0.4   # the share of its health at which it runs from them instead

blackboard:
  pace: walk

senses:
  eyes: {type: sight, notices: [enemy], cones: [{angle: 130, range: 25, gain: 4}]}
  ears: {type: hearing, notices: [enemy]}
targets:
  foe: {when: it.is(enemy) and it.seen and it.age < 2, score: -it.distance}

machines:
  play:
    transitions:
      escape: {when: foe and foe.distance < 10 and health_share < flees_below, reason: it is hurt}
      fight:
        from: roam
        when: fights and foe.visible and health_share >= flees_below
        reason: it sees an enemy
    states:
      roam:
        transitions:
          roam: {from: [travel, rest, shout, use, hide], when: done or time_in_state > 30, reason: on to the next thing}
        states:
          decide:
            execute: {wait: 0.1}
            transitions:
              next:
                when: done
                choose:
                  travel: sneaks + walks + runs
                  rest: rests
                  shout: noisy
                  use: "nearest(usable).distance < 10 ? uses : 0"
                  hide: "nearest_free(hiding_place).distance < 8 ? hides : 0"
                reason: by its weights
          travel:
            enter:
              set: "roll := random(0, sneaks + walks + runs); pace = roll < sneaks ? sneak : roll < sneaks + walks ? walk : run"
            execute:
              if: has_route
              then: {follow_route: pace}
              else: {wander: {radius: "range * pow(random, 2)", gait: pace}}
          rest:
            execute: {look_around: "random(1, 4)"}
          shout:
            execute: [{ability: shout}, {wait: 0.5}]
          use:
            execute: {use: nearest(usable)}
          hide:
            execute: {ability: hide, until: time_in_state > 12}
      fight:
        execute:
          - if: foe.distance < 1.5
            then: {ability: {name: strike, target: foe}, optional: true}
            else: {ability: {name: shoot, at: foe}, optional: true}
          - wait: {seconds: 0.3, face: foe}
        repeat: true
        transitions:
          roam: {when: not foe or foe.age > 1 or time_in_state > 20, reason: the fight is over}
      escape:
        execute: [{flee: {from: foe, distance: 20}, optional: true}, {wait: 0.3}]
        repeat: true
        transitions:
          roam: {when: not foe or foe.distance > 18, reason: it has got away}
