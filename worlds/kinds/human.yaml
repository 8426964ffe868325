# A person's body, for other kinds to extend.
abstract: true
body:
  radius: 0.35
  height: 1.8
  health: 100
  turn_rate: 540
  speeds: {sneak: 1.0, walk: 2.0, run: 4.5}
  noise: {sneak: 1.5, walk: 6, run: 14}
  opens_doors: true
  jump: {up: 1.3, down: 2.5, across: 1.5}
  climbs: true
