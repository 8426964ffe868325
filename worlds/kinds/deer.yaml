# Grazes with its head down, bolts at danger, warns the herd, and tires in a long chase.
faction: deer
aspects: [animal]
body:
  radius: 0.35
  height: 1.4
  health: 40
  turn_rate: 420
  speeds: {sneak: 0.6, walk: 1.3, run: 6.2}
  noise: {sneak: 1, walk: 5, run: 12}
  corpse: 40
  jump: {up: 1.2, down: 2, across: 3}
params:
  range: 14         # how far from home it grazes, in metres
  flight: 11        # how near an enemy may come
  stamina: 5        # seconds that it runs at full speed
blackboard:
  danger: {type: point}
memory: {size: 4, seconds: 6}
senses:
  eyes:
    type: sight
    rate: 10
    notices: [enemy]
    weights: {light: 0.5, motion: 0.6}
    cones: [{name: wide, angle: 290, range: 14, gain: 2.5}]
  ears: {type: hearing, rate: 10, notices: [enemy], gain: 2}
targets:
  threat: {when: it.is(enemy) and it.suspicious}
machines:
  life:
    transitions:
      flee: {when: threat and threat.distance < flight, reason: an enemy is near}
      startled: {to: bolt, when: noise.age < 0.2 and noise.level > 0.5, from: [graze, roam], do: {set: danger = noise.at}, reason: a loud noise}
      warned: {to: bolt, message: danger, from: [graze, roam], do: {set: danger = message.at}, reason: the herd has bolted}
      wounded: {to: bolt, message: hurt, from: [graze, roam], do: {set: "danger = message.at ? message.at : at"}, reason: it has been hurt}
    states:
      graze:
        execute:
          - animate: {name: graze, seconds: "random(2, 6)"}
          - {if: chance(0.4), then: {look_around: {seconds: 2}}}
        transitions:
          roam: {when: done, reason: it has eaten what is here}
      roam:
        execute: {wander: {radius: 6, around: "toward(home, max(0, min(4, home.distance - range)))"}}
        transitions:
          graze: {when: done, reason: it has found grass}
      flee:
        enter: {send: {name: danger, about: threat, range: 10, audience: friend}}
        transitions:
          graze: {when: not threat or threat.distance > flight + 7, reason: it has got away}
        states:
          sprint:
            execute: [{flee: {from: threat, distance: 25}, optional: true}, {wait: 0.2}]
            repeat: true
            transitions:
              winded: {when: time_in_state > stamina, reason: it is out of breath}
          winded:
            params: {speed_scale: 0.7}
            execute: [{flee: {from: threat, distance: 25}, optional: true}, {wait: 0.2}]
            repeat: true
      bolt:
        execute: {flee: {from: danger, distance: "max(16, danger.distance + 10)"}}
        transitions:
          graze: {when: done or time_in_state > 5, reason: nothing is chasing it}
