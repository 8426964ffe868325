# He beats an intruder who stays, and goes back to his round.
extends: yard.yaml
test: {seconds: 20}
script: [{call: spawn, args: {kind: player, name: thief, at: [10, 2.5]}}]
expect:
  - agent: bob
    order: [duty.chase, {event: death, agent: thief, with: {cause: baton, by: bob}}, duty.return, duty.patrol]
