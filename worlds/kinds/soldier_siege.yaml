# What soldiers do about an enemy who shoots them from a nest that they cannot answer: beside a
# doorway, round a corner, or beyond their range. They remember where their man was shot, and nobody
# goes there alone again. docs/tricks.md has more.
abstract: true
params:
  close_quarters: 12        # one who is shot by surprise from this near has walked into an ambush
blackboard:
  nest: {type: point}       # where he shot from
  killzone: {type: point}   # and where the man stood
  unseen_at: 0              # when the enemy was last out of his sight or range
  faced_at: -100            # and last in them for more than a glimpse
  answered_at: -100         # when one of his side last had the enemy under fire from cover
  own_frag_at: -100
  stormed_at: -100
  rifle_up: false           # he knows where to expect the enemy, and needs little time to aim
  backing_off: false        # once he has set off for a place out of sight, he does not turn back
  storming: false           # a rush goes on for a while, though a death has ended the order

machines:
  siege:
    on_message:
      hurt:
        if: >
          has_gun(hurt.by) and hurt.by.age < 0.5 and (not in_cover or health_share < 0.65) and time - stormed_at > 6 and
          (distance(hurt.by) > weapon_range or
           (distance(hurt.by) < close_quarters and time - unseen_at < 1.5 and time - answered_at > 5))
        then:
          - if: not nest or distance(hurt.by) > weapon_range
            then:
              - set: nest = at(hurt.by); killzone = at
              - send: {name: shot_here, range: 40, audience: friend}
              - send: {name: ambushed, range: 40, audience: friend, about: hurt.by}
              - speak: nest
      ambushed: {set: nest = message.at}
      shot_here: {set: killzone = message.at}
      nest_empty: {set: nest = none}
      answering: &answered {set: "answered_at = time; nest = distance(killzone, nest) < close_quarters and not storming ? none : nest"}
    repeat: true
    execute:
      - {if: order == 'storm', then: {set: stormed_at = time}}
      - set: storming = nest and time - stormed_at < 6; rifle_up = nest or time - stormed_at < 8
      - {if: "nest and distance(killzone) < 2 and not best(stack)", then: {set: nest = none}}   # nowhere to go
      - {if: not enemy.visible or distance(enemy) > weapon_range, then: {set: unseen_at = time}}
      - {if: time - unseen_at > 0.15, then: {set: faced_at = time}}
      - if: nest and enemy.visible and distance(held(stack)) < 0.6     # it was not out of his sight after all
        then: {leave_spot: {spot: stack, avoid: 15}}
      - {if: order == 'frag' and enemy.visible, then: {report_order: failed}}
      # One who can be shot at from cover has no nest, and rushing him would only cost men.
      - if: in_cover and enemy.visible and last_shot.age < 0.5 and time - answered_at > 1.5
        then: [*answered, {send: {name: answering, range: 40, audience: friend}}]
      # One who has only run from their grenade will be back.
      - if: nest and (not enemy or (distance(enemy, nest) > 5 and time - own_frag_at > 6))
        then: {set: nest = none}
      # A rush ends once he has his man in view, though not in the doorway, where he would block those behind.
      - if: >
          storming and time - unseen_at > 0.3 and
          (distance(enemy) < 2 or (distance(enemy) < close_quarters and distance(killzone) > 1.5))
        then: {set: nest = none}
      # A sniper who is now in range is fought as anyone is.
      - if: nest and distance(killzone, nest) > weapon_range and distance(nest) < 0.7 * weapon_range
        then: {set: nest = none}
      - if: nest and enemy.age > 1 and distance(nest) < 4 and clear(at, nest, 0.8)
        then: [{set: nest = none}, {send: {name: nest_empty, range: 40, audience: friend}}]

