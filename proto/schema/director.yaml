title: The director, vents and hiding
doc: >
  The `director` topic is a map: `enabled`, `pacing`, `checkpoint`, `threat` (the fullest meter),
  `stress` (the highest), `players` (each a `threat_state` with its `id`) and `cast` (the directed agents, each a
  `job_state` with its `id`). It is empty while no directed agent lives, unless the world file has
  a `director`.
types:
  job_state:
    doc: What the director wants of an agent.
    fields:
      stage: {type: text, choices: [front, back], doc: For an agent that stalks.}
      task: text - Its job, if it has one.
      area: int - The job's area.
      bounds: list of float - That area's x0, y0, x1 and y1.
      priority: float - The standard ones run from 1 (routine) to 3.
      unlocked: list of text - Its open branches.
  threat_state:
    doc: What the director knows of a player.
    fields:
      meter: float - From 0 to 1, at which a stalker goes backstage.
      stress: float - From 0 to 1. It rises with wounds and with enemies close by.
      cues: list of text - What is filling it, of `near`, `heard`, `seen` and `tracked`.
      area: int - The player's area, or -1.
      zone: list of list - The bounds of each area in their search zone.
  breath_state:
    doc: A player's lungs.
    fields:
      held: bool - Whether the breath is being held.
      left: float - The share of air left.
methods:
  inspect:
    result:
      job: job_state - For a directed agent.
      threat: threat_state - For a player.
      breath: breath_state - For a kind with `breath`.
      tracker: map - For a kind with a motion tracker, whether it is `on`, and its `range`.
  direct:
    role: game
    doc: Changes how the director works, or tells it of the game's progress.
    args:
      enabled: bool - False stops its jobs, and brings every stalker on stage.
      pacing: {type: text, choices: [mild, default, intense], doc: How hard it presses.}
      checkpoint: {type: int, min: 1, max: 1000000, doc: The players have come this far.}
      unlock: text - A branch to open for every living agent that has it.
  job:
    role: game
    agent: required
    doc: Gives a directed agent a job, as the director would.
    args:
      task: required text - One of sweep, investigate, roam and ambush, or a task of the kind's own `jobs`.
      area: {type: int, min: 0, doc: Where.}
      at: point - Instead of `area`, a point in it. The agent is told only the area.
      priority: {type: float, min: 0, max: 100, default: 2, doc: How much it matters.}
  habit:
    role: game
    agent: required
    doc: Reports something that a player has done in the game, towards unlocking a branch.
    args:
      habit: required text - As a branch's `habit` names it.
events:
  job:
    doc: A directed agent has a new job.
    fields:
      task: required text - One of sweep, investigate, roam and ambush, or a task of the kind's own `jobs`.
      area: required int - An area of the level's fixed partition.
      priority: required float - The standard ones run from 1 (routine) to 3.
      at: point - The middle of that area.
      cause: text - Why, in words.
  stage:
    doc: The director has sent a stalker backstage, or has it back.
    fields:
      to: {type: required text, choices: [front, back], doc: Where.}
      cause: text - Why, in words.
  unlock:
    doc: One of an agent's branches has opened.
    fields:
      branch: required text - Its name.
      cause: {type: required text, choices: [habit, checkpoint, client], doc: What opened it.}
  checkpoint:
    doc: The players have come farther than before.
    fields:
      number: required int - The checkpoint, counting from 1.
  encounter:
    doc: A stalker has come near a player or into view, or has been gone for 8 seconds.
    fields:
      phase: {type: required text, choices: [begin, end], doc: Which.}
  vent:
    doc: An agent has climbed into the vents or dropped out.
    fields:
      way: {type: required text, choices: [in, out], doc: Which.}
      opening: id - The vent.
      at: point - Where.
  breath:
    doc: An agent has begun or ceased to hold its breath.
    fields:
      state: {type: required text, choices: [held, let_go, gasp], doc: A gasp is a noise too.}
  flushed:
    doc: An agent has been driven out of its hiding place.
    fields:
      by: id - Who opened it.
  tracker:
    doc: An agent's motion tracker has beeped.
    fields:
      blips: required list of point - Each movement in range, nearest first.
