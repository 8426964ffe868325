"""A glTF document made of unit cubes."""

import base64
import struct

CORNERS = [(x, y, z) for z in (-.5, .5) for y in (-.5, .5) for x in (-.5, .5)]
FACES = [(4, 5, 7, 6), (0, 2, 3, 1), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]
CUBE = (struct.pack("<24f", *sum(CORNERS, ()))
        + struct.pack("<36H", *(face[i] for face in FACES for i in (0, 1, 2, 0, 2, 3))))


def gltf(nodes, roots=None, **more):
    """A document whose one mesh is a unit cube."""
    return {
        "asset": {"version": "2.0"}, "nodes": nodes,
        "scenes": [{"nodes": roots or list(range(len(nodes)))}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 96, "componentType": 5123, "count": 36,
                       "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(CUBE)}],
        "buffers": [{"byteLength": len(CUBE), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(CUBE).decode()}], **more}
