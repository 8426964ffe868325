# Shut, it stops feet and eyes and muffles sound. Tags: open, locked, blocked. Broken, it is a gap.
aspects: [usable]
body: {type: fixture, size: [1, 1], height: 2.2, health: 100, corpse: 1000000}
obstacle: {sound: true, gate: door}
usable:
  animation: open_door
  seconds: 0.3
  reach: 0.8
  shared: true
  refuses: [locked, blocked]
  effects:
    - toggle: open
    - noise: {radius: 5, alarm: 0.3, name: open_door}
