# A pane that stops feet but not eyes, until it is broken.
body: {type: fixture, size: [1, 1], height: 2.2, health: 10, corpse: 1000000}
obstacle: {sight: false, sound: true, gate: window}
