extends "rig.gd"
## Jumps onto a ledge that has no ramp, and waits there for a guard who knows of him.


func play() -> void:
	var guard := menace.mirror.find("store")
	for other in enemies():
		if other != guard:
			menace.notify("despawn", {"id": other.id})
	put(Vector3(15.5, 0, 11.5), Vector3(0, 1.65, 11.5))
	Input.action_press("forward")
	Input.action_press("jump")
	await until(func() -> bool: return player.position.x < 13.3, 5.0)
	Input.action_release("jump")
	await until(func() -> bool: return player.position.x < 10.8, 5.0)
	Input.action_release("forward")
	await wait(1.0)
	var facts := {"height": player.agent.position.y}
	menace.notify("stimulus", {"id": guard.id, "subject": player.agent.id})
	await until(func() -> bool: return player.agent.health < 100.0, 30.0)
	facts["hurt"] = player.agent.health < 100.0
	facts["guard's height"] = guard.user.position.y
	tell(facts)
