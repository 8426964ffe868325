# They throw one grenade at a time at an enemy who has gone to ground, and none runs into it.
extends: ../../e2e/kinds/scenes/rooms.yaml
test: {seconds: 12, seeds: 10}
script:
  - {call: spawn, args: {kind: dummy, name: target, at: [16, 5.5]}}
  - {time: 1.5, call: move, args: {name: target, to: [38, 1.5]}}
expect:
  - {event: throw, at_least: 1, at_most: 1}
  - {event: damage, kind: soldier, at_most: 0}
