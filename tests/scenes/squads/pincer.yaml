# Where there are side routes, they fire on him from both sides, though nothing tells them to.
extends: ../../e2e/kinds/scenes/side_routes.yaml
test: {seconds: 45, seeds: 20}
expect:
  - {eventually: "last_shot.age < 0.1 and turn(180, angle(at - [21.5, 8])) > 60", kind: soldier, rate: [0.6, 1]}
  - {eventually: "last_shot.age < 0.1 and turn(180, angle(at - [21.5, 8])) < -60", kind: soldier, rate: [0.6, 1]}
