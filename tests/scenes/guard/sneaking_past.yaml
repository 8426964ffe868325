# He knows nothing of a thief who sneaks behind the wall, until the thief runs into his room.
extends: yard.yaml
test: {seconds: 20}
script:
  - {call: spawn, args: {kind: player, name: thief, at: [2, 5.5]}}
  - {call: walk, args: {name: thief, route: [10, 5.5], gait: sneak}}
  - {time: 10, call: walk, args: {name: thief, route: [[14.5, 5.5], [7, 2.5]], gait: run}}
expect:
  - {never: time < 10 and (duty.wary or duty.alarmed), agent: bob}
  - {after: {when: at.y < 4, agent: thief}, then: duty.alarmed, within: 5, agent: bob}
