# A man does not dither between his order and an enemy who is near, but behind a wall.
extends: ../../e2e/kinds/scenes/long_way_round.yaml
test: {seconds: 10.5, seeds: 10}
script:
  - {time: 2.5, call: noise, args: {at: [2.5, 1.5], radius: 60}}
  - {time: 3, call: stimulus, args: {name: Abel, subject: target, at: [3.5, 5.5]}}
  - {time: 3, call: stimulus, args: {name: Bram, subject: target, at: [3.5, 5.5]}}
expect:
  - {event: squad, with: {behaviour: orderly_advance}, at_least: 1}
  - {never: time > 3.5 and not enemy, kind: soldier}
  - {event: plan, with: {goal: kill_enemy}, at_most: 2}
  - {event: plan, with: {goal: obey}, at_most: 4}
