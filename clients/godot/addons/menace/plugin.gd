@tool
extends EditorPlugin
## Adds a MenaceClient as the autoload Menace, so that a connection outlasts each scene.


func _enable_plugin() -> void:
	add_autoload_singleton("Menace", "res://addons/menace/client.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton("Menace")
