# Slow and relentless. It never runs, is hard to stop, and sees as badly in the dark as a person.
extends: wary
faction: androids
body:
  radius: 0.3
  height: 1.85
  health: 300
  speeds: {sneak: 0.9, walk: 1.25, run: 1.25}
  noise: {sneak: 3, walk: 6, run: 6}
  opens_doors: true
  jump: {up: 0.9, down: 1.5, across: 0.5}
  climbs: true
tree: ../trees/android.xml
interests: true
directed: true
senses:
  eyes:
    type: sight
    rate: 10
    notices: [enemy]
    weights: {distance: 0.8, light: 1, smoke: 1, stance: 0.4, motion: 0.3, torch: 4}
    cones:
      - {name: normal, angle: 90, range: 12, gain: 1.1}
      - {name: peripheral, angle: 160, range: 4, gain: 0.6}
  ears: {type: hearing, rate: 10, notices: [enemy], gain: 0.5, limit: 0.7}
  touch: {type: touch, rate: 10, notices: [enemy], range: 0.1}
memory: {size: 4, seconds: 45, decay: 0.15}
targets:
  intruder:
    when: it.is('enemy') and (it.seen or it == intruder)
    score: -it.distance
params: {grip: 20, open_ground: 5, muster: 20, dash: 3, pace: 1.25, mends: 10}
dialogue:
  topics:
    wait: {when: thwarted, again: 40, lines: ["I can wait."]}
    challenge: {when: intruder.age < 2, again: 20, priority: 2, lines: ["You should not be here."]}
blackboard:
  clue: {type: point}
