extends SceneTree
## Runs the game for a script that plays it, in `play()`. With `--fixed-fps N -- --lockstep`, game
## time passes at exactly that frame rate, however slow the machine is.

var game: Node3D = null
var menace: MenaceClient = null
var player: CharacterBody3D = null

var _owed_ticks := 0.0


func _initialize() -> void:
	await start()
	await play()
	game.free()
	quit()


func _process(delta: float) -> bool:
	if is_instance_valid(menace) and menace.hello.get("lockstep", false) and not paused:
		_owed_ticks += delta * menace.hello["rate"]
		if _owed_ticks > 0.999:
			var ticks := roundi(_owed_ticks)
			_owed_ticks -= ticks
			ask("step", {"ticks": ticks})
	return false


func play() -> void:
	pass


func start() -> void:
	game = load("res://game/game.tscn").instantiate()
	root.add_child(game)
	current_scene = game
	await process_frame
	await join()


func join() -> void:
	game = current_scene
	menace = game.menace
	player = game.player
	ask("stats")  # no game time passes while the level is baked
	ask("stats")
	while player.agent == null and menace.state != MenaceClient.State.CLOSED:
		await process_frame


## Calls the server, and waits for it within this frame.
func ask(method: String, args := {}) -> Dictionary:
	var replies := []
	menace.request(method, args).finished.connect(replies.append)
	while replies.is_empty():
		OS.delay_usec(50)
		menace.poll()
	var reply: MenaceCall = replies.pop_back()
	if not reply.ok:
		printerr("SCRIPT ERROR: %s: %s" % [method, reply.message])
		quit(1)
	return reply.result


func wait(seconds: float) -> void:
	await create_timer(seconds).timeout


## Waits until `done` holds, for at most that long. Returns whether it did.
func until(done: Callable, seconds: float) -> bool:
	var timer := create_timer(seconds)
	while not done.call() and timer.time_left > 0.0:
		await process_frame
	return done.call()


func press(action: String) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = pressed
		Input.parse_input_event(event)
	await process_frame
	await process_frame


func look_at_point(at: Vector3) -> void:
	var way: Vector3 = at - player.camera.global_position
	player.rotation.y = atan2(-way.x, -way.z)
	player.camera.rotation.x = atan2(way.y, Vector2(way.x, way.z).length())


## Holds the forward key along the server's path, until he is there or dead.
func walk_to(goal: Vector3) -> void:
	Input.action_press("forward")
	for point: Array in ask("path", {"from": player.position, "to": goal})["points"]:
		var corner := MenaceAxes.point(point)
		var there := func() -> bool:
			look_at_point(corner + Vector3.UP * 1.65)
			return player.position.distance_to(corner) < 0.4 or not player.agent.alive or paused
		await until(there, 10.0)
	Input.action_release("forward")


## Puts the player somewhere, without a sound.
func put(at: Vector3, looking_at: Vector3) -> void:
	player.position = at
	menace.notify("poses", {"agents": [{"id": player.agent.id, "at": at, "teleport": true}]})
	look_at_point(looking_at)


## The living agents that have bodies in the game, nearest first.
func enemies() -> Array:
	var found := menace.mirror.agents.values().filter(
		func(agent: MenaceAgent) -> bool: return agent.alive and agent.kind in game.ENEMIES)
	found.sort_custom(func(a: MenaceAgent, b: MenaceAgent) -> bool: return gap(a) < gap(b))
	return found


func gap(agent: MenaceAgent) -> float:
	return agent.position.distance_to(player.position)


func tell(facts: Dictionary) -> void:
	print("FACTS ", JSON.stringify(facts))
