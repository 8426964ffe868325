# A cloud. Its spawn gives its size and, from a client, how many seconds it lasts.
body: {type: thing, size: [4, 4], height: 3}
smoke: {density: 1}
