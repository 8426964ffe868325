class_name MenacePacer
extends RefCounted
## Keeps a world that waits for this game on the game's clock: running while it polls, paused with
## its tree, and as slow as Engine.time_scale.

const ALIVE_EVERY_SECONDS: float = 0.05

var _since_alive: float = INF
var _time_scale: float = 1.0
var _paused: bool = false


func update(client: MenaceClient, seconds: float) -> void:
	if not client.hello.get("waits", false) or client.hello["lockstep"]:
		return
	if client.hello["role"] == "admin":
		_follow_engine(client)
	_since_alive += seconds
	if _since_alive >= ALIVE_EVERY_SECONDS:
		_since_alive = 0.0
		client.notify("alive")


# Only changes are sent, so that the game can still make these calls itself.
func _follow_engine(client: MenaceClient) -> void:
	if Engine.time_scale > 0.0 and Engine.time_scale != _time_scale:
		_time_scale = Engine.time_scale
		client.notify("speed", {"factor": clampf(_time_scale, 0.01, 1000.0)})
	var paused: bool = Engine.time_scale == 0.0
	paused = paused or (client.is_inside_tree() and client.get_tree().paused)
	if paused != _paused:
		_paused = paused
		client.notify("pause" if paused else "resume")
