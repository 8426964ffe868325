title: Combat, squads and dialogue
doc: What agents with `weapons`, `cover`, `squad` or `dialogue` report. A round that meets its mark is also a `hit`.
methods:
  inspect:
    result:
      weapons: map - For each weapon by name, its `ammo` and `spare` rounds, where those can run out.
      suppression: float - From 0 to 1, for an agent with weapons.
      cover: map - The cover that it has claimed, with `at`, `peek`, `reached` and `can_fire`.
      squad: map - Its squad's `leader`, `members` and `behaviour`, and its own `order`.
  world:
    result:
      cover: list of map - The cover points, with `at`, `facing` and `low`. Of more than 262,144 it lists an even sample, though agents use them all.
      cover_count: int - How many cover points there are.
      callsigns: map of list - By kind. An agent with no name is called by the one at its id modulo their number.
events:
  shot:
    doc: A round, or one pellet of it, has been fired.
    fields:
      weapon: required text - The weapon's name.
      from: required point - The muzzle.
      to: required point - Where it ended, on a body, on a wall or at its range.
      target: id - Whom it was meant for.
      cone: float - For a weapon such as a flamethrower, the full angle that it covers.
  reloading:
    doc: An agent has begun to reload.
    fields:
      weapon: required text - The weapon's name.
      seconds: required float - How long it takes.
  throw:
    doc: A thing has left an agent's hand. It is an agent itself, and its pose follows its flight.
    fields:
      thing: required id - What was thrown.
      weapon: text - The weapon's name, if it was one.
      from: required point - Where the thrower stood.
      to: required point - Where it will land.
      seconds: required float - Until it does.
  explosion:
    doc: An agent has exploded.
    fields:
      at: required point - The centre.
      radius: required float - Where its damage has fallen to nothing.
      by: id - Who is to blame.
  cover_lost:
    doc: The cover that an agent was in has been flanked or destroyed.
    fields:
      at: required point - The cover point.
  squad_formed:
    doc: A squad's members have changed. The agent is its leader.
    fields:
      members: required list of id - All of them, the leader first. Each has left any other squad.
  squad:
    doc: A squad has begun a behaviour. The agent is its leader.
    fields:
      behaviour: required text - Which, by its name in the kind's file, such as get_to_cover, advance_cover, orderly_advance or search.
      members: required list of id - All of them, the leader first.
  squad_end:
    doc: A squad's behaviour has ended. The agent is its leader.
    fields:
      behaviour: required text - As in `squad`.
      outcome:
        type: required text
        choices: [succeeded, failed, timed_out, interrupted]
        doc: How.
  squad_order:
    doc: An agent's squad has given it an order.
    fields:
      order: required text - What to do, by its name in the kind's file, such as fire, cover, advance, sweep, watch, hunt or storm.
      at: required point - Where to go or, for `fire`, what to fire at.
      behind: id - Whom to stay behind.
  squad_report:
    doc: An agent has told its squad how its order ended.
    fields:
      order: required text - As in `squad_order`.
      result:
        type: required text
        choices: [done, failed, refused]
        doc: How.
  say:
    doc: An agent has begun to say a line.
    fields:
      line: required text - The words, with names filled in.
      seconds: required float - About how long they take.
      to: id - Whom they are for.
      topic: text - The topic of its `dialogue` that they came from.
