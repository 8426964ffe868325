# A house of two storeys in a walled garden, with a staircase inside and a ramp to its balcony.
# Everyone and everything in it is marked in the glTF file, which Blender can import.
format: 1
level:
  file: villa.gltf
