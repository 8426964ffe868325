class_name MenaceLocalLink
extends MenaceLink
## A world in the game's own process, through the extension in addons/menace/bin.

const MOST_READ_BYTES: int = 16 << 20
const PACK_MARK: String = "Menace pack"

var _world: Object = null
var _failure_to_open: String = ""


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _world != null:
		_world.free()


## A failure shows in the next receive().
func open_world(path: String, options: Dictionary) -> void:
	if not ClassDB.class_exists("MenaceLocalWorld"):
		_failure_to_open = "addons/menace/bin has no extension for this system"
		return
	# Packs are read by the engine, which can see inside an exported game.
	var read: Callable = FileAccess.get_file_as_bytes if _is_pack(path) else Callable()
	var utf8: PackedByteArray = (
		ProjectSettings.globalize_path(path) if read.is_null() else path
	).to_utf8_buffer()
	utf8.append(0)
	_world = ClassDB.instantiate("MenaceLocalWorld")
	_failure_to_open = _world.call(
		"open",
		utf8,
		int(options.get("seed", 1)),
		int(options.get("ticking", MenaceClient.Ticking.IN_LOOP)),
		int(options.get("threads", 1)),
		int(options.get("log_bytes", 8 << 20)),
		read
	)
	if _failure_to_open != "":
		close()


func close() -> void:
	if _world != null:
		_world.free()
	_world = null


func send(bytes: PackedByteArray) -> void:
	if _world != null:
		_world.call("send", bytes)


func receive() -> String:
	if _world == null:
		return _failure_to_open
	var taken: int = 0
	while taken < MOST_READ_BYTES:
		var bytes: PackedByteArray = _world.call("receive")
		if bytes.is_empty():
			break
		reader.feed(bytes)
		taken += bytes.size()
	return "" if taken > 0 else _world.call("get_error")


func take_log(most_bytes: int) -> PackedByteArray:
	return PackedByteArray() if _world == null else _world.call("take_log", most_bytes)


func _is_pack(path: String) -> bool:
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	var mark: PackedByteArray = PACK_MARK.to_ascii_buffer()
	return file != null and file.get_buffer(1 + mark.size()).slice(1) == mark
