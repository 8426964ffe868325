# A soldier, an assassin and a rat each face an intruder, in a room of their own.
format: 1
level:
  rows:
    - "##################"
    - "#................#"
    - "#................#"
    - "#................#"
    - "##################"
    - "#................#"
    - "#................#"
    - "#................#"
    - "##################"
    - "#................#"
    - "#................#"
    - "#................#"
    - "##################"
kinds:
  dummy: {extends: player, body: {health: 1000000}}
spawn:
  - {kind: soldier, name: Abel, at: [3.5, 2.5], facing: 0}
  - {kind: assassin, name: Shade, at: [3.5, 6.5], facing: 0}
  - {kind: rat, name: rat, at: [6.5, 10.5], facing: 0}
  - {kind: dummy, at: [12.5, 2.5]}
  - {kind: dummy, at: [12.5, 6.5]}
  - {kind: dummy, at: [9.5, 10.5]}
