class_name MenaceDrawClock
extends RefCounted
## A fractional tick that runs evenly, one frame and one tick behind the newest frame.

## A pause counts as a few periods, and a burst of steps as no more than the fastest pace.
const SAMPLE_WEIGHT: float = 0.2
const LONGEST_SAMPLE: float = 4.0
const FASTEST_PACE: float = 1000.0

var tick: float = 0.0

var _newest: int = 0
var _target: float = 0.0
var _rate: float = 0.0  # the world's ticks a second,
var _pace: float = 0.0  # and as it runs now
var _waited: float = 0.0  # seconds since the last frame
var _lockstep: bool = false
var _stepped: bool = false


## Takes the fields of `hello` or of the `clock` notification.
func set_pace(fields: Dictionary) -> void:
	_rate = fields.get("rate", _rate)
	_lockstep = fields.get("lockstep", _lockstep)
	_pace = _rate * fields.get("speed", 1.0)
	_stepped = _lockstep or fields.get("paused", false)


func on_frame(newest: int, full: bool) -> void:
	var gap: float = 1.0 if full else maxf(1.0, newest - _newest)
	if _stepped and _pace > 0.0 and not full:
		# A game that steps the world sets its pace, so only the frames can tell it.
		var sample: float = minf(_waited / gap, LONGEST_SAMPLE / _pace)
		_pace = minf(FASTEST_PACE, 1.0 / lerpf(1.0 / _pace, sample, SAMPLE_WEIGHT))
	_waited = 0.0
	_newest = newest
	_target = newest - gap - 1.0
	tick = _target if full else maxf(tick, newest - 4.0 * gap)


func advance(seconds: float) -> void:
	# Easing towards the target absorbs the network's jitter.
	var drift: float = (_target - tick) * minf(1.0, 2.0 * seconds)
	_waited += seconds
	_target += seconds * _pace
	tick = minf(_newest, tick + maxf(0.0, seconds * _pace + drift))
