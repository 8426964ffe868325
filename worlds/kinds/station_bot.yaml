# What the bots that play against a stalker share. Each has a player's body and kit, and its own senses.
abstract: true
extends: [human, survivor]
aspects: [player]
faction: players
light: {range: 6, needs: [torch]}
senses:
  eyes:
    type: sight
    notices: [enemy]
    hidden: 0
    weights: {light: 0.6, smoke: 1}
    cones: [{angle: 130, range: 20, gain: 4}, {angle: 360, range: 6, gain: 4}]
  ears: {type: hearing, notices: [enemy], gain: 2}
memory: {size: 4, seconds: 8}
targets:
  danger: {when: it.is('enemy'), score: -it.distance}
blackboard:
  errand: {type: point}
  fear: {type: point}
  fear_time: -100
  hold_from: 0
  hold_until: 0
