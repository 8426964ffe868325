@tool
extends EditorPlugin
## Adds a MenaceClient as the autoload Menace, so that a connection outlasts each scene, and the
## level exporter to Project > Tools.

const MENU_ITEM: String = "Export Level for Menace..."

var _dialog: EditorFileDialog = null


func _enable_plugin() -> void:
	add_autoload_singleton("Menace", "res://addons/menace/client.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton("Menace")


func _enter_tree() -> void:
	_dialog = EditorFileDialog.new()
	_dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	_dialog.add_filter("*.gltf", "Level")
	_dialog.file_selected.connect(_export)
	add_child(_dialog)
	add_tool_menu_item(MENU_ITEM, _dialog.popup_centered_ratio)


func _exit_tree() -> void:
	remove_tool_menu_item(MENU_ITEM)
	_dialog.queue_free()


func _export(path: String) -> void:
	var scene: Node = get_tree().edited_scene_root
	var problem: String = MenaceExporter.export_level(scene, path) if scene else "no scene is open"
	if problem != "":
		push_error("Menace: " + problem)
