# A squad in the open gets to cover while one of them fires.
extends: ../../e2e/kinds/scenes/firing_lanes.yaml
test: {seconds: 10, seeds: 10}
expect:
  - order:
      - {event: squad_order, with: {order: fire}}
      - {when: order == 'fire' and squad.behaviour == 'get_to_cover' and last_shot.age < 0.1, kind: soldier}
      - {event: squad_end, with: {behaviour: get_to_cover, outcome: succeeded}}
  - {event: squad_order, with: {order: cover}, at_least: 2}
  - {after: "order == 'cover'", then: "in_cover and distance(cover) < 1.5", within: 4, kind: soldier}
