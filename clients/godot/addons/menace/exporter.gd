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

var _nodes: Array = []
var _meshes: Array = []
var _accessors: Array = []
var _views: Array = []
var _buffer: PackedByteArray = PackedByteArray()


## `level` must be in the tree. A file that is already right is left alone. Returns "", or why not.
static func export_level(level: Node, path: String) -> String:
	var exporter: MenaceExporter = MenaceExporter.new()
	var root: int = exporter._add_node(level, {"name": "level"}, Transform3D(), Transform3D())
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
	faces.append_array(place.affine_inverse() * _faces_of(node))
	for child in node.get_children():
		if str(child.get_meta(CLASS, "")).to_lower() == "ignore":
			continue
		if child is Marker3D or (child is Node3D and child.has_meta(CLASS)):
			var at: Transform3D = child.global_transform.orthonormalized() * Transform3D(FRONT)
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
	if node is CollisionShape3D and not node.disabled and node.shape != null:
		var body: Node = node.get_parent()
		if body.has_meta(CLASS) or (body is StaticBody3D and not body is AnimatableBody3D):
			faces = node.shape.get_debug_mesh().get_faces()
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
