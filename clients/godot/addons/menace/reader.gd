class_name MenaceReader
extends RefCounted
## Reads MessagePack values from a stream that may be split at any byte.

enum Status { WHOLE, PARTIAL, MALFORMED }

const MAX_DEPTH: int = 64
const MAX_MESSAGE_BYTES: int = 256 << 20

## What the last call of next() found.
var status: int = Status.PARTIAL

var _in: StreamPeerBuffer = StreamPeerBuffer.new()
var _start: int = 0
var _left: int = 0
var _needed: int = 1  # a partial value is not tried again until this many bytes are there


func feed(bytes: PackedByteArray) -> void:
	var unread: PackedByteArray = PackedByteArray()
	if _start < _in.get_size():
		_in.seek(_start)
		unread = _in.get_data(_in.get_size() - _start)[1]
	unread.append_array(bytes)
	_in.big_endian = true
	_in.data_array = unread
	_start = 0


## The next value, if `status` is then WHOLE.
func next() -> Variant:
	_left = _in.get_size() - _start
	if _left < _needed:
		status = Status.PARTIAL
		return null
	status = Status.WHOLE
	_in.seek(_start)
	var value: Variant = _read(0)
	if status == Status.WHOLE:
		_start = _in.get_position()
		_needed = 1
	return value


func _has(size: int) -> bool:
	if size > _left and status == Status.WHOLE:
		_needed = _in.get_position() - _start + size
		status = Status.PARTIAL if _needed <= MAX_MESSAGE_BYTES else Status.MALFORMED
	return status == Status.WHOLE


func _take(size: int) -> bool:
	if not _has(size):
		return false
	_left -= size
	return true


func _read(depth: int) -> Variant:
	if not _take(1):
		return null
	var first: int = _in.get_u8()
	if first < 0x80 or first >= 0xe0:
		return first if first < 0x80 else first - 256
	if first < 0x90:
		return _read_map(first & 0x0f, depth)
	if first < 0xa0:
		return _read_list(first & 0x0f, depth)
	if first < 0xc0:
		return _read_text(first & 0x1f)
	if first < 0xd9:
		return _read_scalar(first)
	if first < 0xdc:
		return _read_text(_read_unsigned(1 << (first - 0xd9)))
	if first < 0xde:
		return _read_list(_read_unsigned(2 << (first & 1)), depth)
	return _read_map(_read_unsigned(2 << (first & 1)), depth)


# An extension reads as bytes, with its type first.
func _read_scalar(first: int) -> Variant:
	if first == 0xc1:
		status = Status.MALFORMED
	if first < 0xc2:
		return null
	if first < 0xc4:
		return first == 0xc3
	if first < 0xc7:
		return _read_bytes(_read_unsigned(1 << (first - 0xc4)))
	if first < 0xca:
		return _read_bytes(1 + _read_unsigned(1 << (first - 0xc7)))
	if first == 0xca:
		return _in.get_float() if _take(4) else 0.0
	if first == 0xcb:
		return _in.get_double() if _take(8) else 0.0
	if first < 0xd0:
		return _read_unsigned(1 << (first & 3))
	if first < 0xd4:
		return _read_signed(1 << (first & 3))
	return _read_bytes(1 + (1 << (first - 0xd4)))


func _read_unsigned(width: int) -> int:
	if not _take(width):
		return 0
	if width < 4:
		return _in.get_u8() if width == 1 else _in.get_u16()
	return _in.get_u32() if width == 4 else _in.get_64()


func _read_signed(width: int) -> int:
	var bits: int = _read_unsigned(width)
	if width < 8 and bits >> (8 * width - 1) == 1:
		return bits - (1 << (8 * width))
	return bits


func _read_text(size: int) -> String:
	return _in.get_utf8_string(size) if size > 0 and _take(size) else ""


func _read_bytes(size: int) -> PackedByteArray:
	return _in.get_data(size)[1] if size > 0 and _take(size) else PackedByteArray()


func _read_list(count: int, depth: int) -> Array:
	var list: Array = []
	if depth == MAX_DEPTH:
		status = Status.MALFORMED
	while list.size() < count and _has(count - list.size()):
		list.append(_read(depth + 1))
	return list


func _read_map(count: int, depth: int) -> Dictionary:
	var parts: Array = _read_list(2 * count, depth)
	var map: Dictionary = {}
	for i in range(1, parts.size(), 2):
		map[parts[i - 1]] = parts[i]
	return map
