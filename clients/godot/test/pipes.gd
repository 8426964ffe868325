class_name MenaceTestPipes
extends RefCounted
## Stands in for Godot 4.4's child processes, in Godot 3. Loopback sockets serve as the pipes: they
## too close when the engine's process ends.

const CONNECT_AND_RUN: String = """exec 0<>/dev/tcp/127.0.0.1/$0 1>&0 2>/dev/tcp/127.0.0.1/$0
exec "$@"
"""


class Pipe:
	var peer: StreamPeerTCP

	func get_buffer(length: int) -> PackedByteArray:
		return peer.get_partial_data(mini(length, maxi(0, peer.get_available_bytes())))[1]

	func close() -> void:
		peer.disconnect_from_host()


static func execute_with_pipe(path: String, words: PackedStringArray, _waits: bool) -> Dictionary:
	var listener: TCPServer = TCPServer.new()
	var port: int = 20000 + OS.get_process_id() % 10000
	while listener.listen(port, "127.0.0.1") != OK:
		port += 1
	var command: Array = ["-c", CONNECT_AND_RUN, str(port), path] + Array(words)
	var child: Dictionary = {"pid": OS.execute("bash", command, false)}
	for name in ["stdio", "stderr"]:
		while not listener.is_connection_available():
			OS.delay_msec(1)
		child[name] = Pipe.new()
		child[name].peer = listener.take_connection()
	listener.stop()
	return child


static func is_process_running(pid: int) -> bool:
	var stat: File = File.new()
	return stat.open("/proc/%d/stat" % pid, File.READ) == OK and not ") Z " in stat.get_line()
