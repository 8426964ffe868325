# A noise that only one of them hears does not draw him off alone.
extends: ../../e2e/kinds/scenes/rooms.yaml
test: {seconds: 20, seeds: 10}
set: {spawn.Abel.at: [13.5, 5.5]}
script: [{time: 2, call: noise, args: {at: [23, 5.5], radius: 15}}]
expect:
  - {event: plan, with: {goal: investigate}, at_least: 1, at_most: 1}
  - {eventually: "order == 'watch' and distance([23, 5.5]) < 5", kind: soldier}
  - {event: squad_end, with: {behaviour: escort, outcome: succeeded}, at_least: 1}
