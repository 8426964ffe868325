class_name MenaceEvents
extends RefCounted
## A signal for each event. Written by `make events` from proto/schema. Do not edit.

## Every event, of a known type or not.
signal any(event: MenaceEvent)
## An agent's tree has gone over to another named branch.
signal branch(event: BranchEvent)
## An agent has begun or ceased to hold its breath.
signal breath(event: BreathEvent)
## An ability that a client's `act` had begun has ended before its time.
signal cancelled(event: CancelledEvent)
## The players have come farther than before.
signal checkpoint(event: CheckpointEvent)
## The cover that an agent was in has been flanked or destroyed.
signal cover_lost(event: CoverLostEvent)
## The agent has been hurt.
signal damage(event: DamageEvent)
## The agent has died, or the thing has broken.
signal death(event: DeathEvent)
## An agent has gone.
signal despawn(event: DespawnEvent)
## A stalker has come near a player or into view, or has been gone for 8 seconds.
signal encounter(event: EncounterEvent)
## An agent has exploded.
signal explosion(event: ExplosionEvent)
## An agent has been driven out of its hiding place.
signal flushed(event: FlushedEvent)
## The agent's blow or shot has met its mark.
signal hit(event: HitEvent)
## A directed agent has a new job.
signal job(event: JobEvent)
## One of the agent's expressions has stopped, since `..` made a text that is too long, or that
## is not among the world's symbols. Its script or action fails.
signal join_failed(event: JoinFailedEvent)
## One of the agent's senses has been stopped.
signal knocked_out(event: KnockedOutEvent)
## An agent has rewarded a choice, or shown a predictor a move.
signal learn(event: LearnEvent)
## The agent has set off along a link.
signal link(event: LinkEvent)
## A client has added, changed or removed a link.
signal link_changed(event: LinkChangedEvent)
## A save has replaced the world's state.
signal loaded(event: LoadedEvent)
## The agent's message has arrived.
signal message(event: MessageEvent)
## The agent's message was dropped, since 1,048,576 were on their way already.
signal message_lost(event: MessageLostEvent)
## A noise, other than footsteps.
signal noise(event: NoiseEvent)
## The agent's signal for a subject, other than a living friend, has risen past a threshold.
signal notice(event: NoticeEvent)
## An order has ended.
signal order_done(event: OrderDoneEvent)
## An agent has a new plan. One that merely repeats its last is not sent.
signal plan(event: PlanEvent)
## A call that was accepted could not be carried out when its tick came.
signal rejected(event: RejectedEvent)
## An agent has begun to reload.
signal reloading(event: ReloadingEvent)
## A machine made 16 transitions in one think and wanted another. It stays where it is, and
## tries no condition for a second.
signal runaway(event: RunawayEvent)
## An agent has begun to say a line.
signal say(event: SayEvent)
## A round, or one pellet of it, has been fired.
signal shot(event: ShotEvent)
## A brain has run the `signal` action.
signal signal_(event: SignalEvent)
## An agent has come into the world.
signal spawn(event: SpawnEvent)
## A squad has begun a behaviour. The agent is its leader.
signal squad(event: SquadEvent)
## A squad's behaviour has ended. The agent is its leader.
signal squad_end(event: SquadEndEvent)
## A squad's members have changed. The agent is its leader.
signal squad_formed(event: SquadFormedEvent)
## An agent's squad has given it an order.
signal squad_order(event: SquadOrderEvent)
## An agent has told its squad how its order ended.
signal squad_report(event: SquadReportEvent)
## The director has sent a stalker backstage, or has it back.
signal stage(event: StageEvent)
## A state machine has made a transition.
signal state(event: StateEvent)
## The agent's tags have changed.
signal tags(event: TagsEvent)
## A thing has left an agent's hand. It is an agent itself, and its pose follows its flight.
signal throw(event: ThrowEvent)
## An agent's turn with a token has begun or ended.
signal token(event: TokenEvent)
## An agent's motion tracker has beeped.
signal tracker(event: TrackerEvent)
## One of an agent's branches has opened.
signal unlock(event: UnlockEvent)
## The agent cannot get to its goal, and stands at the nearest point that it can.
signal unreachable(event: UnreachableEvent)
## The agent has used a thing.
signal use(event: UseEvent)
## An agent has climbed into the vents or dropped out.
signal vent(event: VentEvent)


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


class BreathEvent:
	extends MenaceEvent
	## A gasp is a noise too.
	var state: String = ""

	func _read() -> void:
		state = _field("state", state)


