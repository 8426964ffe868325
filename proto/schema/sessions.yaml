title: The past
doc: >
  Explanations, marks and history, live and in a replay alike. They are answered off the loop, so
  their replies may come after those of later calls. A live server reaches back through its whole
  recording, or about two minutes without one. With `overlay`, a call is about the second session
  that `--overlay` names. A replay answers every query about the tick that it shows.

types:
  why_line:
    doc: One line of an explanation.
    fields:
      section: required text - The part of the explanation that it belongs to.
      text: required text - The words.
      depth: required int - How far it is indented.
      verdict:
        type: required text
        choices: [note, held, failed, chosen, rejected]
        doc: What became of the condition or the option.
      file: text - Where the rule is.
      line: int - Its line there.
  answer_line:
    doc: One part of the short answer of `why`.
    fields:
      part:
        type: required text
        choices: [died, mindless, instead, turn, before, loop, changed, chose, rival, still, now]
        doc: "What it tells. [Sessions](sessions.md#why) describes each."
      text: required text - The words.
      tick: int - When a `turn` or a death happened.
      rule: text - The `file:line` of the rule.
  mark:
    doc: A moment that someone flagged.
    fields:
      tick: required int - When.
      agent: id - Whom it is about.
      text: required text - Their words.
  session_world:
    doc: The world that a session began with, or one that it changed to.
    fields:
      tick: required int - The first tick under it.
      method: {type: required text, choices: [start, reload, load_world], doc: What brought it.}
      name: required text - The world's name.
      rate: required int - Ticks a second.
  past_decision:
    doc: What an agent turned to. It stands until the next one.
    fields:
      tick: required int - When.
      doing: text - Absent once the agent does nothing, or has gone.
      reason: text - Why.
      rule: text - The `file:line` of the rule.
      active: list of text - The states, nodes or plan steps in force.

