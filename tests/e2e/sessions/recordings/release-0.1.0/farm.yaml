# A small world for the tests of sessions. It has its own kinds, so that tuning the standard ones
# cannot change what those tests see.
format: 1
name: farm
level:
  rows:
    - "########################"
    - "#......................#"
    - "#......................#"
    - "#..........#...........#"
    - "#..........#...........#"
    - "#..........#...........#"
    - "#......................#"
    - "#......................#"
    - "#......................#"
    - "########################"
kinds:
  sentry:
    senses:
      eyes: {type: sight, notices: [player], cones: [{angle: 90, range: 8}]}
  dog:
    params: {patience: 2}
    blackboard: {naps: 0}
    body: {speeds: {walk: 1.5, run: 3}}
    senses:
      eyes: {type: sight, notices: [player], cones: [{angle: 360, range: 4}]}
    targets:
      quarry: {when: it.visible}
    machines:
      life:
        states:
          doze:
            enter: {set: naps += 1}
            execute: {wait: patience}
            transitions:
              chase: {when: quarry, reason: saw someone}
              roam: {when: done, reason: got bored}
          roam:
            execute: {wander: {radius: 3}}
            transitions:
              chase: {when: quarry, reason: saw someone}
              doze: {when: done or failed, reason: got tired}
          chase:
            repeat: true
            execute: [{go_to: {to: quarry, gait: run, within: 1}}, {attack: {target: quarry, damage: 5}}]
            transitions:
              doze: {when: not quarry, reason: lost them}
spawn:
  - {kind: sentry, name: post, at: [6.5, 4.5], facing: 0}
  - {kind: dog, name: rex, at: [19.5, 4.5]}
  - {kind: dog, count: 2, area: [16, 1, 22, 8]}
