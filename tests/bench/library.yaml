# 200 agents with minds, on outpost's level, and a player. The dead are replaced.
extends: outpost
spawn:
  - {kind: player, name: ada, at: [35.5, 25.5], replenish: 1}
  - {kind: alien, name: alien, at: [77.5, 42.5]}
  - {kind: soldier, count: 49, area: [41, 11, 69, 24], replenish: 2}
  - {kind: wolf, count: 50, area: [3, 20, 26, 51], replenish: 2}
  - {kind: deer, count: 100, area: [3, 3, 26, 51], replenish: 2}
