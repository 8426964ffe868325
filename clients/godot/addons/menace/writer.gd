class_name MenaceWriter
extends RefCounted
## Writes MessagePack. A Vector3 is a 3D position and a Vector2 is one in pixels: each becomes a
## point in Menace's axes.

var _out: StreamPeerBuffer = StreamPeerBuffer.new()
var _pixels_per_metre: float = 1.0


## The arguments of `poses`, for nodes by their agents' ids.
static func pack_poses(nodes: Dictionary, pixels_per_metre: float) -> Dictionary:
	var poses: PackedFloat32Array = PackedFloat32Array()
	poses.resize(4 * nodes.size())
	var next: int = 0
	for node in nodes.values():
		if node is Node3D:
			var place: Transform3D = (node as Node3D).global_transform
			poses[next] = place.origin.x
			poses[next + 1] = place.origin.z
			poses[next + 2] = place.origin.y
			poses[next + 3] = rad_to_deg(atan2(-place.basis.z.z, -place.basis.z.x))
		else:
			var at: Vector2 = (node as Node2D).global_position / pixels_per_metre
			poses[next] = at.x
			poses[next + 1] = at.y
			poses[next + 2] = NAN  # on the floor
			poses[next + 3] = (node as Node2D).global_rotation_degrees
		next += 4
	var ids: PackedInt32Array = PackedInt32Array(nodes.keys())
	return {"ids": ids.to_byte_array(), "packed": poses.to_byte_array()}


func encode(value: Variant, pixels_per_metre: float) -> PackedByteArray:
	_pixels_per_metre = pixels_per_metre
	_out.big_endian = true
	_out.clear()
	_write(value)
	return _out.data_array


func _write(value: Variant) -> void:
	match typeof(value):
		TYPE_NIL:
			_out.put_u8(0xc0)
		TYPE_BOOL:
			_out.put_u8(0xc3 if value else 0xc2)
		TYPE_INT:
			_write_int(value)
		TYPE_FLOAT:
			_out.put_u8(0xcb)
			_out.put_double(value)
		TYPE_VECTOR2:
			_write([value.x / _pixels_per_metre, value.y / _pixels_per_metre])
		TYPE_VECTOR3:
			_write([value.x, value.z, value.y])
		TYPE_PACKED_BYTE_ARRAY:
			_out.put_u8(0xc6)
			_out.put_u32(value.size())
			_out.put_data(value)
		TYPE_DICTIONARY:
			_write_count(0x80, 0xdf, value.size())
			for key in value:
				_write(key)
				_write(value[key])
		_:
			_write_other(value)


func _write_other(value: Variant) -> void:
	# The packed arrays' type numbers follow Array's.
	if typeof(value) >= TYPE_ARRAY:
		_write_count(0x90, 0xdd, value.size())
		for item in value:
			_write(item)
	else:
		var bytes: PackedByteArray = str(value).to_utf8_buffer()
		_write_count(0xa0, 0xdb, bytes.size())
		_out.put_data(bytes)


func _write_int(value: int) -> void:
	if value >= -32 and value < 128:
		_out.put_8(value)
	else:
		_out.put_u8(0xd3)
		_out.put_64(value)


func _write_count(short_format: int, long_format: int, count: int) -> void:
	if count < 16:
		_out.put_u8(short_format + count)
	else:
		_out.put_u8(long_format)
		_out.put_u32(count)
