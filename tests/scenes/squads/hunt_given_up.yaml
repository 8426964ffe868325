# With no sign of him they say so, and go back to their posts.
extends: ../../e2e/kinds/scenes/rooms.yaml
test: {seconds: 70}
script:
  - {call: spawn, args: {kind: dummy, name: target, at: [16, 5.5]}}
  - {time: 1.5, call: despawn, args: {name: target}}
expect:
  - order:
      - {event: squad, with: {behaviour: hunt}}
      - {event: squad_end, with: {behaviour: hunt, outcome: succeeded}}
      - {event: say, with: {topic: all_clear}}
  - {never: time > 68 and (enemy or trail or order), kind: soldier}
