# A soldier and his target, with nothing to hide behind.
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
    - "########################"
kinds:
  dummy: {extends: player, body: {health: 1000000}}
spawn:
  - {kind: soldier, name: Abel, at: [4.5, 4.5], facing: 0}
  - {kind: dummy, name: target, at: [16.5, 4.5], facing: 180}
