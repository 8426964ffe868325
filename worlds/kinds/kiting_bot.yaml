# It goes looking for a fight, and then backs away as it shoots, so that nobody ever closes in.
extends: trickster

params:
  keeps_off: 12        # metres

blackboard:
  danger: {type: point}

spots:
  retreat:
    from: {radius: 9, beyond: 3, spacing: 1.5}
    when: distance(it, danger) > distance(danger) and straight(it)
    score:
      away: distance(it, danger)
      # A place with its back to a wall is a corner to be caught in.
      room: "area(it + unit(it - danger) * 4) >= 0 ? 4 : 0"
    hold: 0.5
  slip_past:
    from: {radius: 12, beyond: 5, spacing: 2}
    when: straight(it)
    score: angle_between(it, danger, at) / 20 + distance(it, danger)
    hold: 1.5

machines:
  play:
    transitions:
      back_off: {when: grenade or foe and foe.age < 2 and foe.distance < keeps_off, reason: danger is near}
    states:
      prowl:
        repeat: true
        execute:
          - {wander: {radius: 20, around: at}, optional: true}
          - look_around: 1.5
        transitions:
          stand: {when: foe.visible and foe.distance < weapon_range, reason: it sees an enemy}
      stand:
        repeat: true
        execute: {wait: {seconds: 0.3, face: foe}}
        transitions:
          prowl: {when: not foe or foe.age > 5, reason: nobody is coming}
      back_off:
        repeat: true
        execute:
          - set: "danger = grenade ? at(grenade) : foe ? at(foe) : danger"
          - go_to: {to: "best(retreat) ? held(retreat) : best(slip_past)", gait: run, within: 1, face: danger}
            optional: true
          - wait: 0.05
        transitions:
          stand:
            when: not grenade and (not foe or foe.age > 2 or foe.distance > keeps_off + 3)
            reason: it has room again
