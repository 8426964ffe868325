# For a kind that fights at arm's length. It judges whether it can get at its enemy, and sets
# `thwarted` if there is no way to him, or if he is shooting and the way is too open. What to do then
# is the kind's own affair; `best(shelter)` is a place out of his sight. docs/tricks.md has more.
abstract: true
params:
  arm: 1.5            # it can strike one whom it can get this near
  open_ground: 9      # the metres that it will cross in a gunman's sight
  vigil: 40           # seconds with no sign of him, after which it tries again
  muster: 0           # seconds for which it waits for friends after the first shot, to go in together
  cry: 40             # how far its warning carries
blackboard:
  thwarted: false
  nest: {type: point} # where he was last
  nest_at: -1000
  shot_at: -1000      # when he last shot it, or a friend
  first_shot_at: -1000
  weighed_at: -1000
targets:
  threat: {when: "it.is('enemy') and (it.seen or it == threat)", score: -it.age - it.distance / 20}

spots:
  shelter:
    from:
      - {cover: 25}
      - {radius: 12, points: 60}
      - {ring: 20, points: 16}
    claim: true
    apart: 1
    hold: 2
    when:
      out of his sight: not clear(it, nest)
      with room to spare: >
        not clear(it + rotate(unit(nest - it), 90) * 0.6, nest + rotate(unit(nest - it), 90) * 1.5) and
        not clear(it - rotate(unit(nest - it), 90) * 0.6, nest - rotate(unit(nest - it), 90) * 1.5)
      a way there: path_length(it) < 50
    cost:
      run: 0.3 * distance(it)
      far from him: 0.4 * distance(it, nest)   # so it works its way nearer, where it can
      exposure: exposure(it, nest)

machines:
  caution:
    on_message:
      hurt:
        if: has_gun(hurt.by) and hurt.by.age < 0.5 and distance(hurt.by) > 2.5
        then:
          - {if: time - shot_at > 1, then: {send: {name: under_fire, range: cry, audience: friend, about: hurt.by}}}
          - &note_the_shot
            set: "first_shot_at = shot_at < 0 and path_length(threat) > open_ground ? time : first_shot_at; shot_at = time; weighed_at = -1000"
      under_fire: *note_the_shot
    repeat: true
    execute:
      - {if: threat.age < 0.5, then: {set: nest = at(threat); nest_at = time}}
      - if: nest and (time - nest_at > vigil or (not threat and time - nest_at < 2))
        then: {set: nest = none; thwarted = false; shot_at = -1000}
      - if: nest and time - weighed_at > 0.7
        then:
          set: >
            weighed_at = time;
            thwarted = shortfall(nest) > arm or (shot_at >= 0 and best(shelter) and
            exposure(nest, nest) > exposure(held(shelter), nest) and
            (exposure(nest, nest) > open_ground - 2 * thwarted or time - first_shot_at < muster))
