extends SceneTree
## The launcher's test game. tests/e2e/support/sidecar_fixtures.py says what it takes and prints.

var _client: MenaceClient = MenaceClient.new()
var _ticks: int = 0
var _joined: bool = false


func _initialize() -> void:
	var text: String = FileAccess.get_file_as_string(OS.get_environment("LAUNCH"))
	var words: Array = Array(text.split("\n"))
	_client.start_seconds = words.pop_front().to_float()
	_ticks = words.pop_front().to_int()
	var program: String = words.pop_front()
	var world: String = words.pop_front()
	root.add_child(_client)
	_client.logged.connect(_on_logged)
	_client.disconnected.connect(_on_disconnected)
	_client.frame_applied.connect(_on_frame)
	_client.launch(world, program, words)
	_client.subscribe(["poses"])
	var reply: MenaceCall = await _client.request("world").finished
	_joined = reply.ok
	if _joined:
		printerr("joined ", reply.result["name"])


func _on_logged(line: String) -> void:
	printerr("log ", line)


func _on_disconnected(cause: String) -> void:
	if _client.state == MenaceClient.State.CLOSED:
		printerr("closed ", cause)
		quit()


func _on_frame(_frame: Dictionary) -> void:
	if _joined and _client.mirror.tick >= _ticks:
		_client.close()
		printerr("finished")
		quit()
