class_name MenaceMirror
extends RefCounted
## A copy of the world, kept from the server's frames.

## These three are emitted once a frame is applied, in this order.
signal removed(agent: MenaceAgent)
signal added(agent: MenaceAgent)
## The agent has a new action, or none.
signal action_changed(agent: MenaceAgent)

var tick: int = 0
## Runs evenly, one frame and one tick behind `tick`.
var draw_tick: float:
	get:
		return clock.tick
## Each MenaceAgent, by its id.
var agents: Dictionary = {}
var director: Dictionary = {}
var clock: MenaceDrawClock = MenaceDrawClock.new()

var _records: PackedByteArray = PackedByteArray()
var _at: int = 0


## Null if there is none.
func find(agent_name: String) -> MenaceAgent:
	for agent in agents.values():
		if agent.name == agent_name:
			return agent
	return null


## For the client to call.
func apply(frame: Dictionary) -> void:
	var previous_tick: int = tick
	tick = frame["tick"]
	clock.on_frame(tick, frame["full"])
	var old_actions: Dictionary = {}
	var gone: Array = _start_afresh(frame, old_actions) if frame["full"] else frame["gone"]
	var left: Array = []
	for id in gone:
		if agents.has(id):
			left.append(agents[id])
			agents.erase(id)
	var came: Array = _apply_statuses(frame.get("status", []))
	if frame.has("moved"):
		_apply_moves(frame["moved"], previous_tick)
	else:
		_apply_poses(frame.get("poses", PackedByteArray()), previous_tick)
	for row in frame.get("decisions", []):
		old_actions[row[0]] = old_actions.get(row[0], agents[row[0]].action_id)
		agents[row[0]].set_decision(row[1])
	for row in frame.get("percepts", []):
		agents[row[0]].set_percepts(row[1])
	for row in frame.get("paths", []):
		agents[row[0]].set_path(row[1])
	director = frame.get("director", director)

	for agent in left:
		removed.emit(agent)
	for agent in came:
		added.emit(agent)
	for id in old_actions:
		if agents[id].action_id != old_actions[id]:
			action_changed.emit(agents[id])


# An agent that a full frame still has keeps its object. Returns the ids of the others.
func _start_afresh(frame: Dictionary, old_actions: Dictionary) -> Array:
	var others: Dictionary = agents.duplicate()
	director = {}
	for row in frame.get("status", []):
		if others.erase(row[0]):
			old_actions[row[0]] = agents[row[0]].action_id
			agents[row[0]].reset()
	return others.keys()


# Returns the agents that are new.
func _apply_statuses(rows: Array) -> Array:
	var came: Array = []
	for row in rows:
		if not agents.has(row[0]):
			var agent: MenaceAgent = MenaceAgent.new()
			agent.id = row[0]
			agents[agent.id] = agent
			came.append(agent)
		agents[row[0]].set_status(row[1])
	return came


func _apply_moves(columns: Array, previous_tick: int) -> void:
	var ids: PackedInt32Array = columns[0]
	var positions: PackedVector3Array = columns[1]
	var facings: PackedFloat32Array = columns[2]
	for i in ids.size():
		var agent: MenaceAgent = agents[ids[i]]
		agent.place(positions[i], facings[i], previous_tick, tick)


func _apply_poses(records: PackedByteArray, previous_tick: int) -> void:
	_records = records
	_at = 0
	var id: int = 0
	while _at < records.size():
		var head: int = _varint()
		var by_cm: Array = [0, 0, 0]
		for axis in range(2 if (head & 2) == 0 else 3):
			var bits: int = _varint()
			by_cm[axis] = (bits >> 1) ^ -(bits & 1)
		id += head >> 2
		agents[id].move(by_cm, records[_at] + 256 * (head & 1), previous_tick, tick)
		_at += 1


func _varint() -> int:
	var value: int = 0
	var shift: int = 0
	var byte: int = 0x80
	while byte >= 0x80:
		byte = _records[_at]
		value |= (byte & 0x7f) << shift
		shift += 7
		_at += 1
	return value
