# Runs straight at the muncher.
extends: ghost
params: {corner: [17.5, 3.5]}
machines:
  ghost:
    states:
      chase:
        execute: {go_to: {to: quarry, gait: run}}
