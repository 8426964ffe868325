# A stand-in for a player. It shoots on the move, keeps its distance, and gets clear of telegraphed blows.
extends: player
body: {health: 400}
blackboard:
  danger: {type: point}
  danger_reach: 0
senses:
  eyes: {type: sight, notices: [enemy], cones: [{angle: 140, range: 40}, {angle: 360, range: 6}]}
memory: {size: 12, seconds: 30}
targets:
  foe:
    when: it.is(enemy)
    score: -it.distance - 8 * it.age - 10 * (it.is(warlord) and count(minion, 5) > 0)

spots:
  safety:
    from: {radius: 7}
    when: distance(it, danger) > danger_reach + 1
    cost: path_length(it)
    hold: 0

machines:
  hands:
    outer: true
    transitions:
      reloading: ammo == 0
      firing: foe.visible and foe.distance < weapon_range and not hands.reloading
    states:
      firing:
        execute: {shoot: {at: foe, aim: 0.6}}
        transitions: {none: done}
      reloading:
        execute: reload
        transitions: {none: done}
  legs:
    transitions:
      dodge:
        message: telegraph
        when: distance(message.at) < message.value + 0.5 and chance(0.8)
        do: {set: danger = message.at; danger_reach = message.value}
        reason: a blow is coming
    states:
      fight:
        repeat: true
        execute:
          - if: foe.visible
            then: [{wait: "random(1, 2.5)"}, {wander: {radius: 4, around: self}, optional: true}]
            else: {go_to: {to: "foe ? at(foe) : random_point(home, 30)", within: 2, near_enough: true}, until: foe.visible, optional: true}
          - {if: foe and not foe.visible and foe.distance < 3, forget: foe}
      dodge:
        execute: [{go_to: {to: best(safety), gait: run}, optional: true}, {wait: 0.6}]
        transitions: {fight: done}
