extends CharacterBody3D
## The player moves by the game's own rules. Menace works out his gait and his noise from the poses
## that game.gd reports, and is told of everything else here.

const SPEEDS := {"sneak": 1.1, "walk": 2.4, "run": 4.8}
const JUMP_SPEED := 6.6
const GRAVITY := 16.0
const RADIANS_PER_PIXEL := 0.0025
const BURST_SECONDS := 0.45
const LOCKER_REACH := 1.8

var agent: MenaceAgent = null
var locker: Node3D = null  # the one that he is in

var _crouching := false
var _next_burst := 0.0

@onready var menace: MenaceClient = $"../Menace"
@onready var camera: Camera3D = $Camera
@onready var aim: RayCast3D = $Camera/Aim


func _ready() -> void:
	menace.events.flushed.connect(func(_event: MenaceEvent) -> void: _leave_locker())


## Takes on an agent's state, at the start and after a load.
func become(me: MenaceAgent) -> void:
	if agent != null:
		rotation.y = MenaceAxes.yaw(me.facing)
	agent = me
	position = me.position
	velocity = Vector3.ZERO
	locker = _nearest_locker() if "hidden" in me.tags else null
	_crouching = "crouching" in me.tags


func _unhandled_input(event: InputEvent) -> void:
	if agent == null or not agent.alive:
		return
	if event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotation.y -= event.relative.x * RADIANS_PER_PIXEL
		camera.rotation.x -= event.relative.y * RADIANS_PER_PIXEL
		camera.rotation.x = clampf(camera.rotation.x, -1.4, 1.4)
	elif event.is_action_pressed("hide") and locker != null:
		_leave_locker()
	elif event.is_action_pressed("hide"):
		_enter_locker()
	for ability: String in ["reload", "tracker", "hold_breath"]:
		if event.is_action_pressed(ability):
			_act(ability)


func _process(delta: float) -> void:
	if agent == null:
		return
	var eyes := 0.3 if not agent.alive else 1.0 if _crouching else 1.65
	camera.position.y = lerpf(camera.position.y, eyes, minf(1.0, 10.0 * delta))
	$Camera/Rifle.visible = agent.alive and locker == null
	set_collision_layer_value(4, agent.alive)
	if agent.alive and locker == null:
		_move(delta)
		_shoot(delta)
	elif locker == null:  # killed, perhaps in mid-air
		move_and_collide(Vector3.DOWN * 4.0 * delta)


func _move(delta: float) -> void:
	if _crouching != Input.is_action_pressed("crouch"):
		_crouching = not _crouching
		menace.notify("tag", {"id": agent.id, "add" if _crouching else "remove": ["crouching"]})
	var gait := "sneak" if _crouching else "run" if Input.is_action_pressed("run") else "walk"
	var stick: Vector2 = Input.get_vector("left", "right", "forward", "back") * SPEEDS[gait]
	var rise := velocity.y - GRAVITY * delta
	if is_on_floor() and Input.is_action_pressed("jump"):
		rise = JUMP_SPEED
	velocity = basis * Vector3(stick.x, rise, stick.y)
	move_and_slide()


func _shoot(delta: float) -> void:
	_next_burst -= delta
	var trigger := Input.is_action_pressed("shoot") or Input.is_action_just_pressed("shoot")
	if trigger and _next_burst <= 0.0:
		_next_burst = BURST_SECONDS
		var on_enemy := aim.get_collider() is CharacterBody3D
		var at := aim.get_collision_point() if on_enemy else aim.to_global(aim.target_position)
		_act("shoot", {"at": at})


func _enter_locker() -> void:
	locker = _nearest_locker()
	if locker != null:
		global_transform = locker.global_transform
		camera.rotation.x = 0.0
		_teleport()
		_act("hide")


func _leave_locker() -> void:
	if locker != null:
		global_position = locker.to_global(Vector3.FORWARD * 1.1)
		locker = null
		_teleport()


func _nearest_locker() -> Node3D:
	for each: Node3D in get_tree().get_nodes_in_group("lockers"):
		if each.global_position.distance_to(global_position) < LOCKER_REACH:
			return each
	return null


# Said to be one, it makes no footsteps.
func _teleport() -> void:
	menace.notify("poses", {"agents": [{"id": agent.id, "at": position, "teleport": true}]})


func _act(ability: String, args := {}) -> void:
	menace.notify("act", args.merged({"id": agent.id, "ability": ability}))
