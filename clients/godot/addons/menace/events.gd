class_name MenaceEvents
extends RefCounted
## A signal for each event. Written by `make events` from proto/schema. Do not edit.

## Every event, of a known type or not.
signal any(event: MenaceEvent)
## An agent's tree has gone over to another named branch.
signal branch(event: BranchEvent)
## The agent has been hurt.
signal damage(event: DamageEvent)
## The agent has died, or the thing has broken.
signal death(event: DeathEvent)
## An agent has gone.
signal despawn(event: DespawnEvent)
## The agent's blow or shot has met its mark.
signal hit(event: HitEvent)
## One of the agent's senses has been stopped.
signal knocked_out(event: KnockedOutEvent)
## A save has replaced the world's state.
signal loaded(event: LoadedEvent)
## The agent's message has arrived.
signal message(event: MessageEvent)
## A noise, other than footsteps.
signal noise(event: NoiseEvent)
## The agent's signal for a subject, other than a living friend, has risen past a threshold.
signal notice(event: NoticeEvent)
## An order has ended.
signal order_done(event: OrderDoneEvent)
## An agent has a new plan. One that merely repeats the plan it has just finished is not sent.
signal plan(event: PlanEvent)
## A call that was accepted could not be carried out when its tick came.
signal rejected(event: RejectedEvent)
## A machine made 16 transitions in one think and wanted another. It stays where it is, and
## tries no condition for a second.
signal runaway(event: RunawayEvent)
## A brain has run the `signal` action.
signal signal_(event: SignalEvent)
## An agent has come into the world.
signal spawn(event: SpawnEvent)
## A state machine has made a transition.
signal state(event: StateEvent)
## The agent's tags have changed.
signal tags(event: TagsEvent)
## The agent cannot get to its goal, and stands at the nearest point that it can.
signal unreachable(event: UnreachableEvent)
## The agent has used a thing.
signal use(event: UseEvent)


class BranchEvent:
	extends MenaceEvent
	## The branch that it left; empty at the start.
	var from: String = ""
	## The innermost running node that has a name, or `idle`.
	var to: String = ""
	## The nearest condition that lets that branch run.
	var reason: String = ""

	func _read() -> void:
		from = _field("from", from)
		to = _field("to", to)
		reason = _field("reason", reason)


class DamageEvent:
	extends MenaceEvent
	## By how much.
	var amount: float = 0.0
	## What is left.
	var health: float = 0.0
	## With what.
	var cause: String = ""
	## The attacker.
	var by: int = 0

	func _read() -> void:
		amount = _field("amount", amount)
		health = _field("health", health)
		cause = _field("cause", cause)
		by = _field("by", by)


class DeathEvent:
	extends MenaceEvent
	## Of what.
	var cause: String = ""
	## Its kind.
	var kind: String = ""
	## Where.
	var at: Vector3 = Vector3.ZERO
	## The killer.
	var by: int = 0

	func _read() -> void:
		cause = _field("cause", cause)
		kind = _field("kind", kind)
		at = MenaceAxes.point(fields.get("at"))
		by = _field("by", by)


class DespawnEvent:
	extends MenaceEvent
	## despawned, left, expired or vanished.
	var cause: String = ""

	func _read() -> void:
		cause = _field("cause", cause)


class HitEvent:
	extends MenaceEvent
	## Whom it hit.
	var target: int = 0
	## The damage that it would do.
	var amount: float = 0.0
	## With what.
	var cause: String = ""
	## Where the target is.
	var at: Vector3 = Vector3.ZERO
	## False where a game resolves hits, and should call `damage` if it agrees.
	var resolved: bool = false

	func _read() -> void:
		target = _field("target", target)
		amount = _field("amount", amount)
		cause = _field("cause", cause)
		at = MenaceAxes.point(fields.get("at"))
		resolved = _field("resolved", resolved)


class KnockedOutEvent:
	extends MenaceEvent
	## Which.
	var sense: String = ""
	## For how long.
	var seconds: float = 0.0

	func _read() -> void:
		sense = _field("sense", sense)
		seconds = _field("seconds", seconds)


class LoadedEvent:
	extends MenaceEvent
	## The tick at which it was saved.
	var saved_at: int = 0

	func _read() -> void:
		saved_at = _field("saved_at", saved_at)


class MessageEvent:
	extends MenaceEvent
	## The message.
	var name: String = ""
	## Who heard it.
	var heard: Array = []
	## The place that it names.
	var place: Vector3 = Vector3.ZERO
	## Its subject.
	var about: int = 0
	## Its number.
	var value: float = 0.0

	func _read() -> void:
		name = _field("name", name)
		heard = _field("heard", heard)
		place = MenaceAxes.point(fields.get("place"))
		about = _field("about", about)
		value = _field("value", value)


class NoiseEvent:
	extends MenaceEvent
	## What it sounds like.
	var name: String = ""
	## Where.
	var at: Vector3 = Vector3.ZERO
	## How far it carries in the open.
	var radius: float = 0.0
	## Who heard it.
	var heard: Array = []

	func _read() -> void:
		name = _field("name", name)
		at = MenaceAxes.point(fields.get("at"))
		radius = _field("radius", radius)
		heard = _field("heard", heard)


class NoticeEvent:
	extends MenaceEvent
	## Whom.
	var subject: int = 0
	## By which sense.
	var sense: String = ""
	## The threshold.
	var awareness: String = ""

	func _read() -> void:
		subject = _field("subject", subject)
		sense = _field("sense", sense)
		awareness = _field("awareness", awareness)


