# One brain of each sort, each shut in a cell, and a yard to play in.
format: 1
level:
  legend:
    D: door
  rows: |
    ########################
    #.....#.....#.....#....#
    #.....#.....#.....#....#
    #.....#.....#.....#....#
    #####################D##
    #......................#
    #......................#
    #......................#
    #......................#
    ########################
kinds:
  sentry:
    extends: [human]
    faction: wolves
    senses:
      eyes: {type: sight, cones: [{name: ahead, angle: 120, range: 12}]}
    machines:
      shift:
        start: watch
        states:
          watch:
            transitions:
              doze: {when: time_in_state > 2, reason: it is bored}
          doze:
            transitions:
              watch: {when: time_in_state > 2, reason: it has slept}
  dummy: {extends: [human], faction: wolves}
spawn:
  - {kind: sentry, name: sentry, at: [2.5, 2.5], facing: 0}
  - {kind: soldier, name: private, at: [9.5, 2.5]}
  - {kind: android, name: robot, at: [15.5, 2.5]}
  - {kind: dummy, name: dummy, at: [12.5, 6.5]}
  - {kind: locker, name: locker, at: [1.5, 5.5]}
