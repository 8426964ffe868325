# A rifleman who fights from cover, in a squad if others are near. His goals are in combatant.yaml,
# his ways past doors in hunter.yaml, his answers to an ambush in soldier_siege.yaml, his hunt for a
# lost enemy in soldier_search.yaml, and his lines in soldier_voice.yaml.
extends: [hunter, soldier_voice, soldier_siege, soldier_search]
aspects: [armed]
params:
  standoff: 8       # metres that he would rather keep from a gunman
blackboard: {set_off_at: -1, outranged_at: -100, my_throw: false}
weapons:
  rifle: {range: 28, damage: 7, spread: 8, aim: 0.45, interval: 0.13, burst: 5, magazine: 30, reload: 2.2}
  grenade: {throws: grenade, range: 16, aim: 0.7, spread: 3, magazine: 1}
cover:
  threat: "has_gun(enemy) and enemy.age < contact ? at(enemy) : none"
  wishes:
    near:
      when:
        # Or he would run off to it, find nothing to shoot at, and run back.
        a use: spot.can_fire(spot.threat) or hurt.age < 3 or suppression > 0.2 or ammo == 0 or health_share < 0.35
      # From a few metres no round misses, and one step turns a man's cover.
      cost: &standing_off
        too close: 2 * max(0, standoff - distance(it, spot.threat))
        a close shave: 2 * max(0, min(standoff - 2, distance(spot.threat)) - closest_pass(it, spot.threat))
    firing: {cost: *standing_off}
    forward:
      when: {room from the threat: "distance(it, spot.threat) >= standoff - 3"}
      cost: *standing_off
squad:
  enemy: "has_gun(enemy) ? enemy : none"
  alarm: trail
  fit: health_share >= 0.35 and ammo_share > 0.2

# His hands fire while the planner has his legs.
machines:
  trigger:
    repeat: true
    execute:
      if: >
        speed > 1.5 and enemy.visible and not hands.busy and ammo > 0 and not grenade
        and distance(enemy) < weapon_range and bearing(enemy) < 100 and clear_shot(enemy)
      then: {shoot: {at: enemy, shots: 4, aim: "rifle_up ? 0.1 : 0.35"}, optional: true}

