# An opening in the ceiling. A kind with `vents` can climb in at one and drop out of another.
body: {type: fixture, radius: 0.4, height: 0.1, health: 0}
