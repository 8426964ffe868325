# The bot. One machine steers it, and another eats whatever it runs over.
faction: munchers
aspects: [runner]
body: {radius: 0.2, height: 1, turn_rate: 1440, speeds: {sneak: 2, walk: 3.6, run: 3.9}}
senses:
  eyes: {type: sight, notices: [enemy], cones: [{angle: 360, range: 12}]}
  whiskers: {type: motion, notices: [enemy], range: 3}
memory: {seconds: 2}
targets:
  threat: {when: not it.is(scared) and not it.is(eaten) and it.age < 0.5, score: -it.distance, hold: 0}
  snack: {when: it.is(scared) and it.age < 1, score: -it.distance}
blackboard:
  meal: {type: agent}
machines:
  legs:
    transitions:
      ready: {message: restart, reason: a new life or a new maze}
    states:
      graze:
        execute:
          - set: meal = nearest(fresh)
          - {go_to: {to: meal.at, within: 0.1}, until: not meal.is(fresh)}
        repeat: true
        transitions:
          escape: {when: threat and path_length(threat) < 4, reason: a ghost is near}
          hunt: {when: snack.distance < 6, reason: a ghost is scared}
      hunt:
        execute: {go_to: {to: snack, gait: run, within: 0}}
        repeat: true
        transitions:
          escape: {when: threat and path_length(threat) < 3, reason: a ghost is near}
          graze: {when: not snack, reason: nothing left to hunt}
      escape:
        execute: {flee: {from: threat, distance: 7}}
        transitions:
          graze: {when: done and time_in_state > 0.3 or time_in_state > 2.5, reason: it has got away}
      ready:
        execute: {animate: {name: fade, to: home, through: true}}
        transitions: {graze: done}
  mouth:
    on_message:
      caught: {if: not legs.ready, send: {name: life_lost, to: named(referee)}}
    repeat: true
    execute:
      - {if: nearest(fresh).distance < 0.55, send: {name: bitten, to: nearest(fresh)}}
      - {if: snack.distance < 0.7, send: {name: bitten, to: snack}}
