extends SceneTree
## The conformance script's driver for the GDScript client.

var _control: MenaceClient = MenaceClient.new()
var _client: MenaceClient = MenaceClient.new()
var _log: Array = []


func _initialize() -> void:
	root.add_child(_control)
	_control.port = int(OS.get_cmdline_user_args()[-1])
	_control.notified.connect(_obey)
	_control.disconnected.connect(_give_up)
	_control.open()


func _finalize() -> void:
	_client.free()


func _give_up(_cause: String) -> void:
	quit()


func _obey(_method: String, order: Dictionary) -> void:
	var answer: Dictionary = {}
	match order["op"]:
		"open":
			_open(order)
		"report":
			answer = _report(order)
		"call":
			_call(order["method"], order["args"]).finished.connect(_on_reply)
		"notify":
			_client.notify(order["method"], order["args"])
		"log":
			FileAccess.open(order["path"], FileAccess.WRITE).store_buffer(_client.take_log())
		"poll":
			answer = _poll()
		"mirror":
			answer = _mirror()
		"pose":
			var agent: MenaceAgent = _client.mirror.agents[order["id"]]
			answer["at"] = agent.position_at(order["tick"])
			answer["facing"] = agent.facing_at(order["tick"])
		"clock":
			answer["tick"] = _client.mirror.draw_tick
		"axes":
			answer = _axes(order)
		"quit":
			print("DRIVER DONE")
			quit()
	_control.notify("done", answer)


func _open(order: Dictionary) -> void:
	_client.free()
	_client = MenaceClient.new()
	_log = []
	_client.connected.connect(_on_connected)
	_client.disconnected.connect(_on_disconnected)
	_client.notified.connect(_on_notified)
	_client.mirror.added.connect(_on_added)
	_client.mirror.removed.connect(_on_removed)
	_client.mirror.action_changed.connect(_on_action)
	_client.events.any.connect(_on_event)
	_client.events.state.connect(_on_state)
	if order.has("world"):
		_client.open_local(order["world"], order)
		return
	_client.port = order["port"]
	_client.token = order["token"]
	_client.open()


func _call(method: String, args: Dictionary) -> MenaceCall:
	match method:
		"path":
			return _client.path(args["from"], args["to"], args.get("kind", ""))
		"line":
			return _client.line(MenaceAxes.point(args["from"]), MenaceAxes.point(args["to"]))
		"floor":
			return _client.nearest_floor(args["at"])
	return _client.request(method, args)


func _report(order: Dictionary) -> Dictionary:
	var body: Node3D = Node3D.new()
	root.add_child(body)
	body.position = MenaceAxes.point(order["at"])
	body.rotation.y = MenaceAxes.yaw(order["facing"])
	_client.report({order["id"]: body})
	body.free()
	return {"sent": true}


func _poll() -> Dictionary:
	_client.poll()
	var entries: Array = _log
	_log = []
	return {
		"connected": _client.state == MenaceClient.State.CONNECTED,
		"closed": _client.state == MenaceClient.State.CLOSED,
		"log": entries,
	}


func _mirror() -> Dictionary:
	var agents: Array = []
	for agent in _client.mirror.agents.values():
		var entry: Dictionary = {"at": agent.position, "action": agent.action_id, "percepts": []}
		for field in "id facing kind name alive health doing status decision path".split(" "):
			entry[field] = agent.get(field)
		for seen in agent.percepts:
			entry["percepts"].append([seen.id, seen.sense, seen.level, seen.visible, seen.position])
		agents.append(entry)
	return {"tick": _client.mirror.tick, "director": _client.mirror.director, "agents": agents}


# Nodes are placed as a game would place them. Vectors in the answer convert themselves back.
func _axes(order: Dictionary) -> Dictionary:
	var agent: MenaceAgent = MenaceAgent.new()
	var answer: Dictionary = {}
	agent.position = MenaceAxes.point(order["at"])
	agent.facing = order["facing"]
	if order["engine"] == "godot":
		var body: Node3D = Node3D.new()
		_client.place_3d(body, agent)
		var at: Vector3 = body.transform.origin
		answer = {"to": [at.x, at.y, at.z], "yaw": rad_to_deg(body.rotation.y), "at": at}
		answer["facing"] = MenaceAxes.facing(body.rotation.y)
		body.free()
	elif order["engine"] == "pixels":
		var sprite: Node2D = Node2D.new()
		_client.place_2d(sprite, agent)
		answer = {"to": [sprite.position.x, sprite.position.y], "at": sprite.position}
		answer["yaw"] = sprite.rotation_degrees
		answer["facing"] = sprite.rotation_degrees
		sprite.free()
	return answer


func _on_reply(reply: MenaceCall) -> void:
	_log.append(["reply", 0, reply.result] if reply.ok else ["reply", reply.code, reply.message])


func _on_connected(rejoined: bool) -> void:
	_log.append(["connected", rejoined])


func _on_disconnected(cause: String) -> void:
	_log.append(["disconnected", cause])


func _on_notified(method: String, fields: Dictionary) -> void:
	_log.append(["notification", method, fields])


func _on_added(agent: MenaceAgent) -> void:
	_log.append(["added", agent.id])


func _on_removed(agent: MenaceAgent) -> void:
	_log.append(["removed", agent.id])


func _on_action(agent: MenaceAgent) -> void:
	_log.append(["action", agent.id])


func _on_event(event: MenaceEvent) -> void:
	_log.append(["event", event.fields])


func _on_state(event: MenaceEvents.StateEvent) -> void:
	_log.append(["state", event.tick, event.agent, event.from, event.to])
