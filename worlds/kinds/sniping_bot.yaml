# It shoots from the longest range that it can find near its start. When it is fired on or must
# reload, it ducks behind a corner, and then peeks out again.
extends: trickster

params:
  roams: 8             # metres from its start

blackboard:
  mark: {type: point}  # where it last saw an enemy

spots:
  perch:
    from: {around: home, radius: roams}
    when: distance(it, mark) < weapon_range - 1 and clear(it, mark)
    score: distance(it, mark)
    cost: distance(it) / 2
    hold: 4
  corner:
    from: {radius: 4, spacing: 0.7}
    when: not clear(it, mark) and straight(it)
    hold: 2

machines:
  play:
    transitions:
      dodge: {from: [watch, peek, duck], when: grenade, reason: a grenade has landed}
      duck:
        from: peek
        when: time_in_state > 1 and (aimed_at or suppression > 0.2 or ammo == 0) and best(corner)
        reason: it is under fire, or empty
    states:
      watch:
        repeat: true
        execute: {look_around: {seconds: 3, angle: 360}}
        transitions:
          peek: {when: foe, reason: it knows of an enemy}
      peek:
        repeat: true
        execute:
          - set: "mark = foe ? at(foe) : mark"
          - if: best(perch) and distance(held(perch)) > 0.6
            then: {go_to: {to: held(perch), gait: run, face: mark}, optional: true}
          - wait: {seconds: 0.3, face: mark}
        transitions:
          watch: {when: not foe, reason: the enemy has gone}
      duck:
        execute:
          - {go_to: {to: held(corner), gait: run, face: mark}, optional: true}
          - wait: {seconds: "random(1, 2.5)", face: mark}
        transitions:
          peek: {when: done or foe.visible and time_in_state > 1.2, reason: it looks out again}
      dodge:
        execute: [{flee: {from: grenade, distance: 7}, optional: true}, {wait: 0.5}]
        transitions:
          watch: {when: done and not grenade, reason: the grenade has gone off}
