# A soldier's goals, met with a blade. It waits out of sight for its enemy to come near, creeps up
# while he looks away, and rushes the last few metres.
extends: [hunter, wary]
body:
  health: 70
  speeds: {sneak: 2.2, walk: 2, run: 6.5}
  noise: {sneak: 0, walk: 0, run: 4}
  jump: {up: 2.2, down: 5, across: 3}
params: {pounce: 6, patience: 8, arm: 2, open_ground: 7, pace: 6.5, sly: true}
blackboard: {balked_at: -1000}
senses:
  eyes: {weights: {light: 0.3}}
cover:
  threat: "enemy and enemy.age < contact ? at(enemy) : none"
planner:
  facts:
    in_reach: enemy and gap_to(enemy) < 0.9
    lurking: false
    near: enemy and distance(enemy) < pounce
  goals:
    # It hides in order to strike, so cover is a step in the kill and not a goal of its own.
    take_cover: null
    dodge: {when: aimed_at and distance(aimed_by) > pounce}
    retreat: null
    lie_in_wait:
      reason: it cannot get at the enemy unseen, or at all
      # A window is a way in, until it has tried one.
      when: thwarted and (time - shot_at < vigil or time - balked_at < vigil or distance(nearest('window', nest), nest) > 10)
      relevance: 60
      wants: {lurking: true}
      hold: 0
      exit: [{set: trail = nest}]
  actions:
    lurk:
      gives: {lurking: true}
      check: best(shelter)
      while: not clear(held(shelter), nest)
      do:
        - leave_cover
        - set: trail = none
        - go_to: {to: held(shelter), gait: run, within: 0.3}
        - animate: {name: lurk, seconds: 1, face: nest}
    slip_away:
      gives: {lurking: true}
      cost: 5
      do: [{flee: {from: nest, distance: 35}}, {animate: {name: lurk, seconds: 1, face: nest}}]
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
      on_failure: [{set: "balked_at = blocker ? balked_at : time"}]
    ambush:
      gives: {near: true}
      cost: 2
      check: time > rush_until and find_cover(near)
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
      on_failure: [{set: "balked_at = blocker ? balked_at : time"}]
    run_away: null
    roll: {cooldown: 2.5}
