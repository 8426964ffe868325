# A guard who hears something looks, goes there, and returns to his round.
extends: starter
spawn: [{kind: guard, name: watch, at: [27.5, 2.5], route: beat}]
script: [{time: 1, call: noise, args: {at: [20.5, 7.5], radius: 20}}]
expect:
  - agent: watch
    order:
      - {event: state, with: {to: suspicious}}
      - {when: "distance([20.5, 7.5]) < 1.5"}
      - {event: state, with: {to: patrol}}
