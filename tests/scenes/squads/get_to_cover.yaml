# A squad in the open gets to cover while one of them fires.
extends: ../../e2e/kinds/scenes/firing_lanes.yaml
test: {seconds: 10, seeds: 10}
expect:
  - order:
      - {event: squad_order, with: {order: fire}}
      - {event: shot}
      - {event: squad_end, with: {behaviour: get_to_cover, outcome: succeeded}}
  - {event: squad_order, with: {order: cover}, at_least: 2}