planner:
  on_message:
    # Of two who reach for a grenade in the same instant, the senior throws.
    frag_out: [{set: own_frag_at = time; my_throw = my_throw and squad.rank <= message.value}]
    hurt: [{speak: hit}]
    man_down: [{speak: {topic: man_down, about: message.about}}]
    all_clear: [{speak: all_clear}]
  facts:
    # Once outranged or out of sight he runs on a little, or he would stop and start behind one who is leaving.
    sighted: "enemy.visible and time - set_off_at > 0.6 and distance(enemy) < weapon_range * (time - outranged_at < 1.5 ? 0.75 : 1)"
    in_reach: enemy.visible and gap_to(enemy) < 0.9
    can_fire: in_cover and cover.can_fire
    topped_up: ammo_share >= 0.6
    kept_down: false
    obeyed: false

  goals:
    escape_grenade:
      enter:
        - report_order: refused
        - leave_cover: {spoiled: true}
        - set: fled_at = time
        - speak: grenade
        - speak: {topic: refusal, delay: 0.5}
    retreat:
      enter:
        - report_order: refused
        - speak: {topic: falling_back, delay: 0.4}
    # From close by, a roll does not take him out of the line of fire.
    dodge: {when: aimed_at and not cover and not nest and distance(aimed_by) > 7}
    keep_down:
      reason: it is pinned down
      when: in_cover and suppression > 0.75
      relevance: 62
      wants: {kept_down: true}
      enter:
        - report_order: refused
        - speak: {topic: refusal, delay: 0.3}
    # An order is one more goal. Those given under fire outrank his own wish for cover, but not
    # his wish to stay alive. The rest give way to any fight that is near.
    obey_under_fire:
      reason: the squad gave an order under fire
      when: order == fire or order == 'cover' or order == advance
      relevance: 60
      wants: {obeyed: true}
      hold: 0
    obey:
      reason: the squad gave an order
      when: order and order != fire and order != 'cover' and order != advance and order != 'check'
      # Near means by walking: going round a wall to an enemy must not make him far again.
      relevance: "enemy and (not enemy.visible or time - set_off_at <= 0.6) and (distance(enemy) > 14 or path_length(enemy) > 14) ? 48 : 35"
      wants: {obeyed: true}
      hold: 0
      # Or he would stop for each glimpse of an enemy who flits in and out of sight.
      enter: [{set: "set_off_at = enemy and not enemy.visible ? time : set_off_at"}]
    investigate:
      enter: [{speak: heard_something}]
    top_up:
      reason: there is a lull to reload in
      when: not enemy.visible
      relevance: "in_cover ? 42 : 38"
      wants: {topped_up: true}
      hold: 3

  actions:
    reload:
      gives: {loaded: true, topped_up: true}
      check: spare_ammo > 0
      do: [{set: reloading_at = time}, {speak: reloading}, reload]
    shoot: &shoot
      needs: {loaded: true, sighted: true}
      gives: {enemy_dead: true}
      cost: 3
      check: not in_cover or not cover.can_fire
      retry: 0.8
      do: [{shoot: enemy}, {aim: {at: enemy, seconds: 0.25}}]
    snap_shot:
      <<: *shoot
      cost: 2.5
      check: rifle_up and not (in_cover and cover.can_fire)
      do: [{shoot: {at: enemy, aim: 0.1}}, {aim: {at: enemy, seconds: 0.25}}]
    shoot_from_cover:
      needs: {loaded: true, can_fire: true}
      gives: {enemy_dead: true}
      retry: 1
      do:
        - go_to: {to: cover.peek, gait: run, within: 0.2, face: enemy}
        - shoot: enemy
        - speak: "enemy.visible ? 'taunt' : 'where_is_he'"
        - go_to: {to: cover, gait: run, within: 0.2, face: enemy}
        - wait: random(0.5, 1.3)
    fire_blind:
      needs: {loaded: true, covered: true}
      gives: {fire_returned: true}
      check: cover.low
      do:
        - go_to: {to: cover, gait: run, within: 0.2}
        - shoot: {at: enemy, mode: blind, aim: 0.2}
    butt_stroke:
      needs: {in_reach: true}
      gives: {enemy_dead: true}
      cost: 0.5
      interruptible: false
      do: [{attack: {target: enemy, damage: 25, reach: 1.8, seconds: 0.7, animation: butt_stroke, cause: melee}}]
    throw_grenade:
      gives: {enemy_flushed: true}
      check: [time - own_frag_at > 8, throw_spot(enemy)]
      while: my_throw or time - own_frag_at > 8
      cooldown: 20
      do:
        - set: own_frag_at = time; my_throw = true
        - send: {name: frag_out, range: 40, audience: friend, value: squad.rank}
        - throw: throw_spot(enemy)
        - speak: fire_in_the_hole
    turn_to_face:
      gives: {sighted: true}
      check: bearing(enemy) > 30 and distance(enemy) < weapon_range and clear(enemy)
      do: [{aim: {at: enemy, seconds: 0.7}}]
    close_in:
      needs: {way_clear: true}
      gives: {sighted: true, covered: false, can_fire: false}
      cost: 4
      check: [not (in_cover and (health_share < 0.35 or time - faced_at < 2.5)), &no_frag_ahead "time - own_frag_at > 4 or distance(enemy) > 16"]
      while: *no_frag_ahead
      do:
        - set: "outranged_at = distance(enemy) >= weapon_range ? time : outranged_at; set_off_at = enemy.visible ? set_off_at : time"
        - leave_cover
        - go_to: {to: enemy, gait: run, within: 1.5, near_enough: true, doors: stop, windows: time < rash_until}
        - look_around: {seconds: 1.5}
    sidestep:
      needs: {sighted: true}
      gives: {enemy_dead: true}
      cost: 9
      check: dodge_spot(enemy, 1.5)
      do: [{go_to: {to: "dodge_spot(enemy, 1.5)", gait: run, face: enemy}}]

    # When all else has just failed, as it does while a friend is in his line of fire. Without it he
    # would take up his patrol in the middle of a fight.
    hold_fire:
      gives: {enemy_dead: true}
      cost: 20
      retry: 0
      do:
        - go_to: {to: "in_cover ? cover : at", gait: run, within: 0.2, face: enemy}
        - wait: {seconds: 0.5, face: enemy}

    run_to_cover:
      gives: {covered: true}
      check: find_cover(near)
      while: cover
      retry: 1
      do:
        - claim_cover
        - go_to: {to: cover, gait: run, within: 0.2}
    change_cover:
      gives: {can_fire: true, covered: false}
      cost: 3
      # One who has only ducked will look out again, and would catch him crossing the open.
      check: [not (in_cover and time - faced_at < 2.5), find_cover(firing)]
      while: cover
      do:
        - claim_cover: firing
        - go_to: {to: cover, gait: run, within: 0.2}
    fall_back:
      gives: {withdrawn: true}
      check: find_cover(back)
      while: cover
      cooldown: 12
      do:
        - claim_cover: back
        - go_to: {to: cover, gait: run, within: 0.2}
    hunker:
      needs: {covered: true}
      gives: {kept_down: true}
      do:
        - go_to: {to: cover, gait: run, within: 0.2}
        - animate: {name: hunker, seconds: 0.6}
    work_at_desk:
      gives: {worked: true}
      check: nearest_free(desk) and distance(home, nearest_free(desk)) < beat
      retry: 5
      do: [{use: nearest_free(desk)}]

    covering_fire:
      needs: {loaded: true}
      gives: {obeyed: true}
      check: order == fire
      while: order == fire
      do:
        - go_to: {to: "in_cover ? cover.peek : at", gait: run, within: 0.2, face: order.at}
        - shoot: {at: "enemy.visible ? at(enemy) : order.at", mode: suppress, shots: 4, aim: 0.25}
      retry: 0.8
    move_up:
      gives: {obeyed: true}
      check: cover and (order == 'cover' or order == advance)
      while: cover
      do:
        - go_to: {to: cover, gait: run, within: 0.2}
        - report_order: done
      on_failure: [{report_order: failed}, {leave_cover: {spoiled: true}}]
    take_point:
      needs: {way_clear: true}
      gives: {obeyed: true}
      check: order == lead
      while: order == lead
      do:
        - go_to: {to: order.at, gait: "enemy.age < contact ? 'run' : 'walk'", within: 2, near_enough: true,
                  doors: stop, windows: time < rash_until}
        - report_order: done
      on_failure: [{report_order: failed}]
    sweep_room:
      needs: {way_clear: true}
      gives: {obeyed: true}
      check: order == sweep
      while: order == sweep
      do:
        - go_to: {to: order.at, within: 1.5, near_enough: true, doors: stop, windows: time < rash_until}
        - look_around: {seconds: 2, angle: 240}
        - speak: room_clear
        - report_order: done
      on_failure: [{report_order: failed}]
    stay_in_file:
      gives: {obeyed: true}
      check: order == follow or order == rear or order == watch
      while: order == follow or order == rear or order == watch
      do: keep_station