spots:
  # The last place out of his sight.
  stack:
    from:
      - {around: killzone, radius: 6, spacing: 1, points: 110}
      - {cover: 20}
      - {radius: "distance(killzone, nest) < close_quarters ? 3 : 10", points: 24}
    claim: true
    apart: 1
    hold: 2
    budget: 6000     # most points cost two searches, and a whole squad asks at once
    keep: 0.05
    when:
      out of his sight: &hidden >
        not clear(it + rotate(unit(nest - it), 90) * 0.6, nest + rotate(unit(nest - it), 90)) and
        not clear(it - rotate(unit(nest - it), 90) * 0.6, nest - rotate(unit(nest - it), 90)) and
        not clear(it, nest)
      clear of the killzone: distance(it, killzone) > 2.3
      a way there: path_length(it) < 60
    cost:
      run: 0.2 * distance(it)
      far from him: "distance(killzone, nest) < close_quarters ? distance(it, killzone) : 20 + distance(it, nest) - distance(nest)"
      a long way to him: "distance(killzone, nest) < close_quarters ? min(path_length(it, killzone), 30) : 0"
      exposure: "exposure(it, nest) * (distance(killzone, nest) < close_quarters ? 8 : 1.5)"
  # Where to throw from, and what at.
  lob:
    from: {around: killzone, radius: 9, beyond: 4, spacing: 0.8, points: 250}
    when:
      a view of the killzone: clear(it, killzone)
      out of his sight: *hidden
      a safe way there: exposure(it, nest) < 0.5 and path_length(it) < 20
    cost:
      run: 0.1 * distance(it)
      a poor angle: distance(killzone + unit(killzone - it) * 2, nest)
  mark:
    from: {around: nest, radius: 4.6, spacing: 0.5, points: 250}
    anywhere: true
    hold: 0
    when:
      a throw: 4 < distance(it) < 15 and clear(it)
      no door post in the way: >
        clear(at + rotate(it - at, 2.5)) and clear(at + rotate(it - at, -2.5))
      it would reach him: clear(it, nest, 1)
    cost: distance(it, nest)
  # A view of him from another side.
  other_way:
    from: [{doorways: nest}, {around: nest, radius: 16, beyond: 4, points: 120}]
    claim: true
    apart: 1
    when:
      another side: angle_between(it, killzone, nest) > 25 and distance(it, killzone) > 5
      a view of him: clear(it, nest)
      not by the killzone: path_length(it) < 60 and closest_pass(it, killzone) > 2
    cost: path_length(it)

squad:
  behaviours:
    go_round:
      priority: 3
      when: nest and distance(killzone, nest) < close_quarters and not squad.tried(go_round)
      unless: not nest or time - unseen_at > 1
      urgent: nest
      interrupt: &over not nest or (time - unseen_at > 2 and not storming and order != 'go_round')
      timeout: 20
      steps:
        split:
          until: >
            order == 'go_round' and
            (distance(order.at) < 2 or (enemy.visible and angle_between(at, killzone, nest) > 25))
          roles:
            flankers: {when: squad.fit and not clear(nest), count: ceil(squad.size / 2), least: 1, order: go_round, spot: other_way}
            holders: {order: stack, spot: stack}
        pincer:
          roles:
            team: {when: squad.fit, least: 2, order: storm, at: nest}
    breach:
      priority: 2
      # A sniper who is further off is first stalked, from shadow to shadow, by those who wait him out.
      when: >
        nest and distance(nest) < weapon_range + 8 and shortfall(nest) < 3 and
        (squad.size >= 3 or (squad.losses == 0 and distance(nest) < weapon_range))
      unless: not nest or time - unseen_at > 1 or time - stormed_at < 40
      urgent: nest
      interrupt: *over
      timeout: 45
      steps:
        stack_up:
          timeout: 12
          optional: true
          roles:
            team: {order: stack, spot: stack, done: distance(order.at) < 1.2 and squad.step_time > 2.5, stay: true}
        soften: &soften
          timeout: 10
          optional: true
          roles:
            thrower:
              when: ammo(grenade) > 0 and distance(killzone, nest) < close_quarters
              score: -distance(killzone)
              count: 1
              least: 1
              order: frag
              spot: lob
        storm:
          roles:
            team: {when: squad.fit and distance(nest) < weapon_range + 12, least: 2, order: storm, at: nest}
    wait_out:
      priority: 1
      when: nest
      unless: not nest or time - unseen_at > 1 or storming
      urgent: nest
      interrupt: *over
      timeout: 25
      steps:
        hold:
          until: squad.step_time > 12
          roles:
            team: {order: wait, spot: stack}
        soften: *soften

