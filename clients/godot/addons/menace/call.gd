class_name MenaceCall
extends RefCounted
## A call to the server: `var reply: MenaceCall = await client.request("stats").finished`.

## Emitted exactly once, in a later poll, with this call.
signal finished(reply: MenaceCall)

## The server's error codes. DISCONNECTED comes from this add-on.
enum Code {
	DISCONNECTED = -1,
	NONE,
	UNKNOWN_METHOD,
	BAD_ARGUMENT,
	NOT_FOUND,
	REFUSED,
	UNAUTHORIZED,
}

var ok: bool = false
var code: int = Code.NONE
var message: String = ""
var result: Dictionary = {}


## `error` is null, or [code, message].
func finish(error: Variant, value: Variant) -> void:
	ok = error == null
	if ok:
		result = value
	else:
		code = error[0]
		message = error[1]
	finished.emit(self)
