class_name MenaceClient
extends Node
## The connection to a Menace server. Call open(), launch() or open_local() once. In the tree, it
## polls itself each frame.
##
## In a call's arguments a Vector3 is a 3D position, and a Vector2 is one in pixels.

## `rejoined` is true if the server knew the key, and so kept this client's agents.
signal connected(rejoined: bool)
## It keeps trying unless `state` is CLOSED.
signal disconnected(cause: String)
## After the mirror's signals and the events, with the whole frame.
signal frame_applied(frame: Dictionary)
## Any other notification.
signal notified(method: String, fields: Dictionary)
## A line that its sidecar has printed.
signal logged(line: String)

## CONNECTING is the first attempt, which calls wait for. While RECONNECTING or CLOSED, calls fail
## and notifications are dropped.
enum State { CLOSED, CONNECTING, CONNECTED, RECONNECTING }
## What makes a local world's ticks run: only `step`, the clock inside poll(), or the clock on a
## thread of the world's own.
enum Ticking { ON_STEP, IN_LOOP, ON_THREAD }

const PROTOCOL: int = 1
const HELLO_SECONDS: float = 5.0
const FIRST_RETRY_SECONDS: float = 0.1
const LAST_RETRY_SECONDS: float = 2.0
## A game that stalls while it loads must not blame the server for that time.
const LONGEST_STEP_SECONDS: float = 0.25

@export var host: String = "127.0.0.1"
@export var port: int = 7777
@export var token: String = ""
## How long launch() gives the server to load its world.
@export var start_seconds: float = 60.0
## The scale of a 2D game.
@export var pixels_per_metre: float = 32.0

var mirror: MenaceMirror = MenaceMirror.new()
var events: MenaceEvents = MenaceEvents.new()
var state: int = State.CLOSED
## Why it is not connected.
var problem: String = "open() has not been called"
## The server's last answer to `hello`.
var hello: Dictionary = {}
## Set it before open() to be an earlier client again.
var key: String = ""

var _link: MenaceLink = null
var _sidecar: MenaceSidecar = null
## While its sidecar does not listen yet, calls are kept in _waiting.
var _starting: bool = false
var _waiting: PackedByteArray = PackedByteArray()
var _failure_to_run: String = ""
var _writer: MenaceWriter = MenaceWriter.new()
var _pacer: MenacePacer = null
var _address: String = ""
var _calls: Dictionary = {}
var _failed_calls: Array = []
var _last_number: int = 0
var _subscription: Dictionary = {}
var _polled_at_usec: int = 0
var _seconds_left: float = 0.0
var _retry_seconds: float = FIRST_RETRY_SECONDS


func _ready() -> void:
	# A server drops a client that stops reading, so a paused game still has to.
	process_mode = Node.PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	poll()


## Starts to connect. It blocks only to look up a host that is not a numeric address.
func open() -> void:
	close()
	state = State.CONNECTING
	_address = host if host.is_valid_ip_address() else IP.resolve_hostname(host, IP.TYPE_IPV4)
	_retry_seconds = FIRST_RETRY_SECONDS
	_polled_at_usec = Time.get_ticks_usec()
	if not _address.is_valid_ip_address():
		_lose("cannot find that host", State.CLOSED)
		return
	_start_attempt()
	_renew_subscription()


## Starts `PROGRAM serve --embedded OPTIONS... -- WORLD`, and connects once it listens. If it does
## not start, or ends later, `disconnected` says why and `state` is CLOSED. The program defaults to
## $MENACE, and then to `menace` on the PATH. It needs Godot 4.4. Its world keeps to the game's
## clock, as MenacePacer says, unless the options include "--run-on".
func launch(world: String, program: String = "", options: Array = []) -> void:
	close()
	state = State.CONNECTING
	_retry_seconds = FIRST_RETRY_SECONDS
	_polled_at_usec = Time.get_ticks_usec()
	_seconds_left = start_seconds
	_starting = true
	_sidecar = MenaceSidecar.new()
	_failure_to_run = _sidecar.start(program, world, options)
	_renew_subscription()


## Opens a world in the game's own process: a pack or, if its level is `rows`, a file, a folder or a
## built-in name. If it does not open, or ends later, `disconnected` says why and `state` is CLOSED.
## It keeps to the game's clock, as launch() does. The options are `seed`, `ticking` (a Ticking),
## `threads` and `log_bytes`.
func open_local(world: String, options: Dictionary = {}) -> void:
	close()
	state = State.CONNECTING
	_polled_at_usec = Time.get_ticks_usec()
	var link: MenaceLocalLink = MenaceLocalLink.new()
	link.open_world(world, options)
	_say_hello(link)
	_renew_subscription()


