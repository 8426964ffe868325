# Patrols its territory, hunts when hungry, calls the pack to a fight, and flees when badly hurt.
# Round one whom it cannot reach it prowls for a while, and then it leaves, and keeps
# out of his sight until all is quiet.
extends: wary
faction: wolves
aspects: [animal]
body:
  radius: 0.35
  height: 0.9
  health: 60
  turn_rate: 480
  speeds: {sneak: 1.1, walk: 1.9, run: 5.6}
  noise: {sneak: 0.8, walk: 3, run: 9}
  jump: {up: 1.4, down: 3, across: 2.5}
params:
  territory: 18     # how far from home it patrols, in metres; further as hunger grows
  earshot: 35       # how far its call carries
  bite: 12
  hungry: 0.35      # the hunger at which it hunts
  starve_time: 420  # seconds from fed to dead
  patience: 10      # seconds that it chases an enemy without closing in
  too_far: 25       # the pack does not charge one who shoots from further than this
  flee_below: 0.3   # the share of its health at which it runs
  open_ground: 6
  pace: 5.6
  sly: true
  cry: 35
blackboard:
  hunger: {start: "random(0.1, 0.35)", rate: 1 / starve_time, min: 0, max: 1}
  fatigue: {start: "random(0, 0.5)", rate: "speed > 3 ? 0.03 : 0.006", min: 0, max: 1}
  spot: {type: point}
  called_at: -100
  closed_at: 0      # when it was last within biting distance of its enemy
  gave_up_at: -100
  balked_at: -100   # when it last found no way to its enemy
  turn: {start: "chance(0.5) ? 50 : -50"}   # which way round it prowls
memory: {size: 8, seconds: 12}
senses:
  eyes:
    type: sight
    rate: 10
    notices: [enemy, prey, dead]
    weights: {light: 0.3}
    cones:
      - {name: ahead, angle: 150, range: 20, gain: 5}
      - {name: near, angle: 360, range: 3}
  ears: {type: hearing, rate: 10, notices: [enemy, prey], acuity: 1.5, gain: 3}
targets:
  enemy:
    when: >-
      it.is(enemy) and (it.seen or it == enemy and it.age < 6 or it == threat and time < rush_until)
      and (time - gave_up_at > 25 or it.distance < 4 or hurt.age < 3)
  quarry:
    when: it.is(prey) and it.age < 4
    score: 30 - it.distance - it.health / 5   # the near and the wounded
    hold: 3
  carcass: {dead: true, when: it.is(prey)}
spots:
  shelter:
    when: {out of his sight: "not clear(it, nest, 1.6)"}
  prowl:
    from: [{around: spot, ring: 7, points: 12}, {around: spot, ring: 12, points: 12}]
    when: distance(it) > 2 and path_length(it) < 20
    cost: distance(it, spot + rotate(unit(at - spot), turn) * 7)
  den:
    from: [{radius: 14, points: 40}, {ring: 24, points: 12}]
    when: path_length(it) < 45
    score:
      far from him: min(distance(it, spot), 40)
      out of his sight: "clear(it, spot, 1.6) or clear(it, spot + [1, 1], 1.6) or clear(it, spot - [1, 1], 1.6) ? 0 : 50"
    cost: {run: 0.5 * distance(it), exposure: "exposure(it, spot)"}
    hold: 3
