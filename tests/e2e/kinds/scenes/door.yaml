# A soldier has a clue to look into, beyond a wall with a door and a window.
format: 1
level:
  legend: {D: {kind: door, name: door}, W: {kind: window, name: window}}
  rows:
    - "####################"
    - "#........#.........#"
    - "#........D.........#"
    - "#........#.........#"
    - "#........#.........#"
    - "#........#.........#"
    - "#........W.........#"
    - "#........#.........#"
    - "####################"
kinds:
  dummy: {extends: player, body: {health: 1000000}}
spawn:
  - {kind: soldier, name: Abel, at: [2.5, 2.5], facing: 0, set: {clue: [16.5, 2.5]}}
