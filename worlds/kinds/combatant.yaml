# The goals that soldiers, assassins and rats share. What each does about them depends on the
# actions that it adds. On its own this kind can only patrol.
abstract: true
params:
  contact: 9          # seconds unseen after which an enemy is lost
  beat: 8             # how far from home it patrols, if it has no route
blackboard:
  clue: {type: point}     # somewhere worth a look
  trail: {type: point}    # where a lost enemy is to be searched for
  tried_door: {type: agent}
  kicked_door: {type: agent}
  avoided_door: {type: agent}
  rash_until: 0           # until then it keeps away from that door, and will go through a window
memory: {size: 8, seconds: 45}
targets:
  enemy:
    when: it.is('enemy') and (it.seen or it == enemy)
    score: -it.distance - 4 * min(it.age, 5)
  grenade:
    # One that was last seen in the air is no longer there.
    when: it.is('hazard') and it.age < 1.5 and not (it.is('flying') and sense(it) == 'eyes')
    score: -it.distance
    hold: 0

planner:
  facts:
    way_clear: not blocker or distance(blocker) > 2.5 or (blocker == avoided_door and time < rash_until)
    covered: in_cover
    loaded: ammo > 0
    enemy_dead: false
    enemy_flushed: false
    fire_returned: false
    dodged: false
    escaped: false
    withdrawn: false
    searched: false
    looked: false
    worked: false
    patrolled: false

  goals:
    escape_grenade:
      reason: a grenade has landed nearby
      when: >
        grenade and ((distance(grenade) < 6 and clear(grenade)) or distance(grenade) < 2 or
        (order and order != fire and order != 'storm' and distance(order.at, grenade) < 5 and clear(order.at, grenade)))
      relevance: 100
      wants: {escaped: true}
      hold: 1.5
      enter:
        - report_order: refused
        - leave_cover: {spoiled: true}
    dodge:
      reason: it is aimed at in the open
      when: aimed_at and not cover and distance(aimed_by) > 2.5
      relevance: 80
      wants: {dodged: true}
    retreat:
      reason: it is badly hurt with the enemy near
      when: enemy and enemy.age < 3 and health_share < 0.35 and distance(enemy) < 12
      relevance: 70
      wants: {withdrawn: true}
      hold: 4
      cooldown: 12
      enter: [{report_order: refused}]
    return_fire:
      reason: it was hit in cover
      when: in_cover and enemy and hurt.age < 1
      relevance: 65
      wants: {fire_returned: true}
      hold: 2
    take_cover:
      reason: an armed enemy could shoot it
      when: has_gun(enemy) and enemy.age < contact and (cover or distance(enemy) < 14 or clear(enemy))
      relevance: 50
      wants: {covered: true}
    flush_out:
      reason: the enemy is keeping out of sight
      when: enemy and 2.5 < enemy.age < contact
      relevance: 45
      wants: {enemy_flushed: true}
      hold: 1
    kill_enemy:
      reason: it knows where an enemy is
      when: enemy and enemy.age < contact
      # Cover comes first, unless the enemy is almost within reach.
      relevance: "enemy.visible and distance(enemy) < 3.5 ? 75 : 40"
      wants: {enemy_dead: true}
    search:
      reason: it has lost the enemy
      when: trail
      relevance: 30
      wants: {searched: true}
    investigate:
      reason: it noticed something
      when: clue
      relevance: 25
      wants: {looked: true}
    work:
      reason: all is quiet
      when: not has_route
      relevance: 6
      wants: {worked: true}
    patrol:
      reason: it has nothing more pressing
      relevance: 5
      wants: {patrolled: true}

  actions:
    walk_route:
      gives: {patrolled: true}
      check: has_route
      do: [{follow_route: {pause: 1}}]
    walk_about:
      gives: {patrolled: true}
      cost: 2
      do:
        - wait: random(1, 2)
        - wander: {radius: beat, around: home}
        - look_around: {seconds: "random(1, 2)"}
  fallback: [{look_around: {seconds: 1}}]
