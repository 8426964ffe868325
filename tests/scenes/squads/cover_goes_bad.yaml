# The enemy turns up behind them in the middle of an advance, and they all get to cover again.
extends: ../../e2e/kinds/scenes/firing_lanes.yaml
test: {seconds: 9, seeds: 10}
script:
  - {time: 5, call: move, args: {name: target, to: [1.5, 1.5]}}
  - {time: 5, call: act, args: {name: target, ability: shoot, at: [1.5, 14]}}
expect:
  - order:
      - {event: squad_order, with: {order: advance}}
      - {event: cover_lost}
      - {event: squad_end, with: {behaviour: advance_cover, outcome: interrupted}}
  - {after: {event: cover_lost}, then: {event: squad, with: {behaviour: get_to_cover}}, within: 3, once: true}
