class_name MenaceEvents
extends RefCounted
## A signal for each event. Written by `make events` from proto/schema. Do not edit.

## Every event, of a known type or not.
signal any(event: MenaceEvent)
## An agent's tree has gone over to another named branch.
signal branch(event: BranchEvent)
## x
signal death(event: DeathEvent)
## An agent has a new plan. One that merely repeats the plan it has just finished is not sent.
signal plan(event: PlanEvent)
## A machine made 16 transitions in one think and wanted another. It stays where it is, and
## tries no condition for a second.
signal runaway(event: RunawayEvent)
## A state machine has made a transition.
signal state(event: StateEvent)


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


class DeathEvent:
	extends MenaceEvent
	## y
	var cause: String = ""

	func _read() -> void:
		cause = _field("cause", cause)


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


class RunawayEvent:
	extends MenaceEvent
	## Its name.
	var machine: String = ""
	## The transitions, in order.
	var trail: Array = []

	func _read() -> void:
		machine = _field("machine", machine)
		trail = _field("trail", trail)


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


func dispatch(fields: Dictionary) -> void:
	match fields["type"]:
		"branch":
			branch.emit(_announce(BranchEvent.new(), fields))
		"death":
			death.emit(_announce(DeathEvent.new(), fields))
		"plan":
			plan.emit(_announce(PlanEvent.new(), fields))
		"runaway":
			runaway.emit(_announce(RunawayEvent.new(), fields))
		"state":
			state.emit(_announce(StateEvent.new(), fields))
		_:
			_announce(MenaceEvent.new(), fields)


func _announce(event: MenaceEvent, fields: Dictionary) -> MenaceEvent:
	event.fill(fields)
	any.emit(event)
	return event
