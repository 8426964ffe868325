title: Links and costs
doc: Jumps, drops, vaults, ladders and lifts, and what floor costs to cross.

types:
  link:
    doc: A way that is not walked.
    fields:
      name: text - What `link` and `unlink` know it by.
      type: required text - `jump`, `drop`, `vault`, `ladder` or `lift`.
      from: required point - One end.
      to: required point - The other.
      one_way: required bool - It leads only from `from` to `to`.
      closed: required bool - It cannot be used now.
      adrift: bool - Only from `links`. An end has no floor to stand on just now, so nobody takes it.

methods:
  link:
    role: game
    doc: Adds a link, or moves, closes or opens one. What is left out stays as it was. A body that is on it finishes its crossing.
    args:
      link: required text - Its name, of up to 31 bytes.
      type: {type: text, choices: [jump, drop, vault, ladder, lift], doc: Needed for a new one.}
      from: point - One end, within 1.5 m of a floor. Needed for a new one.
      to: point - The other end. Needed for a new one.
      one_way: bool - It leads only from `from` to `to`. For a new one, only a drop does by default.
      closed: bool - It cannot be used.
      seconds: {type: float, min: 0, max: 3600, doc: "How long it takes; 0 for what its type and length imply."}
  unlink:
    role: game
    doc: Removes a link that a client added, or puts one of the world's back as its file has it.
    args:
      link: required text - Its name.
  links:
    role: observer
    doc: The placed links, as they are now.
    args:
      found: bool - Adds those that the bake found.
    result:
      links: required list of link - The world's own, and then those that clients have added.
      found: list of link - Each direction of each jump, drop and vault that some kind could take.
  costs:
    role: game
    agent: optional
    doc: Changes what zones and surfaces cost one agent, or every agent of a kind that there is now.
    args:
      kind: text - In place of an agent.
      values: required map - By a name in some kind's `costs`, a number of times the distance, or "forbidden".

events:
  link:
    doc: The agent has set off along a link.
    fields:
      how: required text - `jump`, `drop`, `vault`, `ladder` or `lift`.
      from: required point - Where it starts.
      to: required point - Where it will land.
      seconds: required float - How long that takes where the server times it.
  link_changed:
    doc: A client has added, changed or removed a link.
    fields:
      link: required link - As it is now.
      removed: required bool - It is no more.
