@tool
class_name MenaceExporter
extends RefCounted
## Writes a scene's collision shapes and markers as a glTF level. docs/client-godot.md says what
## counts. It needs Godot 4.4, in the editor or a debug build, where shapes have faces.

## The metadata that gives a node its class, such as `locker`, `zone`, `glass` or `ignore`.
const CLASS: StringName = &"menace"
## Turns Godot's front, which is -Z, into a level's, which is +X.
const FRONT: Basis = Basis(Vector3.FORWARD, Vector3.UP, Vector3.RIGHT)
const GLTF_FLOAT: int = 5126
## How far an endless plane is taken to reach beyond everything else, in metres.
const PLANE_MARGIN: float = 10.0

var _nodes: Array = []
var _meshes: Array = []
var _accessors: Array = []
var _views: Array = []
var _buffer: PackedByteArray = PackedByteArray()
var _planes: Array[Plane] = []
var _reach: Array[Vector3] = []  # the corners and markers so far


## `level` must be in the tree. A file that is already right is left alone. Returns "", or why not.
static func export_level(level: Node, path: String) -> String:
	var exporter: MenaceExporter = MenaceExporter.new()
	var root: int = exporter._add_node(level, {"name": "level"}, Transform3D(), Transform3D())
	exporter._add_planes(root)
	if exporter._meshes.is_empty():
		return "%s has no static collision shapes" % level.name
	var text: String = JSON.stringify(exporter._document(root)) + "\n"
	if FileAccess.file_exists(path) and FileAccess.get_file_as_string(path) == text:
		return ""
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return "cannot write %s: %s" % [path, error_string(FileAccess.get_open_error())]
	file.store_string(text)
	return ""


## Runs `menace pack`, for a world that open_local() is to read. The program is $MENACE, or else
## `menace` on the PATH. Returns "", or why not.
static func pack(world: String, path: String) -> String:
	var program: String = OS.get_environment("MENACE")
	var words: Array = ["pack", world, "--out", path].map(ProjectSettings.globalize_path)
	var output: Array = []
	if OS.execute(program if program != "" else "menace", words, output, true) == 0:
		return ""
	return "menace pack failed: " + "".join(output)


func _document(root: int) -> Dictionary:
	var uri: String = "data:application/octet-stream;base64," + Marshalls.raw_to_base64(_buffer)
	return {
		"asset": {"version": "2.0", "generator": "Menace's add-on for Godot"},
		"scene": 0,
		"scenes": [{"nodes": [root]}],
		"nodes": _nodes,
		"meshes": _meshes,
		"accessors": _accessors,
		"bufferViews": _views,
		"buffers": [{"uri": uri, "byteLength": _buffer.size()}],
	}


# One glTF node, which has all the faces below `node` that belong to no other marker.
func _add_node(node: Node, entry: Dictionary, place: Transform3D, parent: Transform3D) -> int:
	var faces: Array[Vector3] = []
	var children: Array[int] = []
	_collect(node, place, faces, children)
	var local: Transform3D = parent.affine_inverse() * place
	var turn: Quaternion = local.basis.get_rotation_quaternion()
	entry["translation"] = _numbers(local.origin)
	entry["rotation"] = _numbers(Vector3(turn.x, turn.y, turn.z)) + [snappedf(turn.w, 1e-5)]
	if not faces.is_empty():
		entry["mesh"] = _add_mesh(PackedVector3Array(faces))
	if not children.is_empty():
		entry["children"] = children
	_nodes.append(entry)
	return _nodes.size() - 1


func _collect(node: Node, place: Transform3D, faces: Array[Vector3], children: Array[int]) -> void:
	var own: PackedVector3Array = _faces_of(node)
	_reach.append_array(own)
	faces.append_array(place.affine_inverse() * own)
	for child in node.get_children():
		if str(child.get_meta(CLASS, "")).to_lower() == "ignore":
			continue
		if child is Marker3D or (child is Node3D and child.has_meta(CLASS)):
			var at: Transform3D = child.global_transform.orthonormalized() * Transform3D(FRONT)
			_reach.append(at.origin)
			children.append(_add_node(child, _describe(child), at, place))
		else:
			_collect(child, place, faces, children)


func _describe(marker: Node) -> Dictionary:
	var extras: Dictionary = {}
	for key in marker.get_meta_list():
		if not key.begins_with("_"):  # those are the editor's
			extras["class" if key == CLASS else String(key)] = marker.get_meta(key)
	return {"name": marker.name} if extras.is_empty() else {"name": marker.name, "extras": extras}