## As much of a local world's last two minutes as fits, for `menace session`. It is empty if none
## does, or if the world is not local.
func take_log(most_bytes: int = 1 << 20) -> PackedByteArray:
	var link: MenaceLocalLink = _link as MenaceLocalLink
	return PackedByteArray() if link == null else link.take_log(most_bytes)


## Also stops a sidecar, and waits for it to finish any recording.
func close() -> void:
	_drop(State.CLOSED, "the client is closed")
	if _sidecar != null:
		_sidecar.stop()
	_sidecar = null


## Handles what has arrived, and never blocks.
func poll() -> void:
	var failed: Array = _failed_calls
	_failed_calls = []
	for pending in failed:
		pending.finish([MenaceCall.Code.DISCONNECTED, problem], null)
	_pass_time()
	if _sidecar != null:
		_watch_sidecar()
	var cause: String = "" if _link == null else _link.receive()
	if cause != "":
		_lose(cause, State.RECONNECTING)
	while _link != null:
		var message: Variant = _link.reader.next()
		if _link.reader.status == MenaceReader.Status.PARTIAL:
			break
		_on_message(message if _link.reader.status == MenaceReader.Status.WHOLE else null)


func request(method: String, args: Dictionary = {}) -> MenaceCall:
	var pending: MenaceCall = MenaceCall.new()
	_last_number = _last_number % 0x7fffffff + 1
	if _send([0, _last_number], method, args):
		_calls[_last_number] = pending
	else:
		_failed_calls.append(pending)
	return pending


## Sends a call that has no reply. If it fails, a warning is printed.
func notify(method: String, args: Dictionary = {}) -> void:
	_send([2], method, args)


## Starts the frames that fill the mirror. The last subscription, made by this or by request(), is
## renewed after each reconnection.
func subscribe(topics: Array = ["poses", "decisions", "events"]) -> void:
	notify("subscribe", {"topics": topics})


func to_2d(position: Vector3) -> Vector2:
	return Vector2(position.x, position.z) * pixels_per_metre


func to_3d(pixels: Vector2) -> Vector3:
	return Vector3(pixels.x, 0.0, pixels.y) / pixels_per_metre


## Moves and turns a node to where the agent should be drawn now.
func place_2d(node: Node2D, agent: MenaceAgent) -> void:
	node.position = to_2d(agent.position_at(mirror.draw_tick))
	node.rotation = deg_to_rad(agent.facing_at(mirror.draw_tick))


func place_3d(node: Node3D, agent: MenaceAgent) -> void:
	node.transform.origin = agent.position_at(mirror.draw_tick)
	node.rotation.y = MenaceAxes.yaw(agent.facing_at(mirror.draw_tick))


## Tells the server where these nodes are. The keys are agents' ids, and the values are Node3Ds or
## Node2Ds. Call it once a frame, for the players and for every body that the game has taken.
func report(nodes: Dictionary) -> void:
	notify("poses", MenaceWriter.pack_poses(nodes, pixels_per_metre))


## The result has `points`, `reached` and `length`. In these three, points are Vector3s.
func path(from: Variant, to: Variant, kind: String = "") -> MenaceCall:
	return _ask_level("path", {"from": from, "to": to, "kind": null if kind == "" else kind})


## The result has `clear` and, where sight is blocked, `at`.
func line(from: Vector3, to: Vector3) -> MenaceCall:
	return _ask_level("line", {"from": from, "to": to})


## The result has `at`, the nearest place to stand.
func nearest_floor(at: Variant) -> MenaceCall:
	return _ask_level("floor", {"at": at})


func _ask_level(method: String, args: Dictionary) -> MenaceCall:
	var pending: MenaceCall = request(method, args)
	pending.finished.connect(MenaceAxes.convert_result)
	return pending


func _send(head: Array, method: String, args: Dictionary) -> bool:
	if method == "subscribe":
		args = args.duplicate()
		args.merge({"encoding": "godot"})
	if method == "subscribe" or method == "unsubscribe":
		_subscription = args.duplicate(true)
	if state != State.CONNECTING and state != State.CONNECTED:
		return false
	var message: PackedByteArray = _writer.encode(head + [method, [args]], pixels_per_metre)
	if _starting:
		_waiting.append_array(message)
	else:
		_link.send(message)
	return true


func _renew_subscription() -> void:
	if not _subscription.is_empty():
		notify("subscribe", _subscription)


func _start_attempt() -> void:
	var link: MenaceLink = MenaceLink.new()
	link.open(_address, port)
	_say_hello(link)


