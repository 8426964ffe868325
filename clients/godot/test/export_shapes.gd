extends SceneTree
## Exports a scene with a platform of each sort, 10 m apart along +X, to the path that it is given.

var _level := Node3D.new()


func _initialize() -> void:
	root.add_child(_level)
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 3.0
	var hull := ConvexPolygonShape3D.new()
	hull.points = _box().get_debug_mesh().get_faces()
	var heights := HeightMapShape3D.new()
	heights.map_width = 7
	heights.map_depth = 7
	var triangles := ConcavePolygonShape3D.new()
	triangles.set_faces(_box().get_debug_mesh().get_faces())
	var shapes := [_box(), cylinder, hull, triangles, heights, _box()]
	for i in shapes.size():
		var body := _solid(StaticBody3D.new(), shapes[i], Vector3(10 * i, 2 if i == 4 else 1, 5))
		body.scale.x = -1.0 if i == 5 else 1.0
	_add_csg_and_grid()
	_add_polygon()
	_solid(StaticBody3D.new(), WorldBoundaryShape3D.new(), Vector3(0, -3, 0))

	_solid(AnimatableBody3D.new(), _box(), Vector3(0, 1, 30))
	_solid(RigidBody3D.new(), _box(), Vector3(10, 1, 30))
	_solid(StaticBody3D.new(), _box(), Vector3(20, 1, 30)).set_meta("menace", "ignore")
	_solid(Area3D.new(), _box(), Vector3(10, 3, 5)).set_meta("menace", "zone")
	var guard := Marker3D.new()
	guard.name = "guard__Zoë"
	guard.position = Vector3(1, 2, 6)
	guard.rotation.y = PI  # towards +Z
	guard.set_meta("beat", 7)
	_level.add_child(guard)

	await process_frame
	await process_frame
	print(MenaceExporter.export_level(_level, OS.get_cmdline_user_args()[0]))
	quit()


func _add_csg_and_grid() -> void:
	var csg := CSGBox3D.new()
	csg.size = _box().size
	csg.position = Vector3(60, 1, 5)
	csg.use_collision = true
	_level.add_child(csg)
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [_box(), Transform3D()])
	grid.set_cell_item(Vector3i(35, 0, 2), 0)
	_level.add_child(grid)


func _add_polygon() -> void:
	var polygon := CollisionPolygon3D.new()
	polygon.polygon = [Vector2(-3, 0), Vector2(3, 0), Vector2(3, 2), Vector2(-3, 2)]
	polygon.depth = 6.0
	var body := StaticBody3D.new()
	body.add_child(polygon)
	body.position = Vector3(80, 0, 5)
	_level.add_child(body)


func _box() -> BoxShape3D:
	var box := BoxShape3D.new()
	box.size = Vector3(6, 2, 6)
	return box


func _solid(body: CollisionObject3D, shape: Shape3D, at: Vector3) -> Node3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	body.add_child(holder)
	body.position = at
	_level.add_child(body)
	return body
