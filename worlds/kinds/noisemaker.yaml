# Thrown by a weapon with `throws: noisemaker`. It shrieks where it lands, and gives nobody away.
tags: [flying]
body: {type: thing, radius: 0.1, height: 0.2, health: 0}
params: {fuse: 1.5, lasts: 6, carries: 30}
machines:
  timer:
    states:
      thrown:
        transitions: {landed: not is(flying)}
      landed:
        transitions: {sounding: time_in_state >= fuse}
      sounding:
        repeat: true
        execute:
          - noise: {radius: carries, alarm: 0.8, name: noisemaker}
          - wait: 1
        transitions: {spent: time_in_state >= lasts}
      spent:
        enter: vanish
