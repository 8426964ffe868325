class_name MenaceAxes
extends RefCounted
## Conversion to Godot's axes. Every Vector3 in this add-on is already Godot's: metres, with Y up.


## A point as the server writes it, [x, y] or [x, y, z]. Null is the origin.
static func point(at: Variant) -> Vector3:
	if at == null:
		return Vector3.ZERO
	return Vector3(at[0], at[2] if at.size() > 2 else 0.0, at[1])


## Turns the `at` and `points` of a reply's result into Vector3s.
static func convert_result(reply: MenaceCall) -> void:
	if reply.result.has("at"):
		reply.result["at"] = point(reply.result["at"])
	if reply.result.has("points"):
		reply.result["points"] = reply.result["points"].map(point)


static func from_cm(cm: Array, first: int) -> Vector3:
	return Vector3(cm[first] / 100.0, cm[first + 2] / 100.0, cm[first + 1] / 100.0)


## The rotation.y that turns a Node3D's front, which is -Z, to a facing.
static func yaw(degrees: float) -> float:
	return deg_to_rad(fposmod(270.0 - degrees, 360.0))


## The facing of a Node3D with that rotation.y. A Node2D's is its rotation_degrees.
static func facing(radians: float) -> float:
	return fposmod(270.0 - rad_to_deg(radians), 360.0)
