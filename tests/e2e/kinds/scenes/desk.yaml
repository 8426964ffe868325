# Two soldiers with nothing to do, and one desk.
format: 1
level:
  rows:
    - "##############"
    - "#............#"
    - "#............#"
    - "#............#"
    - "#............#"
    - "#............#"
    - "##############"
kinds:
  dummy: {extends: player, body: {health: 1000000}}
spawn:
  - {kind: desk, name: desk, at: [9.5, 3.5]}
  - {kind: soldier, name: Abel, at: [4.5, 2.5], facing: 0}
  - {kind: soldier, name: Bram, at: [3.5, 4.5], facing: 0}
