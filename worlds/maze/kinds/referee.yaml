# The world's own story: the score, the power pills, and what happens when a life or the maze ends.
body: {type: fixture, size: [0.1, 0.1], height: 0.1}
start_tags: [away]
params: {power_seconds: 7}
blackboard: {score: 0}
machines:
  game:
    on_message:
      score: {set: score += message.value}
    states:
      playing:
        transitions:
          powered: {message: score, when: message.from.is(pill), reason: a power pill was eaten}
          life_lost: {message: life_lost, reason: the muncher was caught}
          cleared: {when: count(fresh) == 0, reason: every dot is eaten}
        states:
          normal: {}
          powered:
            enter: {send: {name: power, range: 100, audience: ghost}}
            execute:
              - wait: power_seconds
              - send: {name: power_over, range: 100, audience: ghost}
            transitions:
              normal: {when: done, reason: the pill wore off}
      life_lost:
        enter: {signal: {name: life_lost, value: score}}
        execute: [&restart {send: {name: restart, range: 100, audience: runner}}, {wait: 1}]
        transitions: {playing: done}
      cleared:
        enter: {signal: {name: cleared, value: score}}
        execute: [*restart, {wait: 1}, {send: {name: refill, range: 100, audience: dot}}, {wait: 1}]
        transitions: {playing: done}
