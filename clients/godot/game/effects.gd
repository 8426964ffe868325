extends Node3D
## Draws the shots and the blasts that Menace reports.

const TRACER := preload("scenes/tracer.tscn")
const BLAST := preload("scenes/blast.tscn")

@onready var menace: MenaceClient = $"../Menace"
@onready var player: CharacterBody3D = $"../Player"


func _ready() -> void:
	menace.events.shot.connect(_on_shot)
	menace.events.explosion.connect(_on_explosion)


func _on_shot(event: MenaceEvents.ShotEvent) -> void:
	var from := event.from
	if player.agent != null and event.agent == player.agent.id:
		var rifle: Node3D = player.get_node("Camera/Rifle")
		from = rifle.to_global(Vector3.FORWARD * 0.41)
		rifle.rotation.x = 0.07
		create_tween().tween_property(rifle, "rotation:x", 0.0, 0.1)
	if from.distance_to(event.to) > 0.5:
		var tracer := _flash(TRACER, 0.07)
		tracer.look_at_from_position(from, event.to, Vector3(0.01, 1, 0))
		tracer.get_node("Line").scale.z = from.distance_to(event.to)


func _on_explosion(event: MenaceEvents.ExplosionEvent) -> void:
	var blast := _flash(BLAST, 0.25)
	blast.position = event.at
	blast.create_tween().tween_property(blast, "scale", Vector3.ONE * event.radius, 0.25)


func _flash(scene: PackedScene, seconds: float) -> Node3D:
	var node: Node3D = scene.instantiate()
	add_child(node)
	node.create_tween().tween_callback(node.queue_free).set_delay(seconds)
	return node
