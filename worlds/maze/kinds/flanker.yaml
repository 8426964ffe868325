# Aims for the far side of the muncher from the hound, so that the two close in from both ends.
extends: ghost
params: {corner: [17.5, 15.5]}
senses:
  kin: {type: radar, range: 30, notices: [hound]}
targets:
  partner: {when: it.is(hound)}
machines:
  ghost:
    states:
      chase:
        execute:
          - set: "aim := partner and quarry.distance > 3 ? quarry + unit(quarry - partner) * 4 : quarry"
          - set: since := time
          - {go_to: {to: aim, gait: run, near_enough: true}, until: time > since + 0.5}
