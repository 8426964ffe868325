extends "rig.gd"
## Tries each key in real time, with the world on its own clock, and then starts again.

const PATIENCE := 20.0

var _facts := {}


func play() -> void:
	for guard in enemies():
		menace.notify("knock_out", {"id": guard.id, "seconds": 600})
	await _check_body()
	await _check_clock()
	await _check_saves()

	put(Vector3(41, 0, 1.2), Vector3.ZERO)
	await _note("wins", func() -> bool: return game.hud.get_node("Title").text == "You got out")
	var first_body := player.get_instance_id()
	await press("restart")
	await process_frame
	await join()
	_facts["starts again"] = player.get_instance_id() != first_body and player.agent != null
	_facts["where it should"] = (menace._link is MenaceLocalLink) == game.in_process
	tell(_facts)


func _check_body() -> void:
	Input.action_press("jump")
	await _note("jumps", func() -> bool: return player.agent.position.y > 0.6)
	Input.action_release("jump")
	Input.action_press("crouch")
	await _note("crouches", _has.bind("crouching"))
	Input.action_release("crouch")
	await press("tracker")
	await _note("tracks", func() -> bool: return not game.hud._blips.is_empty())
	put(Vector3(1.7, 0, 25), Vector3.ZERO)
	await press("hide")
	await _note("hides", _has.bind("hidden"))
	await wait(0.5)
	_facts["stays hidden"] = _has("hidden")


func _check_clock() -> void:
	await press("ui_cancel")
	await wait(0.1)
	_facts["pauses"] = ask("stats")["paused"]
	await press("ui_cancel")
	Engine.time_scale = 0.25
	await wait(0.05)
	_facts["slows"] = ask("stats")["speed"] == 0.25 and not ask("stats")["paused"]
	Engine.time_scale = 1.0


func _check_saves() -> void:
	await game.save_game()
	var guard_at := menace.mirror.find("store").position
	await press("hide")
	await _note("comes out", func() -> bool: return not _has("hidden"))
	put(Vector3(5, 0, 28), Vector3.ZERO)
	menace.notify("damage", {"id": player.agent.id, "amount": 1000})
	await _note("dies", func() -> bool: return not player.agent.alive)
	await wait(1.5)
	await press("load")
	await until(func() -> bool: return player.agent.alive and not game._loading, PATIENCE)
	var guard: Node3D = menace.mirror.find("store").user
	_facts["loads the others"] = guard.position.distance_to(guard_at) < 1.0
	await wait(0.3)
	_facts["loads him"] = player.agent.alive and _has("hidden") and player.locker != null
	await press("hide")


func _has(tag: String) -> bool:
	return tag in player.agent.tags


func _note(fact: String, holds: Callable) -> void:
	_facts[fact] = await until(holds, PATIENCE)
