# They advance from cover to cover, once one of them is firing.
extends: ../../e2e/kinds/scenes/firing_lanes.yaml
test: {seconds: 45, seeds: 10}
expect:
  - {event: squad_end, with: {behaviour: advance_cover, outcome: succeeded}, at_least: 2}
  - {eventually: in_cover and at.x > 12, kind: soldier}
