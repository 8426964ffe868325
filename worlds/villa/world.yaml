# A house of two storeys in a walled garden, with a staircase inside and a ramp to its balcony.
# The lookout climbs a ladder to that, drops to a terrace, and jumps the gap to the next.
# Everyone and everything in it is marked in the glTF file, which Blender can import.
format: 1
level:
  file: villa.gltf