class CancelledEvent:
	extends MenaceEvent
	## Which.
	var ability: String = ""
	## Who asked for it.
	var client: int = 0
	## Why, in words for a player.
	var reason: String = ""

	func _read() -> void:
		ability = _field("ability", ability)
		client = _field("client", client)
		reason = _field("reason", reason)


class CheckpointEvent:
	extends MenaceEvent
	## The checkpoint, counting from 1.
	var number: int = 0

	func _read() -> void:
		number = _field("number", number)


class CoverLostEvent:
	extends MenaceEvent
	## The cover point.
	var at: Vector3 = Vector3.ZERO

	func _read() -> void:
		at = MenaceAxes.point(fields.get("at"))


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


class EncounterEvent:
	extends MenaceEvent
	## Which.
	var phase: String = ""

	func _read() -> void:
		phase = _field("phase", phase)


class ExplosionEvent:
	extends MenaceEvent
	## The centre.
	var at: Vector3 = Vector3.ZERO
	## Where its damage has fallen to nothing.
	var radius: float = 0.0
	## Who is to blame.
	var by: int = 0

	func _read() -> void:
		at = MenaceAxes.point(fields.get("at"))
		radius = _field("radius", radius)
		by = _field("by", by)


class FlushedEvent:
	extends MenaceEvent
	## Who opened it.
	var by: int = 0

	func _read() -> void:
		by = _field("by", by)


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


class JobEvent:
	extends MenaceEvent
	## One of sweep, investigate, roam and ambush, or a task of the kind's own `jobs`.
	var task: String = ""
	## An area of the level's fixed partition.
	var area: int = 0
	## The standard ones run from 1 (routine) to 3.
	var priority: float = 0.0
	## The middle of that area.
	var at: Vector3 = Vector3.ZERO
	## Why, in words.
	var cause: String = ""

	func _read() -> void:
		task = _field("task", task)
		area = _field("area", area)
		priority = _field("priority", priority)
		at = MenaceAxes.point(fields.get("at"))
		cause = _field("cause", cause)


class JoinFailedEvent:
	extends MenaceEvent
	## Which of those, with the text.
	var reason: String = ""
	## Where the join is written, as `file:line`.
	var rule: String = ""

	func _read() -> void:
		reason = _field("reason", reason)
		rule = _field("rule", rule)


class KnockedOutEvent:
	extends MenaceEvent
	## Which.
	var sense: String = ""
	## For how long.
	var seconds: float = 0.0

	func _read() -> void:
		sense = _field("sense", sense)
		seconds = _field("seconds", seconds)


class LearnEvent:
	extends MenaceEvent
	## The choice or predictor.
	var name: String = ""
	## The option that was tried, or the move that was seen.
	var option: String = ""
	## For a choice, from 0 to 1.
	var reward: float = 0.0

	func _read() -> void:
		name = _field("name", name)
		option = _field("option", option)
		reward = _field("reward", reward)


class LinkEvent:
	extends MenaceEvent
	## `jump`, `drop`, `vault`, `ladder` or `lift`.
	var how: String = ""
	## Where it starts.
	var from: Vector3 = Vector3.ZERO
	## Where it will land.
	var to: Vector3 = Vector3.ZERO
	## How long that takes where the server times it.
	var seconds: float = 0.0

	func _read() -> void:
		how = _field("how", how)
		from = MenaceAxes.point(fields.get("from"))
		to = MenaceAxes.point(fields.get("to"))
		seconds = _field("seconds", seconds)


class LinkChangedEvent:
	extends MenaceEvent
	## As it is now.
	var link: Dictionary = {}
	## It is no more.
	var removed: bool = false

	func _read() -> void:
		link = _field("link", link)
		removed = _field("removed", removed)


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


class MessageLostEvent:
	extends MenaceEvent
	## The message.
	var name: String = ""
	## Whom it was for, unless it was a broadcast.
	var addressee: int = 0

	func _read() -> void:
		name = _field("name", name)
		addressee = _field("addressee", addressee)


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
	## For `act`, which ability.
	var ability: String = ""

	func _read() -> void:
		method = _field("method", method)
		client = _field("client", client)
		reason = _field("reason", reason)
		ability = _field("ability", ability)


class ReloadingEvent:
	extends MenaceEvent
	## The weapon's name.
	var weapon: String = ""
	## How long it takes.
	var seconds: float = 0.0

	func _read() -> void:
		weapon = _field("weapon", weapon)
		seconds = _field("seconds", seconds)


