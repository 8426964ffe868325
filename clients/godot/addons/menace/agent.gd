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
## What its hands do meanwhile, such as shooting, in the same form.
var hands: Dictionary = {}
var decision: Dictionary = {}

## Each is {id, sense, level, visible, position}, where the subject was last perceived.
var percepts: Array[Dictionary] = []
## The corners ahead.
var path: Array[Vector3] = []

var _cm: Array[int] = [0, 0, 0]
# A ring of poses, in columns, so that a frame allocates nothing.
var _ticks: PackedInt64Array = PackedInt64Array()
var _positions: PackedVector3Array = PackedVector3Array()
var _facings: PackedFloat32Array = PackedFloat32Array()
var _kept: int = 0
var _newest: int = 0
var _before: int = 0
var _after: int = 0


func _init() -> void:
	_ticks.resize(KEPT_POSES)
	_positions.resize(KEPT_POSES)
	_facings.resize(KEPT_POSES)


## Where it was at a recent tick, which may lie between frames.
func position_at(tick: float) -> Vector3:
	if _kept == 0:
		return position
	var share: float = _find_span(tick)
	return _positions[_before].lerp(_positions[_after], share)


func facing_at(tick: float) -> float:
	if _kept == 0:
		return facing
	var share: float = _find_span(tick)
	var turn: float = fposmod(_facings[_after] - _facings[_before] + 180.0, 360.0) - 180.0
	return fposmod(_facings[_before] + turn * share, 360.0)


## The rest is for the mirror to call.
func reset() -> void:
	_cm = [0, 0, 0]
	_kept = 0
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
	action = _intent(given.get("action"))
	action_id = action.get("id", 0)
	hands = _intent(given.get("hands"))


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
	for axis in range(3):
		_cm[axis] += by_cm[axis]
	place(MenaceAxes.from_cm(_cm, 0), degrees, previous_tick, tick)


func place(at: Vector3, degrees: float, previous_tick: int, tick: int) -> void:
	# Frames leave out an agent that is still, so it was still until the previous one.
	if _kept > 0 and _ticks[_newest] < previous_tick:
		place(position, facing, -1, previous_tick)
	position = at
	facing = degrees
	_newest = (_newest + 1) % KEPT_POSES
	_kept += 1
	_ticks[_newest] = tick
	_positions[_newest] = at
	_facings[_newest] = degrees


# Sets _before and _after to the poses round a tick, and returns its share of the way between them.
func _find_span(tick: float) -> float:
	_before = _newest
	_after = _newest
	for _older in mini(_kept, KEPT_POSES) - 1:
		if _ticks[_before] <= tick:
			break
		_after = _before
		_before = (_before + KEPT_POSES - 1) % KEPT_POSES
	var ticks: float = _ticks[_after] - _ticks[_before]
	if ticks <= 0.0 or tick < _ticks[_before]:
		return 0.0
	var metres: float = _positions[_before].distance_to(_positions[_after])
	return 0.0 if metres > JUMP_METRES_PER_TICK * ticks else (tick - _ticks[_before]) / ticks


# A copy, with its points in Godot's axes.
func _intent(given: Variant) -> Dictionary:
	if given == null:
		return {}
	var intent: Dictionary = given.duplicate()
	for key in ["to", "ends_at"]:
		if intent.get(key) != null:
			intent[key] = MenaceAxes.point(intent[key])
	if intent.get("path") != null:
		intent["path"] = intent["path"].map(MenaceAxes.point)
	return intent


func _text(map: Dictionary, key: String) -> String:
	return "" if map.get(key) == null else map[key]
