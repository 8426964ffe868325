# A hit from close by is no ambush while a friend has the enemy under fire from cover.
extends: ../../e2e/kinds/scenes/firing_lanes.yaml
test: {seconds: 10, seeds: 10}
script:
  - {time: 6, call: spawn, args: {kind: soldier, name: Dane, at: [28.5, 13.5], facing: 90}}
  - {time: 8, call: damage, args: {name: Dane, amount: 10, by: target}}
expect:
  - {event: damage, agent: Dane, at_least: 1}
  - {never: nest, kind: soldier}
