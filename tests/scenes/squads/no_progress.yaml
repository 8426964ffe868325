# A behaviour that makes no progress times out.
extends: ../../e2e/kinds/scenes/firing_lanes.yaml
set: {kinds.soldier.params.speed_scale: 0.05}
test: {seconds: 12, seeds: 10}
expect:
  - {after: {event: squad}, then: {event: squad_end, with: {outcome: timed_out}}, once: true}
