title: Links and costs
doc: Jumps, drops, vaults, ladders and lifts, and what floor costs to cross.

events:
  link:
    doc: The agent has set off along a link.
    fields:
      how: required text - `jump`, `drop`, `vault`, `ladder` or `lift`.
      from: required point - Where it starts.
      to: required point - Where it will land.
      seconds: required float - How long that takes where the server times it.
