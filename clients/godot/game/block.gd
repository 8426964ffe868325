@tool
extends StaticBody3D
## A solid box, which is what the level is built from.

@export var size: Vector3 = Vector3.ONE:
	set(value):
		size = value
		_look.mesh.size = value
		_solid.shape.size = value
@export var material: Material = null:
	set(value):
		material = value
		_look.material_override = value

var _look := MeshInstance3D.new()
var _solid := CollisionShape3D.new()


func _init() -> void:
	_look.mesh = BoxMesh.new()
	_solid.shape = BoxShape3D.new()
	add_child(_look)
	add_child(_solid)
