title: Agents and the world
doc: >
  A call that changes the world is checked against the state and the calls already queued, answered
  at once, and applied in the next tick in order of arrival. Queries see the last finished tick.

types:
  status:
    doc: What an agent is. Frames carry it when it changes.
    fields: &status
      kind: required text - Its kind.
      name: text - Its name, if it has one.
      alive: required bool - False for a corpse or a broken thing.
      health: required float - In points.
      gait: required text - sneak, walk or run.
      tags: required list of text - Such as `open`, `crouching`, `torch` and `hidden`.
      size: point - A thing's width, depth and height.
      owner: int - The client that spawned it.
      driver: int - The client that moves its body now.
      light: float - The range of its lamp.
      look: point - Where its cones that follow its look are aimed.
  intent:
    doc: What a body is doing, or what the game that holds it should do.
    fields:
      id: required int - Counts this agent's intents. `finish` names it.
      name: required text - The action that it is part of.
      body: {type: required text, choices: [go_to, animate, use], doc: The body state.}
      target: id - Whom or what it follows, faces or uses.
      to: point - Where it goes, or faces.
      ends_at: point - Where the animation must leave the body, as in a dodge or a vent.
      animation: text - What to play. `idle` only stands.
      gait: text - For go_to.
      seconds: float - How long an animation takes where the server times it.
      path: list of point - For a go_to that a game carries out, the corners ahead, up to 16.
      links: list of map - For a go_to, the links among those corners, each as its `how`, `from` and `to`.
      args: map - The arguments of one of the game's own actions.
  decision:
    doc: What an agent has chosen, and why.
    fields: &decision
      doing: required text - The state, goal or branch.
      reason: required text - Why it chose that.
      rule: required text - That rule's `file:line`.
      since: required int - The tick at which it did.
      active: required list of text - What is active in its brains, outermost first.
      action: intent - What its body is doing. If only its hands are busy, this repeats `hands`.
      hands: intent - What its hands are doing, such as shooting, aiming, reloading or throwing, while its legs may walk.
  percept:
    doc: What an agent knows of one subject.
    fields:
      id: required id - The subject; 0 for a noise that no known subject made.
      sense: required text - The sense that last perceived it; or `told`, `pain` or `stimulus`.
      level: required float - The signal, from 0 to 1.
      visible: required bool - Whether it is in sight now.
      at: required point - Where it was last perceived.
      age: required float - Seconds since then.

methods:
  spawn:
    role: game
    doc: Adds an agent or a thing. It leaves with its client, unless `keep` or `linger` is set.
    args:
      kind: required text - What to spawn.
      at: required point - Where. A creature must stand on floor.
      name: {type: text, longest: 63, doc: A name that no other agent has.}
      facing: float - In degrees.
      keep: bool - It stays when this client goes.
      linger: bool - It stays for the world's grace period when this client goes.
      size: point - A thing's width and depth, and perhaps height.
      tags: list of text - Tags to start with.
      route: text - A route of the world's, for it to walk.
      set: map - Values for its parameters and blackboard.
      seconds: {type: float, min: 0, max: 1000000, doc: It vanishes after this long.}
    result:
      id: required id - Its id, which later calls may use at once.
  despawn:
    role: game
    agent: required
    doc: Removes an agent.
  move:
    role: game
    agent: required
    doc: Places an agent, or has the server walk it. A player that sets off stops using any thing, but a key that was already held does not count. Its hands carry on.
    args:
      to: point - Where the game has put it, at any height. Up to 0.3 m into a wall is eased out, and more is an error.
      velocity: point - Or metres a second, kept until the next `move`.
      facing: float - In degrees. By default it faces the way that it goes.
      gait: {type: text, choices: [sneak, walk, run], doc: "How loud its steps are. By default, the gait nearest to its speed."}
      teleport: bool - It did not walk there, so it makes no noise.
  act:
    role: game
    agent: required
    doc: Uses one of the abilities of the agent's kind. If it cannot, a `rejected` event says why, and if it is cut short, a `cancelled` event does.
    args:
      ability: required text - Which.
      at: point - Where to aim it.
      target: id - Whom or what to use it on.
  noise:
    role: game
    doc: Makes a noise.
    args:
      at: required point - Where.
      radius: {type: required float, min: 0, max: 1000000, doc: "How far it carries in the open, in metres."}
      alarm: {type: float, min: 0, max: 100, doc: "The signal that it adds close by, 1 by default."}
      sound: text - What it sounds like, as a name that the world's files have.
      by: id - Who made it.
  damage:
    role: game
    agent: required
    doc: Hurts an agent, which learns where its attacker is.
    args:
      amount: {type: required float, min: 0, doc: In health.}
      by: id - The attacker.
      cause: text - A name that the world's files have; `wounds` by default.
  heal:
    role: game
    agent: required
    doc: Gives health back to a living agent.
    args:
      amount: {type: required float, min: 0, doc: In health.}
  tag:
    role: game
    agent: required
    doc: Sets and clears tags, such as `open` or `locked` on a door and `off` on a light.
    args:
      add: list of text - Tags to set.
      remove: list of text - Tags to clear.
      by: id - Whose doing it is. Its friends do not find the change suspicious.
  set:
    role: game
    agent: required
    doc: Writes parameters and blackboard entries.
    args:
      values: required map - By name. An agent is its id, and nil is `none`.
  send:
    role: game
    doc: Posts a message to brains.
    args:
      message: required text - Its name.
      to: id - One addressee. By default, everyone in range.
      from: id - Its sender.
      about: id - Its subject.
      at: point - Its place.
      range: {type: float, min: 0, doc: "Metres from the sender, or else from `at`. By default, any distance."}
      audience: text - Only those with this aspect.
      value: float - A number.
      delay: {type: float, min: 0, max: 1000000, doc: In seconds.}
  knock_out:
    role: game
    agent: required
    doc: Stops an agent's senses for a time.
    args:
      seconds: {type: required float, min: 0, max: 1000000, doc: For how long.}
      sense: text - A sense's name or type. By default, all.
  inspect:
    role: observer
    agent: required
    doc: One agent in full.
    result:
      id: required id - Its id.
      at: required point - Where it is.
      facing: required float - In degrees.
      velocity: required point - In metres a second.
      blackboard: required map - Its parameters and entries.
      percepts: required list of percept - What it has in mind.
      brains: required map of map - Its place in each brain, under `machines`, `tree` or `planner`.
      <<: [*status, *decision]
  agents:
    role: observer
    doc: Lists the agents.
    args:
      kind: text - Only those of this kind.
    result:
      agents: required list of map - Each one's `id`, `at` and `facing`, and the fields of a status.
  world:
    role: observer
    doc: What does not change until a reload.
    result:
      name: required text - The world's name.
      rate: required int - Ticks a second.
      level: required map - The geometry, for drawing.
      kinds: required map of map - Each kind's `faction`, `aspects`, `body`, `senses`, `thresholds`, `blackboard` (its types), `abilities` and `brains`.
      factions: required map of map - What each faction makes of each.
      places: required list of map - Each one's `type`, `name`, `at` and `facing`.
      routes: required map of list - Each one's points.
      zones: required map of list - The low and high corners of each one's box, and then those of its outline, if it has one.
      links: list of link - The placed links, as the world's files have them.
      settings: list of text - Each `--set` that it was loaded with, as `PATH=VALUE`.
      warnings: list of text - What `menace check` warns of in it, each with its place.
  save:
    role: game
    doc: The whole state, with every call that has been accepted, for a game's own save file.
    result:
      state: required bytes - For `load`.
      tick: required int - When it was saved.
      world: required text - The name of its world, which is the one to load it in.
  load:
    role: admin
    limit_mb: 64
    doc: >
      Replaces every agent with those of a save, which may be from an edited world or an earlier
      release, but not from another level. It shows at once, and the tick goes on.
      Clients' agents in it belong to whoever has them now, or else to the caller.
    args:
      state: required bytes - What `save` gave.
    result:
      dropped: "required list of text - What the edit has taken away: agents, entries and states."
      added: required list of text - The agents and entries that it has brought.
      edited: required list of text - The spawns that it has moved or changed.

