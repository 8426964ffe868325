# A prop that hides a crouching body, and can be destroyed.
body: {type: fixture, size: [1, 1], height: 1.2, health: 150, corpse: 0}
obstacle: {turns: true}
