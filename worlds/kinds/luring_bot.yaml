# It creeps about until it knows of an enemy, hides round a corner, and makes a noise that carries
# just as far as he is. It shoots whoever comes to look, and moves on to the next.
extends: trickster

params:
  shouts_every: 0
  waits: 20            # seconds that it gives him to come

blackboard:
  mark: {type: point}  # where he was

spots:
  corner:
    from: {radius: 7}
    when: not clear(it, mark) and distance(it, mark) > 5 and path_length(it) < 10
    hold: 3

machines:
  play:
    transitions:
      dodge: {when: grenade, reason: a grenade has landed}
    states:
      creep:
        repeat: true
        execute: [{wander: {radius: 15, around: at}, optional: true}, {look_around: 1}]
        transitions:
          hide: {when: foe and foe.age < 1, do: {set: mark = at(foe)}, reason: it knows of an enemy}
      hide:
        execute: {go_to: {to: best(corner), face: mark}, optional: true}
        transitions:
          lure: {when: done, reason: it is in place}
      lure:
        repeat: true
        execute:
          - {if: not foe.visible, noise: {radius: "min(path_length(mark), 25) + 2", name: knock}}
          - wait: {seconds: 3, face: "foe ? at(foe) : mark"}
            until: foe.visible and bearing(foe) > 40
          - wait: {seconds: 0.2, face: "foe ? at(foe) : mark"}
        transitions:
          creep: {when: time_in_state > waits and not foe.visible, reason: nobody else is coming}
      dodge:
        execute: [{flee: {from: grenade, distance: 7}, optional: true}, {wait: 0.5}]
        transitions:
          creep: {when: done and not grenade, reason: the grenade has gone off}
