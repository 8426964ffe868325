# The only cover is a placed point behind a crate, and two soldiers want it.
format: 1
level:
  rows:
    - "########################"
    - "#......................#"
    - "#......................#"
    - "#......................#"
    - "#......................#"
    - "#......................#"
    - "#......................#"
    - "#......................#"
    - "#......................#"
    - "#......................#"
    - "########################"
cover: {derive: false}
places:
  - {type: cover, at: [6.5, 5.5], facing: 0}
kinds:
  dummy: {extends: player, body: {health: 1000000}}
spawn:
  - {kind: crate, name: box, at: [7.5, 5.5]}
  - {kind: soldier, name: Abel, at: [4.5, 3.5], facing: 0}
  - {kind: soldier, name: Bram, at: [4.5, 7.5], facing: 0}
  - {kind: dummy, name: target, at: [18.5, 5.5], facing: 180}
