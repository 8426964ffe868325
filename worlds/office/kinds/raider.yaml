# A bot that plays the player, with the player's own abilities. It follows its route, fights from
# cover, and runs off when it is badly hurt.
extends: [player, combatant]
body: {health: 300}
params: {contact: 5}
senses:
  eyes:
    type: sight
    notices: [enemy, hazard]
    cones: [{angle: 140, range: 30, gain: 5}, {angle: 360, range: 3}]
  ears: {type: hearing, notices: [enemy, hazard]}
# It holds its fire until it is close, or has been seen.
targets:
  enemy:
    when: it.is('enemy') and (it == enemy or (it.seen and (it.distance < 15 or suppression > 0 or hurt.age < 5)))
cover:
  threat: "has_gun(enemy) and enemy.age < contact ? at(enemy) : none"

# Like many a player, it recovers once it has gone a few seconds without being hit.
blackboard: {healed_at: 0}
machines:
  vitals:
    states:
      alive:
        repeat: true
        execute:
          - if: hurt.age > 2.5 and health_share < 1 and time - healed_at >= 0.5
            then: [{heal: 20}, {set: healed_at = time}]

planner:
  facts:
    # A glimpse that comes and goes must not keep breaking off a reload.
    sighted: enemy.visible or (ammo == 0 and enemy.age < 2)
    can_fire: in_cover and cover.can_fire
    topped_up: ammo_share > 0.6
    kept_down: false
  goals:
    retreat:
      when: enemy and enemy.age < 3 and health_share < 0.45
      hold: 8
      cooldown: 15
    keep_down:
      reason: it is pinned down or hurt
      when: in_cover and (suppression > 0.6 or health_share < 0.7)
      relevance: 55
      wants: {kept_down: true}
    kill_enemy:
      relevance: "enemy.visible and distance(enemy) < 6 ? 75 : 40"
    top_up:
      reason: there is a lull to reload in
      when: not enemy.visible
      relevance: 20
      wants: {topped_up: true}
  actions:
    reload:
      gives: {loaded: true, topped_up: true}
      do: [{ability: reload}]
    shoot:
      needs: {loaded: true, sighted: true}
      gives: {enemy_dead: true}
      cost: 2
      do:
        - aim: {at: enemy, seconds: 0.45}
        - shoot: {at: enemy, shots: 4}
    shoot_from_cover:
      needs: {loaded: true, can_fire: true}
      gives: {enemy_dead: true}
      cost: "distance(enemy) < 6 ? 3 : 1"
      do:
        - go_to: {to: cover.peek, gait: run, within: 0.2, face: enemy}
        - shoot: {at: enemy, shots: 4, aim: 0.45}
        - shoot: {at: enemy, shots: 4, aim: 0.3}
        - go_to: {to: cover, gait: run, within: 0.2, face: enemy}
        - wait: random(0.3, 0.8)
    lie_in_wait:
      gives: {enemy_dead: true}
      cost: 8
      while: not enemy.visible
      do: [{aim: {at: enemy, seconds: 1}}]
    throw_grenade:
      gives: {enemy_flushed: true}
      check: throw_spot(enemy)
      cooldown: 15
      do: [{ability: {name: throw, at: throw_spot(enemy)}}]
    run_to_cover:
      gives: {covered: true}
      check: find_cover(near)
      while: cover
      do: [claim_cover, {go_to: {to: cover, gait: run, within: 0.2}}]
    hunker:
      needs: {covered: true}
      gives: {kept_down: true}
      do: [{go_to: {to: cover, gait: run, within: 0.2}}, {wait: 0.4}]
    run_from_grenade:
      gives: {escaped: true}
      check: grenade
      do: [{flee: {from: grenade, distance: 7, gait: run}}]
    run_away:
      gives: {withdrawn: true}
      check: enemy
      cooldown: 15
      do: [leave_cover, {flee: {from: enemy, distance: 28, gait: run}}]
