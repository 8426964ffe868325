extends SceneTree
## Prints the microseconds that polling and reporting take in a frame, for a crowd that the game
## moves. Its arguments are a port, `plain` or `packed`, and a token. Waiting is not counted.

const WARM_FRAMES := 30
const FRAMES := 150

var _client := MenaceClient.new()
var _bodies := {}


func _initialize() -> void:
	await process_frame
	var plain := OS.get_cmdline_user_args()[1] == "plain"
	_client.port = int(OS.get_cmdline_user_args()[0])
	_client.token = OS.get_cmdline_user_args()[2]
	_client.mirror.added.connect(_on_added)
	_client.open()
	var topics := ["poses", "decisions", "events"]
	_client.notify("subscribe", {"topics": topics, "encoding": "msgpack" if plain else "godot"})
	_client.notify("take", {"kind": "guard", "timed": true})
	var times := []
	for _frame in WARM_FRAMES + FRAMES:
		var polling := _step()
		_walk()
		var start := Time.get_ticks_usec()
		if plain:
			_report_plainly()
		else:
			_client.report(_bodies)
		times.append(polling + Time.get_ticks_usec() - start)
	times = times.slice(WARM_FRAMES)
	times.sort()
	print("MEDIAN ", times[FRAMES >> 1], " BODIES ", _bodies.size())
	_client.free()
	quit()


# Returns the time of the polls in which something arrived.
func _step() -> int:
	var replies := []
	var spent := 0
	_client.request("step").finished.connect(replies.append)
	while replies.is_empty():
		OS.delay_msec(2)
		var tick := _client.mirror.tick
		var start := Time.get_ticks_usec()
		_client.poll()
		if tick != _client.mirror.tick or not replies.is_empty():
			spent += Time.get_ticks_usec() - start
	return spent


func _on_added(agent: MenaceAgent) -> void:
	if agent.kind == "guard":
		_bodies[agent.id] = Node3D.new()
		_bodies[agent.id].position = agent.position
		root.add_child(_bodies[agent.id])


func _walk() -> void:
	for id: int in _bodies:
		var corners: Array = _client.mirror.agents[id].action.get("path", [])
		if not corners.is_empty():
			_bodies[id].position = _bodies[id].position.move_toward(corners[0], 2.0 / 30.0)


func _report_plainly() -> void:
	var agents := []
	for id: int in _bodies:
		var body: Node3D = _bodies[id]
		agents.append({"id": id, "at": body.position, "facing": MenaceAxes.facing(body.rotation.y)})
	_client.notify("poses", {"agents": agents})
