# An unarmed enemy behind a wall, which the squad can get round only by walking away from him.
format: 1
level:
  rows:
    - "##########################################"
    - "#........................................#"
    - "#........................................#"
    - "#........................................#"
    - "######################################...#"
    - "#........................................#"
    - "#........................................#"
    - "##########################################"
kinds:
  stray: {extends: human, faction: players}
spawn:
  - {kind: soldier, name: Abel, at: [19.5, 1.5], facing: 180, set: {beat: 1}}
  - {kind: soldier, name: Bram, at: [20.5, 2.5], facing: 180, set: {beat: 1}}
  - {kind: stray, name: target, at: [3.5, 5.5]}
