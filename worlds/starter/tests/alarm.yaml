# A guard who finds a body raises the alarm within 3 s. `menace test .` runs this scene.
extends: ..
spawn:
  - {kind: guard, name: victim, at: [27.5, 7.5]}
  - {kind: guard, name: finder, at: [27.5, 2.5], facing: 90, route: beat}
script: [{time: 0, call: damage, args: {name: victim, amount: 1000}}]
expect:
  - after: {event: state, agent: finder, with: {to: examine}}
    then: {event: message, agent: finder, with: {name: alert}}
    within: 3
