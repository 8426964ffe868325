# A guard's grenade. It stings whoever is near and dazzles those a little further off, but for the
# thrower's side, who know to turn away. A game learns of the dazzle from the event `knocked_out`.
aspects: [hazard]
tags: [flying]
body: {type: thing, radius: 0.1, height: 0.2, health: 0}
params: {fuse: 0.4, stings_within: 3, sting: 10, dazzles_within: 6, dazzle: 1.5}
machines:
  fuse:
    states:
      thrown:
        transitions: {burning: not is(flying)}
      burning:
        enter: {noise: {radius: 8, name: fuse}}
        transitions: {burst: time_in_state >= fuse}
      burst:
        enter:
          - damage: {amount: sting, radius: stings_within, cause: stun, spares: friend}
          - knock_out: {seconds: dazzle, sense: sight, radius: dazzles_within, spares: friend}
          - noise: {radius: 30, name: bang}
          - vanish
