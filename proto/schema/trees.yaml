title: Behaviour trees
events:
  branch:
    doc: An agent's tree has gone over to another named branch.
    fields:
      from: text - The branch that it left; empty at the start.
      to: required text - The innermost running node that has a name, or `idle`.
      reason: text - The nearest condition that lets that branch run.
