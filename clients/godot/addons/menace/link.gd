class_name MenaceLink
extends RefCounted
## One TCP connection that never blocks.

const MAX_UNSENT_BYTES: int = 128 << 20
const READ_BYTES: int = 1 << 20

var reader: MenaceReader = MenaceReader.new()

var _peer: StreamPeerTCP = StreamPeerTCP.new()
var _unsent: PackedByteArray = PackedByteArray()
var _established: bool = false


## A failure of this, or of send(), shows in the next receive().
func open(address: String, port: int) -> void:
	_peer.connect_to_host(address, port)


func close() -> void:
	_peer.disconnect_from_host()


func send(bytes: PackedByteArray) -> void:
	_unsent.append_array(bytes)
	_flush()


## Gives the reader the bytes that have come. Returns "", or why it failed.
func receive() -> String:
	_peer.poll()
	if _unsent.size() > MAX_UNSENT_BYTES:
		return "the server is not reading"
	if _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		return ""
	if _peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return "the server closed the connection" if _established else "nothing is listening there"
	if not _established:
		_established = true
		_peer.set_no_delay(true)
	var size: int = _peer.get_available_bytes()
	if size > 0:
		reader.feed(_peer.get_partial_data(mini(size, READ_BYTES))[1])
	_flush()
	return ""


func _flush() -> void:
	if not _established or _unsent.is_empty():
		return
	var outcome: Array = _peer.put_partial_data(_unsent)
	if outcome[0] == OK:
		_unsent = _unsent.slice(outcome[1]) if outcome[1] < _unsent.size() else PackedByteArray()
