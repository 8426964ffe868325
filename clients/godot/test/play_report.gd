extends "rig.gd"
## Is chased by the first guard, and then takes the log that a bug report would carry.

const LOG := "user://report.log"


func play() -> void:
	var guard := menace.mirror.find("corridor")
	Input.action_press("run")
	Input.action_press("forward")
	look_at_point(Vector3(40, 1.65, 27))
	await until(func() -> bool: return guard.doing.ends_with("chase"), 30.0)
	FileAccess.open(LOG, FileAccess.WRITE).store_buffer(menace.take_log(100_000))
	tell({
		"tick": menace.mirror.tick,
		"doing": guard.doing,
		"log": ProjectSettings.globalize_path(LOG),
		"pack": ProjectSettings.globalize_path(game.PACK),
	})