planner:
  facts:
    held_off: false
  goals:
    hold_off:
      reason: a man was shot there, and he will not be the next
      when: >
        nest and not storming and
        (backing_off or (time - unseen_at < 0.2 and time - faced_at > 0.8) or (distance(killzone) < 2 and held(stack)))
      relevance: "enemy.visible or backing_off ? 72 : 52"
      wants: {held_off: true}
      hold: 0
      exit: [{set: backing_off = false}]
    obey_in_a_siege:
      reason: the squad is working on the enemy's nest
      when: storming or order == 'go_round' or (order == 'frag' and time - unseen_at < 0.2)
      relevance: "storming ? 78 : order == 'go_round' ? 76 : 58"
      wants: {obeyed: true}
      hold: 0
  actions:
    cover_the_way_in:
      gives: {held_off: true}
      cost: 2
      check: best(stack)
      do:
        - leave_cover
        - set: backing_off = true
        - go_to: {to: held(stack), gait: run, within: 0.3}
        - set: backing_off = false
        - speak: "order == 'wait' ? 'waiting' : 'stacking_up'"
        - reload
        - aim: {at: "distance(killzone, nest) < close_quarters ? killzone : nest", seconds: 1}
    lob_a_grenade:
      gives: {obeyed: true}
      check: order == 'frag'
      while: order == 'frag'
      do:
        - go_to: {to: order.at, gait: run, within: 0.15}
        - throw: best(mark)
        - set: own_frag_at = time
        - send: {name: frag_out, range: 40, audience: friend}
        - speak: fire_in_the_hole
        - go_to: {to: best(stack), gait: run, within: 0.3}
        - wait: {seconds: "max(0.1, 2.6 - (time - own_frag_at))", face: killzone}
        - report_order: done
      on_failure: [{report_order: failed}]
    storm_in:
      needs: {way_clear: true}
      gives: {obeyed: true}
      check: storming
      while: storming
      do:
        - wait: {seconds: "max(0, 3 - (time - own_frag_at))", face: killzone}
        - speak: storming
        - leave_cover
        - go_to: {to: nest, gait: run, within: 2, near_enough: true, doors: stop, windows: true, face: nest}
        - report_order: done
        - set: nest = none
      on_failure: [{report_order: failed}]
    take_another_way:
      needs: {way_clear: true}
      gives: {obeyed: true}
      check: order == 'go_round'
      while: order == 'go_round'
      do:
        - leave_cover
        - speak: going_round
        - go_to: {to: order.at, gait: run, within: 0.5, doors: stop, face: nest}
        - report_order: done
      on_failure: [{report_order: failed}]

dialogue:
  topics:
    lost_him:
      when: enemy.age >= contact and not nest
    nest:
      when: nest
      priority: 9
      lines:
        - {line: "Ambush! Stay back!", when: "distance(killzone, nest) < close_quarters"}
        - {line: "Sniper! Get out of his sight!", when: "distance(killzone, nest) > weapon_range"}
    stacking_up:
      when: nest and order == 'stack'
      priority: 6
      again: 15
      lines:
        - {line: "Stack up! Nobody goes in alone!", when: "distance(killzone, nest) < close_quarters"}
        - {line: "He's waiting for us. Stack up, {to}!", when: "distance(killzone, nest) < close_quarters"}
        - {line: "Stay out of his sight, and wait for my word!", when: "distance(killzone, nest) >= close_quarters"}
    order_frag:
      priority: 7
      when: nest
      lines: ["{to}, put a frag in there!", "Frag him out, {to}!"]
    storming:
      when: storming
      priority: 9
      lines: [{line: "All together! Go, go, go!", when: squad.size > 1}, "Now! Rush him!"]
    going_round:
      when: order == 'go_round'
      priority: 10
      expires: 4
      lines:
        - {line: "Taking the other way in!", when: path_length(order.at) > distance(order.at) + 4}
        - "Not that way. I'm going round!"
    waiting:
      when: nest and order == 'wait' and speed < 1
      priority: 6
      again: 30
      lines:
        - {line: "Hold here. We'll wait him out.", when: "distance(killzone, nest) < close_quarters"}
        - {line: "Stay put, {to}. Let him come to us.", when: "distance(killzone, nest) < close_quarters"}
        - {line: "Keep to the dead ground, {to}.", when: "distance(killzone, nest) >= close_quarters"}
