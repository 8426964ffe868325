# The AI's side of Depot. The game writes level.gltf from level.tscn, whose markers place everyone.
format: 1
level:
  file: level.gltf
  light: 0.35

# Here the alien and the garrison leave each other alone.
factions:
  aliens: {enemy: [players]}
  soldiers: {enemy: [players]}
