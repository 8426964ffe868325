title: The daemon
doc: Connecting, streams, the clock and the world's files.

types:
  near:
    doc: A circle, seen from above. Give one of `at`, `id` and `name`.
    fields:
      at: point - A fixed centre.
      id: id - An agent for the centre to follow. If it goes, the centre stays where it last was.
      name: text - The same, by name.
      radius: {type: required float, min: 0, max: 1000000, doc: In metres.}
  timings:
    doc: Milliseconds, over the last 1,024 ticks.
    fields:
      mean: required float - The mean.
      p50: required float - The median.
      p99: required float - The 99th percentile.
      max: required float - The longest.

methods:
  hello:
    role: observer
    doc: >
      Introduces a client. It is needed only where the server has a token, and there it must be the
      first call. A client that comes back with its `key` is the same client again, and has its
      agents back if the world's grace period has not run out. Any older connection with that key
      is closed.
    args:
      protocol: {type: int, min: 1, default: 1, doc: The protocol level that the client needs.}
      token: text - The secret from the server's `--token-file`.
      key: text - What an earlier `hello` gave. One that is not known is ignored.
      seen:
        type: int
        min: 0
        max: 2147483647
        doc: >
          With a `key`, the tick of the last frame that it read. When it next subscribes to events,
          it gets all those since. Without this, it gets those since the last frame that was sent.
    result:
      protocol: required int - The server's protocol level.
      tick: required int - The last finished tick.
      rate: required int - Ticks a second.
      world: required text - The world's name.
      level_file: text - The file that a live world's level comes from, whose format decides its axes in Unity.
      client: required int - This client's number, which is the `owner` of its agents.
      key: required text - A secret to come back with.
      role: {type: required text, choices: [observer, game, admin], doc: What its token allows.}
      rejoined: required bool - Whether the `key` that was sent was known.
      replay: required bool - Whether the server plays a session, rather than a live world.
      lockstep: required bool - Whether ticks run only on `step`.
      paused: required bool - Whether the clock is stopped.
      speed: required float - The clock's factor.
      waits: required bool - Whether the clock waits for this client to call `alive`.
      overlay: required bool - Whether the server has a second session, from `--overlay`.
  describe:
    role: observer
    doc: The whole schema, from which this reference is made.
    result:
      protocol: required int - The server's protocol level.
      areas: required map of map - Each area's `title` and `doc`.
      methods: required map of map - Each method's `area`, `doc`, `role`, `args` and `result`.
      events: required map of map - Each event's `area`, `doc` and `fields`.
      notifications: required map of map - Each notification's `area`, `doc` and `fields`.
      types: required map of map - Each named type's `area`, `doc` and `fields`.
      errors: required map of int - Each error's code.
  subscribe:
    role: observer
    doc: Starts `frame` notifications with a full one, replacing any earlier subscription.
    args:
      topics:
        type: required list of text
        choices: [poses, percepts, decisions, events, director, paths]
        longest: 64
        doc: What the frames carry. An empty list ends the subscription.
      near: >
        near - Only the agents inside this circle, and the events that are about them, that happen
        inside it, or that have no place.
      every: {type: int, min: 1, max: 100000, default: 1, doc: Ticks between frames.}
      encoding:
        type: text
        choices: [msgpack, godot]
        doc: With `godot`, each frame is in the form that Godot 4 decodes natively.
  unsubscribe:
    role: observer
    doc: Ends the frames.
  step:
    role: admin
    doc: >
      Runs ticks flat out, in lockstep or while paused. Their frames come before the reply, and
      this connection's later calls wait for it. Other clients are served meanwhile.
    args:
      ticks:
        type: int
        min: -1000000
        max: 1000000
        default: 1
        doc: How many. 0 only asks for the hash. Only a replay can go back, and it stops at its ends.
    result:
      tick: required int - The tick reached.
      hash: text - The world's hash there, in hex. A replay has one only where it was recorded.
  pause:
    role: admin
    doc: Stops the clock. Calls are still answered, and inputs wait for the next tick.
    result:
      tick: required int - The last finished tick.
  resume:
    role: admin
    doc: Starts the clock again, without catching up. Refused in lockstep.
    args:
      until:
        type: list of text
        longest: 64
        doc: Event types. The clock pauses after the next tick that has one of them.
      agent: id - Only that agent's events count for `until`.
    result:
      tick: required int - The last finished tick.
  pause_on:
    role: admin
    doc: >
      Has the clock pause after every tick that has one of some events, for as long as this
      connection lasts. It neither starts nor stops the clock itself.
    args:
      until: {type: list of text, longest: 64, doc: "Event types. With none, it pauses no more."}
      agent: id - Only that agent's events count.
  play:
    role: game
    doc: >
      Says which body a person is playing through this connection. It changes nothing in the world,
      but if another connection has said the same, a `taken` notification tells it to let go.
    args:
      agent: id - The body. With none, this connection plays nobody.
    result:
      from: int - The client that was playing it.
  seek:
    role: admin
    doc: Jumps to a tick of a replay, for every client. A full frame comes before the reply.
    args:
      tick: {type: required int, min: 0, max: 2147483647, doc: It stops at the session's ends.}
    result:
      tick: required int - The tick reached.
  speed:
    role: admin
    doc: Runs the clock faster or slower than real time. What a tick does stays the same.
    args:
      factor: {type: required float, min: 0.01, max: 1000, doc: 1 is real time.}
  alive:
    role: game
    doc: >
      Says that the game is running. With `--wait-for-game` the clock stops 0.25 s after the last of
      these, and goes on at the next without catching up. The client libraries send it as they poll.
  stats:
    role: observer
    doc: How the server is doing.
    result:
      tick: required int - The last finished tick.
      agents: required int - Agents in the world.
      clients: required int - Open connections.
      rate: required int - Ticks a second.
      speed: required float - The clock's factor.
      paused: required bool - Whether the clock is stopped.
      lockstep: required bool - Whether ticks run only on `step`.
      uptime: required float - Seconds since the server started.
      tick_ms: required timings - What a tick costs, with recording and frames.
      pace: float - The share of its rate that the clock has lately kept up.
      overruns: required int - Ticks that ended after the next one was due.
      ticks_lost: required int - Ticks that the clock gave up catching up on.
      calls: required int - Calls answered, notifications included.
      calls_failed: required int - Those that ended in an error.
      phase_seconds: required map of float - The time spent so far in each phase of the tick.
      memory: int - The process's resident memory, in bytes.
      cpu_seconds: float - The CPU time that the process has used.
      recorder_backlog: int - Bytes that wait for the disk.
      frames_sent: required int - To all clients.
      frames_skipped: required int - Frames left out for slow readers.
      bytes_sent: required int - To all clients.
      clients_dropped: required int - Connections closed for breaking a limit or the protocol.
      recording: text - The session file, while one is being written.
  reload:
    role: admin
    doc: >
      Reads the world's files again, and swaps them in between two ticks. Agents keep their place,
      their memory and, where it still exists, their state, and edits to `spawn` are followed. If a file has a mistake the call is
      refused, the world runs on as it was, and a `reload` notification lists every mistake.
    result:
      tick: required int - The last tick under the old files.
      changed: required bool - False if the files were the same, so that nothing was done.
      dropped: "required list of text - What the edit has taken away: agents, entries and states."
      added: required list of text - The agents and entries that it has brought.
      edited: required list of text - The spawns that it has moved or changed.
      warnings: "required list of text - Each as `file:line:column: message`."
  check:
    role: admin
    doc: Reads the world's files again, as `reload` does, but only says what is wrong with them.
    result:
      errors: "required list of text - Each as `file:line:column: message`."
      warnings: required list of text - In the same form.
  load_world:
    role: admin
    doc: >
      Changes level: every agent goes, and the new world's are spawned. The tick goes on counting,
      and connections and subscriptions stay. Mistakes are handled as for `reload`.
    args:
      world: >
        required text - A built-in name, or the path of a world file or folder below the folder of
        the world that the server was started with.
    result:
      tick: required int - The last tick of the old world.
      world: required text - The new world's name.
      warnings: "required list of text - Each as `file:line:column: message`."

notifications:
  frame:
    doc: What has changed. See [Frames](#frames).
    fields:
      tick: required int - The tick shown.
      full: required bool - Whether it starts afresh.
      gone: required list of id - Agents to forget.
      status: list of list - Pairs of an id and that agent's status.
      poses: bytes - Packed positions and facings.
      decisions: list of list - Pairs of an id and that agent's decision.
      percepts: list of list - Pairs of an id and that agent's percepts.
      paths: list of list - Pairs of an id and the corners ahead of that agent.
      director: map - The director's state.
      events: list of map - Every event since the last frame.
      reloaded: bool - Whether what `world` gave is out of date.
  missed:
    doc: >
      For a client that has come back, before its first frame: the events of these ticks passed the
      backlog's limit, or were from before the server was resumed.
    fields:
      from: required int - The first tick.
      to: required int - The last.
  notice:
    doc: >
      Something that a person should read: a notification that failed, a recording that has ended,
      or why the connection is about to be closed.
    fields:
      level: {type: required text, choices: [warning, error], doc: How bad it is.}
      text: required text - What happened.
      method: text - The notification that failed.
      code: int - Its error code.
  taken:
    doc: A client has called `play` for a body that another was playing.
    fields:
      agent: required id - The body.
      from: required int - The client that was playing it.
      to: required int - The one that is now.
  clock:
    doc: The clock has stopped, started or changed speed. It goes to subscribers.
    fields:
      tick: required int - The last finished tick.
      paused: required bool - Whether it is stopped.
      speed: required float - Its factor.
      cause:
        type: required text
        choices: [call, event, end, load]
        doc: >
          A client's call, an event that `resume` waited for, the end of a replay, or a change in how
          much of its rate the server can keep up.
      pace: float - With the cause `load`, the share of its rate at which the world now runs.
  reload:
    doc: >
      How a `reload`, a `load_world` or a change seen by `--watch` turned out. A client that
      subscribes while the files are broken is told so too.
    fields:
      ok: required bool - Whether the files were good.
      tick: required int - The last finished tick.
      errors: "required list of text - Each as `file:line:column: message`."
      warnings: required list of text - In the same form.
      dropped: list of text - As the `reload` call gives it.
      added: list of text - Likewise.
      edited: list of text - Likewise.