func _say_hello(link: MenaceLink) -> void:
	var args: Dictionary = {"protocol": PROTOCOL}
	if token != "":
		args["token"] = token
	if key != "":
		args["key"] = key
	if state == State.RECONNECTING and mirror.tick > 0:
		args["seen"] = mirror.tick
	_seconds_left = HELLO_SECONDS
	_link = link
	_link.send(_writer.encode([0, 0, "hello", [args]], pixels_per_metre))


func _watch_sidecar() -> void:
	var sidecar: MenaceSidecar = _sidecar
	# While the link lasts, it may still hold the server's last messages.
	var gone: bool = not sidecar.read() and state != State.CONNECTED
	for printed in sidecar.take_lines():
		logged.emit(printed)
	if state == State.CLOSED or sidecar != _sidecar:
		return
	if _starting and sidecar.token != "" and not gone:
		_join_sidecar()
	elif gone or (_starting and _seconds_left <= 0.0):
		var ran: bool = _failure_to_run == ""
		_drop(State.CLOSED, sidecar.give_up(gone, start_seconds) if ran else _failure_to_run)
		disconnected.emit(problem)


## The calls that have waited for the sidecar go after `hello`.
func _join_sidecar() -> void:
	host = "127.0.0.1"
	port = _sidecar.port
	token = _sidecar.token
	_address = host
	_starting = false
	_start_attempt()
	_link.send(_waiting)
	_waiting = PackedByteArray()


func _lose(cause: String, next_state: int) -> void:
	if _link is MenaceLocalLink:
		_drop(State.CLOSED, cause)
		disconnected.emit(problem)
		return
	var is_news: bool = next_state != state
	var verb: String = "lost" if state == State.CONNECTED else "cannot connect to"
	_drop(next_state, "%s %s:%d: %s" % [verb, host, port, cause])
	if is_news:
		disconnected.emit(problem)


func _drop(next_state: int, cause: String) -> void:
	if _link != null:
		_link.close()
	_link = null
	_starting = false
	_waiting = PackedByteArray()
	state = next_state
	problem = cause
	_seconds_left = _retry_seconds
	_retry_seconds = minf(2.0 * _retry_seconds, LAST_RETRY_SECONDS)
	_failed_calls += _calls.values()
	_calls.clear()


func _pass_time() -> void:
	var now_usec: int = Time.get_ticks_usec()
	var elapsed: float = (now_usec - _polled_at_usec) / 1000000.0
	_polled_at_usec = now_usec
	mirror.clock.advance(elapsed)
	if state == State.CONNECTED:
		_pacer.update(self, elapsed)
	if state == State.CONNECTED or state == State.CLOSED:
		return
	_seconds_left -= minf(elapsed, LONGEST_STEP_SECONDS)
	if _starting:
		return
	if _seconds_left <= 0.0 and _link != null:
		_lose("no answer", State.RECONNECTING)
	elif _seconds_left <= 0.0:
		_start_attempt()


func _on_message(message: Variant) -> void:
	var size: int = message.size() if message is Array else 0
	if size == 4 and message[0] is int and message[0] == 1:
		_on_reply(message[1], message[2], message[3])
	elif size == 3 and message[0] is int and message[0] == 2:
		_on_notification(message[1], {} if message[2].is_empty() else message[2][0])
	else:
		_lose("the reply is not Menace's protocol: is this the right port?", State.RECONNECTING)


func _on_reply(number: int, error: Variant, result: Variant) -> void:
	if number == 0 and error == null:
		_on_hello(result)
	elif number == 0:
		_lose(error[1], State.CLOSED)
	elif _calls.has(number):
		var pending: MenaceCall = _calls[number]
		_calls.erase(number)
		pending.finish(error, result)


func _on_hello(answer: Dictionary) -> void:
	var again: bool = state == State.RECONNECTING
	state = State.CONNECTED
	problem = ""
	hello = answer
	key = answer["key"]
	mirror.clock.set_pace(answer)
	if not answer["rejoined"] or _pacer == null:
		_pacer = MenacePacer.new()
	_retry_seconds = FIRST_RETRY_SECONDS
	if again:
		_renew_subscription()
	if not answer["rejoined"]:
		mirror.apply({"tick": 0, "full": true})  # another server's ids mean other agents
	connected.emit(answer["rejoined"])


func _on_notification(method: String, fields: Dictionary) -> void:
	if method == "frame":
		if fields.has("godot"):
			fields = bytes_to_var(fields["godot"])
		mirror.apply(fields)
		for event in fields.get("events", []):
			events.dispatch(event)
		frame_applied.emit(fields)
		return
	if method == "clock":
		mirror.clock.set_pace(fields)
	if method == "notice":
		push_warning("Menace: " + fields["text"])
	notified.emit(method, fields)
