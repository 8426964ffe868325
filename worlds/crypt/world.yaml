# A crypt drawn in Tiled. Everyone and everything in it is an object of the map: open crypt.tmx,
# move things about, and save, while `menace serve --watch` runs.
format: 1
level:
  file: crypt.tmx
  cell: 1.25
