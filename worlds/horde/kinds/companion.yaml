# Follows the nearest player. She keeps out of their way and out of their line of fire, and when they
# crouch she gets behind cover too.
extends: [human, gunner]
faction: players
aspects: [survivor, armed]
body: {health: 400}
blackboard:
  goal: {type: point}
senses:
  radio: {type: radar, range: 200, rate: 10, notices: [player]}
memory: {size: 12}
targets:
  leader: {when: it.is(player) and it.age < 1, score: -it.distance, keep: 0.5, hold: 3}

spots:
  station:
    from: {around: "leader.predict(0.7)", radius: 4.5, beyond: 2}
    when:
      out of the line of fire: line_of_fire(it) > 1.5
      out of the way: distance(it, leader.ahead(2)) > 2.5
      in touch: clear(it, leader)
    cost:
      close by: distance(it, leader)
      at their shoulder: abs(angle_between(it, leader.ahead(1), leader) - 120) / 20
      a short walk: 0.5 * path_length(it)
    claim: true
    hold: 0.5
  shelter:
    from: {cover: 8, around: leader}
    when:
      shelter: "spot.shelters(foe ? at(foe) : leader.ahead(12))"
      out of the line of fire: line_of_fire(it) > 1.2
      room for both: distance(it, leader) > 0.9
    cost: path_length(it) + distance(it, leader)
    claim: true
    keep: 1

machines:
  legs:
    transitions:
      escaped: inside(safe_room) and not leader.distance < 20
      wait: not leader
      take_cover: {when: leader.is(crouching) and leader.distance < 15, reason: they have taken cover}
      follow: {from: wait, when: leader, reason: she has someone to follow}
    states:
      wait: {}
      follow:
        repeat: true
        execute:
          - if: best(station) and distance(held(station)) > 0.6
            then:
              - set: goal = held(station)
              - go_to: {to: goal, gait: "distance(goal) > 3 or line_of_fire(at) < 1 ? run : walk"}
                until: best(station) != goal
                optional: true
          - {if: not held(station), go_to: {to: leader, gait: run, within: 3}, until: best(station), optional: true}
      take_cover:
        repeat: true
        execute:
          - set: "goal = best(shelter) ? held(shelter) : best(station)"
          - if: goal and distance(goal) > 0.5
            then: [{untag: crouching}, {go_to: {to: goal, gait: run, within: 0.2}, optional: true}]
          - tag: crouching
        exit: {untag: crouching}
        transitions:
          follow: {when: time_in_state > 1.5 and not (leader.is(crouching) and leader.distance < 18), reason: they have moved on}
      escaped:
        enter: vanish
