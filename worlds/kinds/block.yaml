# A wall that can be put anywhere, moved and taken away. Its spawn gives its size.
body: {type: fixture, size: [1, 1], height: 3}
obstacle: {sound: true}
