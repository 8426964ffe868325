# A sniper. He takes a far perch with a sight of his foe, and moves to another once he is seen.
extends: champion
aspects: [armed]
body: {health: 120}
weapons:
  long_rifle: {range: 45, damage: 14, spread: 1, aim: 1.4, interval: 1.5, burst: 1, magazine: 0}
blackboard:
  # Seconds for which his foe has been looking straight at him.
  eyed: {start: 0, min: 0, max: 2, rate: "foe.visible and angle_between(self, foe.ahead(1), foe) < 12 ? 1 : -1"}
  # And for which he has had no sight of his foe, whom he may still hear.
  blinded: {start: 0, min: 0, max: 3, rate: "foe.visible ? -3 : 1"}

spots:
  perch:
    from: {places: perch}
    when:
      a sight of him: clear(it, foe)
      not too close: distance(it, foe) > 10
    score:
      range: min(distance(it, foe), 25)
      behind his back: angle_between(it, foe.ahead(1), foe) / 30
    cost:
      the run: 0.4 * path_length(it)
      in the open: 0.5 * exposure(it, foe)
    apart: 4
    among: 2
    claim: true

machines:
  hunt:
    transitions:
      idle: {when: not foe, reason: there is nobody to shoot}
    states:
      idle:
        execute: [{go_to: random_place(perch), optional: true}, {look_around: 3}]
        repeat: true
        transitions: {move: foe}
      move:
        execute:
          - if: best(perch)
            then: {go_to: {to: held(perch), gait: run}}
            else: {flee: {from: foe, distance: 14}}
          - wait: {seconds: 0.3, face: foe}
        transitions:
          perched: {when: done, reason: he is there}
      perched:
        enter: {set: eyed = 0; blinded = 0}
        execute: [{shoot: foe, optional: true}, {wait: {seconds: 0.5, face: foe}}]
        repeat: true
        transitions:
          spotted:
            to: move
            when: eyed > 0.8 or hurt.age < min(0.3, time_in_state) or (foe.distance < 7 and time_in_state > 1)
            do: {leave_spot: {spot: perch, avoid: 25}}
            reason: he has been seen
          blind:
            to: move
            when: blinded > 2.5
            do: {leave_spot: {spot: perch, avoid: 8}}
            reason: he has lost sight of his foe