machines:
  caution:
    on_message:       # its call for help says whether it was shot
      hurt: [{if: has_gun(hurt.by) and distance(hurt.by) > 2.5, set: shot_at = time}]
      help: {if: message.value > 2.5, set: shot_at = time}
  life:
    start: patrol
    transitions:
      starve: {when: hunger >= 1, reason: it has found nothing to eat}
      flee: {when: health_share < flee_below and enemy and enemy.distance < 16, reason: it is badly hurt}
      scared:
        to: leave
        message: help
        when: message.value > 0 and (message.value > too_far or shortfall(message.at) > 1.4)
        except: [leave]
        do: {set: spot = message.at}
        reason: a wolf has been shot by one whom they cannot get at
      called:
        to: help
        message: help
        when: health_share >= flee_below and time - gave_up_at > 8 and time - balked_at > 40
        except: [fight, flee, help, prowl, leave, skulk]
        do: {set: spot = message.at}
        reason: another wolf has called
      skulk:
        when: thwarted and not cut_off and time - gave_up_at > 25
        except: [prowl, leave, flee]
        reason: a gunman is not to be charged alone, or from far off
      fight:
        when: enemy and health_share >= flee_below and gave_up_at < time - 1
        except: [help, prowl, leave, skulk]
        reason: it has found an enemy
    on_message:
      hurt:
        if: time - called_at > 4
        then:
          - set: called_at = time
          - send: {name: help, about: message.from, at: "message.at ? message.at : at", range: earshot, audience: friend,
                   value: "has_gun(hurt.by) and hurt.from ? distance(hurt.from) : 0"}
    states:
      patrol:
        execute:
          - {wander: {radius: "territory * (1 + 3 * max(0, hunger - hungry))"}, optional: true}
          - look_around: {seconds: "random(1, 2.5)"}
        repeat: true
        transitions:
          eat: {when: carcass and hunger > 0.15, reason: there is meat}
          hunt: {when: quarry and hunger > hungry and time_in_state > 1, reason: it is hungry and has found prey}
          investigate:
            when: noise.age < 0.5 and noise.level > 0.3 and time - balked_at > 40
            do: {set: spot = noise.at}
            reason: it has heard something
          rest: {when: (fatigue > 0.9 or health_share < 0.6) and hunger < 0.7 and time_in_state > 3, reason: it is tired or sore}
      investigate:
        execute:
          - go_to: {to: spot, within: 1.5, near_enough: true}
          - look_around: {seconds: 3, angle: 240}
        transitions:
          patrol: {when: done or time_in_state > 25, reason: there is nothing there}
      hunt:
        transitions:
          eat: {when: carcass and carcass.distance < 10, reason: the prey is down}
          patrol: {when: not quarry or time_in_state > 40, reason: the prey has got away}
        states:
          stalk:
            execute: {go_to: {to: quarry, gait: sneak}}
            transitions:
              chase: {when: done or quarry.distance < 9 or quarry.speed > 3 or time_in_state > 8, reason: it is near enough or has been noticed}
          chase:
            execute:
              - go_to: {to: quarry, gait: run, within: 0.7}
              - {attack: {target: quarry, damage: bite * 2, reach: 1, seconds: 0.5, animation: bite}, optional: true}
            repeat: true
      eat:
        execute:
          - go_to: {to: carcass, within: 0.4}
          - animate: {name: eat, seconds: 6, face: carcass}
          - set: hunger = 0
          - heal: 15
          - {vanish: carcass, optional: true}
        transitions:
          rest: {when: hunger < 0.05, reason: it has fed}
          patrol: {when: done, reason: the meat has gone}
      rest:
        execute:
          - animate: {name: lie, seconds: 3}
          - heal: 4
          - set: fatigue -= 0.2
        repeat: true
        transitions:
          patrol: {when: time_in_state > 6 and (fatigue < 0.2 and health_share > 0.8 or hunger > 0.7), reason: it has rested}
      help:
        execute:
          - {go_to: {to: "enemy ? enemy.at : spot", gait: run, within: 2, near_enough: true}, until: enemy and enemy.visible and enemy.distance < 8}
          - {if: not enemy, then: {look_around: {seconds: 2, angle: 300}}}
        transitions:
          fight: {when: enemy and (done or enemy.visible and enemy.distance < 8), reason: it has reached the fight}
          patrol: {when: done or time_in_state > 25, reason: the fight is over}
      fight:
        enter: {set: closed_at = time}
        execute:
          - if: enemy.visible and time - called_at > 6
            then:
              - set: called_at = time
              - send: {name: help, about: enemy, range: earshot, audience: friend}
          - go_to: {to: enemy, gait: run, within: 0.6}
            until: "gap_to(enemy) < (enemy.speed < 1 ? 1.8 : 0.9) and enemy.visible and straight(enemy)"   # it can leap from here
            optional: true
          - if: "enemy.age < 0.5 and enemy.distance < (enemy.visible ? 3.2 : 1.3)"
            then:
              - set: closed_at = time
              - {attack: {target: enemy, damage: bite, seconds: 0.5, animation: bite}, optional: true}
              - wait: {seconds: 0.3, face: enemy}
            else: {look_around: {seconds: 1.2, angle: 300}, until: enemy.age < 0.3 and (enemy.visible and enemy.distance < 3 or time < rush_until and enemy.distance > 3)}
        repeat: true
        transitions:
          patrol: {when: not enemy, reason: the enemy is dead or lost}
          leave: {when: hurt.age < 1 and distance(hurt.from) > too_far and enemy.distance >= 4, do: {set: spot = hurt.from}, reason: it is shot from too far off}
          prowl:
            # A search is dear, so it looks for a way only once a second, and not while it is biting.
            when: time - closed_at > 1 and time_in_state % 1 < 0.11 and shortfall(enemy) > 1.4
            reason: it cannot get at the enemy
          give_up:
            to: patrol
            when: time - closed_at > patience and enemy.distance > 4
            do: {set: gave_up_at = time}
            reason: it cannot catch the enemy
      skulk:
        execute:
          - {go_to: {to: best(shelter), gait: run, within: 0.3}, optional: true, until: "clear(held(shelter), nest, 1.6)"}
          - wait: {seconds: 0.5, face: nest}
        repeat: true
        exit: [{set: "spot = nest ? nest : at"}, {leave_spot: shelter}]
        transitions:
          fight: {when: not thwarted and enemy, reason: the pack goes in}
          help: {when: not thwarted or cut_off, reason: it goes to see where he is}
          leave: {when: time_in_state > 2 * patience, reason: there is no safe way to him}
      prowl:
        enter: {set: spot = enemy}
        execute:
          - {if: enemy, set: spot = enemy}
          - {go_to: best(prowl), optional: true}
          - leave_spot: prowl
          - animate: {name: snarl, seconds: 0.6, face: spot}
        repeat: true
        exit: {set: balked_at = time}
        transitions:
          fight: {when: "enemy and distance(enemy, spot) > 1 and shortfall(enemy) <= 1.4", reason: the enemy has come out}
          leave: {when: time_in_state > patience or hurt.age < 1 or time - balked_at < 40, reason: there is nothing to be had here}
      leave:
        enter: {set: balked_at = time}
        execute:
          - {if: nest and (time - shot_at < 2 or threat.visible), set: spot = nest}
          - {go_to: {to: best(den), gait: run, within: 0.5}, optional: true}
          - {wait: {seconds: 1, face: spot}, until: hurt.age < 0.1}
          - {if: "noise.age < 2 and distance(noise.at, spot) < 6", set: balked_at = time}
        repeat: true
        exit: [{set: gave_up_at = time; balked_at = time}, {leave_spot: den}]
        transitions:
          fight: {when: enemy.distance < 4 and shortfall(enemy) <= 1.4, reason: the enemy has come after it}
          patrol: {when: time - balked_at > 30, reason: all has gone quiet}
      flee:
        execute:
          - {if: enemy, set: spot = enemy}
          - {if: enemy, then: {flee: {from: enemy, distance: 24}, optional: true}, else: {flee: {from: spot, distance: 24}, optional: true}}
          - wait: 0.3
        repeat: true
        transitions:
          rest: {when: time_in_state > 3 and (not enemy or enemy.distance > 20), reason: it has got away}
      starve:
        enter: {die: hunger}
