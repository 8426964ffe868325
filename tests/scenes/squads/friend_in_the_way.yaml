# With a friend in his line of fire and no room to step aside, he does not take up his patrol.
extends: ../../e2e/kinds/scenes/friend_in_line.yaml
test: {seconds: 10}
expect:
  - {event: plan, agent: Abel, with: {actions: hold_fire}, at_least: 1}
  - {event: plan, agent: Abel, with: {goal: patrol}, at_most: 1}
