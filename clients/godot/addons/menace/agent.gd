class_name MenaceAgent
extends RefCounted
## One agent, as of the last frame. The object lasts as long as the agent stays in view.

const KEPT_POSES: int = 8
## Anything faster is a jump, and is not drawn as a slide.
const JUMP_METRES_PER_TICK: float = 3.0

var id: int = 0
## Yours.
var user: Variant = null
var position: Vector3 = Vector3.ZERO
## In degrees: 0 is +X, and 90 is +Z in 3D and +Y in 2D.
var facing: float = 0.0

var kind: String = ""
var name: String = ""
var alive: bool = false
var health: float = 0.0
var tags: Array = []
var status: Dictionary = {}

var doing: String = ""
var reason: String = ""
## What its body is to do: {id, name, body, target, to, path, animation, seconds, ...}, or empty.
var action: Dictionary = {}
## The action's id, or 0.
var action_id: int = 0
var decision: Dictionary = {}

## Each is {id, sense, level, visible, position}, where the subject was last perceived.
var percepts: Array[Dictionary] = []
## The corners ahead.
var path: Array[Vector3] = []

var _cm: Array[int] = [0, 0, 0]
var _poses: Array[Array] = []  # [tick, position, facing], newest first


## Where it was at a recent tick, which may lie between frames.
func position_at(tick: float) -> Vector3:
	var span: Array = _span_at(tick)
	var from: Vector3 = span[0][1]
	return from.lerp(span[1][1], span[2])


func facing_at(tick: float) -> float:
	var span: Array = _span_at(tick)
	var turn: float = fposmod(span[1][2] - span[0][2] + 180.0, 360.0) - 180.0
	return fposmod(span[0][2] + turn * span[2], 360.0)


## The rest is for the mirror to call.
func reset() -> void:
	_cm = [0, 0, 0]
	_poses.clear()
	position = Vector3.ZERO
	facing = 0.0
	set_decision({})
	set_percepts([])
	set_path([])


func set_status(given: Dictionary) -> void:
	status = given
	kind = _text(given, "kind")
	name = _text(given, "name")
	alive = given.get("alive", false)
	health = given.get("health", 0.0)
	tags = given.get("tags", [])


func set_decision(given: Dictionary) -> void:
	decision = given
	doing = _text(given, "doing")
	reason = _text(given, "reason")
	action = {} if given.get("action") == null else given["action"].duplicate()
	action_id = action.get("id", 0)
	for key in ["to", "ends_at"]:
		if action.get(key) != null:
			action[key] = MenaceAxes.point(action[key])
	if action.get("path") != null:
		action["path"] = []
		for corner in given["action"]["path"]:
			action["path"].append(MenaceAxes.point(corner))


func set_percepts(rows: Array) -> void:
	percepts.clear()
	for row in rows:
		percepts.append({
			"id": row[0],
			"sense": row[1],
			"level": row[2] / 100.0,
			"visible": row[3],
			"position": MenaceAxes.from_cm(row, 4),
		})


func set_path(cm: Array) -> void:
	path.clear()
	for first in range(0, cm.size() - 2, 3):
		path.append(MenaceAxes.from_cm(cm, first))


func move(by_cm: Array, degrees: int, previous_tick: int, tick: int) -> void:
	# Frames leave out an agent that is still, so it was still until the previous one.
	if not _poses.is_empty() and _poses[0][0] < previous_tick:
		_poses.push_front([previous_tick, position, facing])
	for axis in range(3):
		_cm[axis] += by_cm[axis]
	position = MenaceAxes.from_cm(_cm, 0)
	facing = degrees
	_poses.push_front([tick, position, facing])
	while _poses.size() > KEPT_POSES:
		_poses.pop_back()


# The poses before and after a tick, and its share of the way between them.
func _span_at(tick: float) -> Array:
	var after: Array = [INF, position, facing]
	for before in _poses:
		if before[0] <= tick:
			var ticks: float = after[0] - before[0]
			if before[1].distance_to(after[1]) > JUMP_METRES_PER_TICK * ticks:
				return [before, before, 0.0]
			return [before, after, (tick - before[0]) / ticks]
		after = before
	return [after, after, 0.0]


func _text(map: Dictionary, key: String) -> String:
	return "" if map.get(key) == null else map[key]
