# A stalker that knows only what it has sensed. The director tells it which areas to search.
faction: aliens
body:
  radius: 0.4
  height: 2.2
  health: 1500
  turn_rate: 420
  speeds: {sneak: 1.3, walk: 2.3, run: 6.5}
  noise: {sneak: 3, walk: 9, run: 16}
  opens_doors: true
  jump: {up: 3.2, down: 8, across: 4}
  climbs: true
  vaults: true
tree: ../trees/alien.xml
vents: true
interests: true
directed:
  stalks: true
  branches:
    lockers: {habit: hide, times: 3, checkpoint: 2}
    noisemakers: {habit: noisemaker, times: 2, checkpoint: 3}
    flanking: {habit: fire, times: 2, checkpoint: 1}
    vent_ambush: {habit: fire, times: 4, checkpoint: 3}

senses:
  eyes:
    type: sight
    notices: [enemy, prey]
    weights: {distance: 0.75, light: 0.3, smoke: 1, stance: 0.5, motion: 0.55, torch: 4}
    cones:
      - {name: normal, angle: 90, range: 16, gain: 1}
      - {name: focused, angle: 25, range: 26, gain: 1.2, follows_look: true}
      - {name: peripheral, angle: 180, range: 9, gain: 0.45}
      - {name: close, angle: 300, vertical: 180, range: 1.8, gain: 5}
  # A light or a face behind the slats of a hiding place.
  glimpse:
    type: sight
    notices: [torch, peeking]
    hidden: 0.5
    limit: 0.2
    weights: {light: 0, motion: 0}
    cones: [{angle: 140, range: 3, gain: 0.5}]
  # Hearing alone never takes a target over the threshold: it has to come and look.
  ears: {type: hearing, notices: [enemy, prey], gain: 0.7, acuity: 1.2, muffle: 0.6, limit: 0.7}
  touch: {type: touch, notices: [enemy, prey], range: 0.05, gain: 6, hidden: 0.02}
memory: {size: 6, seconds: 25, decay: 0.2, suspicious: 0.3, seen: 0.8}

targets:
  victim:
    when: >-
      (it.is('enemy') or (it.is('prey') and it.distance < 4)) and it.seen and not it.is('hidden')
    score: -it.distance
  trace:
    when: it.is('enemy') and it.suspicious and it.age < 0.3
    score: it.signal
  # At a hiding place a very faint signal counts, once it is clear that nobody stands outside.
  hider:
    when: >-
      it.is('enemy') and it.signal > 0.05 and it.age < 2 and (it.is('hidden') or not it.visible)
      and distance(it, nearest(hiding_place, it)) < (it.age > 0.5 ? 1 : 0.1)
    score: it.signal
    hold: 0

spots:
  shelter:
    from: [{radius: 14, points: 60}, {ring: 22, points: 12}]
    when: >
      not clear(it + [0.7, 0.7], hurt.from) and not clear(it - [0.7, 0.7], hurt.from) and
      not clear(it + [0.7, -0.7], hurt.from) and not clear(it - [0.7, -0.7], hurt.from) and path_length(it) < 45
    cost: 0.3 * distance(it) + exposure(it, hurt.from)

params:
  loud: 15         # a noise that carries this far brings it down from the vents
  far: 11          # it runs to a noise farther off than this, and stalks a nearer one
  grab_range: 1
  barge_range: 4.5
  bay_range: 7     # a flamethrower holds it at bay from this near
  patience: 4      # turns at bay before it charges anyway
  pounce_range: 4  # from a vent
  sniff_grace: 1.3 # seconds that a hider has to hold their breath in
  sniff_seconds: 3 # and for how long, the first time
  lie_low: 30      # seconds that it leaves for
blackboard:
  clue: {type: point}    # a noise or a trace to look into
  clue_name: {type: symbol}
  clue_time: -100
  startled: false        # the clue is new
  quarry: {type: agent}  # its last victim
  strike_time: -100
  hunted: {type: agent}  # the last that it has been after
  hunted_time: -100
  trail: {type: point}   # where it lost its victim
  lead: {type: point}    # and where they were heading
  den: {type: agent}     # a hiding place that it has heard breathing from
  den_time: -100
  echo: {type: point}    # a corner that it has heard breathing round
  echo_time: -100
  sniffed: {type: agent} # the last that it has sniffed at
  sniffs: 0              # that have found nothing there
  exposed: {type: agent} # a hiding place that has been given away
  burner: {type: agent}
  burnt: false
  burnt_time: -100
  burns: 0
  stand_offs: 0
  grudge: {type: point}  # where it means to ambush a flamethrower
  gone_until: 0
  sated_until: 0
