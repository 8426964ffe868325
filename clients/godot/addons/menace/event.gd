class_name MenaceEvent
extends RefCounted
## What every event has. The classes for each type are inside MenaceEvents.

var type: String = ""
var tick: int = 0
## The agent's id, or 0.
var agent: int = 0
## All of them, known or not, as the server wrote them.
var fields: Dictionary = {}


func fill(given: Dictionary) -> void:
	fields = given
	type = given["type"]
	tick = given["tick"]
	agent = _field("agent", 0)
	_read()


func _read() -> void:
	pass


func _field(key: String, absent: Variant) -> Variant:
	return absent if fields.get(key) == null else fields[key]