methods:
  why:
    role: observer
    agent: required
    doc: >
      Explains an agent by running a tick again: what it perceived and remembered, what it chose and
      since when, which conditions held or failed, and what it turned down.
    args:
      tick: {type: int, min: 0, max: 2147483647, doc: The last finished tick unless given.}
      instead: text - A goal, state, action or node. Adds why it is not doing that.
      subject: any - Another agent's id or name. Adds each sense's verdict on that one.
      overlay: bool - Ask about the second session.
    result:
      agent: required id - The agent explained.
      name: text - Its name.
      kind: required text - Its kind.
      tick: required int - The tick explained.
      doing: text - What it is doing.
      since: int - The tick at which it chose that.
      reason: text - Why it did.
      rule: text - The `file:line` of the rule.
      active: list of text - What is active in its brains.
      action: intent - What its body is doing.
      hands: intent - What its hands are doing.
      blackboard: map - As `inspect` gives it.
      brains: map - As `inspect` gives them.
      thought_at: int - The tick of its last think, which the lines describe.
      percepts: list of map - As `inspect` gives them.
      subject: map - Each sense's verdict on the `subject`.
      answer: required list of answer_line - The short answer.
      lines: required list of why_line - The whole trace, in words.
      note: text - Set if the tick could not be run again exactly. It says how this was got.
  mark:
    role: game
    agent: optional
    doc: Flags a moment in the recording with a few words, about an agent or not. It is no input.
    args:
      text: required text - What the playtester noticed.
      tick: {type: int, min: 0, max: 2147483647, doc: The last finished tick unless given.}
    result:
      tick: required int - The tick marked.
      recorded: required bool - False if no session file is being written.
  unmark:
    role: game
    doc: Deletes the marks that have a tick and some words.
    args:
      tick: {type: required int, min: 0, max: 2147483647, doc: Their tick.}
      text: required text - Their words.
  names:
    role: observer
    doc: Who some agents are or were, at any tick of the session.
    args:
      ids: {type: required list of id, longest: 10000, doc: The agents.}
      overlay: bool - Ask about the second session.
    result:
      agents: required list of map - The `id`, `kind` and `name` of each that the session knows.
  parting:
    role: observer
    doc: Looks for the first tick at which the second session differs. One call searches only so far.
    args:
      from: {type: int, min: 0, max: 2147483647, doc: The tick to start at.}
    result:
      tick: int - The first that differs, if it was found.
      agent: id - Who differs there.
      difference: text - How.
      next: int - If none was found, the first tick that has not been compared.
  frame_at:
    role: observer
    doc: >
      A full [frame](#frames) of any past tick, with that tick's events, as the result. It moves no
      clock and no stream, so one client can scrub back while the run goes on.
    args:
      tick: {type: int, min: 0, max: 2147483647, doc: The last finished tick unless given.}
      topics:
        type: list of text
        choices: [poses, percepts, decisions, events, director, paths]
        longest: 64
        doc: All unless given.
      overlay: bool - Ask about the second session.
  timeline:
    role: observer
    doc: Which ticks can be asked about, and their landmarks. It is cheap enough to poll.
    args:
      overlay: bool - Ask about the second session.
    result:
      first_tick: required int - The earliest.
      last_tick: required int - The latest.
      exact: required bool - False for another simulation revision, whose ticks cannot be run again.
      marks: required list of mark - In order.
      origin: text - How the session came about. This and the rest need a session file.
      file: text - The session file's name, without its folder.
      worlds: list of session_world - In order.
      event_types: list of text - The types that have happened.
      gaps: "list of list - Ticks that are neither in a file nor in memory, as `[first, last]`."
  decisions:
    role: observer
    agent: required
    doc: An agent's decisions over a stretch of ticks, with the one in force at its start.
    args:
      from: {type: int, min: 0, max: 2147483647, doc: The first tick.}
      to: {type: int, min: 0, max: 2147483647, doc: The last.}
      limit: {type: int, min: 1, max: 10000, default: 1000, doc: The most to give.}
      newest: bool - Start from the end, and go back.
      overlay: bool - Ask about the second session.
    result:
      agent: required id - Whose they are.
      decisions: required list of past_decision - In the order asked for.
      more: required bool - Whether `limit` left some out.
      gaps: "list of list - Ticks that are neither in a file nor in memory, as `[first, last]`."
  events:
    role: observer
    agent: optional
    doc: Searches past events. Each filter that is given must match.
    args:
      from: {type: int, min: 0, max: 2147483647, doc: The first tick.}
      to: {type: int, min: 0, max: 2147483647, doc: The last.}
      types: {type: list of text, longest: 64, doc: Any of these.}
      text: text - Found in the event's JSON, or in its agent's name or kind. ASCII case is ignored.
      limit: {type: int, min: 1, max: 10000, default: 1000, doc: The most to give.}
      newest: bool - Start from the end, and go back.
      cursor: {type: int, min: 0, max: 9007199254740992, doc: What the last page gave.}
      overlay: bool - Ask about the second session.
    result:
      events: required list of map - As frames carry them.
      more: required bool - Whether `limit` left some out.
      cursor: required int - Send it back, with the same filters, for the events after these.
      gaps: "list of list - Ticks that are neither in a file nor in memory, as `[first, last]`."
  meter:
    role: observer
    doc: The director's state over time, for a plot.
    args:
      from: {type: int, min: 0, max: 2147483647, doc: The first tick.}
      to: {type: int, min: 0, max: 2147483647, doc: The last.}
      limit: {type: int, min: 1, max: 10000, default: 1000, doc: Points are thinned to this many.}
      overlay: bool - Ask about the second session.
    result:
      points: >
        required list of map - Each has `tick`, and those fields of a frame's `director` that are
        not lists or maps. There are at most two a second.
      gaps: "list of list - Ticks that are neither in a file nor in memory, as `[first, last]`."
  inspect:
    args:
      tick: {type: int, min: 0, max: 2147483647, doc: A past tick to ask about.}
      overlay: bool - Ask about the second session.
    result:
      note: text - Set if the tick could not be run again, so that this is only what was recorded.
  agents:
    args:
      tick: {type: int, min: 0, max: 2147483647, doc: A past tick to ask about.}
      overlay: bool - Ask about the second session.
  world:
    args:
      tick: {type: int, min: 0, max: 2147483647, doc: A past tick to ask about.}
      overlay: bool - Ask about the second session.
  save:
    args:
      tick: {type: int, min: 0, max: 2147483647, doc: A past tick to ask about.}
      overlay: bool - Ask about the second session.
  links:
    args:
      tick: {type: int, min: 0, max: 2147483647, doc: A past tick to ask about.}
      overlay: bool - Ask about the second session.
