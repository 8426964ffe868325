extends SceneTree
## Plays the example with an arrow key held, until its player has walked a metre.

var _game: Node2D = load("res://examples/hunted.gd").new()
var _start: Variant = null


func _initialize() -> void:
	root.add_child(_game)
	_game.menace.frame_applied.connect(_on_frame)
	_game.menace.port = int(OS.get_cmdline_user_args()[-1])
	_game.menace.open()
	Input.action_press("ui_right")


func _on_frame(_frame: Dictionary) -> void:
	var player: MenaceAgent = _game.menace.mirror.agents.get(_game.me)
	if player != null and _start == null:
		_start = player.position
	if player != null and player.position.x > _start.x + 1.0:
		print("EXAMPLE WALKED")
		quit()