events:
  spawn:
    doc: An agent has come into the world.
    fields:
      kind: required text - Its kind.
      at: required point - Where.
      name: text - Its name.
      by: id - The agent that made it.
  despawn:
    doc: An agent has gone.
    fields:
      cause: required text - despawned, left, expired or vanished.
  hit:
    doc: The agent's blow or shot has met its mark.
    fields:
      target: required id - Whom it hit.
      amount: required float - The damage that it would do.
      cause: required text - With what.
      at: required point - Where the target is.
      resolved: required bool - False where a game resolves hits, and should call `damage` if it agrees.
  damage:
    doc: The agent has been hurt.
    fields:
      amount: required float - By how much.
      health: required float - What is left.
      cause: required text - With what.
      by: id - The attacker.
  death:
    doc: The agent has died, or the thing has broken.
    fields:
      cause: required text - Of what.
      kind: required text - Its kind.
      at: required point - Where.
      by: id - The killer.
  notice:
    doc: The agent's signal for a subject, other than a living friend, has risen past a threshold.
    fields:
      subject: required id - Whom.
      sense: required text - By which sense.
      awareness: {type: required text, choices: [suspicious, seen], doc: The threshold.}
  noise:
    doc: A noise, other than footsteps.
    fields:
      name: required text - What it sounds like.
      at: required point - Where.
      radius: required float - How far it carries in the open.
      heard: required list of id - Who heard it.
  message:
    doc: The agent's message has arrived.
    fields:
      name: required text - The message.
      heard: required list of id - Who heard it.
      place: point - The place that it names.
      about: id - Its subject.
      value: required float - Its number.
  message_lost:
    doc: The agent's message was dropped, since 1,048,576 were on their way already.
    fields:
      name: required text - The message.
      addressee: id - Whom it was for, unless it was a broadcast.
  join_failed:
    doc: >-
      One of the agent's expressions has stopped, since `..` made a text that is too long, or that
      is not among the world's symbols. Its script or action fails.
    fields:
      reason: required text - Which of those, with the text.
      rule: required text - Where the join is written, as `file:line`.
  knocked_out:
    doc: One of the agent's senses has been stopped.
    fields:
      sense: required text - Which.
      seconds: required float - For how long.
  tags:
    doc: The agent's tags have changed.
    fields:
      added: required list of text - Those set.
      removed: required list of text - Those cleared.
      by: id - Whose doing it was.
  use:
    doc: The agent has used a thing.
    fields:
      thing: required id - Which.
  unreachable:
    doc: The agent cannot get to its goal, and stands at the nearest point that it can.
    fields:
      goal: required point - Where it wanted to go.
      at: required point - Where it stands.
  signal:
    doc: A brain has run the `signal` action.
    fields:
      name: required text - What has happened.
      value: required float - A number.
  rejected:
    doc: A call that was accepted could not be carried out when its tick came.
    fields:
      method: required text - The call.
      client: required int - Who made it.
      reason: required text - Why not.
      ability: text - For `act`, which ability.
  loaded:
    doc: A save has replaced the world's state.
    fields:
      saved_at: required int - The tick at which it was saved.
