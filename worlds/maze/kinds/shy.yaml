# Chases from afar, but loses its nerve up close and backs off to its corner.
extends: ghost
params: {corner: [3.5, 15.5]}
machines:
  ghost:
    states:
      chase:
        execute:
          - {go_to: {to: quarry, gait: run}, until: quarry.distance < 3}
          - set: since := time
          - {go_to: {to: corner, gait: walk}, until: time > since + 1.5}
