extends Node3D
## Swings a figure's limbs. A real game would have an AnimationTree here.

const STRIKES := ["attack", "strike", "butt_stroke", "grab", "barge", "tear_open", "point"]

@export var arm_angle := 0.0  ## At rest; a soldier holds his rifle out.

var _stride := 0.0
var _swing := 0.0


func animate(agent: MenaceAgent, speed: float, delta: float) -> void:
	var weight := minf(1.0, 10.0 * delta)
	if not agent.alive:
		rotation.x = lerpf(rotation.x, PI / 2.0, weight)
		position.y = lerpf(position.y, 0.2, weight)
		return
	_stride += delta * (4.0 + 1.6 * speed)
	_swing = lerpf(_swing, minf(0.8, 0.25 * speed), weight)
	var swing := sin(_stride) * _swing
	var animation: String = agent.action.get("animation", "")
	var low := "crouching" in agent.tags or animation == "kneel"
	position.y = lerpf(position.y, -0.5 if low else 0.0, weight)
	$LegLeft.rotation.x = swing - 2.2 * position.y
	$LegRight.rotation.x = -swing + 2.2 * position.y
	var arms := 1.9 if animation in STRIKES else arm_angle
	var sway := swing * 0.7 if arm_angle < 1.0 else 0.0
	$ArmLeft.rotation.x = lerpf($ArmLeft.rotation.x, arm_angle - sway, weight)
	$ArmRight.rotation.x = lerpf($ArmRight.rotation.x, arms + sway, weight)
	if has_node("Tail"):
		$Tail.rotation.y = 0.35 * sin(0.5 * _stride)
