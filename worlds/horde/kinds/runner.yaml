# A stand-in for a player. It makes for the safe room, stands to fight, and once the fight is over
# gets behind cover to patch itself up.
extends: [player, gunner]
spots:
  breather:
    from: {cover: 10}
    when: spot.low
    cost: path_length(it)
machines:
  run:
    transitions:
      escaped: inside(safe_room)
    states:
      onward:
        execute: {go_to: {to: "along(escape, progress(at, escape) + 8)", within: 2, near_enough: true}}
        repeat: true
        transitions:
          stand: {when: foe.distance < 9, reason: they are close}
          patch_up: {when: health_share < 0.7 and not foe and hurt.age > 4, reason: it is hurt}
      stand:
        transitions:
          onward: {when: not foe.distance < 12 and time_in_state > 1, reason: they are dead}
      patch_up:
        execute:
          - {go_to: {to: best(breather), gait: run}, optional: true}
          - face: along(escape, progress(at, escape) + 8)
          - tag: crouching
          - animate: {name: bandage, seconds: 5}
          - heal: 60
        exit: {untag: crouching}
        transitions:
          stand: {when: foe.distance < 6, reason: they are close}
          onward: done
      escaped:
        execute: [{wait: 4}, {signal: escaped}, vanish]
