extends Node3D
## Depot: cross the level to the green exit. This file is the whole of the wiring to Menace.
##
## The game owns every body, and says where each one is. Menace senses, thinks, and says what each
## enemy means to do. Arguments after `--` go to the sidecar, as in `-- --record FILE`.

const WORLD := "res://game/world"
const PACK := "res://game/world.pack"
const SAVE := "user://depot.save"
const Enemy := preload("enemy.gd")
const GRENADE := preload("scenes/grenade.tscn")
const ENEMIES := {
	"guard": preload("scenes/guard.tscn"),
	"soldier": preload("scenes/soldier.tscn"),
	"alien": preload("scenes/alien.tscn"),
}

## Runs the AI inside the game, through the add-on's extension, and not as a sidecar.
@export var in_process: bool = "--in-process" in OS.get_cmdline_user_args()

var _kinds := {}  # as the world describes them
var _bodies := {}  # the player and the living enemies, by their agents' ids
var _loading := false

@onready var menace: MenaceClient = $Menace
@onready var player: CharacterBody3D = $Player
@onready var hud: Control = $Screen/Hud


func _ready() -> void:
	if OS.has_feature("editor"):  # a shipped game has these files already
		_export_world()
	$Level/Exit.body_entered.connect(func(_player: Node3D) -> void: _end("You got out"))
	menace.disconnected.connect(hud.announce)
	menace.logged.connect(print)
	menace.mirror.added.connect(_on_added)
	menace.mirror.removed.connect(_on_removed)
	menace.events.death.connect(_on_death)
	menace.events.loaded.connect(_on_loaded)

	if in_process:
		menace.open_local(PACK)
	elif OS.has_feature("editor"):
		menace.launch(WORLD, "", OS.get_cmdline_user_args())
	else:  # a sidecar cannot read the .pck, so it and its world lie beside the game
		var folder := OS.get_executable_path().get_base_dir()
		var program := "menace.exe" if OS.get_name() == "Windows" else "menace"
		menace.launch(folder.path_join("world"), folder.path_join(program))
	_kinds = (await menace.request("world").finished).result.get("kinds", {})
	for kind: String in ENEMIES:
		menace.notify("take", {"kind": kind, "timed": true})
	menace.notify("spawn", {"kind": "player", "at": player.position})
	menace.subscribe(["poses", "decisions", "events", "percepts"])


func _exit_tree() -> void:
	menace.close()
	menace.poll()  # ends the calls that are still awaited


func _process(_delta: float) -> void:
	# A pose from before a load would drag its body back.
	if not _loading and not _bodies.is_empty():
		menace.report(_bodies)
	for agent: MenaceAgent in menace.mirror.agents.values():
		if agent.kind == "grenade":  # the server flies those
			menace.place_3d(agent.user, agent)


func save_game() -> void:
	var reply: MenaceCall = await menace.request("save").finished
	if reply.ok:
		FileAccess.open(SAVE, FileAccess.WRITE).store_buffer(reply.result["state"])
	hud.subtitle("Saved." if reply.ok else reply.message)


func load_game() -> void:
	if not FileAccess.file_exists(SAVE):
		hud.subtitle("Nothing is saved yet.")
		return
	_loading = true
	var state := FileAccess.get_file_as_bytes(SAVE)
	var reply: MenaceCall = await menace.request("load", {"state": state}).finished
	if reply.ok:
		hud.set_paused(false)  # it takes effect in the next tick
	else:
		_loading = false
		hud.subtitle(reply.message)


func _export_world() -> void:
	var problem := MenaceExporter.export_level($Level, WORLD.path_join("level.gltf"))
	if problem == "" and in_process:
		problem = MenaceExporter.pack(WORLD, PACK)
	assert(problem == "", problem)


func _on_added(agent: MenaceAgent) -> void:
	if agent.kind == "player":
		player.become(agent)
		_bodies[agent.id] = player
	elif agent.kind in ENEMIES:
		var enemy: Enemy = ENEMIES[agent.kind].instantiate()
		enemy.become(agent, menace, _kinds[agent.kind]["body"]["speeds"])
		agent.user = enemy
		if agent.alive:
			_bodies[agent.id] = enemy
	elif agent.kind == "grenade":
		agent.user = GRENADE.instantiate()
	if agent.user != null:
		add_child(agent.user)


func _on_removed(agent: MenaceAgent) -> void:
	_bodies.erase(agent.id)
	if agent.user != null:
		agent.user.queue_free()
		agent.user = null


func _on_death(event: MenaceEvents.DeathEvent) -> void:
	_bodies.erase(event.agent)
	if event.kind == "player":
		hud.announce("You died", hud.AGAIN)


# The save knows where every body was, so the game keeps nothing of its own.
func _on_loaded(_event: MenaceEvent) -> void:
	_loading = false
	for agent: MenaceAgent in menace.mirror.agents.values():
		_on_removed(agent)
		_on_added(agent)
	hud.subtitle("Loaded.")


func _end(words: String) -> void:
	hud.set_paused(true)
	hud.announce(words, hud.AGAIN)
