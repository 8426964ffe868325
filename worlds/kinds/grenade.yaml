# Thrown by a weapon with `throws: grenade`. It bursts a moment after it lands.
aspects: [hazard]
tags: [flying]
body: {type: thing, radius: 0.1, height: 0.2, health: 0}
params: {fuse: 2, radius: 5.5, blast: 130}
machines:
  fuse:
    states:
      thrown:
        transitions: {burning: not is(flying)}
      burning:
        execute: [{noise: {radius: 12, alarm: 1, name: fuse}}, {wait: 0.5}]
        repeat: true
        transitions: {burst: time_in_state >= fuse}
      burst:
        enter:
          - explode: {radius: radius, damage: blast, cause: grenade}
          - noise: {radius: 45, alarm: 1, name: explosion}
          - vanish
