extends Control
## Health, subtitles, the motion tracker, the debug overlay, and the keys that work while paused.

const AGAIN := "Enter  start again      F9  load"
const KEYS := """WASD  move      Shift  run      Ctrl  crouch      Space  jump      Mouse  shoot
R  reload      E  hide in a locker      J  hold breath      Q  motion tracker
F3  what they think      F5  save      F9  load      Esc  pause"""
const GREEN := Color(0.4, 1.0, 0.6)
const TRACKER_METRES := 20.0
const TRACKER_PIXELS := 84.0

var debugging := false

var _lines: Array[String] = []
var _blips := []
var _since_beep := INF

@onready var game: Node3D = owner
@onready var menace: MenaceClient = %Menace
@onready var player: CharacterBody3D = %Player


func _ready() -> void:
	menace.events.say.connect(_on_say)
	menace.events.tracker.connect(_on_tracker)
	menace.events.damage.connect(_on_damage)
	menace.events.rejected.connect(_on_rejected)
	$Clock.timeout.connect(_count_rounds)
	set_paused(false)
	subtitle("Reach the green exit. Esc shows the keys.", 6.0)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		set_paused(not get_tree().paused)
	elif event.is_action_pressed("debug"):
		debugging = not debugging
	elif event.is_action_pressed("save"):
		game.save_game()
	elif event.is_action_pressed("load"):
		game.load_game()
	elif event.is_action_pressed("restart") and $Title.text != "":
		get_tree().reload_current_scene()


func _process(delta: float) -> void:
	_since_beep += delta
	$Wound.modulate.a = move_toward($Wound.modulate.a, 0.0, 2.0 * delta)
	queue_redraw()


func _draw() -> void:
	if player.agent == null:
		return
	draw_circle(size / 2.0, 2.0, Color(1, 1, 1, 0.7))
	draw_rect(Rect2(32, size.y - 40, 200, 8), Color(1, 1, 1, 0.15))
	draw_rect(Rect2(32, size.y - 40, 2.0 * maxf(0.0, player.agent.health), 8), Color.WHITE_SMOKE)
	if _since_beep < 1.5:
		_draw_tracker(Vector2(32 + TRACKER_PIXELS, size.y - 64 - TRACKER_PIXELS))
	if debugging:
		for agent: MenaceAgent in menace.mirror.agents.values():
			if agent.doing != "" and agent.alive and agent.user != null:
				_draw_thoughts(agent)


## The add-on pauses the world with the tree.
func set_paused(paused: bool) -> void:
	get_tree().paused = paused
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE if paused else Input.MOUSE_MODE_CAPTURED
	announce("Paused" if paused else "", KEYS if paused else "")


func announce(title: String, hint := "") -> void:
	$Shade.visible = title != ""
	$Title.text = title
	$Hint.text = hint


func subtitle(line: String, seconds := 2.0) -> void:
	_lines.append(line)
	$Subtitles.text = "\n".join(_lines.slice(-3))
	create_tween().tween_callback(_forget.bind(line)).set_delay(seconds)


func _count_rounds() -> void:
	if player.agent != null and player.agent.alive:
		var reply: MenaceCall = await menace.request("inspect", {"id": player.agent.id}).finished
		$Rounds.text = str(reply.result["weapons"]["rifle"]["ammo"]) if reply.ok else ""


func _forget(line: String) -> void:
	_lines.erase(line)
	$Subtitles.text = "\n".join(_lines.slice(-3))


func _on_say(event: MenaceEvents.SayEvent) -> void:
	var speaker: MenaceAgent = menace.mirror.agents.get(event.agent)
	if speaker != null and speaker.position.distance_to(player.position) < 24.0:
		subtitle("%s: %s" % [speaker.kind.capitalize(), event.line], event.seconds + 1.0)


func _on_rejected(event: MenaceEvents.RejectedEvent) -> void:
	var line := "(%s)" % event.reason
	if event.ability != "" and not line in _lines:
		subtitle(line, 1.0)


func _on_tracker(event: MenaceEvents.TrackerEvent) -> void:
	_blips = event.blips.map(MenaceAxes.point)
	_since_beep = 0.0


func _on_damage(event: MenaceEvents.DamageEvent) -> void:
	if player.agent != null and event.agent == player.agent.id:
		$Wound.modulate.a = 1.0


func _draw_tracker(centre: Vector2) -> void:
	draw_circle(centre, TRACKER_PIXELS, Color(0.0, 0.07, 0.03, 0.8))
	for share: float in [0.33, 0.66, 1.0, minf(1.0, 2.0 * _since_beep)]:
		draw_circle(centre, TRACKER_PIXELS * share, Color(GREEN, 0.4), false, 1.0, true)
	draw_line(centre, centre + Vector2.UP * TRACKER_PIXELS, Color(GREEN, 0.4))
	for blip: Vector3 in _blips:
		var seen := player.to_local(blip) / TRACKER_METRES
		var spot := centre + Vector2(seen.x, seen.z).limit_length() * TRACKER_PIXELS
		draw_circle(spot, 5.0, Color(GREEN, 1.0 - _since_beep / 1.5), true, -1.0, true)


# Over each head, even through walls: what it is doing, why, and how sure it is of the player.
func _draw_thoughts(agent: MenaceAgent) -> void:
	var head: Vector3 = agent.user.to_global(agent.user.get_node("Shape").position * 2.35)
	if player.camera.is_position_behind(head):
		return
	var at: Vector2 = player.camera.unproject_position(head) - Vector2(150, 8)
	var sure := 0.0
	for percept in agent.percepts:
		sure = percept.level if percept.id == player.agent.id else sure
	var colour := GREEN.lerp(Color.ORANGE_RED, sure)
	var font := get_theme_default_font()
	draw_string(font, at, agent.doing, HORIZONTAL_ALIGNMENT_CENTER, 300, 15, colour)
	if absf(at.x + 150 - size.x / 2.0) < 60:  # only near the crosshair, or reasons would overlap
		draw_string(font, at - Vector2(0, 17), agent.reason, HORIZONTAL_ALIGNMENT_CENTER, 300, 13)
	draw_rect(Rect2(at + Vector2(130, 6), Vector2(40 * sure, 3)), colour)
