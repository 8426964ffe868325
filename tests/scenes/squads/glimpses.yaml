# Whatever his order, a man does not stop for each glimpse of a far enemy who flits in and out of sight.
extends: ../../e2e/kinds/scenes/rooms.yaml
test: {seconds: 5, seeds: 10}
kinds:
  prowler: {extends: human, faction: players, body: {health: 1000000}}
  soldier: {params: {contact: 1}}
script:
  - {call: spawn, args: {kind: prowler, name: target, at: [28.5, 5.5]}}
  - {time: 0.7, call: move, args: {name: target, to: [30.5, 2.5]}}
  - {time: 2.6, call: move, args: {name: target, to: [28.5, 5.5]}}
  - {time: 2.8, call: move, args: {name: target, to: [30.5, 2.5]}}
  - {time: 3.0, call: move, args: {name: target, to: [28.5, 5.5]}}
  - {time: 3.2, call: move, args: {name: target, to: [30.5, 2.5]}}
  - {time: 3.4, call: move, args: {name: target, to: [28.5, 5.5]}}
  - {time: 3.6, call: move, args: {name: target, to: [30.5, 2.5]}}
  - {time: 3.8, call: move, args: {name: target, to: [28.5, 5.5]}}
  - {time: 4.0, call: move, args: {name: target, to: [30.5, 2.5]}}
  - {time: 4.2, call: move, args: {name: target, to: [28.5, 5.5]}}
  - {time: 4.4, call: move, args: {name: target, to: [30.5, 2.5]}}
  - {time: 4.6, call: move, args: {name: target, to: [28.5, 5.5]}}
  - {time: 4.8, call: move, args: {name: target, to: [30.5, 2.5]}}
expect:
  - {order: [{event: plan, with: {goal: obey}}, {event: plan, with: {goal: kill_enemy}}], agent: Bram}
  - {event: plan, agent: Bram, with: {goal: obey}, at_most: 4}
  - {event: plan, agent: Cato, with: {goal: obey}, at_most: 4}
