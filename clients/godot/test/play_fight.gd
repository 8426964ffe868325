extends "rig.gd"
## Runs up behind the first guard, backs off firing, and then storms the bay until he is killed.

var _facts := {"heard_at": 0.0, "chased": false, "moving_hits": 0, "hurt_by": []}


func play() -> void:
	menace.events.notice.connect(_on_notice)
	menace.events.hit.connect(_on_hit)
	menace.events.damage.connect(_on_damage)
	var guard := menace.mirror.find("corridor")

	Input.action_press("run")
	Input.action_press("forward")
	look_at_point(Vector3(40, 1.65, 27))
	await until(func() -> bool: return _facts["heard_at"] > 0.0, 10.0)
	_facts["gait"] = player.agent.status["gait"]
	Input.action_release("run")
	await until(func() -> bool: return guard.doing.ends_with("chase"), 10.0)
	Input.action_release("forward")
	var first_gap := gap(guard)
	_facts["chased"] = await until(func() -> bool: return gap(guard) < first_gap - 1.5, 3.0)

	Input.action_press("back")
	Input.action_press("shoot")
	await until(_aim.bind(guard), 5.0)
	_facts["killed"] = not guard.alive
	Input.action_release("back")
	Input.action_release("shoot")

	Input.action_press("run")
	await walk_to(Vector3(23, 0, 11))
	await until(func() -> bool: return not player.agent.alive, 40.0)
	await wait(0.1)
	_facts["title"] = game.hud.get_node("Title").text
	tell(_facts)


func _aim(at: MenaceAgent) -> bool:
	look_at_point(at.user.position + Vector3.UP * 1.2)
	return not at.alive


func _on_notice(event: MenaceEvents.NoticeEvent) -> void:
	if event.sense == "ears" and _facts["heard_at"] == 0.0:
		_facts["heard_at"] = gap(menace.mirror.agents[event.agent])


func _on_hit(event: MenaceEvents.HitEvent) -> void:
	if event.agent == player.agent.id and player.velocity.length() > 1.0:
		_facts["moving_hits"] += 1


func _on_damage(event: MenaceEvents.DamageEvent) -> void:
	if event.agent == player.agent.id and menace.mirror.agents.has(event.by):
		_facts["hurt_by"].append(menace.mirror.agents[event.by].kind)
