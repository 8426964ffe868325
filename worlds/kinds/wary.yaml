# For a kind that fights at arm's length. It sets `thwarted` while there is no way to its enemy, or
# while he has been shooting and it is not yet time to rush him together. What to do then is the
# kind's own affair; `best(shelter)` is a place out of his sight. docs/tricks.md has more.
abstract: true
params:
  arm: 1.5            # it can strike one whom it can get this near
  open_ground: 9      # the metres that it will cross in a gunman's sight
  pace: 4.5           # how fast it runs, to time a rush by
  vigil: 40           # seconds with no sign of him, after which it tries again
  muster: 10          # the most seconds for which it waits for friends
  dash: 4             # seconds for which a rush is kept up, whatever happens
  sly: false          # whether it takes any loud noise of a gunman's for bait, as good as a shot
  cry: 40             # how far its warning carries
blackboard:
  thwarted: false
  cut_off: false      # there is no way to him at all
  nest: {type: point} # where he was last
  nest_at: -1000
  nested: {type: agent}   # who that was
  shot_at: -1000      # when he last fired
  waits_since: -1000
  asked_at: -1000     # when it or a friend was last on the way to a shelter
  rush_at: -1000      # when it is to set off
  rush_until: -1000
  engaged_at: -1000   # when a friend last had him at close quarters
  weighed_at: -1000
  to_go: 0            # metres to him on foot
targets:
  threat:
    when: it.is('enemy') and (it.seen or it == threat or it == noise.by and (noise.gunfire or sly and noise.radius > 15))
    score: -it.age - it.distance / 20

spots:
  shelter:
    from:
      - {cover: 25}
      - {radius: 10, points: 40}
      - {around: nest, radius: 10, points: 40}
      - {ring: 20, points: 16}
    claim: true
    apart: 1
    hold: 2
    when:
      out of his sight: not clear(nest, it)
      with room to spare: >
        not clear(it + rotate(unit(nest - it), 90) * 0.6, nest + rotate(unit(nest - it), 90) * 1.5) and
        not clear(it - rotate(unit(nest - it), 90) * 0.6, nest - rotate(unit(nest - it), 90) * 1.5)
      a way there: path_length(it) < 50
    cost:
      run: 0.15 * distance(it)
      far from him: 0.4 * distance(it, nest)   # so it works its way nearer, where it can
      a long way round: "cut_off ? 0 : 0.3 * min(path_length(it, nest), 60)"
      exposure: 7 * exposure(it, nest) / pace

machines:
  caution:
    on_message:
      hurt:
        if: has_gun(hurt.by) and hurt.by.is('enemy') and hurt.by.age < 0.5 and distance(hurt.by) > 2.5
        then:
          - {if: time - shot_at > 1, then: {send: {name: under_fire, range: cry, audience: friend, about: hurt.by}}}
          - &note_the_shot {set: "weighed_at = shot_at < 0 ? -1000 : weighed_at; shot_at = time"}
      under_fire: *note_the_shot
      hold_on: {set: asked_at = time}
      # Its value is the seconds until all should be upon him, so the furthest sets off first.
      rush:
        if: nest and not cut_off and time > rush_until and path_length(nest) < 2.5 * open_ground
        set: >
          rush_at = time + max(0, message.value - path_length(nest) / pace);
          rush_until = max(rush_at, time + message.value - 1) + dash
      engaged:
        if: nest and not cut_off and path_length(nest) < 5 * pace
        set: engaged_at = time; rush_at = min(rush_at, time); rush_until = max(rush_until, time + 2)
    repeat: true
    execute:
      if: threat or nest
      then:
        - {if: threat.age < 0.5, then: {set: nest = at(threat); nest_at = time; nested = threat}}
        - if: noise.age < 0.2 and noise.by == threat and (noise.gunfire or sly and noise.radius > 15 and has_gun(threat))
          then:
            - {if: sly and shot_at < 0, send: {name: under_fire, range: cry, audience: friend, about: threat}}
            - *note_the_shot
        - if: nest and (time - nest_at > vigil or nested.is('dead') or not threat and time - nest_at < 2)
          then: {set: nest = none; thwarted = false; cut_off = false; shot_at = -1000}
        - if: nest and time - nest_at > 1 and distance(nest) < 2.5 and clear(nest)       # he has moved on
          then: {set: nest = none; thwarted = false; cut_off = false}
        - if: nest and time - weighed_at > 0.5
          then:
            - set: "weighed_at = time; cut_off = shortfall(nest) > arm; waits_since = thwarted ? waits_since : time"
            - {if: cut_off or shot_at < 0, set: thwarted = cut_off}
            - if: threat.visible and shot_at >= 0 and not cut_off
              then:
                - if: distance(nest) < 3
                  send: {name: engaged, range: cry, audience: friend, about: threat}
                - if: distance(nest) > 1.6 * open_ground and time > rush_at + 0.4 and time > engaged_at + 2
                  set: rush_until = -1000      # he is further off than they thought
            - if: not cut_off and shot_at >= 0 and time > rush_until
              then:
                - set: to_go = path_length(nest)
                - if: >
                    not best(shelter) or (threat.visible or hurt.age < 1) and
                    to_go < open_ground / 2 + 2 * exposure(held(shelter), nest)
                  then:        # hiding is no safer
                    - set: rush_at = time; rush_until = time + dash
                    - {if: to_go < 2 * open_ground, send: {name: rush, range: cry, audience: friend, about: threat}}
                  else:
                    - if: distance(held(shelter)) > 2 or not thwarted
                      then: [{set: thwarted = true; asked_at = time}, {send: {name: hold_on, range: cry, audience: friend}}]
                    - if: >
                        (time - asked_at > 0.8 or time - waits_since > muster) and
                        to_go < 2 * open_ground and exposure(nest, nest) < open_ground
                      then:    # everyone is in place, and the way is short
                        - send: {name: rush, range: cry, audience: friend, about: threat, value: 2 * open_ground / pace}
                        - send: {name: rush, to: self, value: 2 * open_ground / pace}
        - if: thwarted and nest and not cut_off and time < rush_until and (time >= rush_at or clear(nest))
          set: thwarted = false
