title: Bodies that the game moves
doc: A game with its own physics, animation and damage takes bodies, follows their intents, and reports back.

types:
  pose_report:
    doc: Where the game has a body. Give `id` or `name`.
    fields:
      id: id - The agent.
      name: text - The same, by name.
      at: required point - Where its feet are.
      facing: float - In degrees. By default it faces the way that it goes.
      velocity: point - By default, worked out from its last pose.
      gait: {type: text, choices: [sneak, walk, run], doc: How loud its steps are.}

methods:
  take:
    role: game
    agent: optional
    doc: Takes one agent's body, every body of a kind from now on, the resolving of hits, or several of those.
    args:
      kind: text - A kind.
      hits: bool - Blows and shots only emit `hit`, and the game calls `damage`.
      timed: bool - The server times animations and the game's own actions, so that the game need not call `finish`.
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
    doc: Reports where bodies are. One that has gone, or that another client holds, is passed over, and one slightly inside a wall is eased out.
    args:
      agents: required list of pose_report - One for each body.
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

events:
  order_done:
    doc: An order has ended.
    fields:
      action: required text - Its action.
      ok: required bool - Whether it succeeded.
      reason: text - Why not.
