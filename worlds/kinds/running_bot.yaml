# It never stands still. It runs about until it meets an enemy, and then runs rings round the nearest
# pillar, or round the enemy if there is none, shooting as it goes.
extends: trickster

blackboard:
  danger: {type: point}
  course: 0            # the way that it last ran, in degrees

spots:
  next_stride:
    from: {ring: 3, spacing: 1}
    when: straight(it)
    score:
      # To keep something solid between them, though near enough to come round it and shoot.
      screened: "straight(danger) and not clear(it, danger) ? 4 : 0"
      room: min(distance(it, danger), 6)
      sideways: -abs(angle_between(it, danger, at) - 100) / 45
      onwards: dot(unit(it - at), heading(course))
    hold: 0

machines:
  play:
    states:
      roam:
        repeat: true
        execute: [{wander: {radius: 25, around: at, gait: run}, optional: true}, {wait: 0.05}]
        transitions:
          circle: {when: grenade or foe and foe.age < 2 and foe.distance < 20, reason: it has met an enemy}
      circle:
        repeat: true
        execute:
          - set: "danger = grenade ? at(grenade) : foe ? at(foe) : danger"
          - if: best(next_stride)
            then:
              - set: course = angle(held(next_stride) - at)
              - {go_to: {to: held(next_stride), gait: run, within: 1.2, face: danger}, optional: true}
            else: {wait: 0.1}
        transitions:
          roam: {when: not grenade and (not foe or foe.age > 4 or foe.distance > 24), reason: it has lost them}
