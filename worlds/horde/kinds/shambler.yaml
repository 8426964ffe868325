# One of the horde. It runs to the conductor's scent, and at whoever it sees. Only three strike at
# one victim at a time, while the rest close in round them.
extends: human
faction: infected
body: {health: 40, corpse: 4, speeds: {walk: 1.4, run: 4}}
blackboard:
  scent: {type: point}
senses:
  eyes: {type: sight, rate: 5, notices: [enemy], cones: [{angle: 200, range: 18}]}
  skin: {type: touch, notices: [enemy]}
targets:
  victim: {when: it.is(enemy) and it.age < 2, score: -it.distance}
tokens:
  claw: {target: victim, count: 3, when: victim.distance < 4, score: -victim.distance}
  crowd: {target: victim, count: 12, radius: 2, when: victim.distance < 5 and not has_token(claw)}

machines:
  hunger:
    on_message:
      scent: {set: scent = message.at}
    transitions:
      maul: {when: has_token(claw), reason: it is its turn}
      press: {when: has_token(crowd), reason: others have the victim}
      chase: {when: victim, reason: it sees a victim}
      track: {when: scent, reason: it has the scent}
      shamble: {when: not scent, reason: it has no scent}
    states:
      shamble:
        execute: [{wander: 4, optional: true}, {wait: 1}]
        repeat: true
      track:
        execute:
          - {go_to: {to: scent, gait: run, within: 1.5, near_enough: true}, until: time_in_state > 2, optional: true}
          - {if: distance(scent) < 2, set: scent = none}
        transitions: {track: done}
      chase:
        execute: [{go_to: {to: victim, gait: run, within: 1}, optional: true}, {wait: 0.1}]
        repeat: true
      press:
        execute: {surround: crowd}
      maul:
        execute:
          - go_to: {to: victim, gait: run, within: 0.5}
          - attack: {target: victim, damage: 3, seconds: 0.8, animation: claw, cause: mauled}
        repeat: true
