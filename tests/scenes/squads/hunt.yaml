# They lose him, split up in pairs by their shared map, and find him in a room.
extends: ../../e2e/kinds/scenes/rooms.yaml
test: {seconds: 60, seeds: 10}
script:
  - {call: spawn, args: {kind: dummy, name: target, at: [16, 5.5]}}
  - {time: 1.5, call: move, args: {name: target, to: [25.5, 1.5]}}
expect:
  - order:
      - {event: squad, with: {behaviour: hunt}}
      - {when: order == 'hunt' and search.next, kind: soldier}
      - {when: "enemy.visible and enemy.at.y < 3", kind: soldier}
  - {event: squad_order, with: {order: hunt}, at_least: 2}
  - {event: squad_order, with: {order: watch}, at_least: 2}
