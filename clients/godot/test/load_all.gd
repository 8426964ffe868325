extends SceneTree
## Compiles each script named on the command line. The status is 1 unless all of them do.


func _initialize() -> void:
	var fine: bool = true
	for path in OS.get_cmdline_user_args():
		var code: GDScript = load(path)
		fine = fine and code != null and code.can_instantiate()
	quit(0 if fine else 1)
