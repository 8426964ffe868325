# With the side routes walled up, they all fire from the front.
extends: ../../e2e/kinds/scenes/side_routes.yaml
set:
  level.rows.3: &wall "################################"
  level.rows.12: *wall
test: {seconds: 45, seeds: 10}
expect:
  - {never: "last_shot.age < 0.1 and abs(turn(180, angle(at - [21.5, 8]))) > 45", kind: soldier}
