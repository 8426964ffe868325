# It stands beside a doorway near its start, out of sight of the far side, and shoots whoever comes
# through. With no doorway there, it holds the place where it started.
extends: trickster

blackboard:
  door: {type: point}      # just inside the doorway
  through: {type: point}   # a step out through it

spots:
  doorway:
    # A large room is several areas, so it looks in those round its start too.
    from:
      - {doorways: home}
      - {doorways: "home + [5, 0]"}
      - {doorways: "home + [-5, 0]"}
      - {doorways: "home + [0, 5]"}
      - {doorways: "home + [0, -5]"}
    when: path_length(it, home) < 12
    cost: distance(it, home)
    hold: 1000
  camp:
    from: {around: door, radius: 5, beyond: 2.5, spacing: 0.5}
    when: dot(it - door, through) < 0.3 and clear(it, door)
    # Flat against the door's wall, where those who come in must turn to see it.
    cost: abs(dot(it - door, through)) + distance(it, home) / 20
    hold: 1000

machines:
  play:
    transitions:
      dodge: {from: [settle, wait], when: grenade, reason: a grenade has landed}
    states:
      settle:
        enter:
          - set: door = best(doorway); through = heading(held_facing(doorway))
          - set: "through = dot(door - home, through) > 0 ? through : -through; door -= through * 1.2"
        execute: {go_to: {to: "door and best(camp) ? held(camp) : home", gait: run}, optional: true}
        transitions:
          wait: {when: done, reason: it is in place}
      wait:
        repeat: true
        execute:
          - if: foe and foe.age < 2 and (not door or clear(foe))
            then: {wait: {seconds: 0.3, face: foe}}
            else:
              if: door
              then: {wait: {seconds: 0.3, face: door}}
              else: {look_around: {seconds: 1.5, angle: 300}}
      dodge:
        execute: [{flee: {from: grenade, distance: 7}, optional: true}, {wait: 0.5}]
        transitions:
          settle: {when: done and not grenade, reason: the grenade has gone off}
