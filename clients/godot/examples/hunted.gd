extends Node2D
## Run `menace serve forest`, then this scene. The arrow keys walk the player.

const SPEED_PIXELS: float = 64.0

var menace: MenaceClient = MenaceClient.new()
var me: int = 0

var _walls: Array[Rect2] = []
var _joining: bool = false


func _ready() -> void:
	add_child(menace)
	menace.pixels_per_metre = 16.0
	menace.connected.connect(_on_connected)
	menace.disconnected.connect(_on_disconnected)
	menace.events.death.connect(_on_death)
	menace.subscribe()
	menace.open()


func _process(_delta: float) -> void:
	var player: MenaceAgent = menace.mirror.agents.get(me)
	if not _joining and menace.state == MenaceClient.State.CONNECTED:
		_join()
	if player != null and player.alive:
		var stick: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
		menace.notify("move", {"id": me, "velocity": stick * SPEED_PIXELS})
		position = get_viewport_rect().size / 2.0 - _pixels_of(player)
	queue_redraw()


func _draw() -> void:
	for wall in _walls:
		draw_rect(wall, Color(0.1, 0.2, 0.1))
	for agent in menace.mirror.agents.values():
		var colour: Color = Color.from_hsv(agent.kind.hash() % 97 / 97.0, 0.6, 1.0)
		var ahead: Vector2 = Vector2(12, 0).rotated(deg_to_rad(agent.facing))
		draw_circle(_pixels_of(agent), 6.0 if agent.alive else 3.0, colour)
		draw_line(_pixels_of(agent), _pixels_of(agent) + ahead, colour)


func _pixels_of(agent: MenaceAgent) -> Vector2:
	return menace.to_2d(agent.position_at(menace.mirror.draw_tick))


# Where a creature stands is sure to be floor.
func _join() -> void:
	for agent in menace.mirror.agents.values():
		if agent.doing != "":
			_joining = true
			var args: Dictionary = {"kind": "player", "at": agent.position, "linger": true}
			var reply: MenaceCall = await menace.request("spawn", args).finished
			me = reply.result.get("id", 0)
			return


func _on_connected(rejoined: bool) -> void:
	_joining = _joining and rejoined
	var reply: MenaceCall = await menace.request("world").finished
	if reply.ok and reply.result["level"]["type"] == "grid":
		_build_walls(reply.result["level"])


# A grid's cells come as runs, such as "12#.3#", which go on from row to row.
func _build_walls(level: Dictionary) -> void:
	var size: Vector2 = Vector2.ONE * menace.pixels_per_metre * level["cell"]
	var runs: RegEx = RegEx.new()
	var next: int = 0
	runs.compile("([0-9]*)([^0-9])")
	_walls.clear()
	for run in runs.search_all(level["cells"]):
		for _i in range(maxi(1, run.get_string(1).to_int())):
			if run.get_string(2) == "#":
				var cell: Vector2 = Vector2(next % level["width"], next / level["width"])
				_walls.append(Rect2(cell * size, size))
			next += 1


func _on_disconnected(cause: String) -> void:
	print(cause)


func _on_death(event: MenaceEvents.DeathEvent) -> void:
	if event.agent == me:
		print("You died of ", event.cause)
		_joining = false
