# He examines a body once, and the other guard answers his alert. Both search, and return.
extends: yard.yaml
test: {seconds: 110}
spawn:
  - {kind: guard, name: bob, at: [4, 2.5], facing: 0, set: {beat: 0.01}}
  - {kind: guard, name: ann, at: [25, 6.5], facing: 0, set: {beat: 0.01}}
  - {kind: guard, name: victim, at: [12, 2.5]}
script: [{call: damage, args: {name: victim, amount: 1000}}]
expect:
  - {event: state, with: {to: examine}, at_least: 1, at_most: 1}
  - {agent: bob, order: [duty.examine, "distance([12, 2.5]) < 2", duty.search, duty.return, duty.patrol]}
  - {agent: ann, order: [duty.respond, duty.search, duty.return, duty.patrol]}
