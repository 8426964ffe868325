# It has a soldier's goals, and none of his actions. It wants to kill the intruder, has no way to,
# and so patrols.
extends: combatant
faction: vermin
body:
  radius: 0.12
  height: 0.15
  health: 5
  turn_rate: 900
  opaque: false
  opens_doors: false
  speeds: {sneak: 0.6, walk: 1.3, run: 3}
  noise: {sneak: 0, walk: 0, run: 1}
  jump: {up: 0.8, down: 3, across: 0.6}
senses:
  eyes: {type: sight, rate: 5, notices: [enemy], weights: {light: 0}, cones: [{angle: 300, range: 7}]}
