# A guard's stun grenades. The guards take turns to throw them at a gunman, or at one who is out of
# reach, and each throw is the signal to rush him.
abstract: true
blackboard:
  mark: {type: point}        # where to throw
weapons:
  stun: {throws: stun_grenade, range: 15, aim: 0.3, speed: 16, spread: 6, magazine: 2, danger: 2}
tokens:
  stun:
    target: threat
    when: mark and distance(mark) > 5 and (throw_spot(mark) or (duty.take_cover or duty.flush) and time - waits_since > 4 and best(pitch))
    seconds: 4
    gap: 2.5
spots:
  pitch:                     # just out of cover, and within a throw
    from: {radius: 6, points: 60}
    when: 5 < distance(it, nest) < 14 and clear(it, nest) and path_length(it) < 9 and exposure(it, nest) < 2.5

machines:
  duty: {}                   # the guard's own, which thinks first
  # His hands, so that he throws as he runs.
  throwing:
    repeat: true
    execute:
      - set: >
          mark = not (duty.alarmed and ammo(stun) and (cut_off or shot_at >= 0) and time - nest_at < 8) ? none :
          threat.age < 0.3 ? predict(threat, 0.6 + distance(threat) / 16) : nest
      - if: has_token(stun) and not hands.busy and throw_spot(mark)
        then:
          - throw: throw_spot(mark)
          - give_token: stun
          - speak: stun_out
          - send: {name: frag_out, range: cry, audience: friend}
          - send: {name: rush, range: cry, audience: friend, value: 2.5}
          - send: {name: rush, to: self, value: 2.5}
