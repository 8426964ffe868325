class_name MenaceSidecar
extends RefCounted
## A running `menace serve --embedded`, which ends when this process lets go of its input.

const LISTENING: String = "listening on 127.0.0.1:"
const TOKEN_IS: String = "token "
const STOP_MSEC: int = 15000
const READ_BYTES: int = 1 << 16
const KEPT_LINES: int = 40
const NEWLINE: int = 10

var port: int = 0
## Empty until it listens.
var token: String = ""

var _pid: int = -1
var _pipes: Array = []
var _unfinished: Array = [PackedByteArray(), PackedByteArray()]
var _lines: Array = []


## Returns "", or why it could not be run.
func start(program: String, world: String, options: Array) -> String:
	var path: String = program if program != "" else OS.get_environment("MENACE")
	path = ProjectSettings.globalize_path(path) if path != "" else "menace"
	var version: Dictionary = Engine.get_version_info()
	if version["major"] == 4 and version["minor"] < 4:
		return "cannot run %s: launching needs Godot 4.4 or later" % path
	# On Unix, Godot learns too late that there is no such program to say why.
	if path.get_base_dir() != "" and not FileAccess.file_exists(path):
		return "cannot run %s: there is no such file" % path
	var words: Array = ["serve", "--embedded", "--wait-for-game"] + options
	words += ["--", ProjectSettings.globalize_path(world)]
	# By name, so that the add-on still compiles in the versions that lack it.
	var child: Dictionary = OS.call("execute_with_pipe", path, PackedStringArray(words), false)
	if child.is_empty():
		return "cannot run %s: the system would not start it" % path
	_pid = child["pid"]
	_pipes = [child["stdio"], child["stderr"]]
	if version["hex"] < 0x040500 and OS.get_name() != "Windows":
		# Closing this pipe, or letting it be freed, closes the game's own descriptor 0 in Godot
		# 4.4. The next child would then have no input, and would stop at once.
		Engine.set_meta("menace_pipe_%d" % _pid, child["stderr"])
	return ""


## Takes in what it has printed, and never blocks. False once it has ended.
func read() -> bool:
	if _pid < 0:
		return false
	var running: bool = OS.is_process_running(_pid)
	for index in range(_pipes.size()):
		var more: bool = true
		while more:
			var bytes: PackedByteArray = _pipes[index].get_buffer(READ_BYTES)
			for byte in bytes:
				_take(index, byte)
			more = not running and not bytes.is_empty()
	return running


## What it has printed since last asked. Lines from before it listens are held back, for give_up().
func take_lines() -> Array:
	if token == "":
		return []
	var taken: Array = _lines
	_lines = []
	return taken


## For one that has ended, or has not started in time. Returns why.
func give_up(ended: bool, start_seconds: float) -> String:
	if not ended:
		OS.kill(_pid)
	_pid = -1
	_pipes = []
	if not ended:
		return "Menace did not start in %s s" % start_seconds
	if token != "":
		return "Menace has stopped: it ended"
	var problem: String = "Menace did not start: it ended"
	for line in _lines:
		problem += "\n" + line
	return problem


## Waits for it to finish its recording.
func stop() -> void:
	if _pid < 0:
		return
	_pipes[0].close()
	_pipes = []
	var deadline_msec: int = Time.get_ticks_msec() + STOP_MSEC
	while OS.is_process_running(_pid):
		if Time.get_ticks_msec() > deadline_msec:
			OS.kill(_pid)
			break
		OS.delay_msec(2)
	_pid = -1


func _take(index: int, byte: int) -> void:
	var bytes: PackedByteArray = _unfinished[index]
	if byte != NEWLINE:
		bytes.append(byte)
		_unfinished[index] = bytes
		return
	_unfinished[index] = PackedByteArray()
	var line: String = bytes.get_string_from_utf8()
	if port == 0 and line.begins_with(LISTENING):
		port = line.trim_prefix(LISTENING).to_int()
	elif port != 0 and token == "" and line.begins_with(TOKEN_IS):
		token = line.trim_prefix(TOKEN_IS)
	else:
		_lines.append(line)
	if token == "" and _lines.size() > KEPT_LINES:
		_lines.pop_front()
