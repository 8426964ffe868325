# Whoever uses it is hidden until they move or are flushed out.
aspects: [hiding_place, usable]
body: {type: fixture, radius: 0.35, height: 2, health: 0}
usable:
  animation: hide
  seconds: 0
  reach: 0.8
  grants: [hidden]
