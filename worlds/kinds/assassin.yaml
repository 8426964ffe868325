# A soldier's goals, met with a blade. It waits out of sight for its enemy to come near, creeps up
# while he looks away, and rushes the last few metres.
extends: hunter
body:
  health: 70
  speeds: {sneak: 2.2, walk: 2, run: 6.5}
  noise: {sneak: 0, walk: 0, run: 4}
  jump: {up: 2.2, down: 5, across: 3}
params: {pounce: 6, patience: 8}
senses:
  eyes: {weights: {light: 0.3}}
cover:
  threat: "enemy and enemy.age < contact ? at(enemy) : none"
planner:
  facts:
    in_reach: enemy and distance(enemy) < 1.6
    near: enemy and distance(enemy) < pounce
  goals:
    # It hides in order to strike, so cover is a step in the kill and not a goal of its own.
    take_cover: null
    dodge: {when: aimed_at and distance(aimed_by) > 2.5}
  actions:
    stab:
      needs: {in_reach: true}
      gives: {enemy_dead: true}
      retry: 0.2
      interruptible: false
      do: [{attack: {target: enemy, damage: 45, reach: 1.8, seconds: 0.6, animation: stab, cause: blade}}]
    pounce:
      needs: {near: true, way_clear: true}
      gives: {in_reach: true}
      do:
        - leave_cover
        - go_to: {to: enemy, gait: run, within: 0.3, doors: stop, windows: true}
    ambush:
      gives: {near: true}
      cost: 2
      check: find_cover(near)
      while: cover
      cooldown: 12
      do:
        - claim_cover
        - go_to: {to: cover, gait: run, within: 0.2}
        - face: enemy
        - animate: {name: lurk, seconds: patience}
    creep_up:
      needs: {way_clear: true}
      gives: {near: true}
      cost: "behind(enemy) ? 1.5 : 5"
      do:
        - leave_cover
        - go_to: {to: enemy, gait: "behind(enemy) ? 'sneak' : 'run'", within: 1, doors: stop, windows: true}
    roll: {cooldown: 2.5}
