title: Bodies that the game moves
doc: A game with its own physics, animation and damage takes bodies, follows their intents, and reports back.

types:
  pose_report:
    doc: Where the game has a body. Give `id` or `name`.
    fields:
      id: id - The agent.
      name: text - The same, by name.
      at: required point - Where its feet are. A height is kept; with none, it is on the floor.
      facing: float - In degrees. By default it faces the way that it goes.
      velocity: point - By default, worked out from its recent poses.
      gait: {type: text, choices: [sneak, walk, run], doc: "How loud its steps are. By default, the gait nearest to its speed."}
      teleport: bool - It did not walk there, so it makes no noise. A long jump is taken for one anyway.

methods:
  take:
    role: game
    agent: optional
    doc: Takes one agent's body, every body of a kind from now on, the resolving of hits, or several of those.
    args:
      kind: text - A kind.
      hits: bool - Blows and shots only emit `hit`, and the game calls `damage`.
      timed: bool - The server times animations and the game's own actions, so that the game need not call `finish`.
      navigates: bool - The game finds its own ways. A `go_to` then has no `path`, and only the game can fail it.
      force: {type: bool, role: admin, doc: Takes it even from another client.}
  release:
    role: game
    agent: optional
    doc: Gives back what `take` took.
    args:
      kind: text - A kind.
      hits: bool - The resolving of hits.
      force: {type: bool, role: admin, doc: Even if another client holds it.}
  poses:
    role: game
    doc: Reports where bodies are. One that has gone, or that another client holds, is passed over, and one slightly inside a wall is eased out. Call it in every frame, at any rate. A newer pose replaces one that still waits for its tick.
    args:
      agents: list of pose_report - One for each body.
      ids: bytes - For many bodies, their ids, as little-endian 32-bit integers.
      packed: bytes - Four little-endian 32-bit floats for each of `ids`, which are x, y, z and facing. A z that is NaN is the floor, and a facing that is NaN is the way that it goes.
  finish:
    role: game
    agent: required
    doc: Reports that an intent is done, or has failed. A late report does nothing.
    args:
      action: required int - The intent's `id`.
      ok: {type: bool, default: true, doc: False if it failed.}
      reason: text - Why it failed, for `why`.
  order:
    role: game
    agent: required
    doc: Has an agent run one action, while its brains wait. `order_done` follows.
    args:
      action: text - Any action. With none, the current order is cancelled.
      args: map - Plain values by parameter; an agent is its id.
  visibility:
    role: game
    agent: required
    doc: Says how visible an agent is, in place of the light that falls on it.
    args:
      value: {type: float, min: 0, max: 1, doc: "With none, the level's light counts again."}
  stimulus:
    role: game
    agent: required
    doc: Makes an agent perceive a subject, by a sense that the game has worked out itself.
    args:
      subject: required id - Whom.
      signal: {type: float, min: 0, max: 1, default: 1, doc: What to add to the signal.}
      at: point - Where it seems to be. By default, where it is.
  path:
    role: observer
    doc: Finds a way through the level as it is now. A point in the air stands for the floor beneath it.
    args:
      from: required point - The start. One in a wall stands for the nearest floor.
      to: required point - The goal.
      kind: text - Whose size, jumps and costs count, and whether it opens doors. By default, a person who does, and only walks.
    result:
      points: required list of point - The start, each corner, and the end.
      reached: required bool - If false, and it is not `cut`, the points end as near to the goal as it can get.
      cut: required bool - Whether the call stopped at its limit of 4,096 corners, or of 2,000,000 steps for one search, so that there may yet be a way. Ask again from the last point, or for a nearer goal.
      length: required float - Along the points, in metres.
      links: required list of map - Each link on the way, as its `how`, `from` and `to`.
  line:
    role: observer
    doc: Whether walls, low cover and shut doors leave a sight line clear. Bodies, light and smoke do not count.
    args:
      from: required point - One end, in the air. With no height, it is 1.6 m above the floor.
      to: required point - The other.
    result:
      clear: required bool - Whether nothing is in the way.
      at: point - Where it is blocked.
  floor:
    role: observer
    doc: The nearest place to stand, which is the floor beneath a point if there is one.
    args:
      at: required point - Any point.
    result:
      at: required point - The place.

events:
  cancelled:
    doc: An ability that a client's `act` had begun has ended before its time.
    fields:
      ability: required text - Which.
      client: required int - Who asked for it.
      reason: required text - Why, in words for a player.
  order_done:
    doc: An order has ended.
    fields:
      action: required text - Its action.
      ok: required bool - Whether it succeeded.
      reason: text - Why not.
