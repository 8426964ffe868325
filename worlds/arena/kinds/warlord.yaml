# The boss. One machine keeps his phase, and the other chooses blows. He telegraphs each: the game
# gets a `signal` whose value is the seconds of warning, and he is committed to his aim from then on.
extends: champion
body: {health: 2400, radius: 0.7, height: 2.8, turn_rate: 200, speeds: {walk: 2.2, run: 3.6}}
params:
  warning: 1.1         # seconds from the telegraph to the blow
  recovery: 1.3        # and then the players' chance
blackboard:
  mark: {type: point}
  leapt_at: -100
  roared: 1            # the last phase that he has opened
  fury: 1

machines:
  phase:
    states:
      proud:
        transitions:
          angry: {when: health_share < 0.66, reason: he has lost a third of his health}
      angry:
        params: {fury: 2, speed_scale: 1.15}
        transitions:
          frenzied: {when: health_share < 0.33, reason: he has lost two thirds of his health}
      frenzied:
        params: {fury: 3, speed_scale: 1.35, damage_dealt_scale: 1.5, warning: 0.8, recovery: 0.8}

  blows:
    transitions:
      stalk: {from: [cleave, leap, whirl, roar], when: done, reason: he has recovered}
    states:
      stalk:
        repeat: true
        execute:
          - {if: foe.age < 1.5, go_to: {to: foe, gait: run, within: 1}, until: foe.age >= 1.5, optional: true}
          - {if: foe and foe.age >= 1.5, search: walk, until: foe.age < 1.5, optional: true}
          - wait: {seconds: 0.2, face: foe}
        transitions:
          roar: {when: fury > roared, reason: a new phase begins}
          blow:
            when: foe.visible
            choose:
              cleave: foe.distance < 3
              leap: fury >= 2 and 5 < foe.distance < 13 and time - leapt_at > 7 and straight(foe)
              whirl: 2 * (fury >= 3 and foe.distance < 3.5)
            reason: his foe is in reach
      roar:
        enter: {set: roared = fury}
        execute:
          - signal: {name: roar, value: fury}
          - animate: {name: roar, seconds: 1.5}
          - {spawn_group: {kind: minion, count: "min(fury + 1, 8 - count(minion))"}, optional: true}
      cleave:
        execute:
          - {face: foe, optional: true}
          - signal: {name: cleave, value: warning}
          - send: {name: telegraph, audience: enemy, at: self, value: 4}
          - animate: {name: raise_axe, seconds: warning}
          - damage: {amount: 25, radius: 4, angle: 110, spares: friend, cause: cleave}
          - animate: {name: cleave, seconds: recovery}
      leap:
        enter: {set: mark = at(foe); leapt_at = time}
        execute:
          - signal: {name: leap, value: warning + 0.5}
          - send: {name: telegraph, audience: enemy, at: mark, value: 3}
          - animate: {name: coil, seconds: warning, face: mark}
          - animate: {name: leap, seconds: 0.5, to: mark}
          - damage: {amount: 30, radius: 3, spares: friend, cause: leap}
          - animate: {name: rise, seconds: recovery + 0.5}
      whirl:
        execute:
          - signal: {name: whirl, value: warning + 0.3}
          - send: {name: telegraph, audience: enemy, at: self, value: 4.5}
          - animate: {name: wind_up, seconds: warning + 0.3}
          - damage: {amount: 20, radius: 4.5, spares: friend, cause: whirl}
          - animate: {name: whirl, seconds: recovery + 0.7}
