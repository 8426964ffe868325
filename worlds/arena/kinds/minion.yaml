# Minions spread round their foe, and only two come in to strike at a time.
extends: champion
body: {health: 150, radius: 0.3, height: 1.5, speeds: {walk: 2.2, run: 4.8}}
tokens:
  ring: {target: foe, count: 10, radius: 3.2, when: foe.age < 1.5 and foe.distance < 10}
  strike:
    target: foe
    count: 2
    when: has_token(ring) and foe.distance < 5 and hurt.age > 0.5
    seconds: 3
    rest: 2
    gap: 1.2

machines:
  fight:
    transitions:
      strike: {when: has_token(strike), reason: it is its turn}
      circle: {when: has_token(ring), reason: it waits its turn}
      close_in: {when: foe.age < 1.5, reason: it sees a foe}
      hunt: {when: foe, reason: it has lost its foe}
      idle: {when: not foe, reason: there is nobody to fight}
    states:
      idle:
        execute: [{wander: 5, optional: true}, {look_around: 2}]
        repeat: true
      hunt:
        execute: {search: run}
      close_in:
        execute: [{go_to: {to: foe, gait: run, within: 3}, optional: true}, {wait: {seconds: 0.3, face: foe}}]
        repeat: true
      circle:
        execute: {surround: ring}
        repeat: true
      strike:
        execute:
          - animate: {name: snarl, seconds: 0.35, face: foe}
          - {go_to: {to: foe, gait: run, within: 0.6}, optional: true}
          - {attack: {target: foe, damage: 6, seconds: 0.6, animation: stab, cause: stabbed}, optional: true}
          - give_token: strike
