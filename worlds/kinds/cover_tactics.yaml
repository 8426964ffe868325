# How cover is chosen. Every kind that has `cover` has these wishes, and can change their tests and
# costs one by one, or add a wish. Each is a spot. Costs are in metres: what a man would run to be
# rid of each drawback.
#
# No flank is written here. Men avoid bunching and exposed routes, and where the level has a side
# route, that is where those two wishes lead.
abstract: true
cover:
  wishes:
    # Soon reached, and better if it can be fired from.
    near: &near
      from: {cover: spot.range}
      apart: 1.6
      when: &usable
        shelter: spot.faces(spot.threat) and spot.shelters(spot.threat)
        room from the threat: distance(it, spot.threat) >= 4
        room from grenades: distance(it, nearest('hazard', it)) >= 5
        a short way: path_length(it) <= 2 * spot.range
        a way round the threat: closest_pass(it, spot.threat) >= min(3, distance(spot.threat) - 0.5)
      cost: &drawbacks
        run: distance(it)
        detour: path_length(it) - distance(it)
        exposure: 0.4 * exposure(it, spot.threat)
        range: 0.2 * abs(distance(it, spot.threat) - cover.liked_range)
        bunching: 5 * (1 - spot.claim_angle(spot.threat) / 25)
        no line of fire: "spot.can_fire(spot.threat) ? 0 : 9"
        # It is best where the threat's own cover is no use to him.
        no line to a croucher: "spot.can_fire(spot.threat) and clear(spot.peek, spot.threat, 0.8) ? 0 : 4"

    firing:
      <<: *near
      when:
        <<: *usable
        a line of fire: spot.can_fire(spot.threat)
      cost:
        <<: *drawbacks
        range: 0.6 * abs(distance(it, spot.threat) - cover.liked_range)
        no line of fire: null

    # Nearer to the threat, or further round it. One who is sent there is in less of a hurry.
    forward:
      <<: *near
      when:
        <<: *usable
        a line of fire: spot.can_fire(spot.threat)
        a gain: >
          distance(it, spot.threat) <= distance(spot.threat) - 2 or
          (distance(it, spot.threat) <= distance(spot.threat) + 1 and angle_between(it, spot.here, spot.threat) >= 30)
      cost:
        <<: *drawbacks
        run: 0.35 * distance(it)
        detour: 0.35 * (path_length(it) - distance(it))
        range: 0.6 * abs(distance(it, spot.threat) - 0.7 * cover.liked_range)
        bunching: 14 * (1 - spot.claim_angle(spot.threat) / 90)
        no line of fire: null

    back:
      <<: *near
      when:
        <<: *usable
        a gain: distance(it, spot.threat) >= distance(spot.threat) + 2
      cost:
        <<: *drawbacks
        run: 0.35 * distance(it)
        detour: 0.35 * (path_length(it) - distance(it))
        range: 0.6 * abs(distance(it, spot.threat) - 2.5 * cover.liked_range)
        no line of fire: null
        no line to a croucher: null
