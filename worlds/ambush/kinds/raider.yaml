extends: human
faction: players
body: {health: 10, corpse: 1, speeds: {run: 7}}
machines:
  raid:
    states:
      rob:
        execute: {animate: {name: rob, seconds: 5}}
        transitions: {run: {message: leave}}
      run:
        execute:
          - go_to: {to: message.at, gait: run, within: 0.5}
          - wait: 1
          - signal: escaped
          - vanish