class RunawayEvent:
	extends MenaceEvent
	## Its name.
	var machine: String = ""
	## The transitions, in order.
	var trail: Array = []

	func _read() -> void:
		machine = _field("machine", machine)
		trail = _field("trail", trail)


class SayEvent:
	extends MenaceEvent
	## The words, with names filled in.
	var line: String = ""
	## About how long they take.
	var seconds: float = 0.0
	## Whom they are for.
	var to: int = 0
	## The topic of its `dialogue` that they came from.
	var topic: String = ""

	func _read() -> void:
		line = _field("line", line)
		seconds = _field("seconds", seconds)
		to = _field("to", to)
		topic = _field("topic", topic)


class ShotEvent:
	extends MenaceEvent
	## The weapon's name.
	var weapon: String = ""
	## The muzzle.
	var from: Vector3 = Vector3.ZERO
	## Where it ended, on a body, on a wall or at its range.
	var to: Vector3 = Vector3.ZERO
	## Whom it was meant for.
	var target: int = 0
	## For a weapon such as a flamethrower, the full angle that it covers.
	var cone: float = 0.0

	func _read() -> void:
		weapon = _field("weapon", weapon)
		from = MenaceAxes.point(fields.get("from"))
		to = MenaceAxes.point(fields.get("to"))
		target = _field("target", target)
		cone = _field("cone", cone)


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


class SquadEvent:
	extends MenaceEvent
	## Which, by its name in the kind's file, such as get_to_cover, advance_cover, orderly_advance
	## or search.
	var behaviour: String = ""
	## All of them, the leader first.
	var members: Array = []

	func _read() -> void:
		behaviour = _field("behaviour", behaviour)
		members = _field("members", members)


class SquadEndEvent:
	extends MenaceEvent
	## As in `squad`.
	var behaviour: String = ""
	## How.
	var outcome: String = ""

	func _read() -> void:
		behaviour = _field("behaviour", behaviour)
		outcome = _field("outcome", outcome)


class SquadFormedEvent:
	extends MenaceEvent
	## All of them, the leader first. Each has left any other squad.
	var members: Array = []

	func _read() -> void:
		members = _field("members", members)


class SquadOrderEvent:
	extends MenaceEvent
	## What to do, by its name in the kind's file, such as fire, cover, advance, sweep, watch, hunt
	## or storm.
	var order: String = ""
	## Where to go or, for `fire`, what to fire at.
	var at: Vector3 = Vector3.ZERO
	## Whom to stay behind.
	var behind: int = 0

	func _read() -> void:
		order = _field("order", order)
		at = MenaceAxes.point(fields.get("at"))
		behind = _field("behind", behind)


class SquadReportEvent:
	extends MenaceEvent
	## As in `squad_order`.
	var order: String = ""
	## How.
	var result: String = ""

	func _read() -> void:
		order = _field("order", order)
		result = _field("result", result)


class StageEvent:
	extends MenaceEvent
	## Where.
	var to: String = ""
	## Why, in words.
	var cause: String = ""

	func _read() -> void:
		to = _field("to", to)
		cause = _field("cause", cause)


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
	## Where that is written, as `file:line`; nil when the agent dies or leaves.
	var rule: String = ""

	func _read() -> void:
		machine = _field("machine", machine)
		from = _field("from", from)
		to = _field("to", to)
		reason = _field("reason", reason)
		rule = _field("rule", rule)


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


class ThrowEvent:
	extends MenaceEvent
	## What was thrown.
	var thing: int = 0
	## The weapon's name, if it was one.
	var weapon: String = ""
	## Where the thrower stood.
	var from: Vector3 = Vector3.ZERO
	## Where it will land.
	var to: Vector3 = Vector3.ZERO
	## Until it does.
	var seconds: float = 0.0

	func _read() -> void:
		thing = _field("thing", thing)
		weapon = _field("weapon", weapon)
		from = MenaceAxes.point(fields.get("from"))
		to = MenaceAxes.point(fields.get("to"))
		seconds = _field("seconds", seconds)


class TokenEvent:
	extends MenaceEvent
	## The token.
	var name: String = ""
	## Whether it has it now.
	var held: bool = false
	## When it is taken, whom it is attached to.
	var target: int = 0
	## Why the turn ended.
	var cause: String = ""

	func _read() -> void:
		name = _field("name", name)
		held = _field("held", held)
		target = _field("target", target)
		cause = _field("cause", cause)


