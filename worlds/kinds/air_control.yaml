# Fogs the room round it for a while, for every eye.
aspects: [usable]
body: {type: fixture, radius: 0.2, height: 1.4, health: 0}
params: {fog_seconds: 40}
usable:
  animation: rewire
  seconds: 1
  effects:
    - spawn: {kind: smoke, at: self, size: 11, seconds: fog_seconds}
    - noise: {radius: 5, alarm: 0.1, name: air}