class OrderDoneEvent:
	extends MenaceEvent
	## Its action.
	var action: String = ""
	## Whether it succeeded.
	var ok: bool = false
	## Why not.
	var reason: String = ""

	func _read() -> void:
		action = _field("action", action)
		ok = _field("ok", ok)
		reason = _field("reason", reason)


class PlanEvent:
	extends MenaceEvent
	## The goal that it serves.
	var goal: String = ""
	## Its steps, in order.
	var actions: Array = []
	## The sum of their costs.
	var cost: float = 0.0
	## How the plan before it ended, if that was in the same think.
	var previous: String = ""
	## The step at which the plan before it failed, broke or was outranked.
	var during: String = ""

	func _read() -> void:
		goal = _field("goal", goal)
		actions = _field("actions", actions)
		cost = _field("cost", cost)
		previous = _field("previous", previous)
		during = _field("during", during)


class RejectedEvent:
	extends MenaceEvent
	## The call.
	var method: String = ""
	## Who made it.
	var client: int = 0
	## Why not.
	var reason: String = ""

	func _read() -> void:
		method = _field("method", method)
		client = _field("client", client)
		reason = _field("reason", reason)


class RunawayEvent:
	extends MenaceEvent
	## Its name.
	var machine: String = ""
	## The transitions, in order.
	var trail: Array = []

	func _read() -> void:
		machine = _field("machine", machine)
		trail = _field("trail", trail)


class SignalEvent:
	extends MenaceEvent
	## What has happened.
	var name: String = ""
	## A number.
	var value: float = 0.0

	func _read() -> void:
		name = _field("name", name)
		value = _field("value", value)


class SpawnEvent:
	extends MenaceEvent
	## Its kind.
	var kind: String = ""
	## Where.
	var at: Vector3 = Vector3.ZERO
	## Its name.
	var name: String = ""
	## The agent that made it.
	var by: int = 0

	func _read() -> void:
		kind = _field("kind", kind)
		at = MenaceAxes.point(fields.get("at"))
		name = _field("name", name)
		by = _field("by", by)


class StateEvent:
	extends MenaceEvent
	## Its name.
	var machine: String = ""
	## The innermost state that it left; nil if it was in none.
	var from: String = ""
	## The innermost state that it entered; nil for none, as when the agent dies.
	var to: String = ""
	## The rule's reason, or else its condition.
	var reason: String = ""

	func _read() -> void:
		machine = _field("machine", machine)
		from = _field("from", from)
		to = _field("to", to)
		reason = _field("reason", reason)


class TagsEvent:
	extends MenaceEvent
	## Those set.
	var added: Array = []
	## Those cleared.
	var removed: Array = []
	## Whose doing it was.
	var by: int = 0

	func _read() -> void:
		added = _field("added", added)
		removed = _field("removed", removed)
		by = _field("by", by)


class UnreachableEvent:
	extends MenaceEvent
	## Where it wanted to go.
	var goal: Vector3 = Vector3.ZERO
	## Where it stands.
	var at: Vector3 = Vector3.ZERO

	func _read() -> void:
		goal = MenaceAxes.point(fields.get("goal"))
		at = MenaceAxes.point(fields.get("at"))


class UseEvent:
	extends MenaceEvent
	## Which.
	var thing: int = 0

	func _read() -> void:
		thing = _field("thing", thing)


func dispatch(fields: Dictionary) -> void:
	match fields["type"]:
		"branch":
			branch.emit(_announce(BranchEvent.new(), fields))
		"damage":
			damage.emit(_announce(DamageEvent.new(), fields))
		"death":
			death.emit(_announce(DeathEvent.new(), fields))
		"despawn":
			despawn.emit(_announce(DespawnEvent.new(), fields))
		"hit":
			hit.emit(_announce(HitEvent.new(), fields))
		"knocked_out":
			knocked_out.emit(_announce(KnockedOutEvent.new(), fields))
		"loaded":
			loaded.emit(_announce(LoadedEvent.new(), fields))
		"message":
			message.emit(_announce(MessageEvent.new(), fields))
		"noise":
			noise.emit(_announce(NoiseEvent.new(), fields))
		"notice":
			notice.emit(_announce(NoticeEvent.new(), fields))
		"order_done":
			order_done.emit(_announce(OrderDoneEvent.new(), fields))
		"plan":
			plan.emit(_announce(PlanEvent.new(), fields))
		"rejected":
			rejected.emit(_announce(RejectedEvent.new(), fields))
		"runaway":
			runaway.emit(_announce(RunawayEvent.new(), fields))
		"signal":
			signal_.emit(_announce(SignalEvent.new(), fields))
		"spawn":
			spawn.emit(_announce(SpawnEvent.new(), fields))
		"state":
			state.emit(_announce(StateEvent.new(), fields))
		"tags":
			tags.emit(_announce(TagsEvent.new(), fields))
		"unreachable":
			unreachable.emit(_announce(UnreachableEvent.new(), fields))
		"use":
			use.emit(_announce(UseEvent.new(), fields))
		_:
			_announce(MenaceEvent.new(), fields)


func _announce(event: MenaceEvent, fields: Dictionary) -> MenaceEvent:
	event.fill(fields)
	any.emit(event)
	return event
