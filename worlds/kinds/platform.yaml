# A box whose top is floor: a bridge, or a lift that has stopped. Tag it `open` to take it away.
body: {type: fixture, size: [2, 2], height: 0.2, health: 0}
obstacle: {walkable: true, turns: true}
