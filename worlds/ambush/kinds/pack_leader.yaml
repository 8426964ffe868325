# Notes the way that each raider leaves, and posts the pack where it expects the next.
extends: pack_wolf
learning:
  exit: {type: predictor, options: [west, north, east], order: 1}
blackboard:
  trail: {type: point}       # where it last saw the raider
machines:
  lead:
    outer: true
    start: plan
    states:
      plan:
        enter:
          - choose: exit
          - send: {name: lie_at, to: self, at: place(chosen(exit))}
          - send: {name: lie_at, range: 40, audience: friend, at: place(chosen(exit))}
        transitions: {watch: runner}
      watch:
        execute: {if: runner, set: trail = runner}
        repeat: true
        transitions:
          plan:
            when: not runner
            do:
              observe: {predictor: exit, move: "trail.x < 11 ? west : trail.x > 20 ? east : north"}
            reason: the raid is over