# What a node adds to the level, as triangles in the scene's own space.
func _faces_of(node: Node) -> PackedVector3Array:
	var faces: PackedVector3Array = PackedVector3Array()
	if node is CollisionShape3D or node is CollisionPolygon3D:
		for shape in _fixed_shapes(node):
			if shape is WorldBoundaryShape3D:
				_planes.append(node.global_transform * shape.plane)
			else:
				faces.append_array(shape.get_debug_mesh().get_faces())
	elif node is CSGShape3D and node.is_root_shape() and node.use_collision:
		var baked: Array = node.get_meshes()
		if baked.is_empty():
			push_warning("Menace: %s is left out, as CSG has no faces in its first frame" % node)
		else:
			faces = baked[1].get_faces()
	elif node is GridMap and node.mesh_library != null:
		for cell in node.get_used_cells():
			var place: Transform3D = Transform3D(
				node.get_cell_item_basis(cell) * node.cell_scale, node.map_to_local(cell))
			var shapes: Array = node.mesh_library.get_item_shapes(node.get_cell_item(cell))
			for i in range(0, shapes.size(), 2):
				faces.append_array(place * shapes[i + 1] * shapes[i].get_debug_mesh().get_faces())
	if faces.is_empty():
		return faces
	# Godot's faces run clockwise, and glTF's the other way, unless the node is mirrored.
	if node.global_transform.basis.determinant() > 0.0:
		faces.reverse()
	return node.global_transform * faces


# A polygon's shapes are the convex pieces that its body has made of it.
func _fixed_shapes(holder: Node) -> Array[Shape3D]:
	var shapes: Array[Shape3D] = []
	var body: Node = holder.get_parent()
	var fixed: bool = body is StaticBody3D and not body is AnimatableBody3D
	if holder.disabled or not (fixed or body.has_meta(CLASS)):
		return shapes
	if holder is CollisionShape3D and holder.shape != null:
		shapes.append(holder.shape)
	elif holder is CollisionPolygon3D and body is CollisionObject3D:
		for owner_id in body.get_shape_owners():
			if body.shape_owner_get_owner(owner_id) == holder:
				for i in body.shape_owner_get_shape_count(owner_id):
					shapes.append(body.shape_owner_get_shape(owner_id, i))
	return shapes


# Each endless plane becomes a rectangle that reaches past the rest of the level.
func _add_planes(root: int) -> void:
	if _planes.is_empty():
		return
	var bounds: AABB = AABB(Vector3.ZERO if _reach.is_empty() else _reach[0], Vector3.ZERO)
	for point in _reach:
		bounds = bounds.expand(point)
	var half: Vector3 = bounds.grow(PLANE_MARGIN).size / 2.0
	var faces: PackedVector3Array = PackedVector3Array()
	for plane in _planes:
		var other: Vector3 = Vector3.BACK if absf(plane.normal.z) < 0.9 else Vector3.UP
		var across: Vector3 = plane.normal.cross(other).normalized()
		var along: Vector3 = plane.normal.cross(across)
		across *= across.abs().dot(half)
		along *= along.abs().dot(half)
		var middle: Vector3 = plane.project(bounds.get_center())
		for side in [1.0, -1.0]:
			faces.append(middle - (across + along) * side)
			faces.append(middle + (across - along) * side)
			faces.append(middle + (across + along) * side)
	_nodes.append({"name": "boundaries", "mesh": _add_mesh(faces)})
	_nodes[root].get_or_add("children", []).append(_nodes.size() - 1)


func _add_mesh(faces: PackedVector3Array) -> int:
	var bounds: AABB = AABB(faces[0], Vector3.ZERO)
	var floats: PackedFloat32Array = PackedFloat32Array()
	for corner in faces:
		bounds = bounds.expand(corner)
		floats.append_array(_numbers(corner))
	_views.append({"buffer": 0, "byteOffset": _buffer.size(), "byteLength": 4 * floats.size()})
	_buffer.append_array(floats.to_byte_array())
	_accessors.append({
		"bufferView": _meshes.size(),
		"componentType": GLTF_FLOAT,
		"type": "VEC3",
		"count": faces.size(),
		"min": _numbers(bounds.position),
		"max": _numbers(bounds.end),
	})
	_meshes.append({"primitives": [{"attributes": {"POSITION": _meshes.size()}}]})
	return _meshes.size() - 1


# Rounded, so that an unchanged scene gives the same file on any machine.
func _numbers(vector: Vector3) -> Array:
	return [snappedf(vector.x, 1e-5), snappedf(vector.y, 1e-5), snappedf(vector.z, 1e-5)]
