# The one machine that all four ghosts share. Each gives `chase` its own `execute`.
abstract: true
faction: ghosts
aspects: [runner]
tags: [scared, eaten]
body: {radius: 0.2, height: 1, turn_rate: 1440, speeds: {sneak: 1.6, walk: 2, run: 2.6}}
senses:
  eyes: {type: sight, notices: [prey], cones: [{angle: 360, range: 12}]}
memory: {seconds: 5}
targets:
  quarry: {when: it.is(prey)}
params:
  corner: {type: point}      # the part of the maze that it haunts
blackboard:
  spot: {type: point}        # where it last saw its quarry

machines:
  ghost:
    transitions:
      flee: {message: power, except: [eaten, ready], reason: a power pill was eaten}
      ready: {message: restart, reason: a new life or a new maze}
    states:
      ready:
        execute: [{animate: {name: fade, to: home, through: true}}, {wait: "random(0, 4)"}]
        transitions:
          wander: {when: done, reason: its turn to leave the base}
      wander:
        execute: {wander: {radius: 9, around: corner}}
        repeat: true
        transitions:
          chase: {when: quarry.visible, reason: saw the muncher}
      chase:
        repeat: true
        transitions:
          gloat: {when: quarry.visible and quarry.distance < 0.7, reason: caught the muncher}
          wander: {when: not quarry, reason: lost the muncher}
      gloat:                 # until the referee starts a new life
        enter: {send: {name: caught, to: quarry}}
        execute: {animate: gloat}
      flee:
        enter: {tag: scared}
        exit: {untag: scared}
        execute:
          if: quarry
          then: {flee: {from: quarry, distance: 8, gait: sneak}}
          else: {wander: {radius: 6, around: corner, gait: sneak}, until: quarry}
        repeat: true
        transitions:
          eaten: {message: bitten, reason: eaten by the muncher}
          wander: {message: power_over, reason: the pill wore off}
      eaten:
        enter: [{tag: eaten}, {set: spot = message.at}]
        exit: {untag: eaten}
        params: {speed_scale: 1.6}
        execute: [{go_to: {to: place(base), gait: run}}, {wait: 1}]
        transitions:
          revenge: {when: done, reason: whole again}
      revenge:
        execute: {go_to: {to: spot, gait: run, within: 1}}
        transitions:
          chase: {when: quarry.visible, reason: saw the muncher}
          wander: {when: done, reason: the muncher has gone}
