# What everyone on the arena's side has: it is an open floor, and they watch all of it.
abstract: true
extends: human
faction: champions
body: {corpse: 8}
senses:
  eyes: {type: sight, notices: [enemy], cones: [{angle: 360, range: 45}]}
  ears: {type: hearing, notices: [enemy]}
memory: {seconds: 60}
targets:
  foe: {when: it.is(enemy), score: -it.distance - 3 * it.age}
search: {for: foe, speed: 3}