class TrackerEvent:
	extends MenaceEvent
	## Each movement in range, nearest first.
	var blips: Array = []

	func _read() -> void:
		blips = _field("blips", blips)


class UnlockEvent:
	extends MenaceEvent
	## Its name.
	var branch: String = ""
	## What opened it.
	var cause: String = ""

	func _read() -> void:
		branch = _field("branch", branch)
		cause = _field("cause", cause)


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


class VentEvent:
	extends MenaceEvent
	## Which.
	var way: String = ""
	## The vent.
	var opening: int = 0
	## Where.
	var at: Vector3 = Vector3.ZERO

	func _read() -> void:
		way = _field("way", way)
		opening = _field("opening", opening)
		at = MenaceAxes.point(fields.get("at"))


func dispatch(fields: Dictionary) -> void:
	match fields["type"]:
		"branch":
			branch.emit(_announce(BranchEvent.new(), fields))
		"breath":
			breath.emit(_announce(BreathEvent.new(), fields))
		"cancelled":
			cancelled.emit(_announce(CancelledEvent.new(), fields))
		"checkpoint":
			checkpoint.emit(_announce(CheckpointEvent.new(), fields))
		"cover_lost":
			cover_lost.emit(_announce(CoverLostEvent.new(), fields))
		"damage":
			damage.emit(_announce(DamageEvent.new(), fields))
		"death":
			death.emit(_announce(DeathEvent.new(), fields))
		"despawn":
			despawn.emit(_announce(DespawnEvent.new(), fields))
		"encounter":
			encounter.emit(_announce(EncounterEvent.new(), fields))
		"explosion":
			explosion.emit(_announce(ExplosionEvent.new(), fields))
		"flushed":
			flushed.emit(_announce(FlushedEvent.new(), fields))
		"hit":
			hit.emit(_announce(HitEvent.new(), fields))
		"job":
			job.emit(_announce(JobEvent.new(), fields))
		"join_failed":
			join_failed.emit(_announce(JoinFailedEvent.new(), fields))
		"knocked_out":
			knocked_out.emit(_announce(KnockedOutEvent.new(), fields))
		"learn":
			learn.emit(_announce(LearnEvent.new(), fields))
		"link":
			link.emit(_announce(LinkEvent.new(), fields))
		"link_changed":
			link_changed.emit(_announce(LinkChangedEvent.new(), fields))
		"loaded":
			loaded.emit(_announce(LoadedEvent.new(), fields))
		"message":
			message.emit(_announce(MessageEvent.new(), fields))
		"message_lost":
			message_lost.emit(_announce(MessageLostEvent.new(), fields))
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
		"reloading":
			reloading.emit(_announce(ReloadingEvent.new(), fields))
		"runaway":
			runaway.emit(_announce(RunawayEvent.new(), fields))
		"say":
			say.emit(_announce(SayEvent.new(), fields))
		"shot":
			shot.emit(_announce(ShotEvent.new(), fields))
		"signal":
			signal_.emit(_announce(SignalEvent.new(), fields))
		"spawn":
			spawn.emit(_announce(SpawnEvent.new(), fields))
		"squad":
			squad.emit(_announce(SquadEvent.new(), fields))
		"squad_end":
			squad_end.emit(_announce(SquadEndEvent.new(), fields))
		"squad_formed":
			squad_formed.emit(_announce(SquadFormedEvent.new(), fields))
		"squad_order":
			squad_order.emit(_announce(SquadOrderEvent.new(), fields))
		"squad_report":
			squad_report.emit(_announce(SquadReportEvent.new(), fields))
		"stage":
			stage.emit(_announce(StageEvent.new(), fields))
		"state":
			state.emit(_announce(StateEvent.new(), fields))
		"tags":
			tags.emit(_announce(TagsEvent.new(), fields))
		"throw":
			throw.emit(_announce(ThrowEvent.new(), fields))
		"token":
			token.emit(_announce(TokenEvent.new(), fields))
		"tracker":
			tracker.emit(_announce(TrackerEvent.new(), fields))
		"unlock":
			unlock.emit(_announce(UnlockEvent.new(), fields))
		"unreachable":
			unreachable.emit(_announce(UnreachableEvent.new(), fields))
		"use":
			use.emit(_announce(UseEvent.new(), fields))
		"vent":
			vent.emit(_announce(VentEvent.new(), fields))
		_:
			_announce(MenaceEvent.new(), fields)


func _announce(event: MenaceEvent, fields: Dictionary) -> MenaceEvent:
	event.fill(fields)
	any.emit(event)
	return event
