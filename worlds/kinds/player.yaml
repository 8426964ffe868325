# A body that a client moves. It has no brain: a bot extends it and adds one.
extends: [human, rifleman, survivor]
faction: players
body: {turn_rate: 1080}
light: {range: 6, needs: [torch]}
abilities:
  crouch:
    key: c
    doc: Crouch behind low cover, or stand up.
    do: {toggle: crouching}
  torch:
    key: t
    doc: Light the torch, or put it out. It is seen at once.
    do: {toggle: torch}
  use:
    key: e
    doc: Use the target, or the nearest door, switch or desk.
    refusals: {nothing to use: not request.target.is(usable) and nearest(usable).distance >= 2.5}
    do: {use: "request.target.is(usable) ? request.target : nearest(usable)"}
  block:
    key: b
    doc: Shut the nearest door and wedge it, or take the wedge out.
    refusals: {no door within reach: nearest(door).distance >= 2.5}
    do:
      - untag: {tag: open, who: nearest(door)}
      - toggle: {tag: blocked, who: nearest(door)}
  strike:
    key: v
    doc: Strike the target, or the nearest enemy.
    cooldown: 0.5
    reasons: {cooldown: still recovering}
    do:
      attack: {target: "request.target ? request.target : nearest(enemy)", damage: 20, seconds: 0.4, animation: strike}
  shout:
    key: x
    doc: Make a noise.
    cooldown: 0.5
    reasons: {cooldown: out of breath}
    do: {noise: {radius: 18, name: shout}}
