# The AI's side of Depot. The game writes level.gltf from level.tscn, whose markers place everyone.
format: 1
level:
  file: level.gltf
  light: 0.35
  agent: {climb: 0.1}   # a CharacterBody3D takes ramps, but not steps

# Here the alien and the garrison leave each other alone.
factions:
  aliens: {neutral: [soldiers]}
  soldiers: {neutral: [aliens]}
