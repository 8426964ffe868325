extends CharacterBody3D
## A body that the game owns. Each frame it carries out whatever its agent means to do.

const GRAVITY := 16.0
const TURN_PER_SECOND := 10.0
const STUCK_SECONDS := 2.0

var agent: MenaceAgent = null

var _menace: MenaceClient = null
var _speeds := {}
var _corners := []  # of the path, those still ahead
var _action := {}  # the one that _corners came from
var _carried: Tween = null
var _stuck := 0.0


func become(me: MenaceAgent, menace: MenaceClient, speeds: Dictionary) -> void:
	agent = me
	_menace = menace
	_speeds = speeds
	position = me.position
	rotation.y = MenaceAxes.yaw(me.facing)


func _process(delta: float) -> void:
	visible = not "hidden" in agent.tags  # in the vents
	$Shape.disabled = not visible or not agent.alive
	$Figure.animate(agent, Vector2(velocity.x, velocity.z).length(), delta)
	if not agent.alive or (_carried != null and _carried.is_running()):
		return
	if not is_same(agent.action, _action):
		_begin(agent.action)
	var step := _step(delta)
	var way := step + _elbow_room()
	velocity = Vector3(way.x, velocity.y - GRAVITY * delta, way.z)
	if visible:
		move_and_slide()
		_watch_progress(step, delta)
	# On the move he faces the way that he goes, unless he is aiming.
	var ahead: Vector3 = step if step != Vector3.ZERO else _action.get("to", position) - position
	if agent.hands.has("to"):
		ahead = agent.hands["to"] - position
	if Vector2(ahead.x, ahead.z).length() > 0.05:
		var weight := minf(1.0, TURN_PER_SECOND * delta)
		rotation.y = lerp_angle(rotation.y, atan2(-ahead.x, -ahead.z), weight)


func _begin(action: Dictionary) -> void:
	var is_new: bool = action.get("id") != _action.get("id")
	_action = action
	_corners = action.get("path", []).duplicate()
	if is_new and action.has("ends_at"):
		_carry(action["ends_at"], action.get("seconds", 0.5), action.get("animation", ""))


# The velocity towards the next corner.
func _step(delta: float) -> Vector3:
	while not _corners.is_empty():
		var way: Vector3 = (_corners[0] - position) * Vector3(1, 0, 1)
		if way.length() > 0.1:
			return (way / delta).limit_length(_speeds[_action["gait"]])
		_corners.pop_front()
	return Vector3.ZERO


# Enemies ease apart. If they collided, two could jam a doorway.
func _elbow_room() -> Vector3:
	var push := Vector3.ZERO
	for other: Node3D in get_tree().get_nodes_in_group("enemies"):
		var away := position - other.position
		if other.visible and other.agent.alive:
			push += away.normalized() * maxf(0.0, 0.7 - away.length()) * 4.0
	return push


# Only the game can know that its body is stuck.
func _watch_progress(step: Vector3, delta: float) -> void:
	_stuck = _stuck + delta if get_real_velocity().dot(step) < 0.2 * step.length_squared() else 0.0
	if _stuck > STUCK_SECONDS:
		_stuck = 0.0
		_menace.notify("finish", {"id": agent.id, "action": agent.action_id, "ok": false})


# A jump, a drop, a dodge or a crawl through the vents: the animation must end at that place.
func _carry(to: Vector3, seconds: float, animation: String) -> void:
	var from := position
	var arc := 0.4 + 0.4 * absf(to.y - from.y) if animation in ["jump", "drop", "vault"] else 0.0
	var place := func(share: float) -> void:
		position = from.lerp(to, share) + Vector3.UP * arc * sin(PI * share)
	velocity = Vector3.ZERO
	_carried = create_tween()
	_carried.tween_method(place, 0.0, 1.0, seconds)
