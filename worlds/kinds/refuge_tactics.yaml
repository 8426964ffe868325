# Where `flee` runs to next: the best of a fan of places. Every kind has this spot, and can change
# it under its own `refuge`.
abstract: true
refuge:
  from:
    - {ring: spot.range, points: 12, facing: "angle(spot.here - spot.threat) + random(-15, 15)"}
    - {ring: spot.range / 2, points: 12, facing: "angle(spot.here - spot.threat) + random(-15, 15)"}
  apart: 0
  when:
    a move: distance(it) >= 1
    a way there: straight(it) or reachable(it)
  score:
    far from the threat: distance(it, spot.threat)
    not past the threat: 0.3 * spot.range * dot(unit(it - spot.here), unit(spot.here - spot.threat))
  cost:
    no straight run: "straight(it) ? 0 : 0.6 * spot.range"
