# Lumbers through the wolves' territory, swipes at those that come close, and backs off from a pack.
faction: bears
aspects: [animal]
body:
  radius: 0.45
  height: 1.3
  health: 400
  turn_rate: 240
  speeds: {sneak: 0.8, walk: 1.4, run: 6.4}
blackboard:
  bitten: {rate: -0.1, min: 0}
senses:
  eyes: {type: sight, rate: 10, notices: [enemy], cones: [{angle: 360, range: 9}]}
targets:
  enemy: {when: it.is(enemy) and it.age < 3}
machines:
  life:
    on_message:
      hurt: {set: bitten += 1}
    transitions:
      retreat: {when: enemy and (bitten > 2.5 or health_share < 0.5), reason: the pack is too much for it}
    states:
      forage:
        execute:
          - {wander: {radius: 45}, optional: true}
          - animate: {name: forage, seconds: "random(3, 8)"}
          - heal: 30
        repeat: true
        transitions:
          stand: {when: enemy and enemy.distance < 3, reason: an enemy is close}
      stand:
        execute:
          - {attack: {target: enemy, damage: 9, seconds: 1.4, animation: swipe}, optional: true}
          - wait: {seconds: 0.4, face: enemy}
        repeat: true
        transitions:
          forage: {when: not enemy or enemy.distance > 6, reason: it has been left alone}
      retreat:
        execute:
          - {flee: {from: enemy, distance: 40}, optional: true}
          - {go_to: {to: home, gait: run, within: 2}, optional: true}
          - animate: {name: lie, seconds: 20}
          - heal: 100
        transitions:
          forage: {when: done, reason: it has recovered}
