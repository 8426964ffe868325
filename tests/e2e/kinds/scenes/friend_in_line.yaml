# A friend who never moves stands between a soldier and his target.
format: 1
level:
  rows:
    - "######################"
    - "#....................#"
    - "######################"
kinds:
  dummy: {extends: player, body: {health: 1000000}}
  statue: {extends: human, faction: soldiers, body: {opaque: false}}
spawn:
  - {kind: soldier, name: Abel, at: [2.5, 1.5], facing: 0}
  - {kind: statue, name: friend, at: [8.5, 1.5], facing: 0}
  - {kind: dummy, name: target, at: [16.5, 1.5], facing: 180}
