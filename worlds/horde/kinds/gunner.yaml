# Shoots whatever enemy it sees, whatever its legs are doing.
abstract: true
weapons:
  rifle: {range: 18, damage: 14, spread: 7, aim: 0.25, interval: 0.14, burst: 3, magazine: 30, reload: 2}
senses:
  eyes: {type: sight, notices: [enemy], cones: [{angle: 150, range: 20}, {angle: 360, range: 5}]}
targets:
  foe: {when: it.is(enemy) and it.age < 1, score: -it.distance}
machines:
  hands:
    outer: true
    transitions:
      reloading: ammo == 0 or (ammo_share < 0.5 and not foe)
      firing: foe.visible and foe.distance < weapon_range and not hands.reloading
    states:
      firing:
        execute: {shoot: foe}
        transitions: {none: done}
      reloading:
        execute: reload
        transitions: {none: done}
