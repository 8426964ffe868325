# Makes for the place that the muncher is heading to.
extends: ghost
params: {corner: [3.5, 3.5]}
machines:
  ghost:
    states:
      chase:
        execute:
          - set: "aim := quarry.distance < 3 ? quarry : ahead(quarry, 4); since := time"
          - {go_to: {to: aim, gait: run, near_enough: true}, until: time > since + 0.5}
