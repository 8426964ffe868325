# What a player has against a stalker. A client calls `act` with one of these abilities.
abstract: true
tags: [peeking, flamethrower, holstered]
breath: true
tracker: true
weapons:
  flamethrower: {range: 5, cone: 35, damage: 6, cause: fire, aim: 0, spread: 0, interval: 0.1, burst: 4, magazine: 12, spare: 0, noise: 10}
  noisemaker: {throws: noisemaker, range: 14, aim: 0.25, magazine: 3, spare: 0}
abilities:
  hide:
    key: h
    doc: Get into the nearest locker or cabinet. Move to come out.
    refusals:
      already hidden: is(hidden)
      nowhere to hide: distance(nearest_free(hiding_place)) >= 8
    reasons: {moved: moved away from the hiding place}
    do:
      - habit: hide
      - use: {thing: "request.target.is(hiding_place) ? request.target : nearest_free(hiding_place)", gait: sneak}
  hold_breath:
    key: j
    doc: Hold your breath, or let it go. It lasts 8 seconds.
    do: {hold_breath: not breath.held}
  peek:
    key: p
    doc: Lean up to the slats of a hiding place, or back. A hunter close by may glimpse you.
    do: {toggle: peeking}
  noisemaker:
    key: n
    doc: Throw a noisemaker at a place.
    refusals: {no noisemakers: ammo(noisemaker) == 0}
    do:
      - habit: noisemaker
      - throw: {at: request.at, weapon: noisemaker}
  draw_flamethrower:
    key: z
    doc: Hold the flamethrower where it can be seen, or put it away.
    do: {toggle: flamethrower}
  flame:
    key: l
    doc: Fire the flamethrower at a place.
    refusals: {no fuel: ammo(flamethrower) == 0}
    do:
      - tag: flamethrower
      - habit: fire
      - shoot: {at: request.at, weapon: flamethrower}
  holster:
    key: u
    doc: Put your gun out of sight, or show it again. A stalker is slower to rush the unarmed.
    do: {toggle: holstered}
  tracker:
    key: m
    doc: Switch the motion tracker on or off. Its beep can be heard.
    do: {track: not tracker.on}
