# Three searchers glimpse a fugitive, and are blinded while it runs off and hides. See search.py.
extends: office
expect: []
factions: {loners_1: {enemy: [players]}, loners_2: {enemy: [players]}}
kinds:
  fugitive:
    extends: human
    faction: players
    spots:
      hideout:
        from: {radius: 26, beyond: 8, points: 400}
        when: not clear(it, home) and path_length(it) < 34
        score: random
    machines:
      life:
        states:
          run:
            execute: [{wait: 0.5}, {go_to: {to: best(hideout), gait: run}}, {tag: crouching}]
  sharer:
    extends: human
    faction: soldiers
    senses:
      eyes: {type: sight, notices: [enemy], cones: [{angle: 110, range: 14}]}
    memory: {seconds: 1000}
    targets:
      foe: {when: it.is(enemy)}
    search: {for: foe}
    machines:
      life:
        transitions: {found: time > 9 and foe.visible}
        states:
          held_up: {execute: [{wait: 0.4}, {knock_out: 8.5}], transitions: {seek: time > 9}}
          seek: {execute: search}
          found: {enter: {signal: found}}
  # Each has a map of his own, since a map is a faction's.
  loner_1: {extends: sharer, faction: loners_1}
  loner_2: {extends: sharer, faction: loners_2}
  # With no map: from one random place round the sighting to the next, as far out as the fugitive may go.
  rambler:
    extends: sharer
    search: null
    machines:
      life:
        states:
          seek:
            execute: {wander: {around: foe, radius: 26}, optional: true}
            repeat: true
spawn:
  - {kind: fugitive, at: [27.5, 13.5]}
  - {kind: sharer, name: a, at: [31.5, 13.5], facing: 180}
  - {kind: sharer, name: b, at: [32.5, 14], facing: 180}
  - {kind: sharer, name: c, at: [31.5, 14.5], facing: 180}
