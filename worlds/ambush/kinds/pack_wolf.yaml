# The standard wolf, with an outer machine that lies in wait wherever its leader says. When the
# raider comes near, the wolf's own machine is let loose on it.
extends: wolf
params: {starve_time: 100000}   # there are no deer here
senses:
  watch: {type: sight, notices: [raider], cones: [{angle: 360, range: 30}]}
targets:
  runner: {when: it.is(raider) and it.age < 1}
blackboard:
  post: {type: point}
machines:
  ambush:
    outer: true
    on_message:
      lie_at: {set: post = message.at}
    transitions:
      lie_in_wait: {message: lie_at, reason: the leader has picked an exit}
    states:
      lie_in_wait:
        takes_over: true
        execute:
          - go_to: {to: post, gait: run, within: 1}
          - animate: {name: crouch, seconds: 60, face: [15.5, 13.5]}
        transitions:
          none: {when: runner and runner.distance < 5, reason: the raider is within reach}
