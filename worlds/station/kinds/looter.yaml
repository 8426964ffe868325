# A person with a pistol, who takes the director's jobs in a state machine.
extends: human
aspects: [armed]
faction: soldiers
directed: true
interests: true
weapons:
  pistol: {range: 14, damage: 15, spread: 9, aim: 0.9, interval: 0.7, magazine: 6, reload: 3, noise: 28}
senses:
  eyes:
    type: sight
    notices: [enemy]
    weights: {distance: 0.8, light: 1, smoke: 1, stance: 0.4, torch: 4}
    cones: [{angle: 100, range: 12, gain: 1}]
  ears: {type: hearing, notices: [enemy], gain: 0.5, limit: 0.7}
targets:
  foe: {when: it.is('enemy') and it.seen, score: -it.distance}
machines:
  life:
    states:
      scavenge:
        repeat: true
        execute:
          - choose_interest: {area: job.area}
          - go_to: {to: interest.at, near_enough: true}
          - look_around: {seconds: 4}
          - finish_job
        transitions: {fight: foe and foe.visible}
      fight:
        repeat: true
        execute: {shoot: foe}
        transitions: {scavenge: not foe}
