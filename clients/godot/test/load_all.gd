extends SceneTree
## Compiles each script named on the command line, and prints a marker if all of them do.


func _initialize() -> void:
	var fine: bool = true
	for path in OS.get_cmdline_args():
		if path.begins_with("res://"):
			var code: GDScript = load(path)
			fine = fine and code != null and code.can_instantiate()
	print("ALL COMPILE" if fine else "SOME DO NOT COMPILE")
	quit()
