# A large dot. The referee knows what it means.
extends: dot
body: {size: [0.6, 0.6]}
params: {points: 50}
